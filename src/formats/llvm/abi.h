/* What LLVM's records mean on each architecture. */
#ifndef SMVIEW_FORMATS_LLVM_ABI_H
#define SMVIEW_FORMATS_LLVM_ABI_H

#include "smview/target.h"

typedef struct {
    smv_register sp;
    bool pushes; /* a call pushes its return address, and a caller may push arguments */
} llvm_abi;

/* NULL for an architecture whose maps are not read. */
const llvm_abi *llvm_abi_of(smv_arch arch);
/* Those that are, for a message: "x86-64 and AArch64". */
extern const char llvm_architectures[];

#endif
