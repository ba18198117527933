/* Reading: from pasted text to the frames in it. No binary is consulted. */
#ifndef SMVIEW_ANALYSIS_TRACE_TRACE_H
#define SMVIEW_ANALYSIS_TRACE_TRACE_H

#include "analysis/trace/scan.h"
#include "base/arena.h"
#include "base/array.h"
#include "smview/error.h"

/* What a frame's PC, address and offset point at. */
typedef enum {
    PC_RETURN,            /* the instruction after a call */
    PC_IN_CALL,           /* the call itself: the tool has moved the return address back */
    PC_RETURN_OR_IN_CALL, /* the tool prints both alike */
    PC_FAULT,             /* an instruction that a fault or a signal interrupted */
} pc_kind;

/* What a frame's address in its module counts from. */
typedef enum {
    ADDRESS_NONE,
    ADDRESS_LINKED,   /* as in the file's own symbols */
    ADDRESS_RELATIVE, /* from the module's lowest mapping */
    ADDRESS_SAMPLED,  /* perf's: a file offset, or else a PC */
} address_kind;

/* What the way in which a frame was printed tells of it. */
enum {
    FRAME_WHOLE_NAME = 1 << 0,     /* the name lacks no package */
    FRAME_ROW_LINE = 1 << 1,       /* the line and the file were read from the row itself */
    FRAME_MANAGED = 1 << 2,        /* the runtime has said that it is one of its own */
    FRAME_HOST_OFFSET = 1 << 3,    /* if the name is inlined, the offset is in what holds it */
    FRAME_NEAREST_SYMBOL = 1 << 4, /* the name may be that of an earlier function */
    FRAME_ALONE = 1 << 5,          /* the frames around it are not its callers and callees */
    FRAME_INLINED = 1 << 6,        /* it is inlined into the next frame, and has no PC of its own */
    FRAME_NOT_LIVE = 1 << 7,       /* a place, such as where a thread was started */
    FRAME_MADE_UP = 1 << 8,        /* a return address that no call has pushed */
    FRAME_AFTER_PANIC = 1 << 9,    /* it called the runtime's panic, or faulted */
    FRAME_NIL_PANIC = 1 << 10,     /* and the panic says that something faulted */
    FRAME_FP_IS_BASE = 1 << 11,    /* fp is what the map counts from, whichever register that is */
    FRAME_HOLDS_INNER = 1 << 12,   /* the frame before it is inlined into it */
    FRAME_DEBUGGER_LINE = 1 << 13, /* the name and the line may come from DWARF */
    FRAME_SYMBOL_OVER_PC = 1 << 14, /* with no load base, a name and an offset are enough */
    FRAME_NO_PC = 1 << 15,          /* gdb leaves out one that the frame before has */
    FRAME_INNERMOST = 1 << 16,     /* its line may be that of the PC, and not of a call before it */
    FRAME_CALLER = 1 << 17,        /* it has called the frame before */
    FRAME_MARKS_INLINED = 1 << 18, /* the PC of an inlined call only marks its line */
    FRAME_FP_IS_TOP = 1 << 19,     /* fp is the caller's sp */
    FRAME_SELECTED = 1 << 20,      /* the one that a debugger is at: the innermost, until "up" */
};

/*
 * The traits of a line that is no tool's frame. Its `name` is the line in ASCII, up to any "sp=" or
 * "fp=", and its `source` the line as it stands if that differs.
 */
enum {
    LINE_OTHER = 1 << 24,
    LINE_ONLY = 1 << 25,       /* its text has no other line, so it must be answered */
    LINE_BARE = 1 << 26,       /* one word, or NAME + OFFSET: more likely typed than printed */
    LINE_LIKE_FRAME = 1 << 27, /* unless it proves a query, it is a frame that was not understood */
};

/* All that a frame says. What it does not say is "" or zero. A NUL follows each slice. */
typedef struct {
    const char *dialect;
    const char *text;    /* its line, cleaned */
    const char *thread;  /* "goroutine 7", or NULL */
    const char *heading; /* the line that named the thread, or NULL */
    slice name, source, module, build_id;
    const char *name_suffix; /* what the tool may have cut off the name, or NULL */
    uint64_t pc;             /* in the process */
    uint64_t start;          /* of the function, in the process */
    uint64_t address;        /* in the module */
    scanned_number offset;   /* from `name` or `start`; absent if it has no digits */
    uint64_t stack_pointer, frame_pointer;
    uint64_t fault_pc;             /* where the text says that the thread stopped */
    uint64_t blamed, blamed_value; /* the address of a word that the runtime has complained of */
    uint32_t line, column, end_column;
    uint32_t stack;  /* the frames of one stack are adjacent, innermost first */
    uint32_t number; /* as the tool counts; needs `numbered` */
    unsigned traits;
    pc_kind kind;
    address_kind address_kind;
    bool has_columns, numbered;
} trace_frame;

/* A line of /proc/PID/maps, or of a debugger's list like it. */
typedef struct {
    uint64_t start, end, file_offset;
    slice module;
} trace_mapping;

/* All zero is empty. */
typedef struct {
    ARRAY(trace_frame) frames;
    ARRAY(trace_mapping) mappings;
    bool has_frames; /* not all are LINE_OTHER */
    uint32_t lines;  /* that are not blank */
    size_t bytes;
    arena text;
    struct trace_reader *reader;
} trace;

/* Adds to `read`. Each text goes on where the one before left off. */
smv_status trace_read(trace *read, const char *text, size_t size, smv_error *error);
/* Call it once, after the last text and before looking at the frames. */
smv_status trace_finish(trace *read, smv_error *error);
/* Leaves it empty. */
void trace_free(trace *read);

#endif
