/* Running screens in the terminal. Only the program itself links this. */
#ifndef SMVIEW_CLI_INTERACTIVE_H
#define SMVIEW_CLI_INTERACTIVE_H

#include "cli/cli.h"
#include "tui/browser/browser.h"

/* Whether the output is a terminal, and no other form of it was asked for. */
bool cli_is_interactive(const cli_options *options);
/* Runs a screen and those that it opens, then releases them. No screen means no memory. */
cli_exit cli_run_screen(screen first);

/* Draws a screen, less the lines that `banner` takes below it: none for "", and at most half. */
void cli_draw_with_banner(screen shown, canvas *sheet, style look, const char *banner);
/* What shows in place of a file that can no longer be trusted. `trouble` may be "". */
void cli_draw_change(canvas *sheet, const char *path, const char *trouble);
/* cli_run_screen(), until one of two inputs changes. `*again` if the user then asks to reread. */
cli_exit cli_run_on_pair(screen first, cli_input inputs[2], bool *again);
/* `diff` on a terminal. `*again` if a file changed meanwhile, and the user asks to reread it. */
cli_exit cli_compare(cli_input inputs[2], const cli_options *options, bool *again);

#endif
