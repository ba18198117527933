/* What the user does, and the one table that turns keys into actions and into help. */
#ifndef SMVIEW_TUI_TERM_KEYS_H
#define SMVIEW_TUI_TERM_KEYS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/strbuf.h"

/* A key is a character, a control character or one of these. */
enum {
    PRESS_TAB = '\t',
    PRESS_ENTER = '\n',
    PRESS_ESCAPE = 0x1b,
    PRESS_BACKSPACE = 0x7f,
    PRESS_UP = 0x110000,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_HOME,
    PRESS_END,
    PRESS_DELETE,
    PRESS_BACK_TAB,
    PRESS_F1,
};
#define CONTROL(letter) ((letter)&0x1f)

typedef enum { EVENT_KEY, EVENT_CLICK, EVENT_WHEEL, EVENT_PASTE } event_kind;

typedef struct {
    event_kind kind;
    int key; /* for the wheel, PRESS_UP or PRESS_DOWN */
    int x, y;
    const char *text; /* a paste, with a NUL after it */
    size_t size;
} event;

/* In the order of the help. The moves, up to ACTION_LAST, stay first. */
typedef enum {
    ACTION_UP,
    ACTION_DOWN,
    ACTION_PAGE_UP,
    ACTION_PAGE_DOWN,
    ACTION_HALF_UP,
    ACTION_HALF_DOWN,
    ACTION_FIRST,
    ACTION_LAST,
    ACTION_RIGHT,
    ACTION_LEFT,
    ACTION_OPEN,
    ACTION_BACK,
    ACTION_FOLD,
    ACTION_NEXT_PANE,
    ACTION_PREVIOUS_PANE,
    ACTION_PANE,
    ACTION_ZOOM,
    ACTION_FILTER,
    ACTION_GO_TO,
    ACTION_FIND,
    ACTION_CALLERS,
    ACTION_NEXT_RESULT,
    ACTION_PREVIOUS_RESULT,
    ACTION_HISTORY_BACK,
    ACTION_HISTORY_FORWARD,
    ACTION_NEXT_LOCATION,
    ACTION_PREVIOUS_LOCATION,
    ACTION_NEXT_TOUCH,
    ACTION_PREVIOUS_TOUCH,
    ACTION_FRAME_POINTER,
    ACTION_FIND_SLOT,
    ACTION_CHECK,
    ACTION_VERIFY,
    ACTION_WHY,
    ACTION_SORT,
    ACTION_REVERSE,
    ACTION_GROUP,
    ACTION_RAW_NAMES,
    ACTION_RADIX,
    ACTION_ADDRESSES,
    ACTION_BYTES,
    ACTION_BIT_ORDER,
    ACTION_OVERVIEW,
    ACTION_STATS,
    ACTION_STEP,
    ACTION_SANDBOX,
    ACTION_FLIP,
    ACTION_ADD,
    ACTION_REMOVE,
    ACTION_UNDO,
    ACTION_REDO,
    ACTION_SAVE,
    ACTION_COPY,
    ACTION_PICTURE,
    ACTION_RELOAD,
    ACTION_HELP,
    ACTION_QUIT,
    ACTION_COUNT, /* also no action */
} action;

action keys_action(int key);
/* The heading that help puts before this action, or NULL. */
const char *keys_heading(action what);
const char *keys_help(action what);
/* "↓ j" */
void keys_spell(strbuf *words, action what);
/* Reads one key as keys_spell() writes it, or as "Up", "Left". False if it is none. */
bool keys_parse(const char *name, int *key);

/* How far a move before ACTION_FIRST goes, with `page` lines on the screen. */
int keys_lines(action what, int page);
/* Where an action moves a cursor among `count` lines, `page` at a time. False for other actions. */
bool keys_move(action what, uint32_t *cursor, uint32_t count, int page);

#endif
