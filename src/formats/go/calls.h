/*
 * Go records no call sites, so they are found in the code. Only the lengths of instructions are
 * worked out: that is many times quicker than disassembling, and knows every AVX instruction.
 */
#ifndef SMVIEW_FORMATS_GO_CALLS_H
#define SMVIEW_FORMATS_GO_CALLS_H

#include "base/span.h"
#include "smview/target.h"

/* The return address of the first call at or after the instruction at `offset`, or 0 for none. */
uint64_t go_next_return(smv_arch arch, span code, uint64_t offset);

#endif
