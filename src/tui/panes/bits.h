/* What the views of Bits share: the plain bytes, the tables, and a lesson's excerpt. */
#ifndef SMVIEW_TUI_PANES_BITS_H
#define SMVIEW_TUI_PANES_BITS_H

#include "tui/panes/paint.h"
#include "tui/panes/pane.h"

typedef struct {
    void (*draw)(const pane_turn *turn, canvas *sheet);
    /* From a bit to its place in the order in which they are drawn, and back. */
    uint32_t (*flip)(const view_state *view, uint32_t bit);
    /* The bit so many lines from the cursor, or as far as there are lines. SMV_NONE at the edge. */
    uint32_t (*move)(const pane_turn *turn, int lines);
    /* SMV_NONE if there is none. */
    uint32_t (*bit_under)(const pane_turn *turn, int x, int y);
    int height; /* of one of those lines */
    /* For a view that leaves bits out: where ←, →, Home or End leads, or SMV_NONE. */
    uint32_t (*step)(const pane_turn *turn, action what);
} bits_view;

extern const bits_view bits_as_bytes, bits_as_tables, bits_as_excerpt;

/* Those of a byte that the sandbox has changed. */
unsigned bits_changed(const view_state *view, uint32_t byte);
style bits_style(const view_state *view, uint32_t bit, bool alternate);
/* Writes its digit, and puts the terminal's cursor there if it is the selected one. */
void bits_put(pen *p, const pane_turn *turn, uint32_t bit, style look);

#endif
