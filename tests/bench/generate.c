/*
 * The benchmark's synthetic inputs, the same on every run:
 *   generate spec FUNCTIONS ROWS    a spec for `smview build`, with ROWS safepoints in all
 *   generate llvm FUNCTIONS ROWS    LLVM IR with ROWS calls, for opt and llc
 * Name lengths and locations per row are close to those of real Cangjie programs.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"

enum { METHODS_IN_CLASS = 16, CLASSES_IN_PACKAGE = 32, BYTES_PER_ROW = 24 };

static unsigned random_below(unsigned limit)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)(state >> 33) % limit;
}

/* Neighbours get n - d and n + d rows, so that the total is exact. */
static unsigned rows_of(unsigned function, unsigned functions, unsigned rows)
{
    unsigned share = rows / functions + (function < rows % functions);
    unsigned spread = (function | 1) < functions ? function / 2 % (rows / functions) : 0;
    return function % 2 ? share + spread : share - spread;
}

static void put_identifier(const char *first, const char *second, const char *third)
{
    printf("%zu%s%s%s", strlen(first) + strlen(second) + strlen(third), first, second, third);
}

static void put_names(unsigned function)
{
    static const char *const areas[] = {"net", "db", "ui", "auth", "sync", "media", "text", "geo"};
    static const char *const nouns[] = {"Tree", "Node", "Cart",  "File",  "Task", "User",
                                        "Page", "Zone", "Event", "Queue", "Map",  "Stream"};
    static const char *const kinds[] = {"Reader", "Pool", "List", "Builder"};
    static const char *const verbs[] = {"get", "set", "parse", "next", "add", "load", "is", "to"};
    static const char *const parameters[] = {"v",
                                             "l",
                                             "RNat6StringE",
                                             "RNat6StringEb",
                                             "RNat5ArrayIhE",
                                             "RNat6StringEl",
                                             "CNat6ObjectE",
                                             "CNac9ArrayListIlE"};
    unsigned type = function / METHODS_IN_CLASS, package = type / CLASSES_IN_PACKAGE;
    const char *area = areas[package % COUNT_OF(areas)];
    const char *noun = nouns[type % CLASSES_IN_PACKAGE % COUNT_OF(nouns)];
    const char *kind = kinds[type % CLASSES_IN_PACKAGE / COUNT_OF(nouns)];
    char number[16];
    snprintf(number, sizeof number, "%u", package);
    fputs("\"name\": \"_CN", stdout);
    put_identifier("shop.", area, number);
    put_identifier(noun, kind, "");
    put_identifier(verbs[function % COUNT_OF(verbs)],
                   nouns[(type + function % METHODS_IN_CLASS) % COUNT_OF(nouns)], "");
    printf("H%s\", \"directory\": \"/src/shop/%s%u\", \"file\": \"%s%s.cj\"",
           parameters[random_below(COUNT_OF(parameters))], area, package, noun, kind);
}

static void put_slot(unsigned slot)
{
    printf("{\"base\": \"rbp\", \"offset\": -%u}", 32 + 8 * slot);
}

static void put_row(unsigned row)
{
    printf("%s\n{\"offset\": %u, \"line\": %u, \"roots\": [", row ? "," : "",
           (row + 1) * BYTES_PER_ROW, 10 + row / 2);
    unsigned first = random_below(4), slots = random_below(4);
    for (unsigned i = 0; i < slots; i++) {
        fputs(i ? ", " : "", stdout);
        put_slot(first + 2 * i);
    }
    if (random_below(4) == 0)
        printf("%s{\"register\": \"rbx\"}", slots ? ", " : "");
    if (slots && random_below(32) == 0) {
        fputs("], \"derived\": [{\"location\": {\"register\": \"r12\"}, \"base\": ", stdout);
        put_slot(first);
        putchar('}');
    }
    fputs("], \"stack_pointers\": [", stdout);
    if (random_below(5))
        put_slot(8 + random_below(3));
    fputs("]}", stdout);
}

/* A prologue, then for each row some moves and a call that ends where the row says. */
static void put_code(unsigned rows)
{
    fputs(", \"code\": \"554889e5", stdout);
    for (unsigned row = 0; row < rows; row++)
        printf("%s488b7de0488945d84889df488b75d0e800000000", row ? "488b5dd0" : "");
    fputs("5dc3\"", stdout);
}

static void put_spec(unsigned functions, unsigned rows)
{
    fputs("{\"arch\": \"x86_64\", \"functions\": [", stdout);
    for (unsigned function = 0; function < functions; function++) {
        unsigned count = rows_of(function, functions, rows);
        fputs(function ? ",\n{" : "\n{", stdout);
        put_names(function);
        put_code(count);
        fputs(", \"frame_size\": 120, \"saved\": [{\"register\": \"rbx\", \"offset\": -24}, "
              "{\"register\": \"r12\", \"offset\": -16}], \"safepoints\": [",
              stdout);
        for (unsigned row = 0; row < count; row++)
            put_row(row);
        fputs("]}", stdout);
    }
    puts("]}");
}

/* Each function keeps one to three references alive across all of its calls. */
static void put_llvm(unsigned functions, unsigned rows)
{
    static const char reference[] = "i8 addrspace(1)*";
    puts("target triple = \"x86_64-unknown-linux-gnu\"\ndeclare void @collect()");
    for (unsigned function = 0; function < functions; function++) {
        unsigned live = 1 + random_below(3);
        printf("define void @method%u(", function);
        for (unsigned i = 0; i < live; i++)
            printf("%s%s %%r%u", i ? ", " : "", reference, i);
        puts(") nounwind gc \"statepoint-example\" {");
        for (unsigned row = rows_of(function, functions, rows); row; row--)
            puts("  call void @collect()");
        for (unsigned i = 0; i < live; i++)
            printf("  store i8 0, %s %%r%u\n", reference, i);
        puts("  ret void\n}");
    }
}

int main(int argc, char **argv)
{
    unsigned functions = argc == 4 ? (unsigned)strtoul(argv[2], NULL, 10) : 0;
    unsigned rows = argc == 4 ? (unsigned)strtoul(argv[3], NULL, 10) : 0;
    if (functions == 0 || rows < functions) {
        fputs("usage: generate spec|llvm FUNCTIONS ROWS\n", stderr);
        return 2;
    }
    (strcmp(argv[1], "llvm") == 0 ? put_llvm : put_spec)(functions, rows);
    return fflush(stdout) != 0 || ferror(stdout);
}
