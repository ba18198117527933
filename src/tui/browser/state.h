/* The inside of the browser, shared by the files that navigate, ask, command and draw. */
#ifndef SMVIEW_TUI_BROWSER_STATE_H
#define SMVIEW_TUI_BROWSER_STATE_H

#include "tui/browser/browser.h"
#include "tui/panes/paint.h"
#include "tui/panes/pane.h"
#include "tui/widgets/prompt.h"

enum { MAX_TRAIL = 64, MAX_HISTORY = 128, MAX_QUERIES = 16 };

typedef struct {
    pane_id focus;
    selection at;
} bookmark;

/* What the prompt is for. */
typedef struct {
    void (*accept)(browser *b, const char *text);
    /* The rest are optional. */
    void (*change)(browser *b, const char *text);
    void (*cancel)(browser *b);
    void (*other_key)(browser *b, int key);
    const char *help;
    bool takes_traces; /* a paste of several lines is an answer at once */
    bool one_key;      /* so is the first character typed */
} prompt_handler;

/* What a file that the user names is to hold. */
typedef struct {
    /* False after a notice of why it cannot be. */
    bool (*put)(browser *b, const char *path, FILE *out);
    /* These two are optional. */
    void (*saved)(browser *b);
    bool (*wrote)(browser *b, const char *path); /* the regular file is one that `put` makes */
    const char *suggestion;
    const char *help;
} saving;

/* How a lesson, the sandbox or stepping changes the browser. All zero is the browser itself. */
typedef struct {
    unsigned panes; /* only these, each as 1 << pane_id, and all at once */
    const char *heading;
    int banner_lines; /* between the heading and the panes */
    void (*draw_banner)(void *owner, canvas *sheet, rect area);
    const key_hint *hints; /* the last two always show */
    size_t hint_count;
    void *owner;
} browser_mode;

struct browser {
    view_state view;
    void *states[PANE_COUNT];
    pane_id focus;
    pane_id under_page;
    unsigned focused_at[PANE_COUNT]; /* among tabs, the one focused last is in front */
    unsigned focus_changes;
    bool zoomed;
    bool nested;
    browser_mode mode, before_stepping;
    pane_id stepped_from;
    int width, height;
    rect tabs[PANE_COUNT]; /* where their titles were drawn */

    bookmark trail[MAX_TRAIL]; /* what → has left, for ← to come back to */
    unsigned trail_length;
    bookmark history[MAX_HISTORY];
    unsigned history_length, history_at;

    const prompt_handler *asking; /* NULL unless the prompt is open */
    prompt line;
    char queries[MAX_QUERIES][PROMPT_CAPACITY]; /* the newest first */
    unsigned query_count, query_recalled;

    const saving *saving;
    prompt_handler save_handler;
    char save_path[2 * PROMPT_CAPACITY];

    char notice[1024]; /* takes the place of the explanation until the next event */
    style notice_style;
    char *copied;
};

/* browser.c */
effect browser_handle(void *self, const event *input);

/* saving.c */
void browser_ask_to_save(browser *b, const saving *what);
void browser_ask_picture(browser *b);

/* navigate.c */
layout browser_layout(const browser *b);
/* The pane in front at a place, or PANE_NONE. */
pane_id browser_front(const browser *b, const layout *plan, place where);
bool browser_offers(const browser *b, pane_id id);
pane_turn browser_turn(browser *b, pane_id id);
void browser_focus(browser *b, pane_id id);
void browser_apply(browser *b, intent request);
void browser_go_to_result(browser *b, result_line found);
/* Call it before a jump, so that [ can come back. */
void browser_remember(browser *b);
void browser_travel(browser *b, int direction);

/* prompts.c */
void browser_ask(browser *b, const prompt_handler *what, const char *label, const char *text);
void browser_answer(browser *b, const event *input);
void browser_ask_filter(browser *b);
void browser_ask_query(browser *b);
/* results_reopen(), after answering a trace from before the file was read again. */
bool browser_reopen_results(browser *b);
void browser_ask_frame_pointer(browser *b);
void browser_ask_address(browser *b);
void browser_set_filter(browser *b, const char *text);

/* commands.c: false if the action is the focused pane's to take. */
bool browser_command(browser *b, action what, int key, effect *outcome);

/* chrome.c */
void browser_draw(void *self, canvas *sheet);

#endif
