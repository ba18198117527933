#include "arch/tables.h"

enum { FP = 11, SP = 13, LR, PC };

/* NOLINTNEXTLINE(bugprone-suspicious-missing-comma): the macros join strings on purpose */
static const char *const names[] = {SIXTEEN("r"), [256] = THIRTY_ONE("d"), "d31"};

static const register_alias aliases[] = {{"fp", FP}, {"sp", SP}, {"lr", LR}, {"pc", PC}, {0}};

static const calling_convention aapcs = {
    .arguments = REGISTERS(0, 1, 2, 3),
    .results = REGISTERS(0, 1),
    .callee_saved = REGISTERS(4, 5, 6, 7, 8, 9, 10, FP),
};

static const relocation_type elf_relocations[] = {
    {R_ARM_REL32, .kind = RELOCATION_RELATIVE32},
    {R_ARM_ABS32, .kind = RELOCATION_POINTER},
    {R_ARM_RELATIVE, .kind = RELOCATION_POINTER},
    {0},
};

const architecture arm_architecture = {
    .id = SMV_ARM,
    .name = "arm",
    .title = "32-bit Arm",
    .spellings = SPELLINGS("arm", "thumb", "armv*", "thumbv*", "armeabi*"),
    .slot_size = 4,
    .register_names = names,
    .register_count = COUNT_OF(names),
    .aliases = aliases,
    .general_count = 16,
    .first_vector = 256,
    .vector_count = 16,
    .stack_pointer = SP,
    .frame_pointer = FP,
    .link_register = LR,
    .sp_name = "sp",
    .fp_name = "r11",
    .calls = {&aapcs, &aapcs, &aapcs},
    .instruction_alignment = 2,
    .has_thumb = true,
    .most_address_bits = 64,
    .least_address_bits = 64,
    .gdb_base = 0x400000,
    .ghidra_base = 0x10000,
    .code = &arm_code,
    .elf = {EM_ARM, EF_ARM_EABI_VER5, R_ARM_RELATIVE, false, elf_relocations},
};
