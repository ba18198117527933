/*
 * What each architecture knows about its machine code, as the table `arch_of(arch)->code`.
 * NAME_code.c has the table and the idioms, and NAME_effects.c says what instructions do.
 */
#ifndef SMVIEW_ARCH_CODE_H
#define SMVIEW_ARCH_CODE_H

#include "arch/instruction.h"
#include "base/span.h"

struct effects;

/* As much of an instruction as its bits tell without Capstone. */
typedef struct {
    unsigned size;
    bool call;
    /* Equal for instructions that differ only in numbers, so both or neither are valid. 0: unknown.
     */
    uint64_t form;
} outline;

/* Where code reaches its slots through the stack pointer, while maps count from the frame pointer.
 */
typedef struct {
    bool known;      /* the stack pointer keeps its place in the function's body */
    uint32_t from;   /* where the prologue has set both */
    int32_t sp_bias; /* the stack pointer less the frame pointer */
} fixed_stack;

typedef void prologue_visitor(void *context, uint64_t start, uint64_t descriptor);

/* A member may be NULL or 0 unless it says "required". */
struct arch_code {
    /* For the decoder. */
    int capstone_arch, capstone_mode;          /* required */
    void (*describe)(struct effects *effects); /* required */
    unsigned (*skip)(span code); /* the step over unreadable bytes, if not the alignment */
    /* What an instruction does that some versions of Capstone cannot read. False if not known. */
    bool (*describe_unread)(span code, instruction *what);
    outline (*outline)(span code);
    unsigned context_reach;        /* how many instructions before one can change its meaning */
    span filler;                   /* an instruction that does nothing, to use that context up */
    const struct arch_code *thumb; /* the table for decoding functions marked as Thumb */

    /*
     * The return address of the first call at or after the instruction at `offset`, or 0 for none.
     * It reads only lengths, which is many times quicker than decoding and knows more instructions.
     */
    uint64_t (*next_return)(span code, uint64_t offset);
    /* Whether the instruction at the start of `code` returns. Quicker than decoding it. */
    bool (*is_return)(span code);
    /* Whether the bytes before `offset` could be a call. */
    bool (*may_follow_call)(span code, uint64_t offset);
    /* Whether the code at `offset` could be what follows a call with pushed arguments. */
    bool (*may_drop_arguments)(span code, uint64_t offset);

    /* Required. Where the PLT entry, stub or thunk at the start of `code` leads, if it is one. */
    reference (*stub)(span code, uint64_t address);
    /* Where a call through a register leads, if the `far_call_setup` bytes before it tell. */
    reference (*far_call)(span from_setup, uint64_t setup_address);
    unsigned far_call_setup;

    /* Required. Whether `code` starts as a function with a frame does. */
    bool (*begins_function)(span code);
    unsigned function_alignment; /* what compilers pad to, if more than an instruction needs */
    /* Finds each prologue that notes its own address and loads that of a descriptor. */
    void (*visit_descriptor_loads)(span code, uint64_t address, prologue_visitor *visit,
                                   void *context);
    /* How far below its saved value a Windows prologue points the frame pointer. False if unknown.
     */
    bool (*frame_pointer_drop)(span function, int64_t *distance);
    fixed_stack (*find_fixed_stack)(span function);
    /* Whether a known bias holds at `offset`: it does not in prologues and epilogues. */
    bool (*stack_is_fixed)(fixed_stack stack, span function, uint32_t offset);
};

extern const struct arch_code x86_64_code, aarch64_code, arm_code;

/* `next_return`, and 0 where an architecture has none. */
static inline uint64_t code_next_return(smv_arch arch, span code, uint64_t offset)
{
    const struct arch_code *table = arch_of(arch)->code;
    return table->next_return ? table->next_return(code, offset) : 0;
}

#endif
