/* A few calls that could be on a stack together, found in the code. */
#ifndef SMVIEW_TEACH_COLLECTOR_CALLS_H
#define SMVIEW_TEACH_COLLECTOR_CALLS_H

#include "smview/map.h"

enum { MAX_CALLS = 3 };

typedef struct {
    uint32_t function;
    uint64_t offset; /* of the row at which it waits */
} waiting_call;

/* The outermost first. Each calls the next directly. */
typedef struct {
    waiting_call calls[MAX_CALLS];
    unsigned count;
    unsigned given; /* the one that the others were found for */
} call_chain;

/*
 * It is quick in any file, as it seeks callers only among small functions nearby. Without code, or
 * without memory, the chain is `given` alone.
 */
call_chain calls_around(smv_file *file, waiting_call given);

#endif
