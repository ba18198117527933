/* What the two forms of `dump` print from. */
#ifndef SMVIEW_CLI_COMMANDS_DUMP_H
#define SMVIEW_CLI_COMMANDS_DUMP_H

#include "cli/cli.h"
#include "output/source.h"
#include "smview/code.h"

typedef struct {
    const cli_options *options;
    cli_input input;
    smv_file *file;
    smv_map *map;
    smv_code *code;       /* NULL without --disassemble */
    const char *no_code;  /* why the function has no instructions, or NULL */
    source_cache *source; /* NULL without --source */
} dump;

void dump_text_head(const dump *d);
void dump_json_head(const dump *d);
/* The map and code are those of `function`; `error` is NULL unless it could not be read. */
void dump_text_function(const dump *d, uint32_t function, const smv_error *error);
void dump_json_function(const dump *d, uint32_t function, const smv_error *error);
/* These end with what of the file could not be read. `stop` is NULL unless the dump ended early. */
void dump_text_tail(const dump *d, const smv_error *stop);
void dump_json_tail(const dump *d, const smv_error *stop);

#endif
