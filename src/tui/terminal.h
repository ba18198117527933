/* The real terminal. terminal.c is the only file that talks to curses. */
#ifndef SMVIEW_TUI_TERMINAL_H
#define SMVIEW_TUI_TERMINAL_H

#include "tui/screen.h"

/*
 * Runs `shown` on standard output, with keys from the controlling terminal, until it quits or the
 * terminal goes away; the terminal is left as it was found. A signal that ends programs ends this
 * one after that. Returns NULL, or why it could not run.
 */
const char *terminal_run(screen shown);

#endif
