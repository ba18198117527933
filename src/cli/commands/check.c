/* smview check: what is wrong in each file's maps. */
#include <inttypes.h>

#include "cli/commands/findings.h"
#include "cli/progress.h"
#include "output/text.h"
#include "output/words.h"

static void put_text_finding(const cli_input *input, const smv_finding *finding)
{
    findings_put_start(input, words_severity(finding->severity));
    findings_put_function(input->file, finding->function);
    if (finding->bit != SMV_NONE)
        printf("%s%sbit %" PRIu32 ": ", finding->path, *finding->path ? " at " : "", finding->bit);
    text_put(stdout, finding->message);
    printf(" [%s]\n", finding->kind);
}

static void put_text(const cli_input *input, const smv_check *check)
{
    for (uint32_t i = 0; i < smv_check_count(check); i++)
        put_text_finding(input, smv_check_at(check, i));
    findings_put_totals(input, smv_check_status(check), smv_check_count(check));
    putchar('\n');
}

static void put_json_finding(json_writer *json, smv_file *file, const smv_finding *finding)
{
    findings_begin_finding(json, file, finding->severity, finding->kind, finding->function,
                           finding->row);
    json_put_known(json, "path", finding->path);
    json_put_optional(json, "bit", finding->bit != SMV_NONE, finding->bit);
    json_put_string(json, "message", finding->message);
    json_end_object(json);
}

/* `check` is NULL for a file that could not be checked. */
static void put_json(json_writer *json, const cli_input *input, const smv_check *check,
                     cli_exit result)
{
    smv_check_progress done = check ? *smv_check_status(check) : (smv_check_progress){0};
    findings_begin_file(json, input, result);
    json_put_unsigned(json, "functions", done.functions_done);
    json_put_unsigned(json, "safepoints", done.rows);
    json_put_unsigned(json, "errors", done.errors);
    json_put_unsigned(json, "warnings", done.warnings);
    json_begin_array(json, "findings");
    for (uint32_t i = 0; check && i < smv_check_count(check); i++)
        put_json_finding(json, input->file, smv_check_at(check, i));
    json_end_array(json);
    findings_end_file(json);
}

static cli_exit run(const cli_options *options, int operand, const cli_input *input,
                    smv_check *check)
{
    if (!check)
        return cli_fail_memory();
    findings_begin_progress("checking", options, operand);
    do {
        const smv_check_progress *done = smv_check_status(check);
        findings_show_progress(options, operand, done->functions_done, done->function_count);
    } while (smv_check_step(check, cli_step(options)));
    progress_end();
    return findings_result(input, smv_check_error(check), smv_check_status(check)->errors);
}

static cli_exit check_operand(const cli_options *options, int operand, json_writer *json)
{
    cli_input input;
    cli_exit result = cli_open(&input, options->operands[operand], options);
    smv_check *check = NULL;
    if (result == CLI_SUCCESS) {
        check = smv_check_new(input.file);
        result = run(options, operand, &input, check);
    }
    if (options->json)
        put_json(json, &input, check, result);
    else if (check)
        put_text(&input, check);
    smv_check_free(check);
    return cli_close(&input, result);
}

cli_exit cli_check(const cli_options *options)
{
    return findings_run(options, check_operand);
}
