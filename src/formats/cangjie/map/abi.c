#include "formats/cangjie/map/abi.h"

#include "base/array.h"

/* The numbers are DWARF's. The runtime reads bits 16 to 31 as xmm0 to xmm15. */
static const smv_register x86_registers[] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                             11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 22,
                                             23, 24, 25, 26, 27, 28, 29, 30, 31, 32};
static const smv_register system_v_saved[] = {3, 12, 13, 14, 15};
static const smv_register windows_saved[] = {3,  4,  5,  12, 13, 14, 15, 23, 24,
                                             25, 26, 27, 28, 29, 30, 31, 32};
static const smv_register arm_registers[] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,      10,
                                             11, 12, 13, 14, 15, 16, 17, 18, 19, 20,     21,
                                             22, 23, 24, 25, 26, 27, 28, 29, 30, SMV_X31};
static const smv_register aarch64_saved[] = {19, 20, 21, 22, 23, 24, 25, 26, 27, 28,
                                             29, 30, 72, 73, 74, 75, 76, 77, 78, 79};
static const smv_register arm_saved[] = {4,   5,   6,   7,   8,   9,   10,  11, 14,
                                         264, 265, 266, 267, 268, 269, 270, 271};

enum { RBP = 6, X29 = 29, X30 = 30, R11 = 11 };

#define LIST(registers) registers, COUNT_OF(registers)

const cj_abi *cj_abi_of(smv_target target)
{
    static const cj_abi system_v = {RBP, LIST(x86_registers), LIST(system_v_saved), -1};
    static const cj_abi windows = {SMV_FRAME_ADDRESS, LIST(x86_registers), LIST(windows_saved), -1};
    static const cj_abi aarch64 = {X29, LIST(arm_registers), LIST(aarch64_saved), +1};
    static const cj_abi apple_aarch64 = {X29, LIST(arm_registers), LIST(aarch64_saved), -1};
    static const cj_abi arm = {R11, arm_registers, 16, LIST(arm_saved), -1};
    if (target.arch == SMV_X86_64)
        return target.os == SMV_OS_WINDOWS ? &windows : &system_v;
    if (target.arch == SMV_AARCH64)
        return target.os == SMV_OS_APPLE ? &apple_aarch64 : &aarch64;
    return &arm;
}

int cj_saved_side(const cj_abi *abi, smv_register reg)
{
    /* A frame record is x29 and then x30, wherever the other registers go. */
    return abi->frame_base == X29 && reg == X30 ? +1 : abi->saved_direction;
}
