/* smview verify: where each file's maps contradict its code. */
#include "cli/commands/verify.h"

#include <stdlib.h>

#include "cli/progress.h"
#include "smview/build.h"
#include "smview/edits.h"
#include "smview/find.h"

/* A function takes far longer here than in other commands, so a step has fewer. */
enum { STEP_DIVISOR = 4 };

static cli_exit read_edits(const char *path, const cli_input *input, smv_edits **edits)
{
    size_t size;
    char *spec;
    if (cli_read_all(path, SMV_MAX_SPEC, &spec, &size) != CLI_SUCCESS)
        return CLI_FAILED;
    smv_error error;
    *edits = smv_edits_read(input->file, spec, size, &error);
    free(spec);
    return *edits ? CLI_SUCCESS : cli_fail_file(path, &error);
}

static cli_exit start(const cli_options *options, const cli_input *input, const smv_edits *edits,
                      smv_verify **verify)
{
    smv_matches only = {0};
    smv_error error;
    if (options->function &&
        smv_find_functions(input->file, options->function, &only, &error) != SMV_OK)
        return cli_fail_file(input->path, &error);
    *verify = smv_verify_new(input->file, only.functions, only.count,
                             edits ? smv_edits_source(edits) : NULL);
    free(only.functions);
    return *verify ? CLI_SUCCESS : cli_fail_memory();
}

/* No findings must not pass for a sound file, where nothing was looked at. */
static cli_exit refuse_unanalysed(const cli_options *options, const cli_input *input,
                                  const smv_verify *verify)
{
    const char *path = cli_path_name(input->path);
    if (smv_verify_skipped_count(verify))
        return cli_fail("%s: no function could be analysed: %s", path,
                        smv_verify_skipped_at(verify, 0)->reason);
    if (options->function)
        return cli_fail("%s: nothing to verify: '%s' has no map", path, options->function);
    return cli_fail("%s: nothing to verify: no function has a map", path);
}

static cli_exit run(const cli_options *options, int operand, const cli_input *input,
                    smv_verify *verify)
{
    findings_begin_progress("verifying", options, operand);
    do {
        const smv_verify_progress *done = smv_verify_status(verify);
        findings_show_progress(options, operand, done->functions_done, done->function_count);
    } while (smv_verify_step(verify, cli_step(options) / STEP_DIVISOR));
    progress_end();
    const smv_verify_progress *done = smv_verify_status(verify);
    cli_exit result = findings_result(input, smv_verify_error(verify), done->errors);
    if (result == CLI_SUCCESS && !done->analysed)
        result = refuse_unanalysed(options, input, verify);
    return cli_report_problems(input) == CLI_SUCCESS ? result : CLI_FAILED;
}

static cli_exit verify_operand(const cli_options *options, int operand, json_writer *json)
{
    cli_input input;
    smv_edits *edits = NULL;
    smv_verify *verify = NULL;
    smv_code *code = smv_code_new();
    cli_exit result = cli_open(&input, options->operands[operand], options);
    if (result == CLI_SUCCESS && options->maps)
        result = read_edits(options->maps, &input, &edits);
    if (result == CLI_SUCCESS)
        result = code ? start(options, &input, edits, &verify) : cli_fail_memory();
    if (verify)
        result = run(options, operand, &input, verify);
    if (options->json)
        verify_put_json(json, &input, verify, result);
    else if (verify)
        verify_put_text(&input, verify, code);
    smv_code_free(code);
    smv_verify_free(verify);
    smv_edits_free(edits);
    return cli_close(&input, result);
}

cli_exit cli_verify(const cli_options *options)
{
    if (options->maps && options->operand_count > 1)
        return cli_fail("--maps holds the maps of one file, but %d files are given",
                        options->operand_count);
    if (options->maps && strcmp(options->maps, "-") == 0 && strcmp(options->operands[0], "-") == 0)
        return cli_fail("the file and --maps cannot both come from standard input");
    return findings_run(options, verify_operand);
}
