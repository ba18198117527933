/*
 * A pane draws the view and turns actions into intents. It knows no other pane, only their ids.
 * doc/dev/architecture.md says how to add one.
 */
#ifndef SMVIEW_TUI_PANES_PANE_H
#define SMVIEW_TUI_PANES_PANE_H

#include <stdio.h>

#include "tui/term/keys.h"
#include "tui/view/view.h"
#include "tui/widgets/layout.h"

/* In the order that Tab visits them. */
typedef enum {
    PANE_NONE,
    PANE_FUNCTIONS,
    PANE_SAFEPOINTS,
    PANE_TABLES,
    PANE_BITS,
    PANE_FRAME,
    PANE_CODE,
    PANE_LIFETIMES,
    PANE_RESULTS,
    PANE_COLLECTOR,
    PANE_HELP,
    PANE_OVERVIEW,
    PANE_STATS,
    PANE_COUNT,
} pane_id;

/* All zero asks for nothing. */
typedef struct {
    choice select, then;
    pane_id open;   /* drills into this pane, which may be the same one; Esc comes back */
    bool back;      /* comes back */
    bool jump;      /* the move is worth a place in the history */
    bool to_result; /* goes to the current result */
    const char *notice;
} intent;

/* For a count of hidden lines that would take too long to make. */
#define SOME_LINES SMV_NONE

/* The part of its lines that a pane shows. The browser keeps it, and marks what is hidden. */
typedef struct {
    uint32_t top;          /* the pane's to use; back at 0 for another function */
    uint32_t above, below; /* hidden, as the last draw found */
    uint32_t function;
} pane_window;

typedef struct pane pane;
typedef struct page page;

/* One pane's turn. */
typedef struct {
    const pane *self;
    view_state *view;
    void *state; /* the pane's own; all zero at first */
    pane_window *window;
    rect area;
    bool focused;
    bool followed_link;  /* coming back would stay in this pane */
    bool in_mode;        /* it is one of a few that a lesson or the like has picked */
    const pane *beneath; /* for a page, the one that had the focus */
} pane_turn;

/* What keys do in one pane. Help begins with these. */
typedef struct {
    const char *keys;
    const char *hint; /* for the line of keys; NULL leaves it out */
    const char *help;
} pane_key;

struct pane {
    const char *title;
    const char *short_title;
    const char *also_called; /* in a lesson's file */
    char key;                /* the digit that leads to it, or 0 */
    place where;
    pane_id parent;       /* where Esc leads if nothing led here */
    bool sorts;           /* it takes the keys that otherwise sort the functions */
    bool spans_functions; /* it is of use before the selected function is decoded */
    const char *across;   /* what ← and → move by, if they do not drill in and out */
    const pane_key *keys; /* those with a hint first, up to one that is all zero; or NULL */
    size_t state_size;
    void (*draw)(const pane_turn *turn, canvas *sheet);
    intent (*act)(const pane_turn *turn, action what);
    /*
     * For searching; only Functions, which filters, has none. `lines` counts them, and gives
     * the cursor's or SMV_NONE. `put_line` writes one as `draw` would, with all the room it needs.
     */
    uint32_t (*lines)(const pane_turn *turn, uint32_t *cursor);
    void (*put_line)(const pane_turn *turn, pen *p, uint32_t line);
    intent (*go_to_line)(const pane_turn *turn, uint32_t line);
    /* The rest are optional. `x` and `y` count from the area's corner. */
    intent (*click)(const pane_turn *turn, int x, int y);
    /* The height that would show all of it. Without this, it can use any. */
    int (*wanted_lines)(const view_state *view);
    /* Whether it has anything to show. If not, it is left out of the screen. */
    bool (*exists)(const view_state *view);
    /* What to select when → leads here. */
    choice (*arrive)(const pane_turn *turn);
    /* What → does here, for the line of keys. */
    const char *(*hint)(const pane_turn *turn);
    /* What s does next, if that is more than the hint among its keys says. */
    const char *(*sort_hint)(const pane_turn *turn);
    /* For the right end of the title line. */
    void (*status)(const pane_turn *turn, strbuf *words);
    /* Adding nothing leaves the explanation to the selected field. */
    void (*explain)(const pane_turn *turn, strbuf *words);
    void (*copy)(const pane_turn *turn, FILE *out);
    void (*write_page)(page *writer); /* see page.h */
    void (*release)(void *state);
};

extern const pane functions_pane, safepoints_pane, tables_pane, bits_pane, frame_pane, code_pane,
    lifetimes_pane, results_pane, collector_pane, help_pane, overview_pane, stats_pane;
extern const pane *const panes[PANE_COUNT];

/* PANE_NONE if none has that key. */
pane_id pane_with_key(int key);

/* paint_scroll() for its window, with a note of what is hidden. Returns the first line shown. */
uint32_t pane_scroll(const pane_turn *turn, uint32_t cursor, uint32_t count, int height);

/* For `arrive`: the first location of the selected row, unless one is selected. */
choice pane_first_location(const pane_turn *turn);

static inline intent choose(choice_kind kind, uint64_t value)
{
    return (intent){.select = {.kind = kind, .value = value}};
}

static inline intent choose_location(smv_location location)
{
    return (intent){.select = {.kind = SELECT_LOCATION, .location = location}};
}

static inline bool is_inward(action what)
{
    return what == ACTION_RIGHT || what == ACTION_OPEN;
}

static inline bool is_outward(action what)
{
    return what == ACTION_LEFT || what == ACTION_BACK;
}

#endif
