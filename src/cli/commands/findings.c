#include "cli/commands/findings.h"

#include <inttypes.h>

#include "cli/progress.h"
#include "output/json_map.h"
#include "output/text.h"
#include "output/words.h"

cli_exit findings_run(const cli_options *options, findings_command *each)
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
        cli_exit result = each(options, i, &json);
        worst = result > worst ? result : worst;
    }
    if (options->json) {
        json_end_array(&json);
        json_end_object(&json);
        json_finish(&json);
    }
    return worst;
}

void findings_begin_progress(const char *activity, const cli_options *options, int operand)
{
    /* The JSON of an earlier file stops in the middle of a line. */
    progress_begin(activity, options->json && operand > 0);
}

void findings_show_progress(const cli_options *options, int operand, uint32_t done, uint32_t count)
{
    uint64_t share = count ? count : 1;
    progress_show(share * (uint64_t)operand + done, share * (uint64_t)options->operand_count);
}

cli_exit findings_result(const cli_input *input, const smv_error *stop, uint64_t errors)
{
    if (smv_file_failure(input->file))
        return CLI_FAILED; /* cli_close() says why */
    if (stop)
        return cli_fail_file(input->path, stop);
    return errors ? CLI_NO : CLI_SUCCESS;
}

static void put_place(const char *place)
{
    if (place) {
        text_put(stdout, place);
        fputs(": ", stdout);
    }
}

void findings_put_start(const cli_input *input, const char *word)
{
    put_place(cli_path_name(input->path));
    put_place(word);
}

void findings_put_function(smv_file *file, uint32_t function)
{
    if (function == SMV_NONE)
        return;
    uint64_t address;
    put_place(smv_function_part(file, function)->member);
    text_put(stdout, words_function(file, function, false));
    if (smv_function_address(file, function, &address))
        printf(" at 0x%" PRIx64, address);
    fputs(": ", stdout);
}

void findings_put_totals(const cli_input *input, const smv_check_progress *done, uint32_t listed)
{
    put_place(cli_path_name(input->path));
    printf("%" PRIu64 " error%s, %" PRIu64 " warning%s in %" PRIu32 " function%s, %" PRIu64
           " safepoint%s",
           done->errors, plural(done->errors), done->warnings, plural(done->warnings),
           done->functions_done, plural(done->functions_done), done->rows, plural(done->rows));
    uint64_t unlisted = done->errors + done->warnings - listed;
    if (unlisted)
        printf(" (%" PRIu64 " finding%s not shown)", unlisted, plural(unlisted));
}

void findings_begin_file(json_writer *json, const cli_input *input, cli_exit result)
{
    json_break(json, 2);
    json_begin_object(json, NULL);
    json_put_string(json, "file", input->path);
    json_put_unsigned(json, "status", result);
}

void findings_end_file(json_writer *json)
{
    json_end_object(json);
    printer_flush(json->out);
}

void findings_add_function(json_writer *json, smv_file *file, uint32_t function)
{
    json_put_string(json, "function",
                    function == SMV_NONE ? NULL : smv_function_name(file, function));
    json_add_address(json, file, function);
    json_add_member(json, file, function);
}

void findings_begin_finding(json_writer *json, smv_file *file, smv_severity severity,
                            const char *kind, uint32_t function, uint32_t row)
{
    json_break(json, 4);
    json_begin_object(json, NULL);
    json_put_string(json, "severity", words_severity(severity));
    json_put_string(json, "kind", kind);
    findings_add_function(json, file, function);
    json_put_optional(json, "row", row != SMV_NONE, row);
}
