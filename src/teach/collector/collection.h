/*
 * A copying collection of a machine, and then a move of its stack, as steps to go back and forth
 * in. The collector knows what the maps name and what the words hold, but never what they mean.
 */
#ifndef SMVIEW_TEACH_COLLECTOR_COLLECTION_H
#define SMVIEW_TEACH_COLLECTOR_COLLECTION_H

#include "teach/collector/machine.h"

typedef enum {
    GC_STOP,
    GC_FIND_ROW,
    GC_COPY,    /* a root's object, and rewrite the root */
    GC_FORWARD, /* rewrite a root whose object was copied before */
    GC_PASS,    /* the root was rewritten before, or is not in the heap */
    GC_MISREAD, /* the root points into the middle of an object */
    GC_DERIVE,  /* move a derived pointer as far as its base */
    GC_SAVED,   /* note where a prologue put a caller's register, which is `use.base` */
    GC_FREE,    /* the old heap */
    GC_GROW,    /* copy the stack */
    GC_CORRECT, /* a stack pointer, if it points into the old stack */
    GC_RESUME,  /* after the stack has moved */
} gc_action;

typedef struct {
    gc_action action;
    unsigned frame;  /* whose map it reads */
    smv_use use;     /* the location as that frame calls it, and the bit that says so */
    uint32_t word;   /* or SMV_NONE */
    uint32_t object; /* that it copies or finds copied, or SMV_NONE */
    uint64_t before, after;
} gc_step;

typedef struct {
    machine state; /* after step `at` */
    ARRAY(gc_step) steps;
    uint32_t at;
} collection;

/* Starts at the first step. Call collection_free() whatever the result. */
smv_status collection_plan(collection *c, const machine_request *request, smv_error *error);
void collection_free(collection *c);
/* Past the last step is the last. */
void collection_go(collection *c, uint32_t step);
/* The roles in which the collector has met a word so far, each as 1 << smv_role. */
unsigned collection_roles_met(const collection *c, uint32_t word);

#endif
