/*
 * The tools with which each architecture turns Capstone's detail into an `instruction`. Capstone
 * is trusted for which operands there are, but not for which are read or written: both of its
 * versions have that wrong for many common instructions.
 */
#ifndef SMVIEW_ARCH_EFFECTS_H
#define SMVIEW_ARCH_EFFECTS_H

#include <capstone/capstone.h>

#include "arch/code.h"
#include "smview/code.h"

/* One of Capstone's registers, as part of a whole one. */
typedef struct {
    smv_register reg;
    uint8_t size;
    const char *name; /* as the text has it; NULL for one that is not followed */
} register_part;

#define NO_PART ((register_part){ARCH_NO_REGISTER, 0, NULL})

/* A register that the text names. */
typedef struct {
    register_part part;
    const operand *in; /* the operand that it is, or is the base of; otherwise NULL */
} register_mention;

typedef struct effects {
    const architecture *arch;
    csh handle;
    const cs_insn *raw;
    instruction *what;
    bool relative; /* set this if an operand depends on the instruction's address */
    bool modified; /* set this if the text goes on to shift an immediate */
    unsigned mention_count;
    register_mention mentions[SMV_MAX_OPERAND_SPANS];
    operand spare; /* takes the operands that there is no room for */
} effects;

void effects_begin(effects *found, const architecture *arch, csh handle, const cs_insn *raw,
                   instruction *what);

/* Each of these adds an operand, in the order of the text. The caller may go on to adjust it. */
operand *effects_register(effects *found, register_part part, unsigned access);
operand *effects_immediate(effects *found, int64_t value);
operand *effects_memory(effects *found, register_part base, register_part index, int64_t offset);
operand *effects_list(effects *found, smv_register first, unsigned access);
/* Adds a register to a list. */
void effects_list_add(effects *found, operand *list, register_part part);
/* The stack slot of a push, or for a positive `change` of a pop. */
operand *effects_stack_slot(effects *found, int change);

/* Notes a register that the text names, but that is no operand of its own. */
void effects_mention(effects *found, register_part part, const operand *in);
/* Notes the use of a register that is no operand. */
void effects_use(effects *found, smv_register reg, unsigned access);
/* Makes it a call or a jump. Its last operand is the target, if that is an immediate. */
void effects_branch(effects *found, branch_kind kind);

/* Works out the register sets and the change of the stack pointer. */
void effects_finish(effects *found);
/* Finds where the text names each register and memory operand, and returns how many spans it made.
 */
uint32_t effects_locate(const effects *found, smv_operand_span spans[SMV_MAX_OPERAND_SPANS]);

/* Both Arm architectures number conditions alike. Capstone counts them from 1. */
condition_kind effects_arm_condition(unsigned capstone_condition);

void x86_64_describe(effects *found);
void aarch64_describe(effects *found);
void arm_describe(effects *found);

static inline uint32_t bits_of(uint32_t word, unsigned lowest, unsigned width)
{
    return word >> lowest & ((1U << width) - 1);
}

#endif
