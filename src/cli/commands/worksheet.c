/* smview worksheet [--seed N] [-o FILE] [FILE [FUNCTION]] */
#include "teach/worksheet/worksheet.h"

#include <string.h>

#include "cli/cli.h"
#include "output/save.h"

static bool put_html(FILE *out, const void *sheet)
{
    return worksheet_put_html(out, sheet);
}

static cli_exit save(const cli_options *options, const worksheet *sheet)
{
    static const cli_product html = {"worksheet", WORKSHEET_MARK, put_html};
    if (save_has_ending(options->output, ".pdf"))
        return cli_fail("%s: a worksheet is HTML. Name it so, and print it to PDF from a browser",
                        options->output);
    return cli_save(options->output, options->force, &html, sheet);
}

static cli_exit make(const cli_options *options, const cli_input *input, uint32_t function)
{
    smv_error error;
    worksheet *sheet =
        worksheet_make(cli_seed(options), input ? input->file : NULL, function, &error);
    if (!sheet && input && error.status == SMV_NOT_FOUND) {
        cli_note("%s: %s", cli_path_name(input->path), error.message);
        return CLI_NO;
    }
    if (!sheet)
        return input ? cli_fail_file(input->path, &error) : cli_fail("%s", error.message);
    cli_exit result = CLI_SUCCESS;
    if (options->output && strcmp(options->output, "-") == 0)
        result = put_html(stdout, sheet) ? CLI_SUCCESS : cli_fail_memory();
    else if (options->output)
        result = save(options, sheet);
    if (result == CLI_SUCCESS && options->json)
        worksheet_put_json(stdout, sheet);
    else if (!options->output && !worksheet_put_text(stdout, sheet))
        result = cli_fail_memory();
    worksheet_free(sheet);
    return result;
}

cli_exit cli_worksheet(const cli_options *options)
{
    const char *wanted = options->operand_count > 1 ? options->operands[1] : options->function;
    if (options->function && options->operand_count != 1)
        return cli_fail("-f goes with one FILE, in place of a FUNCTION after it");
    if (options->json && options->output && strcmp(options->output, "-") == 0)
        return cli_fail("give --json or -o -, not both");
    if (!options->operand_count && (options->open.has_arch || options->open.raw))
        return cli_fail("--%s says how to read a FILE, and none is given",
                        options->open.raw ? "raw" : "arch");
    if (!options->operand_count)
        return make(options, NULL, SMV_NONE);
    cli_input input;
    cli_exit result = cli_open(&input, options->operands[0], options);
    if (result != CLI_SUCCESS)
        return result;
    uint32_t function = smv_function_count(input.file) == 1 ? 0 : SMV_NONE;
    if (wanted)
        result = cli_find_function(&input, wanted, &function);
    if (result == CLI_SUCCESS)
        result = make(options, &input, function);
    return cli_close(&input, result);
}
