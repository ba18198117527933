/* Prints what src/image says of a file, for the script tests. Numbers are hex. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "image/dwarf/lines.h"
#include "model/file.h"

static void print_level(const char *function, const char *file, uint32_t line, uint32_t depth)
{
    printf("%s%s %s:%" PRIu32, depth ? " < " : "", function ? function : "?", file, line);
}

static void print_position(void *context, const image_position *position)
{
    (void)context;
    print_level(position->function, position->at.file, position->at.line, position->depth);
}

static void print_row_position(void *context, const smv_position *position)
{
    (void)context;
    print_level(position->function, position->file, position->line, position->depth);
}

static void answer(const format_unit *unit, const char *question, uint64_t number)
{
    image *binary = unit->binary;
    if (strcmp(question, "soname") == 0) {
        printf("%s", binary->soname ? binary->soname : "none");
    } else if (strcmp(question, "around") == 0) {
        const image_symbol *symbol = image_symbol_around(binary, number);
        printf("%s", symbol ? symbol->name : "none");
    } else if (strcmp(question, "offset") == 0) {
        uint64_t address;
        if (image_address_of_offset(binary, number, &address))
            printf("0x%" PRIx64, address);
        else
            printf("none");
    } else if (strcmp(question, "positions") == 0) {
        image_visit_positions(binary, number, print_position, NULL);
    } else { /* a row of the first function */
        unit->format->positions(unit, &unit->functions.items[0], number, print_row_position, NULL);
    }
    putchar('\n');
}

int main(int argc, char **argv)
{
    smv_error error;
    smv_file *file = argc > 3 ? smv_open(argv[1], NULL, &error) : NULL;
    if (!file) {
        fputs("usage: ask FILE soname|around|offset|positions|row NUMBER...\n", stderr);
        return 2;
    }
    const format_unit *unit = file->units.items[0];
    for (int i = 3; i < argc; i++)
        answer(unit, argv[2], strtoull(argv[i], NULL, 16));
    smv_close(file);
    return 0;
}
