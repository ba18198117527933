/* What the two forms of `dump` print from. */
#ifndef SMVIEW_CLI_COMMANDS_DUMP_H
#define SMVIEW_CLI_COMMANDS_DUMP_H

#include "cli/cli.h"
#include "output/printer.h"
#include "output/source.h"
#include "smview/code.h"
#include "smview/variables.h"

/* One function, read and ready to be printed. */
typedef struct {
    smv_file *file;
    uint32_t function;
    uint32_t position; /* how many functions are printed before it */
    const smv_meaning *meaning;
    const smv_error *error;         /* NULL unless its map or names could not be read */
    smv_code *code;                 /* NULL without --disassemble */
    const char *no_code;            /* why it has no instructions, or NULL */
    source_cache *source;           /* NULL without --source */
    const smv_variables *variables; /* NULL without --variables */
    const char *no_variables;       /* why its DWARF could not be read, or NULL */
} dumped_function;

typedef struct {
    void (*head)(printer *out, const cli_input *input);
    /* Any thread may call this one. */
    void (*function)(printer *out, const dumped_function *d);
    /* Lists what of the file could not be read. `stop` is NULL unless the dump ended early. */
    void (*tail)(printer *out, const smv_file *file, const smv_error *stop);
    /* About how many bytes it prints for each byte of code: without and with --disassemble. */
    unsigned growth[2];
} dump_form;

extern const dump_form dump_as_text, dump_as_json;

#endif
