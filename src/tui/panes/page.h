/* A page of names and texts that scrolls, such as help. It is written anew for each drawing. */
#ifndef SMVIEW_TUI_PANES_PAGE_H
#define SMVIEW_TUI_PANES_PAGE_H

#include "tui/panes/pane.h"

typedef struct {
    uint32_t top;
    uint32_t length;
} page_state;

typedef struct {
    canvas *sheet;
    rect area;
    int name_width;
    page_state *state;
} page;

/* The pane's state is a page_state. */
page page_begin(const pane_turn *turn, canvas *sheet, int name_width);
void page_heading(page *writer, const char *text);
/* `writer` is a page; it is void so that this can be a callback. Long texts are wrapped. */
void page_line(void *writer, const char *name, const char *text);

/* These serve as the pane's own. */
intent page_act(const pane_turn *turn, action what);
void page_status(const pane_turn *turn, strbuf *words);

#endif
