/* confine RULES BYTES COMMAND...: gives up its rights for good, and then becomes the command.
 *
 * RULES is an open Landlock ruleset, which confinement.py has filled with the files that may be
 * used, and BYTES the most that a file may grow to.
 * Here is what only the new process can do, and what Landlock leaves open.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#if defined __x86_64__
#define PROCESSOR AUDIT_ARCH_X86_64
#elif defined __aarch64__
#define PROCESSOR AUDIT_ARCH_AARCH64
#else
#error only x86-64 and ARM64 are supported
#endif

/* The kernel's own numbers, as the headers here may be older than the kernel. */
enum { PIDFD_SEND_SIGNAL = 424, IO_URING_SETUP = 425, OPENAT2 = 437 };
enum { ADD_RULE = 445, RESTRICT_SELF = 446 };
enum { PATH_RULE = 1, READ_FILE = 1 << 2, READ_FOLDER = 1 << 3 };

/* The steps of a seccomp filter, which the kernel runs before each system call. */
#define LOOK_AT(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define SKIP_IF(value, steps) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, steps, 0)
#define SKIP_UNLESS(value, steps) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, steps)
#define SKIP_UNLESS_OVER(value, steps) BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, value, 0, steps)
#define KEEP_BITS(bits) BPF_STMT(BPF_ALU | BPF_AND | BPF_K, bits)
#define FAIL(error) BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | error)
#define ALLOW BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)
#define REFUSE(call) SKIP_UNLESS(call, 1), FAIL(EPERM)
/* Its first argument must be this process, or 0, which is this process or its own group. */
#define ONLY_ON_ITSELF(call) \
    SKIP_UNLESS(call, 5), LOOK_AT(args), SKIP_IF(itself, 2), SKIP_IF(0, 1), FAIL(EPERM), ALLOW
/* An older Landlock does not mind a file that is opened for nothing, or read and emptied. */
#define ONLY_PLAIN_OPEN(call, flags)                                                 \
    SKIP_UNLESS(call, 7), LOOK_AT(args[flags]), KEEP_BITS(O_ACCMODE | O_TRUNC),      \
    SKIP_IF(O_RDONLY | O_TRUNC, 3), SKIP_IF(O_ACCMODE, 2), SKIP_IF(O_ACCMODE | O_TRUNC, 1), \
    ALLOW, FAIL(EPERM)
/* The owner of an open file is sent a signal whenever it is ready. */
#define NO_NEW_OWNER(call)                                                                  \
    SKIP_UNLESS(call, 5), LOOK_AT(args[1]), SKIP_IF(F_SETOWN, 2), SKIP_IF(F_SETOWN_EX, 1), \
    ALLOW, FAIL(EPERM)

static void require(long result, const char *step) {
    if (result >= 0) return;
    perror(step);
    exit(126);
}

/* The memory checkers read /proc/self. The rest of /proc would show the teacher's processes. */
static void restrict_files(int rules) {
    int own = open("/proc/self", O_PATH); /* it stays open, or the kernel might forget the rule */
    struct __attribute__((packed)) {
        __u64 rights;
        int folder;
    } rule = {READ_FILE | READ_FOLDER, own};
    if (own >= 0) require(syscall(ADD_RULE, rules, PATH_RULE, &rule, 0), "Landlock");
    require(syscall(RESTRICT_SELF, rules, 0), "Landlock");
    close(rules);
}

/* With root's powers a program could still set the clock, or turn the machine off. */
static void drop_powers(void) {
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {{0}};
    require(syscall(SYS_capset, &header, none), "capset");
}

static void restrict_calls(void) {
    __u32 itself = (__u32)getpid();
    struct sock_filter steps[] = {
        /* Another processor's calls have other numbers, and later calls are not known here. */
        LOOK_AT(arch), SKIP_IF(PROCESSOR, 1), FAIL(ENOSYS),
        LOOK_AT(nr), SKIP_UNLESS_OVER(RESTRICT_SELF, 1), FAIL(ENOSYS),
        /* The network, and the machine's own services. */
        REFUSE(SYS_socket), REFUSE(SYS_socketpair), REFUSE(IO_URING_SETUP),
        /* What can be changed in a file without opening it to write. */
        ONLY_PLAIN_OPEN(SYS_openat, 2), SKIP_UNLESS(OPENAT2, 1), FAIL(ENOSYS),
        REFUSE(SYS_truncate), REFUSE(SYS_utimensat),
        REFUSE(SYS_fchmod), REFUSE(SYS_fchmodat), REFUSE(SYS_fchown), REFUSE(SYS_fchownat),
        REFUSE(SYS_setxattr), REFUSE(SYS_lsetxattr), REFUSE(SYS_fsetxattr),
        REFUSE(SYS_removexattr), REFUSE(SYS_lremovexattr), REFUSE(SYS_fremovexattr),
#ifdef __x86_64__
        ONLY_PLAIN_OPEN(SYS_open, 1), REFUSE(SYS_chmod), REFUSE(SYS_chown), REFUSE(SYS_lchown),
        REFUSE(SYS_utime), REFUSE(SYS_utimes), REFUSE(SYS_futimesat),
#endif
        /* Other processes, their shared memory and queues, and the user's keys. */
        ONLY_ON_ITSELF(SYS_kill), ONLY_ON_ITSELF(SYS_tkill), ONLY_ON_ITSELF(SYS_tgkill),
        ONLY_ON_ITSELF(SYS_rt_sigqueueinfo), ONLY_ON_ITSELF(SYS_rt_tgsigqueueinfo),
        ONLY_ON_ITSELF(SYS_prlimit64), REFUSE(PIDFD_SEND_SIGNAL), REFUSE(SYS_setpriority),
        NO_NEW_OWNER(SYS_fcntl),
        REFUSE(SYS_shmget), REFUSE(SYS_shmat), REFUSE(SYS_shmctl),
        REFUSE(SYS_msgget), REFUSE(SYS_msgsnd), REFUSE(SYS_msgrcv), REFUSE(SYS_msgctl),
        REFUSE(SYS_semget), REFUSE(SYS_semop), REFUSE(SYS_semtimedop), REFUSE(SYS_semctl),
        REFUSE(SYS_mq_open), REFUSE(SYS_mq_unlink),
        REFUSE(SYS_keyctl), REFUSE(SYS_add_key), REFUSE(SYS_request_key),
        ALLOW,
    };
    struct sock_fprog filter = {sizeof steps / sizeof *steps, steps};
    require(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter), "seccomp");
}

int main(int argc, char *argv[]) {
    if (argc < 4) return 2;
    rlim_t most_bytes = strtoul(argv[2], NULL, 10);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){most_bytes, most_bytes}); /* unless it is lower */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "prctl"); /* no program gives the rights back */
    restrict_files(atoi(argv[1]));
    drop_powers();
    restrict_calls();
    require(execvp(argv[3], argv + 3), argv[3]);
}
