/* The comparison's long work: judging all pairs, listing some, and aligning the rows of one. */
#include <stdlib.h>

#include "tui/screens/compare_state.h"
#include "tui/view/summaries.h"

/* Enough to keep every core busy, and few enough to stop soon. */
enum { PAIRS_AT_ONCE = 1024 };
/* Up to these sizes, the work is done before anyone could want to go on without it. */
enum { SHORT_LIST = 4096, MAX_QUICK_ROWS = 256 };

static void rank_pairs(comparison *c, unsigned order)
{
    c->ranked.count = smv_diff_pair_count(c->of.diff);
    for (uint32_t i = 0; i < c->ranked.count; i++)
        c->ranked.items[i] = i;
    if (order != FILE_ORDER)
        smv_diff_rank(c->of.diff, order, c->ranked.items, c->ranked.count);
    c->ranked_by = order;
}

static void compare_all(void *context, job *task)
{
    comparison *c = context;
    smv_diff *diff = c->of.diff;
    smv_error ignored;
    while (smv_diff_percent(diff) < 100 && job_report(task, smv_diff_percent(diff), 100))
        if (smv_diff_continue(diff, PAIRS_AT_ONCE, &ignored) != SMV_OK)
            return;
    if (smv_diff_percent(diff) == 100 &&
        smv_diff_state_count(diff, SMV_DIFF_SAME) < smv_diff_pair_count(diff))
        rank_pairs(c, SMV_MEASURE_BYTES);
}

static void finish_comparing(void *context)
{
    comparison *c = context;
    const smv_diff *diff = c->of.diff;
    c->fruitless = smv_diff_percent(diff) < 100 ||
                   smv_diff_state_count(diff, SMV_DIFF_SAME) == smv_diff_pair_count(diff);
    c->compared = !c->fruitless;
    if (c->compared)
        compare_list(c, &c->listed.request, compare_place(c));
}

static void list_pairs(void *context, job *task)
{
    comparison *c = context;
    const list_request *request = &c->next.request;
    if (c->ranked_by != request->order)
        rank_pairs(c, request->order);
    uint32_t count = c->ranked.count;
    c->next.pairs.count = 0;
    for (uint32_t i = 0; i < count && job_report(task, i, count); i++) {
        uint32_t number = c->ranked.items[request->reversed ? count - 1 - i : i];
        const smv_function_pair *pair = smv_diff_pair(c->of.diff, number);
        if ((request->with_same || pair->state != SMV_DIFF_SAME) &&
            smv_filter_matches(c->filters[side_of(pair)], pair->function[side_of(pair)]))
            c->next.pairs.items[c->next.pairs.count++] = number;
    }
}

static bool is_quick(const comparison *c, const smv_function_pair *pair)
{
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++)
        if (pair->function[side] != SMV_NONE &&
            !function_is_small(c->of.files[side], pair->function[side], MAX_QUICK_ROWS))
            return false;
    return true;
}

static void select_row(comparison *c, uint32_t line, uint32_t row)
{
    c->cursor = line;
    c->next_row = row;
    c->row = c->row_top = 0;
    c->aligned = false;
    job_stop(&c->aligning);
    if (line < c->listed.pairs.count)
        job_start(&c->aligning, "aligning", is_quick(c, pair_at(c, line)) ? JOB_INSTANT : JOB_LONG);
}

void compare_select(comparison *c, uint32_t line)
{
    select_row(c, line, SMV_NONE);
}

list_place compare_place(const comparison *c)
{
    return (list_place){c->listed.pairs.count ? c->listed.pairs.items[c->cursor] : SMV_NONE,
                        c->cursor,
                        c->top,
                        c->aligned ? c->row : SMV_NONE,
                        c->row_top,
                        c->in_rows};
}

static void finish_listing(void *context)
{
    comparison *c = context;
    pair_list earlier = c->listed;
    list_place place = c->next_place;
    c->listed = c->next;
    c->next.pairs = earlier.pairs;
    uint32_t count = c->listed.pairs.count, line = 0;
    while (line < count && c->listed.pairs.items[line] != place.pair)
        line++;
    c->in_rows = place.in_rows && count;
    c->top = place.top;
    if (line == count) {
        compare_select(c, place.line < count ? place.line : count - (count > 0));
        return;
    }
    select_row(c, line, place.row);
    c->row_top = place.row_top;
}

static void set_request(comparison *c, const list_request *request)
{
    job_reclaim(&c->listing);
    c->next.request = *request;
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++)
        c->filter_error.status =
            smv_filter_set(c->filters[side], c->next.request.filter, &c->filter_error);
    if (request->ignores_renumbering != smv_diff_ignores_renumbering(c->of.diff)) {
        job_reclaim(&c->aligning);
        c->aligned = false;
        smv_diff_ignore_renumbering(c->of.diff, request->ignores_renumbering);
    }
}

static void undo_listing(void *context)
{
    comparison *c = context;
    set_request(c, &c->listed.request);
}

void compare_list(comparison *c, const list_request *request, list_place place)
{
    set_request(c, request);
    c->next_place = place;
    bool sorts = c->ranked_by != request->order, filters = *request->filter;
    bool is_short = smv_diff_pair_count(c->of.diff) <= SHORT_LIST;
    job_start(&c->listing, sorts ? "sorting" : "filtering",
              filters              ? (is_short ? JOB_BRIEF : JOB_LONG)
              : sorts && !is_short ? JOB_BRIEF
                                   : JOB_INSTANT);
}

uint32_t compare_next_difference(const comparison *c, uint32_t row, int direction)
{
    while ((row += (uint32_t)direction) < aligned_row_count(c))
        if (smv_diff_row(c->of.diff, row)->differs)
            return row;
    return SMV_NONE;
}

static void prepare_aligning(void *context)
{
    comparison *c = context;
    c->aligning_pair = c->listed.pairs.items[c->cursor];
}

static void align(void *context, job *task)
{
    (void)task;
    comparison *c = context;
    smv_error ignored;
    if (smv_diff_select(c->of.diff, c->aligning_pair, &ignored) == SMV_OK)
        smv_diff_read_callees(c->of.diff, &ignored);
}

static void finish_aligning(void *context)
{
    comparison *c = context;
    c->aligned = true;
    uint32_t count = aligned_row_count(c);
    uint32_t row = c->next_row < count ? c->next_row : compare_next_difference(c, SMV_NONE, 1);
    c->row = row == SMV_NONE ? 0 : row;
    char name[SMV_MAX_NAME];
    for (uint32_t i = 0; !c->has_code && i < count && i < MAX_QUICK_ROWS; i++)
        c->has_code = smv_diff_callee(c->of.diff, i, name) != SMV_CALLEE_UNKNOWN;
}

bool compare_start(comparison *c)
{
    static const job_type comparing = {.run = compare_all, .finish = finish_comparing};
    static const job_type listing = {
        .run = list_pairs, .finish = finish_listing, .undo = undo_listing};
    static const job_type aligning = {
        .prepare = prepare_aligning, .run = align, .finish = finish_aligning};
    jobs_open(&c->jobs);
    jobs_add(&c->jobs, &c->comparing, &comparing, c);
    jobs_add(&c->jobs, &c->listing, &listing, c);
    jobs_add(&c->jobs, &c->aligning, &aligning, c);
    c->listed.request.ignores_renumbering = smv_diff_ignores_renumbering(c->of.diff);
    uint64_t most_pairs = 0;
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
        c->filters[side] = smv_filter_new(c->of.files[side]);
        most_pairs += smv_function_count(c->of.files[side]);
    }
    if (!c->filters[SMV_OLD] || !c->filters[SMV_NEW] || !ARRAY_RESERVE(&c->ranked, most_pairs) ||
        !ARRAY_RESERVE(&c->listed.pairs, most_pairs) || !ARRAY_RESERVE(&c->next.pairs, most_pairs))
        return false;
    job_start(&c->comparing, "comparing", JOB_BRIEF);
    return true;
}

void compare_stop(comparison *c)
{
    jobs_close(&c->jobs);
    smv_filter_free(c->filters[SMV_OLD]);
    smv_filter_free(c->filters[SMV_NEW]);
    free(c->listed.pairs.items);
    free(c->next.pairs.items);
    free(c->ranked.items);
}
