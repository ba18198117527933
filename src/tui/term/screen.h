/* Something that fills the terminal and takes its events: the browser, a diff, a lesson. */
#ifndef SMVIEW_TUI_TERM_SCREEN_H
#define SMVIEW_TUI_TERM_SCREEN_H

#include "tui/term/canvas.h"
#include "tui/term/keys.h"

typedef struct effect effect;

typedef enum { WORK_IDLE, WORK_BUSY, WORK_QUIT } work_state;

typedef struct {
    void *self; /* NULL for no screen */
    effect (*handle)(void *self, const event *input);
    /* The canvas is blank, and may have any size. */
    void (*draw)(void *self, canvas *sheet);
    /* Takes in what its jobs have done, waiting for them up to a millisecond. Optional. */
    work_state (*work)(void *self);
    void (*release)(void *self);
} screen;

/* What a screen cannot do by itself. All zero is nothing. */
struct effect {
    bool quit;
    bool postponed;      /* it did nothing with the event, and wants it again after some work */
    bool took_interrupt; /* it has dealt with Ctrl-C, which otherwise ends the program */
    const char *copied;  /* for the clipboard; good until the next event */
    screen opened;       /* to show until it quits; the receiver owns it */
};

#endif
