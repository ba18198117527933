/* Headings: lines that describe the frames after them, by naming a thread, a signal or a panic. */
#ifndef SMVIEW_ANALYSIS_TRACE_HEADINGS_H
#define SMVIEW_ANALYSIS_TRACE_HEADINGS_H

#include "analysis/trace/dialect.h"

typedef enum {
    STOP_UNSAID,
    STOP_SIGNAL,  /* the program has stopped at a fault or a signal */
    STOP_PLANNED, /* it has stopped at a breakpoint, or is running again */
} stop_kind;

typedef struct {
    bool starts_stack;
    slice thread; /* valid if `starts_stack`; may be empty */
    section_kind section;
    bool not_live; /* the stack is where a thread was started */
    stop_kind stop;
    bool panics, nil_panic;
    uint64_t blamed, blamed_value;
} trace_heading;

/* False if the line is no heading. */
bool heading_read(trace_heading *heading, slice line);

#endif
