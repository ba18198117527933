/* How Results lists the hits of a search: in columns that sort. */
#ifndef SMVIEW_TUI_PANES_HITS_H
#define SMVIEW_TUI_PANES_HITS_H

#include "tui/panes/pane.h"

void hits_draw_titles(const pane_turn *turn, pen p);
void hits_put_line(const pane_turn *turn, pen *p, uint32_t number);
/* For a click on the titles. */
void hits_sort_by_column(const pane_turn *turn, int x);
/* What to say in place of an empty list. */
const char *hits_absence(const hit_results *hits);
void hits_status(const results *list, strbuf *words);
void hits_explain(const view_state *view, const smv_hit *hit, strbuf *words);

#endif
