/* smview check: what is wrong in each file's maps. */
#include <inttypes.h>

#include "cli/cli.h"
#include "output/json.h"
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

static void put_json_number(const char *key, uint32_t value)
{
    if (value == SMV_NONE)
        printf(", \"%s\": null", key);
    else
        printf(", \"%s\": %" PRIu32, key, value);
}

static void put_json_finding(smv_file *file, const smv_finding *finding)
{
    printf("{\"severity\": \"%s\", \"kind\": \"%s\", \"function\": ", severities[finding->severity],
           finding->kind);
    if (finding->function == SMV_NONE) {
        fputs("null, \"address\": null, \"member\": null", stdout);
    } else {
        jsonout_string(stdout, smv_function_name(file, finding->function));
        fputs(", \"address\": ", stdout);
        jsonout_address(stdout, file, finding->function);
        fputs(", \"member\": ", stdout);
        jsonout_string(stdout, smv_function_part(file, finding->function)->member);
    }
    put_json_number("row", finding->row);
    fputs(", \"path\": ", stdout);
    jsonout_known(stdout, finding->path);
    put_json_number("bit", finding->bit);
    fputs(", \"message\": ", stdout);
    jsonout_string(stdout, finding->message);
    putchar('}');
}

/* `check` is NULL for a file that could not be checked. */
static void put_json(const cli_input *input, const smv_check *check, cli_exit result)
{
    smv_check_progress done = check ? *smv_check_status(check) : (smv_check_progress){0};
    fputs("\n  {\"file\": ", stdout);
    jsonout_string(stdout, input->path);
    printf(", \"status\": %d, \"functions\": %" PRIu32 ", \"safepoints\": %" PRIu64
           ", \"errors\": %" PRIu64 ", \"warnings\": %" PRIu64 ", \"findings\": [",
           (int)result, done.functions_done, done.rows, done.errors, done.warnings);
    for (uint32_t i = 0; check && i < smv_check_count(check); i++) {
        fputs(i ? ",\n    " : "\n    ", stdout);
        put_json_finding(input->file, smv_check_at(check, i));
    }
    fputs("]}", stdout);
}

static cli_exit run(const cli_input *input, smv_check *check)
{
    if (!check)
        return cli_complain("out of memory");
    smv_check_step(check, UINT32_MAX);
    if (smv_file_failure(input->file))
        return CLI_FAILED; /* cli_close() says why */
    if (smv_check_error(check))
        return cli_report(input->path, smv_check_error(check));
    return smv_check_status(check)->errors ? CLI_NO : CLI_SUCCESS;
}

static cli_exit check_path(const cli_options *options, const char *path)
{
    cli_input input;
    cli_exit result = cli_open(&input, path, options);
    smv_check *check = NULL;
    if (result == CLI_SUCCESS) {
        check = smv_check_new(input.file);
        result = run(&input, check);
    }
    if (options->json)
        put_json(&input, check, result);
    else if (check)
        put_text(&input, check);
    smv_check_free(check);
    return cli_close(&input, result);
}

cli_exit cli_check(const cli_options *options)
{
    cli_exit worst = CLI_SUCCESS;
    if (options->json)
        fputs("{\"files\": [", stdout);
    for (int i = 0; i < options->operand_count; i++) {
        if (i && options->json)
            putchar(',');
        cli_exit result = check_path(options, options->operands[i]);
        worst = result > worst ? result : worst;
    }
    if (options->json)
        puts("]}");
    return worst;
}
