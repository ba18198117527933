/*
 * One line on a terminal that says how far long work has come: "smview: checking, 42%". It appears
 * once the program has run for a second. Only the main thread may call these.
 */
#ifndef SMVIEW_CLI_PROGRESS_H
#define SMVIEW_CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

/* Milliseconds that never run backwards. */
uint64_t progress_clock(void);
/*
 * Takes two file descriptors. Nothing is shown before this call, or unless `messages` is a
 * terminal. If it is, SIGPIPE erases the line before it ends the program.
 */
void progress_setup(int messages, int output, uint64_t (*clock)(void));

/*
 * Starts a piece of work. `amid_output` means that output is printed meanwhile, or has stopped in
 * the middle of a line: then nothing is shown if the output goes to a terminal too.
 */
void progress_begin(const char *activity, bool amid_output);
/* Call it as often as is convenient: it changes the line at most ten times a second. */
void progress_show(uint64_t done, uint64_t total);
/* Makes room for a message. If the line was shown, the next progress_show() brings it back. */
void progress_erase(void);
void progress_end(void);

#endif
