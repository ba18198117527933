/* Colours that read on both dark and light backgrounds, which are never painted over. */
#ifndef SMVIEW_TUI_TERM_PALETTE_H
#define SMVIEW_TUI_TERM_PALETTE_H

#include "tui/term/canvas.h"

/* A style's colour among a terminal's 256, or among its first 8; -1 for the terminal's own. */
int palette_index(style look, bool has_256);
/* One of the last 240 of those 256 colours, as 0xrrggbb. */
unsigned palette_rgb(int index);

#endif
