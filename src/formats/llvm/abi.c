#include "formats/llvm/abi.h"

#include "base/error.h"

const architecture *llvm_architecture(smv_arch arch, smv_error *error)
{
    if (arch == SMV_X86_64 || arch == SMV_AARCH64)
        return arch_of(arch);
    error_format(error, SMV_UNSUPPORTED, "LLVM stack maps are read for x86-64 and AArch64, not %s",
                 smv_arch_title(arch));
    return NULL;
}
