/* The command line's options, and which command takes which. */
#ifndef SMVIEW_CLI_OPTIONS_H
#define SMVIEW_CLI_OPTIONS_H

#include <stdio.h>

#include "cli/cli.h"

typedef enum {
    OPTION_JSON,
    OPTION_SVG,
    OPTION_FUNCTION,
    OPTION_DISASSEMBLE,
    OPTION_VARIABLES,
    OPTION_MAPS,
    OPTION_SORT,
    OPTION_AT,
    OPTION_BASE,
    OPTION_WITH,
    OPTION_AS,
    OPTION_SOURCE,
    OPTION_OUTPUT,
    OPTION_FORCE,
    OPTION_SEED,
    OPTION_OFFSETS,
    OPTION_IGNORE_RENUMBERING,
    OPTION_ARCH,
    OPTION_RECORDS,
    OPTION_RAW,
    OPTION_TARGET,
    OPTION_STACK_POINTERS,
    OPTION_DATA_LAYOUT,
    OPTION_FORMAT,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT,
} option_id;

#define TAKES(name) (1U << OPTION_##name)
/* What says how to read a bare map. */
#define TAKES_BARE_MAP                                                                             \
    (TAKES(RAW) | TAKES(TARGET) | TAKES(STACK_POINTERS) | TAKES(DATA_LAYOUT) | TAKES(FORMAT))
/* What every command that opens a binary takes. */
#define TAKES_INPUT (TAKES(JSON) | TAKES(ARCH) | TAKES(RECORDS) | TAKES_BARE_MAP)

/*
 * Fills `options` and the set of those `given`. The command's name stays the first operand.
 * Free `options->with.items` whatever the result.
 */
cli_exit options_parse(int argc, char **argv, cli_options *options, unsigned *given);
/* Fails for options that are given but not taken, or that need another. */
cli_exit options_verify(const char *command, unsigned given, unsigned taken);
void options_put_help(FILE *out, unsigned taken);

#endif
