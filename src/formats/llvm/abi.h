/* The architectures whose maps are read. Records name registers by DWARF number on all of them. */
#ifndef SMVIEW_FORMATS_LLVM_ABI_H
#define SMVIEW_FORMATS_LLVM_ABI_H

#include "arch/arch.h"
#include "formats/common/conventions.h"
#include "smview/error.h"

/* NULL, with the reason in `error`, for one that is not. */
const architecture *llvm_architecture(smv_arch arch, smv_error *error);
/* As `registers` in runtime_conventions. */
const runtime_registers *llvm_runtime_registers(smv_target target);

#endif
