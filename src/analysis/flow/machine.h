/* The forward pass: an abstract machine that runs one block at a time and writes down events. */
#ifndef SMVIEW_ANALYSIS_FLOW_MACHINE_H
#define SMVIEW_ANALYSIS_FLOW_MACHINE_H

#include "analysis/flow/flow.h"

/* A function past one of these is refused with SMV_TOO_LARGE. */
enum {
    FLOW_MAX_FRAME = 1 << 22, /* bytes on either side of the stack pointer on entry */
    FLOW_MAX_CELLS = 1 << 25, /* places, times blocks and safepoints */
    FLOW_MAX_EVENTS = 1 << 22,
    FLOW_MAX_SETS = 1 << 24, /* words of all sets of origins */
    /* A step is an event, or a few places that are copied or joined. */
    FLOW_FREE_STEPS = 1 << 18,
    FLOW_STEPS_PER_INSTRUCTION = 1 << 11,
    PLACES_PER_STEP = 16,
};

typedef struct {
    flow *f;
    flow_values *values;
    flow_value *state;
    flow_value *spare_state; /* for the way to a handler */
    uint32_t *written;       /* by place: the `clock` of its last write */
    uint32_t clock, last_call;
    uint32_t untouched; /* as in flow_block */
    uint32_t at;        /* the instruction */
    const flow_instruction *now;
    bool in_prologue;
    bool restart; /* the blocks or the slots have proved too few */
    int64_t wanted_lowest, wanted_highest;
} machine;

/* Where a memory operand leads. */
typedef struct {
    flow_place base; /* SMV_NONE for none */
    flow_value value;
    int64_t offset; /* from the base; if `in_frame`, from the stack pointer on entry */
    bool in_frame;  /* at a known offset */
    bool indexed;
} machine_address;

/* A word on its way. */
typedef struct {
    flow_place source; /* SMV_NONE unless it is a copy */
    flow_value value;
} machine_word;

/* forward.c */
smv_status flow_run_forward(flow *f);
/* Keeps the first failure. */
__attribute__((format(printf, 3, 4))) void flow_fail(flow *f, smv_status status,
                                                     const char *pattern, ...);
/* False once the function has cost too much, or has failed otherwise. */
bool flow_spend(flow *f, uint64_t steps);
/* The code may go on at that instruction, with `state`. */
void machine_branch(machine *m, uint32_t target, const flow_value *state);

/* events.c */
/* The new event; after a failure, one that is thrown away. */
flow_event *machine_emit(machine *m, event_kind kind);
flow_event *machine_set(machine *m, flow_place place, machine_word word);
/* The same with a new origin of this instruction's. */
flow_event *machine_make(machine *m, flow_place place, origin_kind kind);
flow_event *machine_use(machine *m, flow_place place, use_kind how);
flow_value machine_origin(machine *m, origin_kind kind, int64_t number);

/* memory.c */
/* The place of the slot that holds that byte, or SMV_NONE. Asks for more slots if need be. */
flow_place machine_slot(machine *m, int64_t offset);
machine_address machine_resolve(machine *m, const operand *memory);
/* `size` bytes, up to a word, at `offset` from the address. */
machine_word machine_load(machine *m, const machine_address *from, int64_t offset, unsigned size);
void machine_store(machine *m, const machine_address *to, int64_t offset, unsigned size,
                   machine_word word);
/* The slot may have been written with anything. NULL for one that the code keeps to itself. */
flow_event *machine_fill(machine *m, flow_place slot);
/* The same from `offset` past each address in `pointer`: `size` bytes, or if 0 the variable. */
void machine_blur(machine *m, flow_value pointer, int64_t offset, int64_t size);

/* step.c: an instruction that is no branch. */
void machine_step(machine *m);
/* What `value` is after adding a constant. */
flow_value machine_add(machine *m, flow_value value, int64_t amount);

/* calls.c */
/* False if it does not return. */
bool machine_call(machine *m);
/* A return, or a jump to another function. */
void machine_leave(machine *m);
/* A row after an instruction that is no call. */
void machine_stop(machine *m);

/* arguments.c: the parts of a call that read and write through its arguments. */
typedef struct {
    flow_place places[FLOW_MOST_ARGUMENTS];
    flow_value values[FLOW_MOST_ARGUMENTS];
    unsigned count;
} machine_arguments;

void machine_pass(machine *m, const flow_callee *callee, const calling_convention *calls,
                  machine_arguments *arguments);
void machine_follow_pointers(machine *m, const flow_callee *callee,
                             const machine_arguments *arguments);

/* tables.c: follows an indirect jump. False if its targets cannot be found. */
bool machine_jump_through_table(machine *m);

/* liveness.c and kinds.c: the passes after it. */
smv_status flow_find_liveness(flow *f);
void flow_find_kinds(flow *f);

static inline bool machine_stack_pointer(const machine *m, int64_t *offset)
{
    return values_is(m->values, m->state[m->f->arch->stack_pointer], ORIGIN_STACK, offset);
}

static inline machine_word made_word(flow_value value)
{
    return (machine_word){SMV_NONE, value};
}

static inline machine_word machine_copy_of(const machine *m, flow_place place)
{
    return place == SMV_NONE ? made_word(ORIGIN_UNKNOWN) : (machine_word){place, m->state[place]};
}

#endif
