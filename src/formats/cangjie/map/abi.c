#include "formats/cangjie/map/abi.h"

#include "base/array.h"
#include "base/error.h"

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

enum { INT3 = 0xcc, PUSH_RBP = 0x55 };

#define SAVED(list, direction)                                                                     \
    .saved = (list), .saved_count = COUNT_OF(list), .saved_direction = (direction)
/* The compiler refuses to put a reference in an xmm register. */
#define X86_64                                                                                     \
    .registers = x86_registers, .register_count = COUNT_OF(x86_registers),                         \
    .root_register_count = 16, .function_alignment = 16, .filler = INT3, .first_byte = PUSH_RBP
#define ARM(base, count)                                                                           \
    .frame_base = (base), .registers = arm_registers, .register_count = (count),                   \
    .root_register_count = (count), .function_alignment = 4

const char cj_architecture_names[] = "x86_64, aarch64 or arm";

const cj_abi *cj_abi_of(smv_target target)
{
    static const cj_abi system_v = {X86_64, .frame_base = RBP, SAVED(system_v_saved, -1)};
    static const cj_abi windows = {X86_64, .frame_base = SMV_FRAME_ADDRESS,
                                   SAVED(windows_saved, -1), .has_alias = true, .alias = RBP};
    static const cj_abi aarch64 = {ARM(X29, 32), SAVED(aarch64_saved, +1)};
    static const cj_abi apple_aarch64 = {ARM(X29, 32), SAVED(aarch64_saved, -1)};
    static const cj_abi arm = {ARM(R11, 16), SAVED(arm_saved, -1)};
    if (target.arch == SMV_X86_64)
        return target.os == SMV_OS_WINDOWS ? &windows : &system_v;
    if (target.arch == SMV_AARCH64)
        return target.os == SMV_OS_APPLE ? &apple_aarch64 : &aarch64;
    return target.arch == SMV_ARM ? &arm : NULL;
}

smv_status cj_check_target(smv_target target, smv_error *error)
{
    return cj_abi_of(target) ? SMV_OK
                             : error_set(error, SMV_UNSUPPORTED,
                                         "Cangjie's maps are known only for %s, not for %s",
                                         cj_architecture_names, smv_arch_title(target.arch));
}

int cj_saved_side(const cj_abi *abi, smv_register reg)
{
    /* A frame record is x29 and then x30, wherever the other registers go. */
    return abi->frame_base == X29 && reg == X30 ? +1 : abi->saved_direction;
}

static const runtime_registers x86_64_runtime = {
    .fixed = REGISTERS(15), .scratch = REGISTERS(0), NO_SPECIAL_REGISTERS};
static const runtime_registers aarch64_runtime = {.fixed = REGISTERS(28),
                                                  .scratch = REGISTERS(9, X30),
                                                  .zero = ARCH_NO_REGISTER,
                                                  .allocator = ARCH_NO_REGISTER,
                                                  .result_address = 8,
                                                  .omits_thrown = true};

const runtime_registers *cj_runtime_registers(smv_target target)
{
    return target.arch == SMV_X86_64    ? &x86_64_runtime
           : target.arch == SMV_AARCH64 ? &aarch64_runtime
                                        : NULL;
}
