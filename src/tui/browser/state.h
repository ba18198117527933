/* The inside of the browser, shared by the files that navigate, ask, command and draw. */
#ifndef SMVIEW_TUI_BROWSER_STATE_H
#define SMVIEW_TUI_BROWSER_STATE_H

#include "smview/find.h"
#include "tui/browser/mode.h"
#include "tui/panes/pane.h"
#include "tui/widgets/prompt.h"

enum { MAX_TRAIL = 64, MAX_HISTORY = 128, MAX_QUERIES = 16 };

typedef struct {
    pane_id focus;
    selection at;
} bookmark;

/* All that a prompt may change, and that cancelling it puts back. The list keeps its own part. */
typedef struct {
    pane_id focus;
    selection at;
    uint32_t result;
    unsigned trail_length;
    pane_window windows[PANE_COUNT];
    char sought[PROMPT_CAPACITY];
} screen_mark;

typedef struct {
    char text[PROMPT_CAPACITY]; /* "" unless the focused pane has been searched */
    job looking;
    pane_id pane;
    unsigned revision; /* of the selection when it began */
    bool of_location;  /* it is not for `text`, but for the selected location */
    int direction;
    uint32_t line, left, total;
    bool wrapped, failed;
    canvas scratch;
} seeker;

typedef struct {
    smv_matches offered;
    uint32_t current;
    char given[PROMPT_CAPACITY]; /* to the prompt, for that one */
    job working;
    /* The rest is the job's. */
    char text[PROMPT_CAPACITY];
    smv_matches found;
    smv_error error;
} completion;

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
    bool keeps_page;   /* otherwise a page is closed while it asks */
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

struct browser {
    view_state view;
    void *states[PANE_COUNT];
    pane_window windows[PANE_COUNT];
    pane_id focus;
    pane_id under_page;
    unsigned focused_at[PANE_COUNT]; /* among tabs, the one focused last is in front */
    unsigned focus_changes;
    bool zoomed;
    bool nested;
    browser_mode *mode; /* the innermost */
    browser_mode plain; /* the outermost */
    int width, height;
    rect tabs[PANE_COUNT]; /* where their titles were drawn */

    bookmark trail[MAX_TRAIL]; /* what → has left, for ← to come back to */
    unsigned trail_length;
    bookmark history[MAX_HISTORY];
    unsigned history_length, history_at;

    const prompt_handler *asking; /* NULL unless the prompt is open */
    prompt line;
    screen_mark before; /* the prompt last opened */
    seeker seeking;
    completion completing;
    char last_terms[PROMPT_CAPACITY]; /* of find */

    job searching;
    result_line arriving; /* an answer whose frame waits for the view to be ready */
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
/* The live job that may end by selecting another function, or NULL. */
const job *browser_selecting(const browser *b);

/* saving.c */
void browser_ask_to_save(browser *b, const saving *what);
void browser_ask_picture(browser *b);

/* navigate.c */
layout browser_layout(const browser *b);
/* The pane in front at a place, or PANE_NONE. */
pane_id browser_front(const browser *b, const layout *plan, place where);
/* False in a mode that shows only some panes. Such a mode has no queries and no results. */
bool browser_has_all_panes(const browser *b);
bool browser_is_on_page(const browser *b);
bool browser_offers(const browser *b, pane_id id);
/* The same, less those that the collector takes the place of. The focus brings them back. */
bool browser_displays(const browser *b, pane_id id);
void browser_watch(browser *b);
pane_turn browser_turn(browser *b, pane_id id);
void browser_focus(browser *b, pane_id id);
void browser_apply(browser *b, intent request);
void browser_go_to_result(browser *b, result_line found);
/* Does what browser_go_to_result() had to leave until the function was decoded. */
void browser_arrive(browser *b);
/* Call it before a jump, so that [ can come back. */
void browser_remember(browser *b);
void browser_travel(browser *b, int direction);

/* prompts.c */
void browser_ask(browser *b, const prompt_handler *what, const char *label, const char *text);
void browser_answer(browser *b, const event *input);
/* Back to how things were when the prompt opened. */
void browser_put_back(browser *b);
void browser_ask_filter(browser *b);
void browser_ask_frame_pointer(browser *b);
void browser_ask_address(browser *b);
/* For when the list has changed, or has failed to. */
void browser_tell_of_filter(browser *b, const smv_error *failure);

/* query.c */
extern const job_type browser_searching;
void browser_ask_query(browser *b, const char *start);
/* results_reopen(), or else answers a trace from before the file was read again. */
bool browser_reopen_results(browser *b);

/* complete.c */
extern const job_type browser_completing;
void browser_complete(browser *b, int direction);

/* seek.c */
extern const job_type browser_seeking;
void browser_ask_search(browser *b);
/* False if the focused pane has not been searched. */
bool browser_seek_again(browser *b, int direction);
void browser_seek_touch(browser *b, int direction);

/* finding.c */
void browser_ask_find(browser *b);
void browser_list_callers(browser *b);

/* verifying.c */
/* Verifies the file or, in a mode that has no results, shows the selected function's next finding.
 */
void browser_verify(browser *b);
/* Explains the selected location, or asks for one. */
void browser_ask_why(browser *b);
void browser_explain(browser *b, smv_location location);
/* For a result of verifying, whose function is selected. */
void browser_show_evidence(browser *b, const result_line *found);
/* Keeps the path true to the selection, the results and the verifier. */
void browser_tend_path(browser *b);

/* showing.c: false unless the action only changes how things are shown. */
bool browser_show_command(browser *b, action what);

/* commands.c: false if the action is the focused pane's to take. */
bool browser_command(browser *b, action what, int key, effect *outcome);

/* titles.c: what stands on the outline of the pane in front at a place. */
void browser_draw_title(browser *b, canvas *sheet, const layout *plan, place where);

/* chrome.c */
void browser_draw(void *self, canvas *sheet);

#endif
