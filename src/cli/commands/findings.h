/* What `check` and `verify` have in common: several files, and findings in each. */
#ifndef SMVIEW_CLI_COMMANDS_FINDINGS_H
#define SMVIEW_CLI_COMMANDS_FINDINGS_H

#include "cli/cli.h"
#include "output/json.h"
#include "smview/check.h"

/* Does one operand. With --json it writes one element of "files", whatever the result. */
typedef cli_exit findings_command(const cli_options *options, int operand, json_writer *json);
/* Does them all, and returns the worst result. */
cli_exit findings_run(const cli_options *options, findings_command *each);

/* Each operand has an equal share of the percentage. */
void findings_begin_progress(const char *activity, const cli_options *options, int operand);
void findings_show_progress(const cli_options *options, int operand, uint32_t done, uint32_t count);
/* The result for a file, once the work on it has ended. `stop` is why it ended early, or NULL. */
cli_exit findings_result(const cli_input *input, const smv_error *stop, uint64_t errors);

/* Prints "app: error: ". */
void findings_put_start(const cli_input *input, const char *word);
/* Prints "shop.main() at 0x4a104: ", after the member in an archive; nothing for SMV_NONE. */
void findings_put_function(smv_file *file, uint32_t function);
/* Prints "app: 1 error, 0 warnings in 10 functions, 23 safepoints", without a newline. */
void findings_put_totals(const cli_input *input, const smv_check_progress *done, uint32_t listed);

/* Opens a file's object, with its "file" and "status". */
void findings_begin_file(json_writer *json, const cli_input *input, cli_exit result);
void findings_end_file(json_writer *json);
/* Adds "function", "address" and "member"; null for SMV_NONE. */
void findings_add_function(json_writer *json, smv_file *file, uint32_t function);
/* Opens a finding's object, with those keys, "severity", "kind" and "row". */
void findings_begin_finding(json_writer *json, smv_file *file, smv_severity severity,
                            const char *kind, uint32_t function, uint32_t row);

#endif
