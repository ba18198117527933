/* What `lookup` shares with its two printers. */
#ifndef SMVIEW_CLI_COMMANDS_LOOKUP_H
#define SMVIEW_CLI_COMMANDS_LOOKUP_H

#include "cli/cli.h"
#include "output/json.h"
#include "smview/lookup.h"
#include "smview/map.h"
#include "smview/variables.h"

/* One answer, ready to be printed. */
typedef struct {
    smv_file *file;
    const smv_lookup *lookup;
    uint32_t number;
    const smv_answer *answer;
    const smv_meaning *meaning;     /* of its function; means nothing without one */
    const smv_variables *variables; /* of that function, or NULL */
    bool has_sources;               /* --source was given */
    const char *source;             /* the text of its row's line, or NULL */
    const char *withheld;           /* why a file that is there is not shown, or NULL */
} shown_answer;

/* The variables of each function that was shown, as a trace comes back to them. All zero is empty.
 */
typedef struct {
    smv_variables **of; /* by function */
    uint32_t count;
    uint64_t effort;
    bool out_of_memory;
    smv_error warning; /* the first reason why some could not be read, unless SMV_OK */
} lookup_names;

/* NULL if the answer shows no row, or if there are no names to be had. It prints the warning. */
const smv_variables *lookup_names_of(lookup_names *names, const cli_input *input,
                                     const smv_answer *answer, const smv_meaning *meaning);
void lookup_names_free(lookup_names *names);

void lookup_put_text(const shown_answer *shown);

/* The JSON is a head, each answer, and a tail. */
void lookup_json_head(json_writer *json);
void lookup_put_json(json_writer *json, const shown_answer *shown);
/* `warning` is one more for the list, or NULL. */
void lookup_json_tail(json_writer *json, const smv_file *file, const smv_lookup *lookup,
                      const char *warning);

#endif
