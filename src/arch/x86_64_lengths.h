/* The lengths of x86-64 instructions, AVX-512 included, without Capstone. code.h has the contracts.
 */
#ifndef SMVIEW_ARCH_X86_64_LENGTHS_H
#define SMVIEW_ARCH_X86_64_LENGTHS_H

#include "arch/code.h"

outline x86_64_outline(span code);
uint64_t x86_64_next_return(span code, uint64_t offset);

#endif
