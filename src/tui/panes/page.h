/* A page of names and texts that scrolls, such as help. It is written anew for each use. */
#ifndef SMVIEW_TUI_PANES_PAGE_H
#define SMVIEW_TUI_PANES_PAGE_H

#include "tui/panes/pane.h"

typedef struct {
    uint32_t length;
    uint32_t cursor; /* shown only on a page whose lines lead somewhere */
    bool leads;
} page_state;

struct page {
    const pane_turn *turn;
    int name_width; /* for write_page() to set */
    /* The rest is private. */
    canvas *sheet;
    uint32_t next, sought;
    pen *found;        /* for the line that is sought, */
    uint32_t function; /* and what that leads to */
    pen line;
};

/* A pen for the next line. Enter there goes to `function`, unless that is SMV_NONE. */
pen *page_next(page *writer, uint32_t function);
void page_heading(page *writer, const char *text);
/* `writer` is a page; it is void so that this can be a callback. Long texts are wrapped. */
void page_line(void *writer, const char *name, const char *text);

void page_draw(const pane_turn *turn, canvas *sheet);
intent page_act(const pane_turn *turn, action what);
uint32_t page_lines(const pane_turn *turn, uint32_t *cursor);
void page_put_line(const pane_turn *turn, pen *p, uint32_t line);
intent page_go_to_line(const pane_turn *turn, uint32_t line);
intent page_click(const pane_turn *turn, int x, int y);
const char *page_hint(const pane_turn *turn);

/* The members that every page has the same. */
#define PAGE_MEMBERS                                                                               \
    .where = PLACE_PAGE, .spans_functions = true, .state_size = sizeof(page_state),                \
    .draw = page_draw, .act = page_act, .lines = page_lines, .put_line = page_put_line,            \
    .go_to_line = page_go_to_line, .click = page_click, .hint = page_hint

#endif
