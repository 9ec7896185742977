/* A memory checker is trusted if it finds nothing here, and the fault that it is asked for. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char *argv[]) {
    const char *fault = argc > 1 ? argv[1] : "none";
    char *block = malloc(8);
    block[strcmp(fault, "overflow") == 0 ? 8 : 0] = 'x';
    if (strcmp(fault, "unset") == 0 && block[1] == 'x') puts("x");
    if (strcmp(fault, "leak") != 0) free(block);
    puts(fault);
    return 0;
}
