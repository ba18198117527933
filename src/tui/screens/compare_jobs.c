/* The comparison's long work: judging all pairs, listing some, and aligning the rows of one. */
#include <stdio.h>
#include <stdlib.h>

#include "base/search.h"
#include "tui/screens/compare_state.h"
#include "tui/view/summaries.h"

/* Enough to keep every core busy, and few enough to stop soon. */
enum { PAIRS_AT_ONCE = 1024 };
/* Up to these sizes, the work is done before anyone could want to go on without it. */
enum { SHORT_LIST = 4096, MAX_QUICK_ROWS = 256 };

static void compare_all(void *context, job *task)
{
    comparison *c = context;
    smv_diff *diff = c->of.diff;
    smv_error ignored;
    while (smv_diff_percent(diff) < 100 && job_report(task, smv_diff_percent(diff), 100))
        if (smv_diff_continue(diff, PAIRS_AT_ONCE, &ignored) != SMV_OK)
            return;
}

static void finish_comparing(void *context)
{
    comparison *c = context;
    const smv_diff *diff = c->of.diff;
    c->fruitless = smv_diff_percent(diff) < 100 ||
                   smv_diff_state_count(diff, SMV_DIFF_SAME) == smv_diff_pair_count(diff);
    c->compared = !c->fruitless;
    if (c->compared)
        compare_list(c, false);
}

static void list_pairs(void *context, job *task)
{
    comparison *c = context;
    uint32_t count = smv_diff_pair_count(c->of.diff);
    c->next.pairs.count = 0;
    for (uint32_t i = 0; i < count && job_report(task, i, count); i++) {
        const smv_function_pair *pair = smv_diff_pair(c->of.diff, i);
        if ((c->next.with_same || pair->state != SMV_DIFF_SAME) &&
            smv_filter_matches(c->filters[side_of(pair)], pair->function[side_of(pair)]))
            c->next.pairs.items[c->next.pairs.count++] = i;
    }
}

static void finish_listing(void *context)
{
    comparison *c = context;
    pair_list earlier = c->listed;
    uint32_t selected = earlier.pairs.count ? earlier.pairs.items[c->cursor] : 0;
    uint32_t after;
    c->listed = c->next;
    c->next.pairs = earlier.pairs;
    c->in_rows &= c->listed.pairs.count > 0;
    SEARCH(after, 0, c->listed.pairs.count, c->listed.pairs.items[after] <= selected);
    compare_select(c, after - (after > 0));
}

static void set_filters(comparison *c, bool with_same)
{
    job_reclaim(&c->listing);
    c->next.with_same = with_same;
    snprintf(c->next.filter, sizeof c->next.filter, "%s", c->filter_line.text);
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++)
        c->filter_error.status = smv_filter_set(c->filters[side], c->next.filter, &c->filter_error);
}

static void undo_listing(void *context)
{
    comparison *c = context;
    prompt_start(&c->filter_line, "/", c->listed.filter);
    set_filters(c, c->listed.with_same);
}

void compare_list(comparison *c, bool with_same)
{
    set_filters(c, with_same);
    job_start(&c->listing, "filtering",
              !*c->next.filter                                ? JOB_INSTANT
              : smv_diff_pair_count(c->of.diff) <= SHORT_LIST ? JOB_BRIEF
                                                              : JOB_LONG);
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
    smv_diff_select(c->of.diff, c->aligning_pair, &ignored);
}

static void finish_aligning(void *context)
{
    comparison *c = context;
    c->aligned = true;
    uint32_t first = compare_next_difference(c, SMV_NONE, 1);
    c->row = first == SMV_NONE ? 0 : first;
}

static bool is_quick(const comparison *c, const smv_function_pair *pair)
{
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++)
        if (pair->function[side] != SMV_NONE &&
            !function_is_small(c->of.files[side], pair->function[side], MAX_QUICK_ROWS))
            return false;
    return true;
}

void compare_select(comparison *c, uint32_t line)
{
    c->cursor = line;
    c->row = c->row_top = 0;
    c->aligned = false;
    job_stop(&c->aligning);
    if (line < c->listed.pairs.count)
        job_start(&c->aligning, "aligning", is_quick(c, pair_at(c, line)) ? JOB_INSTANT : JOB_LONG);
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
    job_start(&c->comparing, "comparing", JOB_BRIEF);
    uint64_t most_pairs = 0;
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
        c->filters[side] = smv_filter_new(c->of.files[side]);
        most_pairs += smv_function_count(c->of.files[side]);
    }
    return c->filters[SMV_OLD] && c->filters[SMV_NEW] &&
           ARRAY_RESERVE(&c->listed.pairs, most_pairs) && ARRAY_RESERVE(&c->next.pairs, most_pairs);
}

void compare_stop(comparison *c)
{
    jobs_close(&c->jobs);
    smv_filter_free(c->filters[SMV_OLD]);
    smv_filter_free(c->filters[SMV_NEW]);
    free(c->listed.pairs.items);
    free(c->next.pairs.items);
}
