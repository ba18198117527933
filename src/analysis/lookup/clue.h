/* What one line of text says about a place in a program, before any file is consulted. */
#ifndef SMVIEW_ANALYSIS_LOOKUP_CLUE_H
#define SMVIEW_ANALYSIS_LOOKUP_CLUE_H

#include "analysis/lookup/scan.h"

typedef enum {
    CLUE_OTHER,   /* typed, or unrelated */
    CLUE_FRAME,   /* printed by a debugger, a profiler or a runtime */
    CLUE_MAPPING, /* `module` lies from `start` up to `pc` */
    CLUE_USED,    /* a line of a frame that another line answers for */
} clue_kind;

typedef enum {
    PC_NONE,
    PC_PROCESS,
    PC_DOUBTFUL, /* in the process, or a file offset */
    PC_MODULE,   /* the load base has been taken off */
} clue_pc;

/* What the line does not say is empty or zero. */
typedef struct {
    const char *text;
    slice name, source, module, build_id;
    uint64_t pc;
    uint64_t start; /* of the function */
    uint64_t frame_pointer, stack_pointer;
    scanned_number offset; /* from `name` */
    uint32_t line;
    clue_kind kind;
    clue_pc pc_kind;
    bool moved_back; /* the PC is inside the call, not after it */
    bool inlined;    /* a FILE:LINE that was inlined into the frame after it */
    bool quoted;     /* its source is in quotes; such a trace gives inlined calls a frame each */
    bool alone;      /* it was given as a query, so it must be answered */
    bool foreign;    /* its module is not the open file */
} clue;

/* Fills in the rest from `read->text`. `previous` is the line before, or NULL. */
void clue_read(clue *read, clue *previous);

/* backtraces.c: more readers for clue_read(). After false, `read` may hold anything. */
bool clue_read_quoted_file(clue *read, slice line);
bool clue_read_bracketed_pc(clue *read, slice line);
bool clue_read_module_bang(clue *read, slice line);
/* For a frame of the first of those: joins it to an inlined frame on the line before. */
void clue_join_inlined(clue *read, clue *previous);

#endif
