/* Screens on top of one another. The top one has the terminal until it quits. */
#ifndef SMVIEW_TUI_TERM_STACK_H
#define SMVIEW_TUI_TERM_STACK_H

#include "tui/term/screen.h"

enum { STACK_DEPTH = 8 };

/* Start it with one screen. It owns all that it holds. */
typedef struct {
    screen screens[STACK_DEPTH];
    unsigned depth;
} screen_stack;

screen stack_screen(screen_stack *stack);
void stack_release(screen_stack *stack);

#endif
