#include "formats/go/abi.h"

#include "base/error.h"

const go_abi *go_abi_of(smv_arch arch, smv_error *error)
{
    static const go_abi amd64 = {.integer_registers = 9, .float_registers = 15};
    static const go_abi arm64 = {.integer_registers = 16, .float_registers = 16, .empty_frame = 16};
    if (arch == SMV_X86_64)
        return &amd64;
    if (arch == SMV_AARCH64)
        return &arm64;
    error_format(error, SMV_UNSUPPORTED, "Go for %s; only amd64 and arm64 can be read",
                 smv_arch_title(arch));
    return NULL;
}
