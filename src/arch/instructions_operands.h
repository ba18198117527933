/* Which registers and which memory an instruction's text names. */
#ifndef SMVIEW_ARCH_INSTRUCTIONS_OPERANDS_H
#define SMVIEW_ARCH_INSTRUCTIONS_OPERANDS_H

#include "smview/code.h"

/*
 * Fills in the spans of `text` from its mnemonic and operands. Memory is counted from the register
 * that the code uses. Taking an address ("lea", "add x0, sp, #8") counts as one byte of it.
 */
void operands_find(smv_arch arch, smv_instruction_text *text);
/* Whether the next instruction can follow this one with the stack pointer unchanged. Not for Arm.
 */
bool operands_keep_stack(const char *mnemonic, const char *operands);

#endif
