/* Short runs of instructions that compilers and linkers write, recognised by their bits. */
#ifndef SMVIEW_ARCH_INSTRUCTIONS_IDIOMS_H
#define SMVIEW_ARCH_INSTRUCTIONS_IDIOMS_H

#include "arch/instructions.h"

/* The bytes of "adrp; ldr" and "adrp; add", which come before the "blr" that uses them. */
enum { AARCH64_PAIR = 8 };

/*
 * Where a PLT entry, stub or thunk at the start of `code` leads: to code, or through a pointer in
 * memory. REFERS_TO_NOTHING if it is none of those.
 */
reference idiom_stub(smv_arch arch, span code, uint64_t address);
/* The same for AArch64's "adrp; ldr; blr" and "adrp; add; blr" at the start of `code`. */
reference idiom_far_call(span code, uint64_t address);

/* How far below the pushed rbp a Windows prologue leaves rbp. False for an unfamiliar prologue. */
bool idiom_windows_rbp(span function, int64_t *distance);

/* AArch64 code reaches many slots through sp, while maps count from x29. */
typedef struct {
    uint32_t from;   /* where the prologue has set both; UINT32_MAX if sp does not keep its place */
    int32_t sp_bias; /* sp − x29 */
} fixed_stack;

fixed_stack idiom_fixed_stack(span function);
/* Whether that bias holds at `offset`: it does not in prologues and epilogues. */
bool idiom_stack_is_fixed(fixed_stack stack, span function, uint32_t offset);

#endif
