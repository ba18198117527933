/* What the two forms of `diff` print from. */
#ifndef SMVIEW_CLI_COMMANDS_DIFF_H
#define SMVIEW_CLI_COMMANDS_DIFF_H

#include "cli/cli.h"
#include "output/json.h"
#include "smview/diff.h"

/* The pair of functions that is selected in `diff`. */
typedef struct {
    smv_diff *diff;
    smv_file *files[SMV_SIDE_COUNT];
    uint32_t number;
    const smv_function_pair *pair;
    smv_side named; /* the newest side that has the function */
    smv_arch arch;
    const smv_meaning *meanings[SMV_SIDE_COUNT]; /* NULL on the side that lacks it */
    smv_error faults[SMV_SIDE_COUNT];
} shown_pair;

extern const char *const diff_state_names[SMV_DIFF_STATE_COUNT];

/* smv_diff_begin(), with the options applied. */
smv_diff *diff_begin(const cli_input inputs[], const cli_options *options, smv_error *error);

void diff_text_pair(printer *out, const shown_pair *shown);
void diff_text_counts(printer *out, const smv_diff *diff);

/* The JSON is a head, each pair, and a tail with the counts. */
void diff_json_head(json_writer *json);
void diff_json_pair(json_writer *json, const shown_pair *shown);
void diff_json_tail(json_writer *json, const smv_diff *diff);

#endif
