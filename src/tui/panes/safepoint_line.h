/* One row as a line of Safepoints. */
#ifndef SMVIEW_TUI_PANES_SAFEPOINT_LINE_H
#define SMVIEW_TUI_PANES_SAFEPOINT_LINE_H

#include "tui/panes/paint.h"

enum { SAFEPOINT_LINE_WIDTH = 6 };

/* Where each column ends. */
typedef struct {
    int offset, line, callee, count;
} safepoint_columns;

/* What the row's line was inlined from, "" if that has no name, or NULL if it was not. */
const char *safepoint_inlined_from(const smv_meaning *meaning, uint32_t row);

/* Up to its count of roots. */
void safepoint_put_head(pen *p, view_state *view, uint32_t row, safepoint_columns end);
/* All of it. `or_changes` is as for uses_paint(), unless the row is selected. */
void safepoint_put(pen *p, view_state *view, uint32_t row, safepoint_columns end, bool or_changes);

#endif
