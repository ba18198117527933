/* How the screen is divided, at any size. */
#ifndef SMVIEW_TUI_WIDGETS_LAYOUT_H
#define SMVIEW_TUI_WIDGETS_LAYOUT_H

#include "tui/term/canvas.h"

/* Panes that share a place are tabs. */
typedef enum {
    PLACE_LIST,
    PLACE_ROWS,
    PLACE_CODE,
    PLACE_TABLES,
    PLACE_FRAME,
    PLACE_BITS,
    PLACE_RESULTS,
    PLACE_COLLECTOR,
    PLACE_PAGE, /* covers the others while it has the focus */
    PLACE_COUNT,
} place;

typedef struct {
    place focus;
    bool zoomed;
    bool follows_path; /* Code shows a path, and comes before all places but PLACE_RESULTS */
    int row_lines;     /* that the pane in front at PLACE_ROWS could fill */
    unsigned only;     /* if not 0, just these places, each as 1 << place */
    int banner_lines;
    int result_lines; /* 0 leaves PLACE_RESULTS out */
} layout_request;

typedef struct {
    rect heading, banner, explanation, keys;
    rect body;
    bool outlined; /* otherwise a box has a title line and no sides */
    /* Where there is no room for a place, its panes become tabs of `host[place]`. */
    place host[PLACE_COUNT];
    rect boxes[PLACE_COUNT]; /* with their outlines, which they share; empty if not shown */
} layout;

/* Only the lines above and below the body. */
layout layout_frame(int width, int height);
/* Whether PLACE_CODE has a box of its own where there are several, or is a tab of PLACE_ROWS. */
bool layout_has_code_beside(int width, layout_request request);
layout layout_divide(int width, int height, layout_request request);
rect layout_inside(const layout *plan, rect box);

#endif
