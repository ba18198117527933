/* The inside of the comparison, shared by the files that handle events, work and draw. */
#ifndef SMVIEW_TUI_SCREENS_COMPARE_STATE_H
#define SMVIEW_TUI_SCREENS_COMPARE_STATE_H

#include "base/array.h"
#include "smview/filter.h"
#include "tui/screens/compare.h"
#include "tui/term/job.h"
#include "tui/widgets/prompt.h"

/* The pairs to list. */
typedef struct {
    ARRAY(uint32_t) pairs;
    bool with_same;
    char filter[PROMPT_CAPACITY];
} pair_list;

typedef struct {
    compared_files of;
    job_list jobs;

    job comparing; /* has the diff until `compared` */
    bool compared;
    bool fruitless; /* it failed, or found no difference */

    job listing; /* has `next` and `filters` */
    pair_list listed, next;
    smv_filter *filters[SMV_SIDE_COUNT];

    job aligning; /* has the diff's rows and maps until `aligned` */
    uint32_t aligning_pair;
    bool aligned;

    bool raw_names;
    bool in_rows;
    bool helping;
    bool typing; /* into `filter_line` */
    prompt filter_line;
    smv_error filter_error;
    uint32_t cursor, top;
    uint32_t row, row_top;
    rect list_area, rows_area;
} comparison;

static inline uint32_t aligned_row_count(const comparison *c)
{
    return c->aligned ? smv_diff_row_count(c->of.diff) : 0;
}

static inline const smv_function_pair *pair_at(const comparison *c, uint32_t line)
{
    return smv_diff_pair(c->of.diff, c->listed.pairs.items[line]);
}

/* The side that speaks for a pair: the new one, if it has the function. */
static inline smv_side side_of(const smv_function_pair *pair)
{
    return pair->function[SMV_NEW] == SMV_NONE ? SMV_OLD : SMV_NEW;
}

/* compare_jobs.c */
/* Starts comparing. Call compare_stop() whatever the result. */
bool compare_start(comparison *c);
void compare_stop(comparison *c);
/* Lists the pairs that match `filter_line`. */
void compare_list(comparison *c, bool with_same);
/* Moves the list's cursor, and aligns the rows of the pair there. */
void compare_select(comparison *c, uint32_t line);
/* The next row pair that differs, going from `row` in `direction`; or SMV_NONE. */
uint32_t compare_next_difference(const comparison *c, uint32_t row, int direction);

/* compare_draw.c */
void compare_draw(void *self, canvas *sheet);

#endif
