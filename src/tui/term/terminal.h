/* The real terminal. terminal.c is the only file that talks to curses. */
#ifndef SMVIEW_TUI_TERM_TERMINAL_H
#define SMVIEW_TUI_TERM_TERMINAL_H

#include "tui/term/screen.h"

/*
 * Runs `shown` on standard output, with keys from the controlling terminal, until it quits, a
 * signal that ends programs arrives, or the terminal goes away. Then it releases `shown`, and
 * leaves the terminal as it was found. Returns NULL, or why it could not run.
 */
const char *terminal_run(screen shown);
/* Call it after terminal_run() and any last words: if such a signal came, the program ends by it.
 */
void terminal_finish(void);

#endif
