/*
 * What one instruction does, in terms that are the same for every architecture.
 *
 * Registers are whole ones: "ebx" is rbx and "w19" is x19. Only general and vector registers are
 * followed. Flags, masks, x87 and system registers are ARCH_NO_REGISTER as operands, and in no set.
 * A call is described as the instruction alone: what the callee reads and changes is a matter of
 * its calling convention.
 */
#ifndef SMVIEW_ARCH_INSTRUCTION_H
#define SMVIEW_ARCH_INSTRUCTION_H

#include "arch/arch.h"

enum { REGISTER_SET_WORDS = 5, MAX_OPERANDS = 6 };

/* A bit for each DWARF number. */
typedef struct {
    uint64_t words[REGISTER_SET_WORDS];
} register_set;

static inline bool register_set_has(const register_set *set, smv_register reg)
{
    return reg / 64 < REGISTER_SET_WORDS && set->words[reg / 64] >> reg % 64 & 1;
}

/* Ignores ARCH_NO_REGISTER. */
static inline void register_set_add(register_set *set, smv_register reg)
{
    if (reg / 64 < REGISTER_SET_WORDS)
        set->words[reg / 64] |= UINT64_C(1) << reg % 64;
}

typedef enum {
    OPERAND_REGISTER,  /* `reg` times `scale`; a zero register that is read is an immediate */
    OPERAND_MEMORY,    /* at `reg` + `index` * `scale` + `value`; either register may be absent */
    OPERAND_IMMEDIATE, /* `value` */
    OPERAND_LIST,      /* register `reg` + n for each bit n of `value`, lowest address first */
} operand_kind;

/* Memory with none of these is not accessed: only its address is worked out. */
enum {
    ACCESS_READ = 1,
    ACCESS_WRITE = 2,
    ACCESS_KEEP = 4, /* with ACCESS_WRITE: some or all of the old value may remain */
    ACCESS_UPDATE = ACCESS_READ | ACCESS_WRITE,
    ACCESS_MERGE = ACCESS_WRITE | ACCESS_KEEP,
};

typedef enum {
    WRITEBACK_NONE,
    WRITEBACK_BEFORE, /* the base becomes the address */
    WRITEBACK_AFTER,  /* the address is the base alone; the other terms are then added to it */
    WRITEBACK_UP,     /* the base moves up by `size` */
    WRITEBACK_DOWN,   /* the base moves down by `size` */
} writeback_kind;

typedef struct {
    int64_t value; /* on 64-bit machines, memory that counts from the PC has its address here */
    int32_t scale; /* 0 for a shift that is no multiplication */
    smv_register reg, index;
    uint16_t size;     /* bytes; 0 if unknown or not fixed, as under "rep" */
    uint8_t kind;      /* an operand_kind */
    uint8_t access;    /* ACCESS_ bits */
    uint8_t writeback; /* a writeback_kind */
    bool segmented;    /* the address counts from a segment's base, as thread-local data does */
} operand;

/* Inputs are the operands that are read, and outputs those that are written, each in order. */
typedef enum {
    OP_OTHER,
    OP_NOTHING,
    OP_MOVE,     /* copies inputs to outputs, extending or cutting them to size; push and pop too */
    OP_EXCHANGE, /* swaps two operands */
    OP_SELECT,   /* copies one of two inputs, by `condition` */
    OP_CLEAR,    /* sets the output to zero, as "xor eax, eax" does without reading eax */
    OP_ADDRESS,  /* gives the address of its memory operand */
    OP_ADD,      /* of two inputs */
    OP_SUBTRACT, /* the first input less the second */
    OP_MULTIPLY, /* or divide; of integers */
    OP_SHIFT,    /* or rotate, or take a field of bits */
    OP_LOGIC,    /* and, or, xor, not */
    OP_COMPARE,  /* sets the flags as OP_SUBTRACT would */
    OP_TEST,     /* sets the flags from bits of its inputs */
    OP_BREAKPOINT, /* a trap after which the program may go on */
} operation_kind;

typedef enum { BRANCH_NONE, BRANCH_CALL, BRANCH_JUMP, BRANCH_RETURN, BRANCH_TRAP } branch_kind;

/* What a conditional instruction or a selection tests. */
typedef enum {
    IF_ALWAYS,
    IF_EQUAL,
    IF_NOT_EQUAL,
    IF_LESS,
    IF_LESS_OR_EQUAL,
    IF_GREATER,
    IF_GREATER_OR_EQUAL,
    IF_BELOW, /* this and the next three are unsigned */
    IF_BELOW_OR_EQUAL,
    IF_ABOVE,
    IF_ABOVE_OR_EQUAL,
    IF_OVERFLOW,
    IF_NO_OVERFLOW,
    IF_OTHER,
} condition_kind;

typedef enum {
    REFERS_TO_NOTHING,
    REFERS_TO_CODE,   /* it calls or jumps to `address` */
    REFERS_TO_MEMORY, /* it reads, writes or computes `address` */
} reference_kind;

typedef struct {
    reference_kind kind;
    uint64_t address;
} reference;

typedef struct {
    uint8_t size;
    bool readable;     /* if not, only `size` is set: the step to the next place worth trying */
    uint8_t operation; /* an operation_kind */
    uint8_t branch;    /* a branch_kind */
    bool indirect;     /* a call or jump to where a register or memory says */
    bool conditional;  /* it may do nothing but go on to the next instruction */
    uint8_t condition; /* a condition_kind */
    bool stack_known;
    int32_t stack_change; /* what it adds to the stack pointer; a call counts as having returned */
    uint8_t operand_count;
    reference refers; /* a direct branch's target, or data that it names by distance from itself */

    /* As the assembler orders them. The stack slot of a push or pop is among them too. */
    operand operands[MAX_OPERANDS];
    /* These include the registers of addresses, and those that no operand names. */
    register_set reads, writes;
    register_set replaces; /* those of `writes` that keep nothing of their old value */
} instruction;

static inline bool operand_is_register(const operand *op, smv_register reg)
{
    return op->kind == OPERAND_REGISTER && op->reg == reg;
}

/* The operand that is read `nth`, counting from 0, or NULL. */
static inline const operand *instruction_input(const instruction *what, unsigned nth)
{
    for (unsigned i = 0; i < what->operand_count; i++)
        if (what->operands[i].access & ACCESS_READ && nth-- == 0)
            return &what->operands[i];
    return NULL;
}

/* Whether the instruction sets `to` to a register plus a constant, and to which. */
bool instruction_offsets(const instruction *what, const architecture *arch, smv_register to,
                         smv_register *from, int64_t *amount);

#endif
