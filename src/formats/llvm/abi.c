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

static const runtime_registers x86_64_runtime = {
    .fixed = NO_REGISTERS, .scratch = NO_REGISTERS, NO_SPECIAL_REGISTERS};
static const runtime_registers aarch64_runtime = {.fixed = NO_REGISTERS,
                                                  .scratch = NO_REGISTERS,
                                                  .zero = ARCH_NO_REGISTER,
                                                  .allocator = ARCH_NO_REGISTER,
                                                  .result_address = 8};

const runtime_registers *llvm_runtime_registers(smv_target target)
{
    return target.arch == SMV_X86_64 ? &x86_64_runtime : &aarch64_runtime;
}
