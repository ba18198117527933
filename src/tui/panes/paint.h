/* What looks the same in every pane. */
#ifndef SMVIEW_TUI_PANES_PAINT_H
#define SMVIEW_TUI_PANES_PAINT_H

#include "tui/view/view.h"
#include "tui/widgets/names.h"

enum { GUTTER = 2 };

/* Moves `*top` as little as shows `cursor`, which may be SMV_NONE, with a line or two around it. */
void paint_scroll(uint32_t *top, uint32_t cursor, uint32_t count, int height);

/* Begins a line of a list with "▶" for the cursor and "•" for what the selection points at. */
void paint_gutter(pen *p, bool cursor, bool marked);
/* Ends the cursor's line. */
void paint_cursor(const pen *p, bool focused);

/* A column's title, with "▲" or "▼" if the list is sorted by it. */
void paint_title(pen *p, const char *title, bool sorted, bool descending);

style paint_group(smv_group group);
/* The colour of the table that names such a location. */
style paint_location_ink(smv_location location);
/* A symbol for a set of roles, so that colour is never alone. */
const char *paint_roles(unsigned roles);
/* What goes between such a symbol and a name. */
const char *paint_role_gap(void);

typedef struct {
    const char *keys;
    const char *does; /* NULL leaves it out */
} key_hint;

/* The line of keys. The last `kept` always show; of the others, as many as fit. */
void paint_hints(pen p, const key_hint *hints, size_t count, size_t kept);

/* A remark in place of a pane's contents. */
void paint_remark(canvas *sheet, rect area, style look, const char *text);
/* Remarks that the selected function has no map, or no rows, and returns whether it did. */
bool paint_absence(canvas *sheet, rect area, const view_state *view, bool needs_rows);

#endif
