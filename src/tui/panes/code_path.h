/* How Code shows the view's path while that is folded: its words, and then its steps alone. */
#ifndef SMVIEW_TUI_PANES_CODE_PATH_H
#define SMVIEW_TUI_PANES_CODE_PATH_H

#include "tui/panes/pane.h"

/* These stand in for the pane's own while the path is folded. */
void code_path_draw(const pane_turn *turn, canvas *sheet);
intent code_path_act(const pane_turn *turn, action what);
intent code_path_click(const pane_turn *turn, int y);
void code_path_copy(const pane_turn *turn, FILE *out);

/* Goes back from all the instructions to the steps alone. */
intent code_path_fold(const pane_turn *turn);
/* Folded or not. Adds nothing if there is no path. */
void code_path_explain(const pane_turn *turn, strbuf *words);

#endif
