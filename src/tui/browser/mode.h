/*
 * A mode changes what a browser shows and takes some of its events: stepping, the sandbox, a
 * lesson. Each keeps its state to itself, behind `owner`. Only the innermost mode counts.
 */
#ifndef SMVIEW_TUI_BROWSER_MODE_H
#define SMVIEW_TUI_BROWSER_MODE_H

#include "tui/browser/browser.h"
#include "tui/panes/paint.h"

/* All zero changes nothing. Its owner may alter it at any time. */
typedef struct browser_mode {
    unsigned panes; /* only these, each as 1 << pane_id, and all at once */
    const char *heading;
    const key_hint *hints; /* the last two always show */
    size_t hint_count;
    view_overlay overlay;

    void *owner;
    /*
     * Is offered each event that no prompt or page has a claim to. If it takes the event, it may
     * leave the mode or free the browser.
     */
    bool (*take)(void *owner, const event *input);
    /* Text between the heading and the panes. Returns its lines; NULL for `sheet` only counts. */
    int (*banner)(void *owner, canvas *sheet, rect area);
    /* Called when the mode is left, or the browser is freed. */
    void (*release)(void *owner);

    struct browser_mode *outer; /* set by browser_enter() */
} browser_mode;

/* `mode` must stay where it is until it is left. */
void browser_enter(browser *b, browser_mode *mode);
/* Leaves the innermost mode. */
void browser_leave(browser *b);

#endif
