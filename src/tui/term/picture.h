/* A canvas as SVG, for a slide or a page. */
#ifndef SMVIEW_TUI_TERM_PICTURE_H
#define SMVIEW_TUI_TERM_PICTURE_H

#include <stdio.h>

#include "tui/term/canvas.h"

void picture_put(FILE *out, const canvas *sheet);
/* In pixels. */
rect picture_size(const canvas *sheet);

#endif
