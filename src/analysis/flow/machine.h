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
    FLOW_STEPS_PER_PLACE = 1 << 6,
    PLACES_PER_STEP = 16,
};

typedef struct {
    dataflow *f;
    flow_values *values;
    flow_value *state;
    flow_value *spare_state; /* for the way to a handler */
    uint32_t *written;       /* by place: the `clock` of its last write */
    uint32_t clock, last_call;
    uint32_t untouched; /* as in flow_block */
    uint32_t at;        /* the instruction */
    const flow_instruction *now;
    flow_place tested; /* the register that the flags say is 0 or not, or SMV_NONE */
    unsigned outcomes; /* of the last comparison, those for which a branch has been passed */
    bool in_prologue;
    bool restart; /* the blocks or the slots have proved too few */
    int64_t wanted_lowest, wanted_highest;
} flow_machine;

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
} flow_word;

/* forward.c */
smv_status flow_run_forward(dataflow *f);
/* The code may go on at that instruction, with `state`. */
void machine_branch(flow_machine *m, uint32_t target, const flow_value *state);

/* events.c */
/* The new event; after a failure, one that is thrown away. */
flow_event *machine_emit(flow_machine *m, flow_event_kind kind);
flow_event *machine_set(flow_machine *m, flow_place place, flow_word word);
/* The same with a new origin of this instruction's. */
flow_event *machine_make(flow_machine *m, flow_place place, origin_kind kind);
flow_event *machine_use(flow_machine *m, flow_place place, use_kind how);
flow_value machine_origin(flow_machine *m, origin_kind kind, int64_t number);
flow_word machine_copy_of(flow_machine *m, flow_place place);

/* memory.c */
/* The place of the slot that holds that byte, or SMV_NONE. Asks for more slots if need be. */
flow_place machine_slot(flow_machine *m, int64_t offset);
machine_address machine_resolve(flow_machine *m, const operand *memory);
/* `size` bytes, up to a word, at `offset` from the address. */
flow_word machine_load(flow_machine *m, const machine_address *from, int64_t offset, unsigned size);
void machine_store(flow_machine *m, const machine_address *to, int64_t offset, unsigned size,
                   flow_word word);
/* Anything from `offset` past each address in `pointer` may be read without that being seen. */
void machine_expose(flow_machine *m, flow_value pointer, int64_t offset);
/* The slot may have been written with anything. NULL for one that the code keeps to itself. */
flow_event *machine_fill(flow_machine *m, flow_place slot);
/* The same, but what it then holds is not followed. */
void machine_forget(flow_machine *m, flow_place slot);
/* As machine_fill(), from `offset` past each address in `pointer`: `size` bytes, or if 0 the
 * variable. */
void machine_blur(flow_machine *m, flow_value pointer, int64_t offset, int64_t size);

/* step.c: an instruction that is no branch. */
void machine_step(flow_machine *m);
/* Notes the registers that any instruction reads, but for those that it copies or dereferences. */
void machine_look(flow_machine *m);
/* The register that a conditional instruction finds to be 0 or not, or SMV_NONE. */
flow_place machine_tested(const flow_machine *m);

/* arithmetic.c: what `value` is after adding a constant. */
flow_value machine_add(flow_machine *m, flow_value value, int64_t amount);

/* calls.c */
/* False if it does not return. */
bool machine_call(flow_machine *m);
/* A return, or a jump to another function. */
void machine_leave(flow_machine *m);
/* A row after an instruction that is no call. */
void machine_stop(flow_machine *m);

/* arguments.c: the parts of a call that read and write through its arguments. */
typedef struct {
    flow_place places[FLOW_MOST_ARGUMENTS];
    flow_value values[FLOW_MOST_ARGUMENTS];
    unsigned count;
} machine_arguments;

void machine_pass(flow_machine *m, const flow_callee *callee, const calling_convention *calls,
                  machine_arguments *arguments);
void machine_follow_pointers(flow_machine *m, const flow_callee *callee,
                             const machine_arguments *arguments);

/* returns.c */
/* Goes by what the compiler has put after each call of a callee, once the blocks are known. */
void returns_judge_callees(dataflow *f);
/* Whether the code goes on after the current call, whose callee may return. */
bool machine_returns_here(flow_machine *m);
/* A doubted call returns after all if nothing else leads on. False if there is none such. */
bool returns_reconsider(dataflow *f);

/* tables.c: follows an indirect jump. False if its targets cannot be found. */
bool machine_jump_through_table(flow_machine *m);

/* liveness.c and kinds.c: the passes after it. */
smv_status flow_find_liveness(dataflow *f);
void flow_find_kinds(dataflow *f);

static inline bool machine_stack_pointer(const flow_machine *m, int64_t *offset)
{
    return values_is(m->values, m->state[m->f->arch->stack_pointer], ORIGIN_STACK, offset);
}

static inline flow_word made_word(flow_value value)
{
    return (flow_word){SMV_NONE, value};
}

#endif
