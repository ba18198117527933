/* The browser, without a terminal: events go in, and a canvas comes out. */
#ifndef SMVIEW_TUI_BROWSER_BROWSER_H
#define SMVIEW_TUI_BROWSER_BROWSER_H

#include "tui/term/screen.h"
#include "tui/view/selection.h"

typedef struct browser browser;

typedef struct {
    const char *path;
    const char *source_root; /* or NULL */
    bool source_named;       /* by the user, so that any file under it may be shown */
    const char *as;          /* what traces call the file, or NULL */
    bool has_base;
    uint64_t base;
    bool fields_only; /* there are no rows to show: only Tables and Bits, and a list if needed */
    bool plain_bytes; /* Bits starts with those, rather than with tables */
    bool nested;      /* quitting goes back to another screen */
} browser_options;

/* `file` and the strings must outlive it. NULL when memory runs out. */
browser *browser_new(smv_file *file, const browser_options *options);
void browser_free(browser *b);
/* The screen owns the browser. No screen for NULL. */
screen browser_screen(browser *b);

/* Finishes all of its jobs, for a caller that needs their results at once. */
void browser_wait(browser *b);
/* As if `text` were typed after ":" or pasted. A job finds the answer. */
void browser_go_to(browser *b, const char *text, size_t size);
/* Takes over the earlier queries, load base and trace of a browser that `b` replaces. */
void browser_inherit(browser *b, browser *old);
/* Selects a function and something in it, and turns to its safepoints. */
void browser_show(browser *b, uint32_t function, choice within);
/* Shows a message in place of the explanation until the next event. */
__attribute__((format(printf, 3, 4))) void browser_notice(browser *b, style look,
                                                          const char *format, ...);
/* A notice of `news` ("", or ending in a space) and of anything that could not be read. */
void browser_tell_of_problems(browser *b, style look, const char *news);
/* Whether a prompt has the keys, so that a host must leave them alone. */
bool browser_is_asking(const browser *b);
const selection *browser_selection(const browser *b);

#endif
