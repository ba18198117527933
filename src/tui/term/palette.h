/* Colours that read on both dark and light backgrounds, which only bars paint over. */
#ifndef SMVIEW_TUI_TERM_PALETTE_H
#define SMVIEW_TUI_TERM_PALETTE_H

#include "tui/term/canvas.h"

/* Each is among a terminal's 256 colours, or among its first 8; -1 for the terminal's own. */
typedef struct {
    int fore, back;
} palette_pair;

/* A reversed style that gets no `back` is left to the terminal to reverse. */
palette_pair palette_of(style look, bool has_256);
/* One of the last 240 of those 256 colours, as 0xrrggbb. */
unsigned palette_rgb(int index);

#endif
