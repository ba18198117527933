/* The lines of Functions: its titles, the headings of groups, and the functions. */
#ifndef SMVIEW_TUI_PANES_FUNCTION_LINE_H
#define SMVIEW_TUI_PANES_FUNCTION_LINE_H

#include "tui/panes/paint.h"

enum { HOLDER_TEXT = 512 };

/* The widths of the columns; 0 for those that there is no room for. */
typedef struct {
    int member, source;
    int sorted[ORDER_KEY_COUNT];
} list_columns;

/* False for what `explain` decodes. A function that takes time to decode has rows. */
bool function_has_rows(const view_state *view);
/* Its archive member, or its module among several; else "". Returns `text`. */
const char *function_holder(const view_state *view, uint32_t function, char text[HOLDER_TEXT]);
list_columns function_columns_of(const view_state *view, int cells);
void function_put_titles(pen p, const view_state *view, list_columns width);
const char *function_heading(const view_state *view, uint32_t function, char text[HOLDER_TEXT]);
bool function_is_library(const view_state *view, uint32_t function);
void function_put_heading(pen *p, const view_state *view, outline_line line);
int function_indent(const view_state *view);
void function_put(pen *p, view_state *view, uint32_t function, const listed_name *name,
                  list_columns width);
order_key function_column_at(list_columns width, int x);

#endif
