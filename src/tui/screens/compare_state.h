/* The inside of the comparison, shared by the file that handles events and the one that draws. */
#ifndef SMVIEW_TUI_SCREENS_COMPARE_STATE_H
#define SMVIEW_TUI_SCREENS_COMPARE_STATE_H

#include "base/array.h"
#include "smview/filter.h"
#include "tui/screens/compare.h"
#include "tui/widgets/prompt.h"

typedef struct {
    compared_files of;
    ARRAY(uint32_t) listed; /* pairs */
    bool with_same;
    bool raw_names;
    bool in_rows;
    bool helping;
    bool typing; /* into `filter_line` */
    prompt filter_line;
    smv_filter *filters[SMV_SIDE_COUNT];
    smv_error filter_error;
    uint32_t cursor, top;
    uint32_t row, row_top;
    rect list_area, rows_area;
} comparison;

static inline const smv_function_pair *pair_at(const comparison *c, uint32_t line)
{
    return smv_diff_pair(c->of.diff, c->listed.items[line]);
}

/* The side that speaks for a pair: the new one, if it has the function. */
static inline smv_side side_of(const smv_function_pair *pair)
{
    return pair->function[SMV_NEW] == SMV_NONE ? SMV_OLD : SMV_NEW;
}

void compare_draw(void *self, canvas *sheet);

#endif
