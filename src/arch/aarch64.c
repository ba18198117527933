#include "arch/tables.h"

enum { FP = 29, LR, SP };

/* NOLINTBEGIN(bugprone-suspicious-missing-comma): the macros join strings on purpose */
static const char *const names[] = {THIRTY_ONE("x"), "sp",  [46] = "vg",     "ffr", SIXTEEN("p"),
                                    THIRTY_ONE("d"), "d31", THIRTY_ONE("z"), "z31"};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

static const register_alias aliases[] = {
    {"x31", SMV_X31}, {"fp", FP},  {"lr", LR},  {"w0", 0},   {"w1", 1},   {"w2", 2},   {"w3", 3},
    {"w4", 4},        {"w5", 5},   {"w6", 6},   {"w7", 7},   {"w8", 8},   {"w9", 9},   {"w10", 10},
    {"w11", 11},      {"w12", 12}, {"w13", 13}, {"w14", 14}, {"w15", 15}, {"w16", 16}, {"w17", 17},
    {"w18", 18},      {"w19", 19}, {"w20", 20}, {"w21", 21}, {"w22", 22}, {"w23", 23}, {"w24", 24},
    {"w25", 25},      {"w26", 26}, {"w27", 27}, {"w28", 28}, {0}};

static const calling_convention aapcs64 = {
    .arguments = REGISTERS(0, 1, 2, 3, 4, 5, 6, 7),
    .results = REGISTERS(0, 1),
    .callee_saved = REGISTERS(19, 20, 21, 22, 23, 24, 25, 26, 27, 28, FP),
};

static const relocation_type elf_relocations[] = {
    {R_AARCH64_PREL32, .kind = RELOCATION_RELATIVE32},
    {R_AARCH64_ABS64, .kind = RELOCATION_POINTER},
    {R_AARCH64_RELATIVE, .kind = RELOCATION_POINTER},
    {R_AARCH64_ABS32, .kind = RELOCATION_OFFSET32},
    {R_AARCH64_ADR_GOT_PAGE, .through_got = true},
    {R_AARCH64_LD64_GOT_LO12_NC, .through_got = true},
    {R_AARCH64_GOT_LD_PREL19, .through_got = true},
    {0},
};

enum { COFF_SECREL = 8, COFF_ADDR64 = 0xe, COFF_REL32 = 0x11 };

static const relocation_type coff_relocations[] = {
    {COFF_ADDR64, .kind = RELOCATION_POINTER},
    {COFF_SECREL, .kind = RELOCATION_OFFSET32},
    {COFF_REL32, .kind = RELOCATION_RELATIVE32},
    {0},
};

enum { MACHO_GOT_LOAD_PAGE21 = 5, MACHO_GOT_LOAD_PAGEOFF12 = 6, MACHO_ADDEND = 10 };

static const relocation_type macho_relocations[] = {
    {MACHO_GOT_LOAD_PAGE21, .through_got = true},
    {MACHO_GOT_LOAD_PAGEOFF12, .through_got = true},
    {0},
};

const architecture aarch64_architecture = {
    .id = SMV_AARCH64,
    .name = "aarch64",
    .title = "AArch64",
    .spellings = SPELLINGS("aarch64", "arm64", "arm64e"),
    .slot_size = 8,
    .register_names = names,
    .register_count = COUNT_OF(names),
    .aliases = aliases,
    .general_count = 32,
    .first_vector = 64,
    .vector_count = 32,
    .stack_pointer = SP,
    .frame_pointer = FP,
    .link_register = LR,
    .sp_name = "sp",
    .fp_name = "x29",
    .calls = {&aapcs64, &aapcs64, &aapcs64},
    .instruction_alignment = 4,
    .instruction_size = 4,
    .most_address_bits = 48,
    .least_address_bits = 39,
    .gdb_base = 0xaaaaaaaa0000,
    .ghidra_base = 0x100000,
    .code = &aarch64_code,
    .elf = {EM_AARCH64, 0, R_AARCH64_RELATIVE, true, elf_relocations},
    .coff = {0xaa64, coff_relocations},
    .macho = {0x100000c, "arm64", .addend_type = MACHO_ADDEND, .relocations = macho_relocations},
};
