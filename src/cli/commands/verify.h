/* The two forms of the output of `verify`. */
#ifndef SMVIEW_CLI_COMMANDS_VERIFY_H
#define SMVIEW_CLI_COMMANDS_VERIFY_H

#include "cli/commands/findings.h"
#include "smview/code.h"
#include "smview/verify.h"

/*
 * The findings, the skipped functions and, if any function was analysed, the summary. It reads
 * the instructions of the evidence into `code`.
 */
void verify_put_text(const cli_input *input, const smv_verify *verify, smv_code *code);
/* `verify` is NULL for a file that could not be verified. */
void verify_put_json(json_writer *json, const cli_input *input, const smv_verify *verify,
                     cli_exit result);

#endif
