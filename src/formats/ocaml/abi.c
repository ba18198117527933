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
