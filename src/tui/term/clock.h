#ifndef SMVIEW_TUI_TERM_CLOCK_H
#define SMVIEW_TUI_TERM_CLOCK_H

#include <stdint.h>
#include <time.h>

/* From no particular moment, and never backwards. */
static inline int64_t clock_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

#endif
