/* The real terminal. terminal.c is the only file that uses curses, and only to paint. */
#ifndef SMVIEW_TUI_TERM_TERMINAL_H
#define SMVIEW_TUI_TERM_TERMINAL_H

#include "tui/term/screen.h"

/*
 * Runs `shown` on standard output, with keys from the controlling terminal, until it quits, a
 * signal that ends programs arrives, or the terminal goes away. Then it releases `shown`, and
 * leaves the terminal as it was found. Returns NULL, or why it could not run.
 */
const char *terminal_run(screen shown);
/* Call it after terminal_run() and any messages. If such a signal came, it ends the program. */
void terminal_finish(void);

#endif
