#include "formats/llvm/abi.h"

enum { RSP = 7, AARCH64_SP = 31 };

const char llvm_architectures[] = "x86-64 and AArch64";

const llvm_abi *llvm_abi_of(smv_arch arch)
{
    static const llvm_abi x86_64 = {.sp = RSP, .pushes = true};
    static const llvm_abi aarch64 = {.sp = AARCH64_SP};
    return arch == SMV_X86_64 ? &x86_64 : arch == SMV_AARCH64 ? &aarch64 : NULL;
}
