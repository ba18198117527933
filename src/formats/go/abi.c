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

/*
 * As DWARF numbers: rax rbx rcx rdi rsi r8 to r11. Results come in the same. The last is the
 * context of a closure, which morestack gives back.
 */
#define AMD64_ARGUMENTS 0, 3, 2, 5, 4, 8, 9, 10, 11, 1
#define ARM64_ARGUMENTS 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 26

static const calling_convention amd64_calls = {REGISTERS(AMD64_ARGUMENTS),
                                               REGISTERS(AMD64_ARGUMENTS), REGISTERS(6), 0};
static const calling_convention arm64_calls = {REGISTERS(ARM64_ARGUMENTS),
                                               REGISTERS(ARM64_ARGUMENTS), REGISTERS(29), 8};

static const runtime_registers amd64_runtime = {.calls = &amd64_calls,
                                                .fixed = REGISTERS(14),
                                                .scratch = NO_REGISTERS,
                                                .zero = 32,
                                                .allocator = ARCH_NO_REGISTER,
                                                .result_address = ARCH_NO_REGISTER};
static const runtime_registers arm64_runtime = {.calls = &arm64_calls,
                                                .fixed = REGISTERS(28),
                                                .scratch = REGISTERS(27, 30),
                                                NO_SPECIAL_REGISTERS};

const runtime_registers *go_runtime_registers(smv_target target)
{
    return target.arch == SMV_X86_64 ? &amd64_runtime : &arm64_runtime;
}
