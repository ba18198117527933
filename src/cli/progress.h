/*
 * One line on a terminal that says how far long work has come: "smview: checking, 42%". It appears
 * once the program has run for a second. Only the main thread may call these.
 */
#ifndef SMVIEW_CLI_PROGRESS_H
#define SMVIEW_CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Milliseconds that never run backwards. */
uint64_t progress_clock(void);
/* Nothing is shown before this call, or unless `messages` is a terminal. */
void progress_setup(FILE *messages, FILE *output, uint64_t (*clock)(void));

/*
 * Starts a piece of work. `amid_output` means that output is printed meanwhile, or has stopped in
 * the middle of a line: then nothing is shown if the output goes to a terminal too.
 */
void progress_begin(const char *activity, bool amid_output);
/* Call it as often as is convenient: it draws at most ten times a second. */
void progress_show(uint64_t done, uint64_t total);
/* Makes room for a message. The next progress_show() may bring the line back. */
void progress_erase(void);
void progress_end(void);

#endif
