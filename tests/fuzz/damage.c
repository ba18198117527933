/*
 * damage cut|no-memory TARGET FILE...: runs a target on each file, cut short at every byte or with
 * each allocation failing in turn. A fault ends the program. It prints how many runs it made.
 */
#include <string.h>

#include "cli/cli.h"
#include "fuzz.h"

enum { LARGEST_SEED = 1 << 20 };

static size_t cut(fuzz_function *run, const uint8_t *data, size_t size)
{
    for (size_t kept = 0; kept <= size; kept++) {
        /* It ends where its block does, so that a sanitizer sees a read past it. */
        uint8_t *block = malloc(kept + 1);
        insist(block);
        run(memcpy(block + 1, data, kept), kept);
        free(block);
    }
    return size;
}

static size_t fail_each_allocation(fuzz_function *run, const uint8_t *data, size_t size)
{
    size_t number = 0;
    do {
        fuzz_fail_allocation(++number);
        run(data, size);
    } while (fuzz_out_of_memory());
    fuzz_fail_allocation(0);
    return number - 1;
}

int main(int argc, char **argv)
{
    insist(argc > 3);
    fuzz_function *run = fuzz_start(argv[2]);
    for (int i = 3; i < argc; i++) {
        size_t size;
        char *bytes;
        insist(cli_read_all(argv[i], LARGEST_SEED, &bytes, &size) == CLI_SUCCESS);
        fprintf(stderr, "%s: ", argv[i]);
        size_t runs =
            (strcmp(argv[1], "cut") == 0 ? cut : fail_each_allocation)(run, (uint8_t *)bytes, size);
        fprintf(stderr, "%zu runs\n", runs);
        free(bytes);
        insist(runs > 0);
    }
    return 0;
}
