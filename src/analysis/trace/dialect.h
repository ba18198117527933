/* A dialect is one tool's way of printing frames. Each has a reader, and a row in dialects.c. */
#ifndef SMVIEW_ANALYSIS_TRACE_DIALECT_H
#define SMVIEW_ANALYSIS_TRACE_DIALECT_H

#include "analysis/trace/trace.h"

/* The kind of stack that is being read, as its heading shows. */
typedef enum {
    SECTION_PLAIN,
    SECTION_GOROUTINE, /* Go's own traceback */
    SECTION_SANITIZER, /* return addresses are moved back */
    SECTION_STOPPED,   /* the first frame was interrupted */
} section_kind;

/* One line, and what is known of those before it. */
typedef struct {
    slice text;
    slice previous; /* the line before, unless that was part of a frame or a heading */
    slice call;     /* the latest such line that looks like Go's "main.foo(0x1)" */
    section_kind section;
    bool indented, tabbed;
    /* A reader sets these. */
    slice taken; /* `previous` or `call`, if that is part of the frame */
    slice rest;  /* the end of the line, if it may hold another frame of this dialect */
} trace_line;

/* False if the line is not of this dialect. The caller then discards changes to both arguments. */
typedef bool frame_reader(trace_frame *frame, trace_line *line);
/* Adds a continuation line to a frame. If it is none, returns false and changes nothing. */
typedef bool frame_extender(trace_frame *frame, slice line);

typedef struct {
    const char *name;
    frame_reader *read;
    frame_extender *extend; /* optional */
    unsigned traits;        /* those that all its frames have */
    /*
     * Its frames start with '#' or a hex digit, so `read` is tried at each such word of a line.
     * Otherwise `read` gets the whole line, and skips a log's prefix itself.
     */
    bool after_prefix;
    bool extends_once;
} trace_dialect;

/* Sets `frame` from the first dialect that reads the line, and returns that; or NULL. */
const trace_dialect *dialects_read(trace_frame *frame, trace_line *line);
/* Whether a line that no dialect reads was probably meant as a frame. */
bool dialects_looks_like_frame(slice line);
bool dialects_read_mapping(trace_mapping *mapping, slice line);

/* parts.c: what several tools print alike. */
bool frame_scan_number(trace_frame *frame, slice *text); /* "#3" or "#3:" */
/* Takes the name and offset from "foo" or "foo+0x5c". Ignores placeholders such as "??". */
void frame_set_symbol(trace_frame *frame, slice symbol);
/* Takes "FILE:LINE" or "FILE:LINE:COLUMN". Without a line it returns false, and all is the file. */
bool frame_set_source(trace_frame *frame, slice place);
/* The path that `text` ends with, less any log prefix. */
slice frame_last_path(slice text);
slice frame_without_deleted(slice path);

/* debuggers.c */
frame_reader read_gdb, read_gdb_stop, read_gdb_line_stop, read_lldb, read_eu_stack, read_windbg,
    read_symbolised_word;
frame_extender extend_gdb, extend_eu_stack;
/* reports.c */
frame_reader read_tombstone, read_sanitizer, read_coredump, read_apple_report, read_glibc,
    read_perf, read_build_id, read_ocaml;
/* go.c */
frame_reader read_go_traceback, read_go_callers, read_pprof, read_pprof_raw, read_delve, read_gin;
frame_extender extend_gin;
/* Whether it can be the first of a frame's two lines in Go's traceback. */
bool go_is_call_line(slice line);
/* cangjie.c */
frame_reader read_cangjie_frame, read_cangjie_exception;
/* keyed.c */
frame_reader read_keyed;
/* Reads "sp=" and "fp=" anywhere in `text`. Returns where the first of them starts, or text.end. */
const char *keyed_read_pointers(trace_frame *frame, slice text);

#endif
