/* Finds the stack frames in pasted text. It never looks at a binary: analysis/lookup does that. */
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
    PC_RETURN_OR_IN_CALL, /* either, as the line does not show which */
    PC_FAULT,             /* an instruction that a fault or a signal interrupted */
} pc_kind;

/* What a frame's address in its module counts from. */
typedef enum {
    ADDRESS_NONE,
    ADDRESS_LINKED,   /* as in the file's own symbols */
    ADDRESS_RELATIVE, /* from the module's lowest mapping */
    ADDRESS_SAMPLED,  /* perf's: a file offset, or else a PC */
} address_kind;

/* A frame's traits: what is known of it from the tool that printed it, and from its neighbours. */
enum {
    FRAME_WHOLE_NAME = 1 << 0,  /* the name is complete, so it must not match the mere end of one */
    FRAME_ROW_LINE = 1 << 1,    /* the runtime took the file and line from the map's row */
    FRAME_MANAGED = 1 << 2,     /* the runtime says that this is managed code */
    FRAME_HOST_OFFSET = 1 << 3, /* for an inlined call, the offset is in the outer function */
    FRAME_NEAREST_SYMBOL = 1 << 4, /* the name may be that of an earlier function */
    FRAME_ALONE = 1 << 5,          /* the frames around it are not its callers and callees */
    FRAME_INLINED = 1 << 6,        /* it is inlined into the next frame, and has no PC of its own */
    FRAME_NOT_LIVE = 1 << 7,       /* on no stack: the place where a thread was started */
    FRAME_MADE_UP = 1 << 8,        /* a return address that no call has pushed */
    FRAME_AFTER_PANIC = 1 << 9,    /* Go's panic comes just before it: it called that, or faulted */
    FRAME_NIL_PANIC = 1 << 10,     /* and the panic's message is that of a fault */
    FRAME_FP_IS_BASE = 1 << 11,    /* fp is what the map counts from, whichever register that is */
    FRAME_HOLDS_INNER = 1 << 12,   /* the frame before it is inlined into it */
    FRAME_DEBUGGER_LINE = 1 << 13, /* the name and the line may come from DWARF */
    FRAME_SYMBOL_OVER_PC = 1 << 14, /* with no load base, name+offset wins over the PC */
    FRAME_NO_PC = 1 << 15,          /* gdb gave none: it is first, or has the previous frame's */
    FRAME_INNERMOST = 1 << 16,      /* its line may be the PC's own, not that of a call before it */
    FRAME_CALLER = 1 << 17,         /* it has called the frame before */
    FRAME_MARKS_INLINED = 1 << 18,  /* an inlined call's PC may be no return address */
    FRAME_FP_IS_TOP = 1 << 19,      /* fp is the caller's sp */
    FRAME_SELECTED = 1 << 20,       /* the debugger's current frame: the innermost, until "up" */
};

/*
 * A line that no dialect reads may be a typed query, so it is kept as a frame with these traits.
 * Its `name` is the line after lines_as_ascii(), up to any "sp=" or "fp=". If that conversion
 * changed the line, `source` has the original.
 */
enum {
    LINE_OTHER = 1 << 24,
    LINE_ONLY = 1 << 25,       /* it is the whole text, so it must be answered */
    LINE_BARE = 1 << 26,       /* one word, or NAME + OFFSET: more likely typed than printed */
    LINE_LIKE_FRAME = 1 << 27, /* it counts as an unread frame, unless it works as a query */
};

/* All that a frame says. What it does not say is "" or zero. A NUL follows each slice. */
typedef struct {
    const char *dialect;
    const char *text;    /* its line, cleaned */
    const char *thread;  /* "goroutine 7", or NULL */
    const char *heading; /* the line that named the thread, or NULL */
    slice name, source, module, build_id;
    const char *name_suffix; /* a suffix that the tool may have dropped from the name, or NULL */
    uint64_t pc;             /* in the process */
    uint64_t start;          /* of the function, in the process */
    uint64_t address;        /* in the module */
    scanned_number offset;   /* from `name` or `start`; absent if it has no digits */
    uint64_t stack_pointer, frame_pointer;
    /* A set of 1 << smv_arch: where the register that the text names is not that pointer. */
    unsigned sp_foreign, fp_foreign;
    uint64_t fault_pc;             /* where the text says that the thread stopped */
    uint64_t blamed, blamed_value; /* a bad pointer that the runtime reports: where, and what */
    uint32_t line, column, end_column;
    uint32_t stack;  /* its stack's number; a stack's frames are adjacent, innermost first */
    uint32_t number; /* the 3 of "#3"; valid if `numbered` */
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
    bool has_frames; /* some line is a real frame, and not LINE_OTHER */
    bool has_base;   /* a load base was typed */
    uint64_t base;
    uint32_t lines; /* that are not blank */
    size_t bytes;
    arena text;
    struct trace_reader *reader;
} trace;

/* Adds the frames of `text` to `read`, as if it followed the earlier texts. */
smv_status trace_read(trace *read, const char *text, size_t size, smv_error *error);
/* Call it once, after the last text and before looking at the frames. */
smv_status trace_finish(trace *read, smv_error *error);
/* Leaves it empty. */
void trace_free(trace *read);

#endif
