/* smview lookup: the rows that queries and traces mean. */
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "cli/commands/lookup.h"
#include "output/source.h"

typedef struct {
    cli_input input;
    smv_lookup *lookup;
    smv_map *map;
    source_cache *sources; /* NULL without --source */
    uint32_t function;     /* whose map that is, or SMV_NONE */
    lookup_names names;
} report;

static void find_source(const report *r, shown_answer *shown)
{
    if (!r->sources || shown->answer->row == SMV_NONE)
        return;
    shown->source = source_of_row(r->sources, r->input.file, r->function,
                                  &shown->meaning->rows[shown->answer->row]);
    if (!shown->source && source_is_withheld(r->sources))
        shown->withheld = source_problem(r->sources);
}

static void put_warnings(const report *r)
{
    for (uint32_t i = 0; i < smv_lookup_warning_count(r->lookup); i++)
        cli_note("%s: warning: %s", cli_path_name(r->input.path),
                 smv_lookup_warning_at(r->lookup, i));
}

static cli_exit put_answers(report *r, bool as_json)
{
    cli_exit result = cli_report_problems(&r->input);
    put_warnings(r);
    printer out = PRINTER(stdout);
    json_writer json = json_start(&out);
    if (as_json)
        lookup_json_head(&json);
    const smv_answer *previous = NULL;
    uint32_t found = 0; /* how many queries, from the first on, have found a safepoint */
    for (uint32_t i = 0; i < smv_lookup_answer_count(r->lookup) && !ferror(stdout); i++) {
        const smv_answer *answer = smv_lookup_answer_at(r->lookup, i);
        bool new_function = answer->function != SMV_NONE && answer->function != r->function;
        if (new_function) {
            r->function = answer->function;
            if (smv_map_read(r->map, r->input.file, r->function, SMV_READ_ROWS) == SMV_NO_MEMORY)
                return cli_fail_memory();
        }
        const smv_variables *variables =
            lookup_names_of(&r->names, &r->input, answer, smv_map_meaning(r->map));
        if (r->names.out_of_memory)
            return cli_fail_memory();
        shown_answer shown = {.file = r->input.file,
                              .lookup = r->lookup,
                              .number = i,
                              .answer = answer,
                              .meaning = smv_map_meaning(r->map),
                              .variables = variables,
                              .has_sources = r->sources != NULL};
        find_source(r, &shown);
        if (as_json)
            lookup_put_json(&json, &shown);
        else
            lookup_put_text(&shown);
        printer_flush(&out);
        if (new_function && answer->error)
            result = cli_fail_function(r->input.path, r->input.file, r->function, answer->error);
        found +=
            answer->verdict == SMV_SAFEPOINT && !answer->guess && answer->query_number == found;
        previous = answer;
    }
    if (as_json)
        lookup_json_tail(&json, r->input.file, r->lookup,
                         r->names.warning.status == SMV_OK ? NULL : r->names.warning.message);
    if (result != CLI_SUCCESS)
        return result;
    return previous && found > previous->query_number ? CLI_SUCCESS : CLI_NO;
}

static cli_exit ask(smv_lookup *lookup, const cli_options *options)
{
    smv_error error;
    if (options->has_base)
        smv_lookup_set_base(lookup, options->base);
    if (options->as && !smv_lookup_set_name(lookup, options->as))
        return cli_fail_memory();
    if (options->operand_count > 1 &&
        (options->operand_count > 2 || strcmp(options->operands[1], "-") != 0)) {
        if (smv_lookup_run_all(lookup, (const char *const *)options->operands + 1,
                               (size_t)options->operand_count - 1, &error) != SMV_OK)
            return cli_fail("%s: %s", cli_path_name(options->operands[0]), error.message);
        return CLI_SUCCESS;
    }
    if (strcmp(options->operands[0], "-") == 0)
        return cli_fail("the file comes from standard input, so give the queries as operands");
    size_t size;
    char *text;
    if (cli_read_all("-", SMV_MAX_QUERY_TEXT, &text, &size) != CLI_SUCCESS)
        return CLI_FAILED;
    smv_status status = smv_lookup_run(lookup, text, size, &error);
    free(text);
    return status == SMV_OK ? CLI_SUCCESS : cli_fail_file("-", &error);
}

cli_exit cli_lookup(const cli_options *options)
{
    report r = {.function = SMV_NONE};
    const char *path = options->operands[0];
    cli_exit result = cli_open(&r.input, path, options);
    if (result != CLI_SUCCESS)
        return result;
    r.lookup = smv_lookup_new(r.input.file, r.input.piped ? NULL : path);
    r.map = smv_map_new();
    r.sources = options->source ? source_new(options->source) : NULL;
    result = r.lookup && r.map && (r.sources || !options->source) ? ask(r.lookup, options)
                                                                  : cli_fail_memory();
    if (result == CLI_SUCCESS && !smv_lookup_answer_count(r.lookup))
        result = cli_fail("%s: there is a load base but no query: give an address too",
                          cli_path_name(path));
    if (result == CLI_SUCCESS)
        result = put_answers(&r, options->json);
    source_free(r.sources);
    lookup_names_free(&r.names);
    smv_map_free(r.map);
    smv_lookup_free(r.lookup);
    return cli_close(&r.input, result);
}
