#include "analysis/trace/headings.h"

/* Patterns for scan_pattern(), with braces around the thread's name. The first match wins. */
static const struct {
    const char *pattern;
    section_kind section;
    bool not_live;
} stacks[] = {
    /* Go, and its race detector */
    {"originating from {goroutine %}]:$", SECTION_GOROUTINE, true},
    {"{goroutine %} *[*]:$", SECTION_GOROUTINE, false},
    {"{runtime stack}:$", SECTION_GOROUTINE, false},
    {"{Goroutine %} (*) created at:$", SECTION_SANITIZER, true},
    {"by {goroutine %}:$", SECTION_SANITIZER, false},
    {"by {main goroutine}:$", SECTION_SANITIZER, false},
    /* Delve and pprof */
    {"{Goroutine %} - ", SECTION_PLAIN, false},
    {"@ 0x* 0x", SECTION_PLAIN, false},
    /* Sanitizers */
    {"{Thread T%} *created by *:$", SECTION_SANITIZER, true},
    {"by {thread T%}*:$", SECTION_SANITIZER, false},
    {"by {main thread}*:$", SECTION_SANITIZER, false},
    {"of size % at * {thread T%}", SECTION_SANITIZER, false},
    {"leak of % byte*:$", SECTION_SANITIZER, false},
    {"ERROR: *Sanitizer", SECTION_SANITIZER, false},
    /* gdb, lldb, eu-stack, the journal and Apple's reports */
    {"{Thread %} (*):$", SECTION_PLAIN, false},
    {"{Thread %} *received signal", SECTION_PLAIN, false},
    {"{thread #%}", SECTION_PLAIN, false},
    {"{TID %}:$", SECTION_STOPPED, false},
    {"Stack trace of {thread %}:$", SECTION_STOPPED, false},
    {"^{Thread %} Crashed:", SECTION_STOPPED, false},
    {"^{Thread %}:", SECTION_STOPPED, false},
    /* HarmonyOS, Android and Cangjie */
    {"{Tid:%}, Name:", SECTION_PLAIN, false},
    {"pid: %, {tid: %}, name:", SECTION_PLAIN, false},
    {"{cjthread #%} state:", SECTION_PLAIN, false},
    {"{Thread \"*\"} catched unhandled", SECTION_PLAIN, false},
    /* perf: a command, its thread, a time and an event */
    {"^{* %} %.%: *:$", SECTION_STOPPED, false},
    {"^{* %} [%] %.%: *:$", SECTION_STOPPED, false},
};

static const struct {
    const char *pattern;
    stop_kind stop;
} stops[] = {
    {"received signal SIG", STOP_SIGNAL},
    {"terminated with signal SIG", STOP_SIGNAL},
    {"stop reason = signal", STOP_SIGNAL},
    {"stop reason = EXC_", STOP_SIGNAL},
    {"stop reason = Exception 0x", STOP_SIGNAL},
    {"catched unhandled SIG", STOP_SIGNAL},
    {"signal pc", STOP_SIGNAL},
    {"[signal * pc=0x", STOP_SIGNAL},
    {"PC=0x* sigcode=", STOP_SIGNAL},
    {"Sanitizer: * on unknown address *(pc 0x", STOP_SIGNAL},
    {"ERROR: *Sanitizer: *(pc 0x", STOP_SIGNAL},
    {"Access violation - code", STOP_SIGNAL},
    {"lr* sp* pc", STOP_SIGNAL},
    {"stop reason = ", STOP_PLANNED},
    {"Breakpoint %, ", STOP_PLANNED},
    {"Run till exit", STOP_PLANNED},
    {"^Continuing.$", STOP_PLANNED},
};

/* Go's two ways of saying that a word on a stack holds a bad pointer. */
static bool read_blame(trace_heading *heading, slice line)
{
    slice rest;
    uint64_t offset;
    if (scan_pattern(line, "bad pointer in frame * at {0x*}$", &rest) &&
        scan_address(&rest, &heading->blamed)) {
        if (scan_literal(&rest, ":"))
            scan_address(&rest, &heading->blamed_value);
        return true;
    }
    if (scan_pattern(line, "runtime: pointer {0x*}$", &rest))
        return scan_address(&rest, &heading->blamed_value);
    if (!scan_pattern(line, "found in object at *({0x*})", &rest) ||
        !scan_address(&rest, &heading->blamed) || !scan_literal(&rest, "+") ||
        !scan_address(&rest, &offset))
        return false;
    heading->blamed += offset;
    return true;
}

bool heading_read(trace_heading *heading, slice line)
{
    *heading = (trace_heading){0};
    for (size_t i = 0; i < COUNT_OF(stacks) && !heading->starts_stack; i++) {
        heading->starts_stack = scan_pattern(line, stacks[i].pattern, &heading->thread);
        heading->section = stacks[i].section;
        heading->not_live = stacks[i].not_live;
    }
    for (size_t i = 0; i < COUNT_OF(stops) && !heading->stop; i++)
        if (scan_pattern(line, stops[i].pattern, NULL))
            heading->stop = stops[i].stop;
    heading->nil_panic = scan_pattern(line, "invalid memory address or nil pointer", NULL);
    heading->panics =
        scan_pattern(line, "panic: ", NULL) || scan_pattern(line, "panic serving", NULL);
    return read_blame(heading, line) || heading->starts_stack || heading->stop ||
           heading->nil_panic || heading->panics;
}
