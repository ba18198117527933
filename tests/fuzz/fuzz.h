/* Entry points that take any bytes. libFuzzer and damage.c both drive them. */
#ifndef SMVIEW_TESTS_FUZZ_H
#define SMVIEW_TESTS_FUZZ_H

#include <stdio.h>
#include <stdlib.h>

#include "smview/file.h"
#include "tui/term/screen.h"

/* A promise of the library's headers that no input may break. */
#define insist(condition)                                                                          \
    do {                                                                                           \
        if (!(condition))                                                                          \
            fuzz_fail(__FILE__, __LINE__, #condition);                                             \
    } while (0)
_Noreturn void fuzz_fail(const char *file, int line, const char *condition);

typedef void fuzz_function(const uint8_t *data, size_t size);
fuzz_function fuzz_binary, fuzz_map, fuzz_commands, fuzz_demangler, fuzz_query, fuzz_filter,
    fuzz_spec, fuzz_value, fuzz_spirv, fuzz_lesson, fuzz_keys, fuzz_verify, fuzz_edits;

/*
 * Call it first, with the name of a folder of seeds; it returns their target. FUZZ_SEEDS is where
 * `seeds` put those folders, and FUZZ_SAMPLES is data/ in the build folder.
 */
fuzz_function *fuzz_start(const char *target);
/* Opens a file among the seeds. NULL only for want of memory. */
smv_file *fuzz_open(const char *name);
/* A copy with a NUL after it, in a block of exactly that size. free() it. */
char *fuzz_text(const uint8_t *data, size_t size);
/* open_memstream(), which is never made to fail. */
FILE *fuzz_memory_stream(char **bytes, size_t *size);
/* Reads all of `text`, so that a sanitizer sees it. */
void fuzz_touch(const char *text);

/* Asks everything that can be asked of a file, and closes it. Takes NULL, with its error. */
void fuzz_exercise(smv_file *file, const smv_error *error);
/* Plays events on a screen, and releases it. screens.c has their encoding. */
void fuzz_play(screen first, const uint8_t *events, size_t size);

/*
 * Makes the allocation of that number fail, counting from 1 and from now; 0 for none. Only the
 * project's own and Jansson's count.
 */
void fuzz_fail_allocation(unsigned long number);
/* Counts from 1 again, so that each of several steps meets that failure. */
void fuzz_count_again(void);
/* How often it has happened. */
unsigned fuzz_out_of_memory(void);

#endif
