#include "cli/progress.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

enum { FIRST_MS = 1000, AGAIN_MS = 100, LINE_BYTES = 64 };

/* There is one line for the process, as a message from anywhere must erase it. */
static struct {
    bool enabled;
    int terminal;
    bool output_is_terminal;
    uint64_t (*clock)(void);
    uint64_t due;         /* when it may next be drawn */
    const char *activity; /* NULL to show nothing for now */
    size_t width;         /* of what is on the screen */
} line;

uint64_t progress_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

/* Without stdio, so that a signal handler can erase the line. */
static void put(const char *bytes, size_t count)
{
    if (write(line.terminal, bytes, count) < 0)
        line.activity = NULL;
}

/* With spaces, as not every terminal knows the sequence that clears a line. */
void progress_erase(void)
{
    if (!line.width)
        return;
    char blank[LINE_BYTES + 1];
    memset(blank, ' ', sizeof blank);
    blank[0] = blank[line.width + 1] = '\r';
    put(blank, line.width + 2);
    line.width = 0;
    line.due = 0;
}

/* A shell says nothing of SIGPIPE, so its prompt would follow on the same line. */
static void erase_and_die(int number)
{
    progress_erase();
    signal(number, SIG_DFL);
    raise(number);
}

void progress_setup(int messages, int output, uint64_t (*clock)(void))
{
    line.enabled = isatty(messages);
    line.terminal = messages;
    line.output_is_terminal = isatty(output);
    line.clock = clock;
    line.due = clock() + FIRST_MS;
    if (line.enabled && signal(SIGPIPE, erase_and_die) == SIG_IGN)
        signal(SIGPIPE, SIG_IGN);
}

void progress_begin(const char *activity, bool amid_output)
{
    line.activity = line.enabled && !(amid_output && line.output_is_terminal) ? activity : NULL;
}

/* Not from a background job, nor over a pager, which reads keys rather than lines. */
static bool may_draw(void)
{
    struct termios mode;
    pid_t foreground = tcgetpgrp(line.terminal);
    return (foreground <= 0 || foreground == getpgrp()) && tcgetattr(line.terminal, &mode) == 0 &&
           mode.c_lflag & ICANON;
}

void progress_show(uint64_t done, uint64_t total)
{
    if (!line.activity || line.clock() < line.due)
        return;
    line.due = line.clock() + AGAIN_MS;
    if (!may_draw())
        return;
    unsigned percent = done < total ? (unsigned)(100 * done / total) : 100;
    char text[LINE_BYTES];
    snprintf(text, sizeof text, "\rsmview: %s, %u%%", line.activity, percent);
    line.width = strlen(text) - 1;
    put(text, line.width + 1);
}

void progress_end(void)
{
    progress_erase();
    line.activity = NULL;
}
