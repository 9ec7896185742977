/* Only the libraries may still hold memory at the end.
 *
 * Left to itself, LeakSanitizer forgives a block while any variable points to it, even a dead one
 * on the stack, so the same missing free would pass in one program and fail in the next.
 */
#define _GNU_SOURCE
#include <link.h>
#include <sanitizer/lsan_interface.h>
#include <unistd.h>

static pid_t program;

static int add_library(struct dl_phdr_info *module, size_t size, void *unused) {
    if (module->dlpi_name[0] == '\0') return 0; /* the program itself */
    for (int i = 0; i < module->dlpi_phnum; i++) {
        const ElfW(Phdr) *part = &module->dlpi_phdr[i];
        if (part->p_type == PT_LOAD && (part->p_flags & PF_W))
            __lsan_register_root_region((void *)(module->dlpi_addr + part->p_vaddr), part->p_memsz);
    }
    return 0;
}

__attribute__((constructor)) static void start(void) {
    program = getpid();
    dl_iterate_phdr(add_library, NULL);
}

/* A forked child is not searched: confined, it may not read the list of its own threads. */
int __lsan_is_turned_off(void) { return getpid() != program; }

const char *__lsan_default_options(void) { return "use_globals=0:use_stacks=0:use_registers=0"; }
