/*
 * Some targets push the arguments that registers cannot hold. A record counts its slots from the
 * stack pointer as it is then, and does not say how far that has moved: only the code does.
 */
#ifndef SMVIEW_FORMATS_LLVM_PUSHES_H
#define SMVIEW_FORMATS_LLVM_PUSHES_H

#include "formats/llvm/tables.h"

/* Fills in the state's `shifts`. It walks the code of those functions only that may have any. */
smv_status llvm_find_pushes(format_unit *unit, smv_error *error);

#endif
