/* What a field means, in a few words, as Tables and Bits both say it. */
#ifndef SMVIEW_TUI_PANES_SUMMARY_H
#define SMVIEW_TUI_PANES_SUMMARY_H

#include "tui/panes/paint.h"

/* The summary in `words`, which describe that field, in the screen's spelling and with variables.
 */
void summary_paint(pen *p, style look, const view_state *view, uint32_t field,
                   const smv_description *words);

#endif
