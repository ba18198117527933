/* A function's instructions as the analysis keeps them, with their callees, rows and handlers. */
#ifndef SMVIEW_ANALYSIS_FLOW_BODY_H
#define SMVIEW_ANALYSIS_FLOW_BODY_H

#include "analysis/code/code.h"
#include "analysis/flow/summary.h"
#include "image/exceptions.h"

enum { FLOW_OPERANDS = 4, FLOW_MAX_INSTRUCTIONS = 1 << 19 };

typedef struct {
    operand operands[FLOW_OPERANDS];
    uint32_t offset; /* the instructions of an inline helper all have that of its call */
    uint32_t reads, writes, writes_vectors; /* a bit for each register */
    uint32_t stepped;                       /* the registers that a short loop around it moves on */
    uint32_t target; /* the instruction that it jumps to, or that exceptions of a call land on */
    uint32_t callee; /* in `callees`; for calls, and for jumps out of the function */
    uint32_t row;    /* the one that follows it */
    uint32_t block;  /* the one that it starts */
    uint32_t safepoint;
    int32_t stack_change;
    uint8_t size, operation, branch, condition, operand_count;
    bool readable, conditional, indirect;
    bool pushes_address; /* a call of the next instruction */
    bool starts_block, is_pad, reached;
    bool doubted; /* a call after which the code may belong to another path */
    bool ends;    /* a call whose callee, at another place, has no code after it */
    bool trusted; /* a call that is taken to return after all */
} flow_instruction;

/* Whether it is a call that may return, but whose way back is not followed. */
static inline bool call_is_cut(const flow_instruction *call)
{
    return call->doubted && !call->trusted && !call->ends;
}

typedef struct {
    const runtime_helper *helper; /* or NULL */
    const flow_summary *summary;  /* or NULL */
    const char *symbol;           /* or NULL */
    uint64_t address;             /* 0 unless it is in the image */
    uint32_t function;            /* the one that starts there, or SMV_NONE */
    uint16_t traits;              /* HELPER_ bits, also of what is no helper */
    bool direct;
    bool named;   /* by a symbol or by the tables of the maps */
    bool own;     /* it is the language's code, or may be */
    bool returns; /* this is known */
} flow_callee;

static inline bool callees_equal(const flow_callee *a, const flow_callee *b)
{
    return a->direct && b->direct && a->address == b->address && a->symbol == b->symbol;
}

typedef struct {
    uint64_t target;
    const format_unit *unit;
    flow_callee callee;
} recent_callee;

/* All zero before its first use. What may be absent is SMV_NONE. */
typedef struct {
    smv_code *code;
    ARRAY(flow_instruction) instructions;
    ARRAY(flow_callee) callees;
    recent_callee *known; /* recent direct calls, by a hash of their target */
    const image *searched;
    exception_tables tables; /* of that image */
} flow_body;

void body_free(flow_body *body);

/* Only cuts the function into instructions, in `code`. */
smv_status body_open(flow_body *body, smv_file *file, uint32_t function, smv_error *error);
/* After that: decodes them, and gives them the rows of `map`. */
smv_status body_read(flow_body *body, uint32_t function, const smv_meaning *map, smv_error *error);
/* The first instruction at `offset`. */
uint32_t body_find(const flow_body *body, uint64_t offset);

/* callees.c. For the call or jump with that index in `code`. The summary is left out. */
flow_callee body_callee(flow_body *body, uint32_t index, const instruction *what);
/* After body_open(): whether the function has a way back to its caller. */
bool body_may_return(flow_body *body);

#endif
