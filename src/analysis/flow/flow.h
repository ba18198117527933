/*
 * The dataflow of one function. A forward pass finds the origins of what each place holds, and
 * writes each block down as events. Liveness, kinds and paths are then worked out from the events
 * alone. Where it is in doubt it leaves a path or a use out, so what it does show can happen.
 */
#ifndef SMVIEW_ANALYSIS_FLOW_FLOW_H
#define SMVIEW_ANALYSIS_FLOW_FLOW_H

#include "analysis/flow/body.h"
#include "analysis/flow/values.h"

/* A word that is followed: a general register by its number, half a vector, or a slot. */
typedef uint32_t flow_place;

enum { FLOW_WORD = 8, FLOW_MOST_ARGUMENTS = 26 };
enum { PLACE_VECTORS = 32, PLACE_SPARE = 96, PLACE_SLOTS };

typedef enum {
    EVENT_SET,       /* `place` gets `value`: a copy of `source`, or made from it and `second` */
    EVENT_USE,       /* of the `value` in `place` */
    EVENT_CLOBBER,   /* of the general registers in the mask `index`, and of vectors if `how` */
    EVENT_SAFEPOINT, /* number `index` */
    EVENT_EDGE,      /* the code may go on at block `index`; if `how`, without its registers */
} flow_event_kind;

typedef enum {
    SET_MADE,
    SET_COPIED,
    SET_REFERENCE, /* made by a callee that is known to give one */
    SET_INTEGER,
} set_kind;

typedef enum {
    /* These make a place live. */
    USE_READ_THROUGH,  /* at `offset` from it; `other` is what is read */
    USE_WRITE_THROUGH, /* likewise */
    USE_BASE,          /* of an address, at an offset that is not recorded */
    USE_INDEXED,       /* as either of the two terms of an address */
    USE_STORED,        /* outside the frame */
    USE_PASSED, /* as argument `offset`; `index` is 1 if the call is followed as a block move */
    USE_PASSED_REFERENCE,
    USE_READ_BY_CALLEE, /* through a pointer */
    USE_READ_AS_REFERENCE,
    USE_READ_BY_INDEX, /* as the first element of an array */
    USE_RETURNED,
    USE_COMPARED,
    USE_LISTED, /* as a root, by the row of safepoint `index` */
    USE_LISTED_DERIVED,
    USE_READ,             /* for any purpose, which may be harmless */
                          /* These do not. */
    USE_LEFT_IN_ARGUMENT, /* it may be argument `offset` */
    USE_LEFT_IN_RESULT,   /* it may be what is returned */
    USE_LOOKED_AT,        /* by an instruction that neither copies nor dereferences it */
    USE_LISTED_STACK_POINTER,
    USE_AS_INTEGER,
} use_kind;

typedef struct {
    uint32_t instruction;
    flow_place place, source, second; /* SMV_NONE where there is none */
    flow_value value, other;
    uint32_t index;
    int32_t offset;
    uint8_t kind; /* a flow_event_kind */
    uint8_t how;  /* a set_kind or a use_kind */
    bool guessed; /* nothing but its being written shows a USE_PASSED */
    bool live;    /* what an EVENT_SET gives is used */
} flow_event;

static inline bool event_is_listing(const flow_event *event)
{
    return event->kind == EVENT_USE &&
           (event->how == USE_LISTED || event->how == USE_LISTED_DERIVED);
}

static inline bool event_is_argument(const flow_event *event)
{
    return event->kind == EVENT_USE &&
           (event->how == USE_PASSED || event->how == USE_PASSED_REFERENCE ||
            event->how == USE_LEFT_IN_ARGUMENT);
}

static inline bool edge_carries(const flow_event *edge, flow_place place)
{
    return !edge->how || place >= PLACE_SLOTS;
}

/* It runs from a jump's target to the next, so branches may leave it in the middle. */
typedef struct {
    uint32_t instruction;
    uint32_t first_event, end_event;
    uint32_t untouched; /* general registers that some path has not written since a call */
    bool reached, changed;
} flow_block;

/* One of a row's locations. */
typedef struct {
    flow_place place; /* SMV_NONE for one that is not followed */
    uint32_t use;     /* in the map */
} flow_listing;

typedef struct {
    uint32_t instruction;
    uint32_t offset; /* the return address */
    uint32_t row;    /* or SMV_NONE */
    uint32_t event;
    uint32_t first_listing, listing_count;
    uint16_t traits; /* HELPER_ bits */
    bool reached;
} flow_safepoint;

/* Where the prologue puts a callee-saved register. */
typedef struct {
    smv_register reg;
    int64_t offset;
    uint32_t instruction;
} flow_save;

/* Offsets count from the stack pointer on entry. */
typedef struct {
    int64_t bottom;       /* of the stack pointer, before the first branch or call */
    uint32_t bottom_site; /* the instruction that put it there, or SMV_NONE */
    int64_t pointer;
    uint32_t pointer_site; /* the first to point the frame pointer into the frame, or SMV_NONE */
    int64_t arguments_end; /* of the slots above the frame that the code reads or writes */
    bool handed_on;        /* a jump leaves the function while the frame is still there */
    bool irregular;        /* the stack pointer is aligned */
    ARRAY(flow_save) saves;
} flow_frame;

/* An address in the frame that the code works out, as its instruction has it. */
typedef struct {
    smv_register base;
    int64_t offset;
} taken_address;

typedef struct {
    flow_body body;
    flow_values values;
    const architecture *arch;
    const runtime_conventions *conventions;
    const runtime_registers *registers;
    const calling_convention *calls, *c_calls; /* with a row, and without */
    const smv_meaning *map;
    uint32_t fixed; /* a bit for each of the runtime's registers */

    int64_t lowest, highest; /* the slots that are places */
    int64_t lowest_listed;   /* of the slots that count from the stack pointer; at most 0 */
    uint32_t place_count;
    uint32_t words; /* in a set of places */
    ARRAY(taken_address) taken;
    ARRAY(bool) opaque;  /* by place: a stack object's, which anything may write at any time */
    ARRAY(bool) exposed; /* by place: some pointer into the frame may lead to it */

    ARRAY(flow_block) blocks;
    ARRAY(flow_event) events; /* those outside the blocks' ranges are outdated */
    ARRAY(flow_safepoint) safepoints;
    ARRAY(flow_listing) listings;
    ARRAY(flow_value) states; /* at the start of each block, then at each safepoint */
    ARRAY(uint64_t) live;     /* likewise */
    flow_frame frame;

    ARRAY(flow_value) scratch; /* for the passes */
    uint64_t work, most_work;
    smv_error error;
} dataflow;

void flow_free(dataflow *f);

/* Reads the function's code. Callees have no summaries until the caller gives them. */
smv_status flow_open(dataflow *f, smv_file *file, uint32_t function, const smv_meaning *map);
/* Works all out. After a failure of either, `error` says why, and only `work` may be read. */
smv_status flow_analyse(dataflow *f);

/* Keeps the first failure. */
__attribute__((format(printf, 3, 4))) void flow_fail(dataflow *f, smv_status status,
                                                     const char *pattern, ...);
/* Memory has run out. Returns false. */
bool flow_lack_memory(dataflow *f);
/* The function needs more than its limit. */
void flow_exceed_memory(dataflow *f);
/* False once the function has cost too much, or has failed otherwise. */
bool flow_spend(dataflow *f, uint64_t steps);

/* What follows is for a function that has been analysed. Only the passes write to these. */

static inline flow_value *flow_entry_state(const dataflow *f, uint32_t block)
{
    return f->states.items + (size_t)block * f->place_count;
}

static inline uint64_t *flow_entry_live(const dataflow *f, uint32_t block)
{
    return f->live.items + (size_t)block * f->words;
}

static inline flow_value *flow_state_at(const dataflow *f, uint32_t safepoint)
{
    return flow_entry_state(f, f->blocks.count + safepoint);
}

/* The places whose values are used after the safepoint, or by its callee. A bit for each. */
static inline uint64_t *flow_live_at(const dataflow *f, uint32_t safepoint)
{
    return flow_entry_live(f, f->blocks.count + safepoint);
}

static inline bool places_has(const uint64_t *places, flow_place place)
{
    return places[place / 64] >> place % 64 & 1;
}

/* SMV_NONE adds nothing. */
static inline void places_add(uint64_t *places, flow_place place)
{
    if (place != SMV_NONE)
        places[place / 64] |= UINT64_C(1) << place % 64;
}

static inline int64_t flow_slot_offset(const dataflow *f, flow_place slot)
{
    return f->lowest + (int64_t)(slot - PLACE_SLOTS) * FLOW_WORD;
}

static inline const flow_instruction *flow_instruction_at(const dataflow *f, uint32_t index)
{
    return &f->body.instructions.items[index];
}

/* Whether all the code that uses the frame is reached. If not, a value may be used where no use is
 * seen. */
bool flow_is_complete(const dataflow *f);
/* The block that holds an instruction. */
const flow_block *flow_block_of(const dataflow *f, uint32_t index);

/* places.c */
/* A bit for each in a list of general registers. */
uint32_t flow_register_mask(const smv_register *list);
/* SMV_NONE for a register that is not followed. Of a vector, this is the lower half. */
flow_place flow_register_place(const dataflow *f, smv_register reg);
/* SMV_NONE unless a place starts at `offset`. */
flow_place flow_slot_place(const dataflow *f, int64_t offset);
/* Where a slot lies, given the values of the registers. False if its base is not known. */
bool flow_locate(const dataflow *f, const flow_value *state, smv_location slot, int64_t *offset);
flow_place flow_place_of(const dataflow *f, const flow_value *state, smv_location location);
/* A place as a row would name it. False if the base of slots is not known there. */
bool flow_location_of(const dataflow *f, const flow_value *state, uint32_t row, flow_place place,
                      smv_location *location);

/* arguments.c: the registers that pass arguments, in the order of ORIGIN_PARAMETER. */
unsigned flow_argument_registers(const dataflow *f, const calling_convention *calls,
                                 flow_place *places);

/* summary.c */
void flow_summarise(dataflow *f, flow_summary *summary);

#endif
