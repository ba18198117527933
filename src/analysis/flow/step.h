/* The running of one instruction that is no branch. */
#ifndef SMVIEW_ANALYSIS_FLOW_STEP_H
#define SMVIEW_ANALYSIS_FLOW_STEP_H

#include "analysis/flow/machine.h"

/* An instruction's operands, sorted out. Addresses are resolved before anything is written. */
typedef struct {
    const operand *in[FLOW_OPERANDS], *out[FLOW_OPERANDS];
    unsigned in_count, out_count;
    machine_address addresses[FLOW_OPERANDS];
} flow_step;

/* operands.c */
const machine_address *step_address(const flow_machine *m, const flow_step *s,
                                    const operand *memory);
/* In code that cannot move, an address is written as a number. */
flow_value step_constant(flow_machine *m, int64_t number);
flow_word step_read(flow_machine *m, const flow_step *s, const operand *op, unsigned offset,
                    unsigned size);
flow_word step_input(flow_machine *m, const flow_step *s, unsigned nth);
/* NULL unless it sets a place. */
flow_event *step_write(flow_machine *m, const flow_step *s, const operand *op, unsigned offset,
                       unsigned size, flow_word word);
flow_event *step_output(flow_machine *m, const flow_step *s, flow_value value);
/* A register that is written with less than it holds has zeros above. */
void step_clear_above(flow_machine *m, const operand *op, unsigned bytes);
void step_use(flow_machine *m, flow_word word, use_kind how);

/* arithmetic.c */
void step_take_address(flow_machine *m, const flow_step *s);
void step_add(flow_machine *m, const flow_step *s);
/* Compilers align the stack pointer with "and", and add to an aligned address with "or". */
void step_logic(flow_machine *m, const flow_step *s);
void step_compare(flow_machine *m, const flow_step *s);
/* The product of two inputs, added to the third. */
void step_multiply_add(flow_machine *m, const flow_step *s);

#endif
