#include "analysis/trace/stacks.h"

void stacks_take_heading(stack_state *state, const trace_heading *heading, const char *line,
                         const char *thread)
{
    if (heading->starts_stack) {
        state->thread = thread;
        state->heading = thread ? line : NULL;
        state->section = heading->section;
        state->not_live = heading->not_live;
        state->fresh = true;
    }
    if (heading->stop || (heading->panics && state->fault_stack)) {
        state->signalled = state->just_signalled = heading->stop == STOP_SIGNAL;
        state->fault_pc = state->stopped_pc = 0;
        state->fault_stack = 0;
    }
    if (heading->panics || heading->nil_panic)
        state->nil_panic = heading->nil_panic;
    /* Go prints "runtime: pointer VALUE" first, and the address on a later line. */
    if (heading->blamed) {
        state->blamed = heading->blamed;
        state->blamed_value =
            heading->blamed_value ? heading->blamed_value : state->announced_value;
    }
    if (heading->blamed || heading->panics)
        state->announced_value = 0;
    else if (heading->blamed_value)
        state->announced_value = heading->blamed_value;
    if (heading->panics)
        state->blamed = 0;
    state->separated = true;
}

/* The frame after one of these did not call it, but was interrupted by a signal. */
static bool interrupts(slice name)
{
    static const char *const names[] = {"<signal handler called>", "__restore_rt",
                                        "__kernel_rt_sigreturn",   "_sigtramp",
                                        "runtime.sigpanic",        "runtime.sigpanic0",
                                        "runtime.asyncPreempt",    "runtime.debugCallV2",
                                        "runtime.sigreturn",       "runtime.sigreturn__sigaction"};
    scan_suffix(&name, ".abi0");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (slice_equals(name, names[i]))
            return true;
    return false;
}

static bool continues(const stack_state *state, const trace_frame *frame, const trace_frame *inner)
{
    if (!inner || state->fresh || (frame->traits | inner->traits) & FRAME_ALONE ||
        frame->numbered != inner->numbered)
        return false;
    if (frame->numbered)
        return frame->number > inner->number;
    return frame->dialect == inner->dialect && !state->separated;
}

static void start_stack(stack_state *state, const trace_frame *frame, const trace_frame *inner)
{
    state->stack++;
    /* A goroutine's frames go on after a gap. Any other stack without a heading has no thread. */
    bool resumes = inner && !frame->numbered && frame->dialect == inner->dialect &&
                   state->section == SECTION_GOROUTINE;
    if (!state->fresh && !resumes && !(frame->traits & FRAME_ALONE)) {
        state->thread = state->heading = NULL;
        state->section = SECTION_PLAIN;
        state->not_live = false;
    }
}

/*
 * Whether `inner` is inlined into `frame`. Debuggers print the same PC for both. Recursion repeats
 * a PC too, but then the names are equal.
 */
static bool holds_inner(const trace_frame *frame, const trace_frame *inner)
{
    bool same_pc = frame->pc == inner->pc && frame->address == inner->address;
    if (inner->traits & FRAME_INLINED)
        return same_pc || !inner->address_kind;
    size_t length = slice_length(inner->name);
    return same_pc && frame->traits & FRAME_DEBUGGER_LINE && (frame->pc || frame->address_kind) &&
           length &&
           (slice_length(frame->name) != length ||
            memcmp(frame->name.start, inner->name.start, length) != 0);
}

static void follow(trace_frame *frame, const trace_frame *inner)
{
    /* gdb prints the PC of an inlined call, and none for the functions around it. */
    bool unplaced = frame->traits & FRAME_NO_PC && frame->number == inner->number + 1 &&
                    !interrupts(frame->name) && !interrupts(inner->name);
    if (unplaced)
        frame->pc = inner->pc;
    bool holds = unplaced || holds_inner(frame, inner);
    frame->traits |= holds ? FRAME_HOLDS_INNER | (inner->traits & (FRAME_INNERMOST | FRAME_CALLER))
                           : FRAME_CALLER;
    if ((interrupts(inner->name) && !interrupts(frame->name)) || (holds && inner->kind == PC_FAULT))
        frame->kind = PC_FAULT;
    if ((slice_equals(inner->name, "runtime.gopanic") ||
         (holds && inner->traits & FRAME_AFTER_PANIC)) &&
        !slice_starts_with(frame->name, "runtime."))
        frame->traits |= FRAME_AFTER_PANIC;
}

static bool is_interrupted_first(const stack_state *state, const trace_frame *frame,
                                 const trace_frame *before)
{
    if (frame->numbered && frame->number)
        return false;
    /* After gdb's "up", the selected frame is a caller, which was printed just before. */
    bool innermost = frame->traits & FRAME_SELECTED && !state->stopped_pc &&
                     !(before && before->number && before->pc == frame->pc);
    if (state->section == SECTION_STOPPED && state->fresh)
        return true;
    /* A debugger stops every thread and names no faulting PC, so each first frame counts. */
    return state->signalled && !state->fault_pc &&
           (frame->numbered || innermost || (frame->pc && frame->pc == state->stopped_pc) ||
            (state->just_signalled && frame->traits & FRAME_DEBUGGER_LINE));
}

void stacks_take_frame(stack_state *state, trace_frame *frame, const trace_frame *inner,
                       bool at_signal)
{
    bool alone = frame->traits & FRAME_ALONE;
    if (continues(state, frame, inner)) {
        follow(frame, inner);
    } else {
        start_stack(state, frame, inner);
        frame->traits |= frame->number ? FRAME_CALLER : 0;
        frame->traits |=
            !frame->number && frame->traits & FRAME_DEBUGGER_LINE ? FRAME_INNERMOST : 0;
        if (at_signal || is_interrupted_first(state, frame, inner))
            frame->kind = PC_FAULT;
    }
    if (state->just_signalled && frame->kind == PC_FAULT)
        state->stopped_pc = frame->pc;
    state->just_signalled = false;
    if (at_signal && alone)
        state->fault_pc = frame->pc;
    else if (state->fault_pc && !state->fault_stack && !alone)
        state->fault_stack = state->stack;
    if (state->fault_stack == state->stack) {
        frame->fault_pc = state->fault_pc;
        if (frame->numbered && !frame->number && frame->pc == state->fault_pc)
            frame->kind = PC_FAULT;
    } else if (state->nil_panic && frame->traits & FRAME_AFTER_PANIC) {
        frame->traits |= FRAME_NIL_PANIC;
    }
    frame->stack = state->stack;
    if (!alone || state->fresh) {
        frame->thread = state->thread;
        frame->heading = state->heading;
    }
    frame->traits |= state->not_live && !alone ? FRAME_NOT_LIVE : 0;
    frame->blamed = state->blamed;
    frame->blamed_value = state->blamed_value;
    state->fresh &= alone;
    state->separated = false;
}
