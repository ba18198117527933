/* smview find: the safepoints that match some terms. */
#include "cli/commands/find.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/strbuf.h"
#include "cli/batches.h"
#include "cli/progress.h"
#include "smview/filter.h"

static smv_status search_all(smv_search *search, const cli_options *options, smv_error *error)
{
    smv_status status = SMV_OK;
    progress_begin("searching", false);
    while (status == SMV_OK && smv_search_percent(search) < 100) {
        progress_show(smv_search_percent(search), 100);
        status = smv_search_continue(search, cli_step(options), error);
    }
    progress_end();
    return status;
}

/* The most roots first, and otherwise as in the file. */
static int compare_roots(const void *left, const void *right)
{
    const smv_hit *a = *(const smv_hit *const *)left, *b = *(const smv_hit *const *)right;
    if (a->roots != b->roots)
        return a->roots > b->roots ? -1 : 1;
    if (a->function != b->function)
        return a->function < b->function ? -1 : 1;
    return (a->row > b->row) - (a->row < b->row);
}

typedef struct {
    const cli_options *options;
    smv_file *file;
    const smv_search *search;
    ARRAY(const smv_hit *) order;
    smv_map *map;
    printer out;
} hit_list;

/* False when memory runs out. */
static bool arrange(hit_list *list)
{
    uint32_t count = smv_search_count(list->search);
    for (uint32_t i = 0; i < count; i++)
        if (!ARRAY_PUSH(&list->order, smv_search_at(list->search, i)))
            return false;
    if (count && list->options->by_roots)
        qsort(list->order.items, count, sizeof(const smv_hit *), compare_roots);
    return true;
}

/* Sets `stop` if it cannot print them all. */
static void put_hits(hit_list *list, smv_error *stop)
{
    find_columns columns = list->options->json ? (find_columns){0} : find_measure(list->search);
    const smv_meaning *meaning = smv_map_meaning(list->map);
    uint64_t effort = 0;
    for (uint32_t i = 0; i < list->order.count && !ferror(stdout); i++) {
        const smv_hit *hit = list->order.items[i];
        printed_hit p = {list->file, hit, meaning, i,
                         !i || hit->function != list->order.items[i - 1]->function};
        if (p.starts_function) {
            smv_map_read(list->map, list->file, hit->function, SMV_READ_ROWS);
            p.meaning = meaning = smv_map_meaning(list->map);
            effort += smv_map_effort(list->map);
            if (!list->options->json)
                columns.callee = find_measure_callees(list->order.items + i, list->order.count - i);
        }
        /* The search saw this row, so only memory or a change to the file can hide it. */
        if (hit->row >= meaning->row_count) {
            const smv_error *why = smv_map_error(list->map);
            error_format(stop, SMV_DAMAGED, "%s", why ? why->message : "a map has changed");
            return;
        }
        effort += meaning->function_use_count;
        if (smv_file_afford(list->file, effort, stop) != SMV_OK) {
            error_prefix(stop, "stopped after %u safepoints", (unsigned)i);
            return;
        }
        if (list->options->json)
            find_put_json(&list->out, &p);
        else
            find_put_text(&list->out, &p, columns);
        progress_show(i, list->order.count);
    }
}

static cli_exit report_unread(const cli_input *input, const smv_search *search)
{
    uint32_t function, others = smv_search_unread_count(search) - 1;
    const smv_error *why = smv_search_first_unread(search, &function);
    if (!why)
        return CLI_SUCCESS;
    cli_fail_function(input->path, input->file, function, why);
    if (others)
        cli_note("%u more function%s could not be searched in full", (unsigned)others,
                 plural(others));
    return CLI_FAILED;
}

/* A shell drops the quotes of file:"My Documents", and what is left reads as two terms. */
static void report_none(const cli_input *input, const cli_options *options, const char *terms)
{
    cli_note("%s: no safepoint matches %s", cli_path_name(input->path), terms);
    for (int i = 1; i < options->operand_count; i++) {
        const char *term = options->operands[i], *colon = strchr(term, ':');
        if (colon && strcspn(term, " ") > (size_t)(colon + 1 - term) && strchr(colon, ' ') &&
            !strpbrk(colon + 1, ":<=>\"'[,"))
            cli_note("a space ends a term; to keep it, write '%.*s\"%s\"'", (int)(colon + 1 - term),
                     term, colon + 1);
    }
}

static cli_exit put_results(const cli_input *input, const cli_options *options, const char *terms,
                            smv_search *search)
{
    char buffer[BATCH_BYTES];
    smv_error stop = {0};
    hit_list list = {.options = options,
                     .file = input->file,
                     .search = search,
                     .map = smv_map_new(),
                     .out = printer_to_stream(stdout, buffer, sizeof buffer)};
    search_all(search, options, &stop);
    if (options->json)
        find_begin_json(&list.out);
    progress_begin("listing", true);
    if (list.map && arrange(&list))
        put_hits(&list, &stop);
    else
        (void)error_no_memory(&stop);
    progress_end();
    if (options->json)
        find_end_json(&list.out, input->file, search, stop.status == SMV_OK ? NULL : &stop);
    else if (list.order.count && stop.status == SMV_OK)
        find_end_text(&list.out, search);
    printer_flush(&list.out);
    free(list.order.items);
    smv_map_free(list.map);

    bool whole = cli_report_problems(input) == CLI_SUCCESS;
    whole &= report_unread(input, search) == CLI_SUCCESS;
    if (stop.status != SMV_OK)
        return cli_fail_file(input->path, &stop);
    if (whole && !smv_search_count(search) && !options->json)
        report_none(input, options, terms);
    return !whole ? CLI_FAILED : smv_search_count(search) ? CLI_SUCCESS : CLI_NO;
}

cli_exit cli_find(const cli_options *options)
{
    /* With room to spare, so that the library sees what is too long and refuses it. */
    char terms[SMV_MAX_FILTER + 16];
    strbuf words = STRBUF(terms);
    for (int i = 1; i < options->operand_count; i++)
        strbuf_add(&words, "%s%s", i > 1 ? " " : "", options->operands[i]);
    cli_input input;
    cli_exit result = cli_open(&input, options->operands[0], options);
    if (result != CLI_SUCCESS)
        return result;
    smv_error error;
    smv_search *search = smv_search_begin(input.file, terms, &error);
    result = search ? put_results(&input, options, terms, search) : cli_fail("%s", error.message);
    smv_search_free(search);
    return cli_close(&input, result);
}
