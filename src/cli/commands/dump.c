/* smview dump: functions and their safepoints. */
#include "cli/commands/dump.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "smview/find.h"

static cli_exit put_function(dump *d, uint32_t function)
{
    smv_error names, code;
    smv_map_read(d->map, d->file, function, SMV_READ_ROWS);
    const smv_error *error = smv_map_error(d->map);
    if (!error && smv_function_verify_names(d->file, function, &names) != SMV_OK)
        error = &names;
    smv_status status = d->code ? smv_code_read(d->code, d->file, function, &code) : SMV_OK;
    d->no_code = status == SMV_OK ? NULL : code.message;
    if (d->options->json)
        dump_json_function(d, function, error);
    else
        dump_text_function(d, function, error);
    d->no_code = NULL;
    if (!error && status != SMV_OK && status != SMV_NOT_FOUND)
        error = &code;
    return error ? cli_report_function(d->input.path, d->file, function, error) : CLI_SUCCESS;
}

/* `only` is NULL for every function. */
static cli_exit put_functions(dump *d, const smv_matches *only)
{
    cli_exit result = CLI_SUCCESS;
    if (d->options->json)
        dump_json_head(d);
    else
        dump_text_head(d);
    uint32_t count = only ? only->count : smv_function_count(d->file);
    uint64_t effort = 0;
    smv_error limit;
    const smv_error *stop = NULL;
    for (uint32_t i = 0; i < count && !ferror(stdout) && !smv_file_failure(d->file); i++) {
        if (smv_file_afford(d->file, effort, &limit) != SMV_OK) {
            stop = &limit;
            result = cli_complain("%s: stopped after %u functions: %s; -f picks one",
                                  cli_path_name(d->input.path), (unsigned)i, limit.message);
            break;
        }
        if (i && d->options->json)
            putchar(',');
        if (put_function(d, only ? only->functions[i] : i) != CLI_SUCCESS) {
            result = CLI_FAILED;
            if (cli_change(&d->input) == FILE_REWRITTEN)
                break;
        }
        effort += smv_map_effort(d->map) + (d->code ? smv_code_count(d->code) : 0);
    }
    (d->options->json ? dump_json_tail : dump_text_tail)(d,
                                                         stop ? stop : smv_file_failure(d->file));
    return cli_report_problems(&d->input) == CLI_SUCCESS ? result : CLI_FAILED;
}

cli_exit cli_dump(const cli_options *options)
{
    struct stat about;
    if (options->source && stat(options->source, &about) != 0)
        return cli_complain("--source %s: %s", options->source, strerror(errno));
    if (options->source && !S_ISDIR(about.st_mode))
        return cli_complain("--source %s: %s", options->source, strerror(ENOTDIR));
    dump d = {.options = options};
    cli_exit result = cli_open(&d.input, options->operands[0], options);
    if (result != CLI_SUCCESS)
        return result;
    d.file = d.input.file;
    d.map = smv_map_new();
    d.code = options->disassemble ? smv_code_new() : NULL;
    d.source = options->source ? source_new(options->source) : NULL;
    smv_matches only = {0};
    smv_error error;
    if (!d.map || (options->disassemble && !d.code) || (options->source && !d.source))
        result = cli_complain("out of memory");
    else if (!options->function)
        result = put_functions(&d, NULL);
    else if (smv_find_functions(d.file, options->function, &only, &error) == SMV_OK)
        result = put_functions(&d, &only);
    else
        result = cli_report(d.input.path, &error);
    free(only.functions);
    source_free(d.source);
    smv_code_free(d.code);
    smv_map_free(d.map);
    return cli_close(&d.input, result);
}
