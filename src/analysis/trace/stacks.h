/* Groups frames into stacks, and adds to each frame what its neighbours and headings imply. */
#ifndef SMVIEW_ANALYSIS_TRACE_STACKS_H
#define SMVIEW_ANALYSIS_TRACE_STACKS_H

#include "analysis/trace/headings.h"

/* All zero is the start of a text. */
typedef struct {
    const char *thread, *heading;
    section_kind section;
    bool not_live;
    bool fresh;     /* a heading has started a stack that has no frame yet */
    bool separated; /* an unrelated line has come since the last frame */
    bool signalled, nil_panic;
    bool just_signalled;  /* no frame has come since the signal was reported */
    uint64_t stopped_pc;  /* of the first frame after a signal; a debugger may print it again */
    uint64_t fault_pc;    /* given by the line that reports the signal */
    uint32_t fault_stack; /* the stack that `fault_pc` belongs to; 0 until that begins */
    uint64_t blamed, blamed_value, announced_value;
    uint32_t stack;
} stack_state;

/* `line` and `thread` are NUL-terminated, and last as long as the frames; `thread` may be NULL. */
void stacks_take_heading(stack_state *state, const trace_heading *heading, const char *line,
                         const char *thread);
/* `inner` is the frame before, or NULL. `at_signal`: this frame's line reports a signal. */
void stacks_take_frame(stack_state *state, trace_frame *frame, const trace_frame *inner,
                       bool at_signal);

#endif
