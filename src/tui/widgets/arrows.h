/* Arrows beside a list, from line to line, in a few lanes. */
#ifndef SMVIEW_TUI_WIDGETS_ARROWS_H
#define SMVIEW_TUI_WIDGETS_ARROWS_H

#include <stddef.h>

#include "tui/term/canvas.h"

/* Lines count from the top of the area, and may lie outside it. */
typedef struct {
    int64_t from, to;
    bool stands_out;
} line_arrow;

/*
 * The area's last column has the ends, and each other is a lane; short arrows get the inner ones.
 * An arrow that finds no lane keeps only its ends. It reorders `arrows`.
 */
void arrows_draw(canvas *sheet, rect area, line_arrow *arrows, size_t count);

#endif
