/* How Results lists what verifying the file found: a summary, the findings, what was skipped. */
#ifndef SMVIEW_TUI_PANES_FINDINGS_H
#define SMVIEW_TUI_PANES_FINDINGS_H

#include "tui/panes/pane.h"

void findings_draw_summary(const file_findings *list, pen p);
void findings_put_line(const view_state *view, pen *p, uint32_t number);
/* For when no line is selected: how much was analysed, and what that shows. */
void findings_explain(const file_findings *list, strbuf *words);

#endif
