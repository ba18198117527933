/* Something that fills the terminal and takes its events: the browser, a diff, a lesson. */
#ifndef SMVIEW_TUI_SCREEN_H
#define SMVIEW_TUI_SCREEN_H

#include "tui/canvas.h"
#include "tui/keys.h"

/* What only the terminal can do. All zero is nothing. */
typedef struct {
    bool quit;
    const char *copied; /* for the clipboard; good until the next event */
} effect;

typedef struct {
    void *self;
    effect (*handle)(void *self, const event *input);
    /* The canvas is blank, and may have any size. */
    void (*draw)(void *self, canvas *sheet);
    /* Does a slice of unfinished work, about a millisecond. False once there is none. */
    bool (*work)(void *self);
} screen;

#endif
