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
    PANE_HELP,
    PANE_OVERVIEW,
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

/* One pane's turn. */
typedef struct {
    view_state *view;
    void *state; /* the pane's own; all zero at first */
    rect area;
    bool focused;
    bool followed_link; /* coming back would stay in this pane */
} pane_turn;

typedef struct {
    const char *title;
    const char *short_title;
    char key; /* the digit that leads to it, or 0 */
    place where;
    pane_id parent; /* where Esc leads if nothing led here */
    bool wants_height;
    bool spans_functions; /* it is of use before the selected function is decoded */
    const char *across;   /* what ← and → move by, if they do not drill in and out */
    size_t state_size;
    void (*draw)(const pane_turn *turn, canvas *sheet);
    intent (*act)(const pane_turn *turn, action what);
    /* The rest are optional. `x` and `y` count from the area's corner. */
    intent (*click)(const pane_turn *turn, int x, int y);
    /* Whether it has anything to show. If not, it is left out of the screen. */
    bool (*exists)(const view_state *view);
    /* What to select when → leads here. */
    choice (*arrive)(const pane_turn *turn);
    /* What → does here, for the line of keys. */
    const char *(*hint)(const pane_turn *turn);
    /* For the right end of the title line. */
    void (*status)(const pane_turn *turn, strbuf *words);
    /* Adding nothing leaves the explanation to the selected field. */
    void (*explain)(const pane_turn *turn, strbuf *words);
    void (*copy)(const pane_turn *turn, FILE *out);
    void (*release)(void *state);
} pane;

extern const pane functions_pane, safepoints_pane, tables_pane, bits_pane, frame_pane, code_pane,
    lifetimes_pane, results_pane, help_pane, overview_pane;
extern const pane *const panes[PANE_COUNT];

/* PANE_NONE if none has that key. */
pane_id pane_with_key(int key);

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
