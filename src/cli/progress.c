#include "cli/progress.h"

#include <termios.h>
#include <time.h>
#include <unistd.h>

enum { FIRST_MS = 1000, AGAIN_MS = 100 };

/* There is one line for the process, as a message from anywhere must erase it. */
static struct {
    FILE *terminal; /* NULL to show nothing */
    bool output_is_terminal;
    uint64_t (*clock)(void);
    uint64_t due;         /* when it may next be drawn */
    const char *activity; /* NULL to show nothing for now */
    int width;            /* of what is on the screen */
} line;

uint64_t progress_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

void progress_setup(FILE *messages, FILE *output, uint64_t (*clock)(void))
{
    line.terminal = isatty(fileno(messages)) ? messages : NULL;
    line.output_is_terminal = isatty(fileno(output));
    line.clock = clock;
    line.due = clock() + FIRST_MS;
}

void progress_begin(const char *activity, bool amid_output)
{
    line.activity = line.terminal && !(amid_output && line.output_is_terminal) ? activity : NULL;
}

/* Not from a background job, nor over a pager, which reads keys rather than lines. */
static bool may_draw(void)
{
    struct termios mode;
    pid_t foreground = tcgetpgrp(fileno(line.terminal));
    return (foreground <= 0 || foreground == getpgrp()) &&
           tcgetattr(fileno(line.terminal), &mode) == 0 && mode.c_lflag & ICANON;
}

void progress_show(uint64_t done, uint64_t total)
{
    if (!line.activity || line.clock() < line.due)
        return;
    line.due = line.clock() + AGAIN_MS;
    if (!may_draw())
        return;
    unsigned percent = done < total ? (unsigned)(100 * done / total) : 100;
    line.width = fprintf(line.terminal, "\rsmview: %s, %u%%", line.activity, percent) - 1;
    fflush(line.terminal);
}

/* With spaces, as not every terminal knows the sequence that clears a line. */
void progress_erase(void)
{
    if (line.width > 0) {
        fprintf(line.terminal, "\r%*s\r", line.width, "");
        fflush(line.terminal);
    }
    line.width = 0;
}

void progress_end(void)
{
    progress_erase();
    line.activity = NULL;
}
