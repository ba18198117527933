/* The inside of the comparison, shared by the files that handle events, work and draw. */
#ifndef SMVIEW_TUI_SCREENS_COMPARE_STATE_H
#define SMVIEW_TUI_SCREENS_COMPARE_STATE_H

#include "base/array.h"
#include "smview/filter.h"
#include "tui/screens/compare.h"
#include "tui/term/job.h"
#include "tui/view/spelling.h"
#include "tui/widgets/names.h"
#include "tui/widgets/prompt.h"

enum { COMPARE_MOST_LINES = 256 }; /* that it takes of a screen */

/* The list is ranked by an smv_measure, or is in this order. */
enum { FILE_ORDER = SMV_MEASURE_COUNT, ORDER_COUNT };

/* Which pairs to list, and how. */
typedef struct {
    bool with_same;
    bool ignores_renumbering;
    unsigned order;
    bool reversed;
    char filter[PROMPT_CAPACITY];
} list_request;

typedef struct {
    ARRAY(uint32_t) pairs;
    list_request request;
} pair_list;

/* Where the cursors are to be in a new list. */
typedef struct {
    uint32_t pair; /* SMV_NONE, or one that is not listed, leaves it to `line` */
    uint32_t line, top;
    uint32_t row; /* SMV_NONE for the first difference */
    uint32_t row_top;
    bool in_rows;
} list_place;

typedef struct {
    compared_files of;
    job_list jobs;

    job comparing; /* has the diff until `compared` */
    bool compared;
    bool fruitless; /* it failed, or found no difference */

    job listing; /* has `next`, `filters` and `ranked` */
    pair_list listed, next;
    smv_filter *filters[SMV_SIDE_COUNT];
    ARRAY(uint32_t) ranked; /* all pairs, so that typing a filter sorts nothing */
    unsigned ranked_by;
    list_place next_place;

    job aligning; /* has the diff's rows, maps and code until `aligned` */
    uint32_t aligning_pair;
    uint32_t next_row;
    bool aligned;
    bool has_code; /* some row so far had a known callee */

    bool raw_names;
    number_radix radix;
    bool in_rows;
    bool helping;
    bool typing; /* into `filter_line` */
    prompt filter_line;
    smv_error filter_error;
    list_request before_typing;
    list_place place_before_typing;
    uint32_t cursor, top;
    uint32_t row, row_top;
    int row_lines; /* that the selected row takes beyond its first */
    rect list_area, rows_area;
    bool calls_shown;
    rect headings[ORDER_COUNT];

    /* For drawing: the names of one box are shortened together. */
    listed_name names[COMPARE_MOST_LINES];
    char callees[COMPARE_MOST_LINES][NAME_TEXT];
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

/* The pair of rows on a line of their area, whose first line has the frames; or SMV_NONE. */
static inline uint32_t row_on_line(const comparison *c, int line)
{
    uint32_t row = c->row_top + (uint32_t)line - 1, extra = (uint32_t)c->row_lines;
    if (row > c->row)
        row = row - c->row > extra ? row - extra : c->row;
    return line > 0 && row < aligned_row_count(c) ? row : SMV_NONE;
}

/* compare_jobs.c */
/* Starts comparing. Call compare_stop() whatever the result. */
bool compare_start(comparison *c);
void compare_stop(comparison *c);
/* Where the cursors are now. */
list_place compare_place(const comparison *c);
void compare_list(comparison *c, const list_request *request, list_place place);
/* Moves the list's cursor, and aligns the rows of the pair there. */
void compare_select(comparison *c, uint32_t line);
/* The next row pair that differs, going from `row` in `direction`; or SMV_NONE. */
uint32_t compare_next_difference(const comparison *c, uint32_t row, int direction);

/* compare_draw.c */
void compare_draw(void *self, canvas *sheet);

/* compare_rows.c */
/* How many more lines the selected row needs for all its locations, up to `most`. */
int compare_row_lines(const comparison *c, int width, int most);
void compare_draw_side(const comparison *c, canvas *sheet, rect area, smv_side side);
void compare_draw_calls(comparison *c, canvas *sheet, rect area);
/* What the selected row calls, lost and gained, in words. */
void compare_tell_row(strbuf *words, const comparison *c);

#endif
