/* One program for all targets: FUZZ_TARGET names the one to run. */
#include "fuzz.h"

static fuzz_function *chosen;

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    (void)argc;
    (void)argv;
    chosen = fuzz_start(getenv("FUZZ_TARGET"));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    chosen(data, size);
    return 0;
}
