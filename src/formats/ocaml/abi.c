#include "formats/ocaml/abi.h"

#include "base/array.h"
#include "base/error.h"

/* As DWARF numbers: rax rbx rdi rsi rdx rcx r8 r9 r12 r13 r10 r11 rbp. */
static const smv_register amd64_registers[] = {0, 3, 5, 4, 1, 2, 8, 9, 12, 13, 10, 11, 6};
static const smv_register arm64_registers[] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11,
                                               12, 13, 14, 15, 19, 20, 21, 22, 23, 24, 25};

const ml_abi *ml_abi_of(smv_arch arch, smv_error *error)
{
    static const ml_abi amd64 = {amd64_registers, COUNT_OF(amd64_registers), false};
    static const ml_abi arm64 = {arm64_registers, COUNT_OF(arm64_registers), true};
    if (arch == SMV_X86_64)
        return &amd64;
    if (arch == SMV_AARCH64)
        return &arm64;
    error_format(error, SMV_UNSUPPORTED,
                 "OCaml frame tables for %s are not supported, only those for "
                 "x86-64 and AArch64",
                 smv_arch_title(arch));
    return NULL;
}

static const calling_convention amd64_calls = {REGISTERS(0, 3, 5, 4, 1, 2, 8, 9, 12, 13),
                                               REGISTERS(0), NO_REGISTERS, 0};
static const calling_convention arm64_calls = {
    REGISTERS(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15), REGISTERS(0), NO_REGISTERS, 0};

static const runtime_registers amd64_runtime = {.calls = &amd64_calls,
                                                .fixed = REGISTERS(14, 15),
                                                .scratch = NO_REGISTERS,
                                                .zero = ARCH_NO_REGISTER,
                                                .allocator = 15,
                                                .result_address = ARCH_NO_REGISTER};
static const runtime_registers arm64_runtime = {.calls = &arm64_calls,
                                                .fixed = REGISTERS(26, 27, 28),
                                                .scratch = REGISTERS(16, 17, 30),
                                                .zero = ARCH_NO_REGISTER,
                                                .allocator = 27,
                                                .result_address = ARCH_NO_REGISTER};

const runtime_registers *ml_runtime_registers(smv_target target)
{
    return target.arch == SMV_X86_64 ? &amd64_runtime : &arm64_runtime;
}
