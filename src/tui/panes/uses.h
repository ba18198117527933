/* A row's locations, with their variables, as every pane writes them. */
#ifndef SMVIEW_TUI_PANES_USES_H
#define SMVIEW_TUI_PANES_USES_H

#include "tui/panes/paint.h"

/* How many roots a row has, of those that the overlay counts as read. */
uint32_t uses_root_count(const view_state *view, uint32_t row);

/*
 * All that hold at a row, each but a root after its role's symbol. If they do not fit, and
 * `or_changes` is set, it is those gained and lost since the row before.
 */
void uses_paint(pen *p, const view_state *view, uint32_t row, bool or_changes);
/* All of them, wrapped in an area from `x` on; NULL for `sheet` only counts. Returns the lines. */
int uses_paint_wrapped(canvas *sheet, rect area, int x, const view_state *view, uint32_t row);

/* "[rbp-96] this: Bank · [rbp-48] source: Account", for those that have a variable. */
void uses_tell_variables(strbuf *words, const view_state *view, uint32_t row);
/* "this: Bank", or nothing if the variable is not known. */
void uses_tell_variable(strbuf *words, const view_state *view, uint32_t row, smv_location at);
/* spell_text(), with its variable's name after each location of the row that the text has. */
void uses_name_in_text(strbuf *words, const view_state *view, uint32_t row, const char *text);

#endif
