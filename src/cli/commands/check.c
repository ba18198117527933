/* smview check: what is wrong in each file's maps. */
#include <inttypes.h>

#include "cli/cli.h"
#include "cli/progress.h"
#include "output/json_map.h"
#include "output/text.h"
#include "output/words.h"
#include "smview/check.h"

static const char *const severities[] = {[SMV_WARNING] = "warning", [SMV_ERROR] = "error"};

static void put_text_place(const char *place)
{
    if (place) {
        text_put(stdout, place);
        fputs(": ", stdout);
    }
}

static void put_text_finding(const cli_input *input, const smv_finding *finding)
{
    put_text_place(cli_path_name(input->path));
    put_text_place(severities[finding->severity]);
    if (finding->function != SMV_NONE) {
        uint64_t address;
        put_text_place(smv_function_part(input->file, finding->function)->member);
        text_put(stdout, words_function(input->file, finding->function, false));
        if (smv_function_address(input->file, finding->function, &address))
            printf(" at 0x%" PRIx64, address);
        fputs(": ", stdout);
    }
    if (finding->bit != SMV_NONE)
        printf("%s%sbit %" PRIu32 ": ", finding->path, *finding->path ? " at " : "", finding->bit);
    text_put(stdout, finding->message);
    printf(" [%s]\n", finding->kind);
}

static void put_text(const cli_input *input, const smv_check *check)
{
    const smv_check_progress *done = smv_check_status(check);
    for (uint32_t i = 0; i < smv_check_count(check); i++)
        put_text_finding(input, smv_check_at(check, i));
    put_text_place(cli_path_name(input->path));
    printf("%" PRIu64 " error%s, %" PRIu64 " warning%s in %" PRIu32 " function%s, %" PRIu64
           " safepoint%s",
           done->errors, plural(done->errors), done->warnings, plural(done->warnings),
           done->functions_done, plural(done->functions_done), done->rows, plural(done->rows));
    uint64_t unlisted = done->errors + done->warnings - smv_check_count(check);
    if (unlisted)
        printf(" (%" PRIu64 " not listed)", unlisted);
    putchar('\n');
}

static void put_json_finding(json_writer *json, smv_file *file, const smv_finding *finding)
{
    uint32_t function = finding->function;
    json_break(json, 4);
    json_begin_object(json, NULL);
    json_put_string(json, "severity", severities[finding->severity]);
    json_put_string(json, "kind", finding->kind);
    json_put_string(json, "function",
                    function == SMV_NONE ? NULL : smv_function_name(file, function));
    json_add_address(json, file, function);
    json_add_member(json, file, function);
    json_put_optional(json, "row", finding->row != SMV_NONE, finding->row);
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
    json_break(json, 2);
    json_begin_object(json, NULL);
    json_put_string(json, "file", input->path);
    json_put_unsigned(json, "status", result);
    json_put_unsigned(json, "functions", done.functions_done);
    json_put_unsigned(json, "safepoints", done.rows);
    json_put_unsigned(json, "errors", done.errors);
    json_put_unsigned(json, "warnings", done.warnings);
    json_begin_array(json, "findings");
    for (uint32_t i = 0; check && i < smv_check_count(check); i++)
        put_json_finding(json, input->file, smv_check_at(check, i));
    json_end_array(json);
    json_end_object(json);
    printer_flush(json->out);
}

/* Each operand has an equal share of the percentage. */
static void show_progress(const cli_options *options, int operand, const smv_check *check)
{
    const smv_check_progress *done = smv_check_status(check);
    uint64_t share = done->function_count ? done->function_count : 1;
    progress_show(share * (uint64_t)operand + done->functions_done,
                  share * (uint64_t)options->operand_count);
}

static cli_exit run(const cli_options *options, int operand, const cli_input *input,
                    smv_check *check)
{
    if (!check)
        return cli_fail_memory();
    /* The JSON of an earlier file stops in the middle of a line. */
    progress_begin("checking", options->json && operand > 0);
    do
        show_progress(options, operand, check);
    while (smv_check_step(check, cli_step(options)));
    progress_end();
    if (smv_file_failure(input->file))
        return CLI_FAILED; /* cli_close() says why */
    if (smv_check_error(check))
        return cli_fail_file(input->path, smv_check_error(check));
    return smv_check_status(check)->errors ? CLI_NO : CLI_SUCCESS;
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
    cli_exit worst = CLI_SUCCESS;
    printer out = PRINTER(stdout);
    json_writer json = json_start(&out);
    if (options->json) {
        json_begin_object(&json, NULL);
        json_begin_array(&json, "files");
        printer_flush(&out);
    }
    for (int i = 0; i < options->operand_count; i++) {
        cli_exit result = check_operand(options, i, &json);
        worst = result > worst ? result : worst;
    }
    if (options->json) {
        json_end_array(&json);
        json_end_object(&json);
        json_finish(&json);
    }
    return worst;
}
