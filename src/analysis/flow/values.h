/*
 * What a register or slot holds: a small set of origins, one for each way that it can have come
 * about. A copy keeps the origin. A full set drops origins, which can only hide a finding.
 */
#ifndef SMVIEW_ANALYSIS_FLOW_VALUES_H
#define SMVIEW_ANALYSIS_FLOW_VALUES_H

#include "base/array.h"
#include "smview/types.h"

/* The number of an origin, or VALUE_SET and where a set of them is kept. */
typedef uint32_t flow_value;

#define VALUE_SET (UINT32_C(1) << 31)
enum { VALUE_MOST_ORIGINS = 24 };

typedef enum {
    /* These have one origin each, whose number is the kind. */
    ORIGIN_UNKNOWN,
    ORIGIN_UNWRITTEN,
    ORIGIN_CLOBBERED, /* by a call */
    ORIGIN_RETURN_ADDRESS,
    /* These are told apart by `number`. */
    ORIGIN_CALLERS,   /* what the caller had in that callee-saved register */
    ORIGIN_FIXED,     /* that register of the runtime's */
    ORIGIN_PARAMETER, /* counting those in registers, then the words on the stack */
    ORIGIN_CONSTANT,
    ORIGIN_STATIC,     /* an address in the file; 0 if it is not known which */
    ORIGIN_STACK,      /* an address, counted from the stack pointer on entry */
    ORIGIN_NEAR_STACK, /* somewhere in the variable at that address */
    /* These are made by the instruction `site`. */
    ORIGIN_INTEGER,   /* by arithmetic that no pointer survives, or of less than a word */
    ORIGIN_MIXED,     /* by arithmetic that tells nothing */
    ORIGIN_COMPUTED,  /* a sum, whose terms are `from` */
    ORIGIN_ALLOCATED, /* a new object, taken from the allocator's register */
    ORIGIN_LOADED,    /* through from[0] */
    ORIGIN_RESULT,
    ORIGIN_FILLED, /* perhaps written through a pointer; from[0] is what the slot held before */
} origin_kind;

/* What the uses of an origin show. */
enum {
    SHOWN_REFERENCE = 1,
    SHOWN_INTERIOR = 2, /* it points into an object */
    SHOWN_INTEGER = 4,
    SHOWN_POINTER = 8,        /* to anything: memory is read or written through it */
    SHOWN_LISTED = 16,        /* by some row, as a root or a derived pointer */
    SHOWN_STACK_POINTER = 32, /* by some row; numbers are listed so too */
};

typedef struct {
    int64_t number;
    uint32_t site;
    flow_value from[2];
    int32_t offset; /* of ORIGIN_COMPUTED from from[0] if `exact`, else the scale of from[1] */
    uint32_t reference_event; /* what showed it to be a reference, or SMV_NONE */
    uint32_t integer_event;
    uint8_t kind;  /* an origin_kind */
    uint8_t shown; /* SHOWN_ bits */
    bool exact;
} flow_origin;

/* All zero is empty. After a lack of memory, values are wrong but safe to read. */
typedef struct {
    ARRAY(flow_origin) origins;
    ARRAY(uint32_t) sets;    /* each a count, and that many origins in order */
    ARRAY(uint32_t) buckets; /* a hash table of origins, with 0 for none */
    bool out_of_memory;
} flow_values;

/* Forgets all but the first four origins. False when memory runs out. */
bool values_reset(flow_values *values);
void values_free(flow_values *values);

/* The one origin with that kind, site and number. It may move the others. */
flow_value values_origin(flow_values *values, origin_kind kind, uint32_t site, int64_t number);
/* `a` itself if `b` adds nothing. */
flow_value values_union(flow_values *values, flow_value a, flow_value b);

/* The value with ORIGIN_UNKNOWN in place of that origin. */
flow_value values_replace(flow_values *values, flow_value value, flow_value origin);

static inline uint32_t values_count(const flow_values *values, flow_value value)
{
    return value & VALUE_SET ? values->sets.items[value - VALUE_SET] : 1;
}

static inline flow_value values_nth(const flow_values *values, flow_value value, uint32_t nth)
{
    return value & VALUE_SET ? values->sets.items[value - VALUE_SET + 1 + nth] : value;
}

static inline flow_origin *values_at(const flow_values *values, flow_value value, uint32_t nth)
{
    return &values->origins.items[values_nth(values, value, nth)];
}

/* Whether the value has one origin, of that kind. `number` may be NULL. */
static inline bool values_is(const flow_values *values, flow_value value, origin_kind kind,
                             int64_t *number)
{
    if (value & VALUE_SET || values->origins.items[value].kind != kind)
        return false;
    if (number)
        *number = values->origins.items[value].number;
    return true;
}

static inline bool origin_is_stack(const flow_origin *origin)
{
    return origin->kind == ORIGIN_STACK || origin->kind == ORIGIN_NEAR_STACK;
}

bool values_has(const flow_values *values, flow_value value, flow_value origin);
bool values_overlap(const flow_values *values, flow_value a, flow_value b);
/* The first origin that is an address in the frame, or SMV_NONE. */
flow_value values_find_stack(const flow_values *values, flow_value value);
/* The first origin that has any of those SHOWN_ bits, or SMV_NONE. */
flow_value values_find_shown(const flow_values *values, flow_value value, unsigned shown);

#endif
