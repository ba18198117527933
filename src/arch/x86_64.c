#include "arch/tables.h"

enum { RAX, RDX, RCX, RBX, RSI, RDI, RBP, RSP, R8, R9, R10, R11, R12, R13, R14, R15 };

/* clang-format off */
/* NOLINTBEGIN(bugprone-suspicious-missing-comma): the macros join strings on purpose */
static const char *const names[] = {
    "rax", "rdx", "rcx", "rbx", "rsi", "rdi", "rbp", "rsp",
    "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15",
    "rip", SIXTEEN("xmm"), EIGHT("st"), EIGHT("mm"), "rflags",
    [67] = FROM_SIXTEEN("xmm"), [118] = EIGHT("k"), [130] = FROM_SIXTEEN("r")};
/* NOLINTEND(bugprone-suspicious-missing-comma) */
/* clang-format on */

static const register_alias aliases[] = {{"fa", SMV_FRAME_ADDRESS},
                                         {"eax", RAX},
                                         {"edx", RDX},
                                         {"ecx", RCX},
                                         {"ebx", RBX},
                                         {"esi", RSI},
                                         {"edi", RDI},
                                         {"r8d", R8},
                                         {"r9d", R9},
                                         {"r10d", R10},
                                         {"r11d", R11},
                                         {"r12d", R12},
                                         {"r13d", R13},
                                         {"r14d", R14},
                                         {"r15d", R15},
                                         {0}};

static const calling_convention system_v = {
    .arguments = REGISTERS(RDI, RSI, RDX, RCX, R8, R9),
    .results = REGISTERS(RAX, RDX),
    .callee_saved = REGISTERS(RBX, RBP, R12, R13, R14, R15),
};

static const calling_convention windows = {
    .arguments = REGISTERS(RCX, RDX, R8, R9),
    .results = REGISTERS(RAX),
    .callee_saved = REGISTERS(RBX, RSI, RDI, RBP, R12, R13, R14, R15),
    .home_bytes = 32,
};

static const relocation_type elf_relocations[] = {
    {R_X86_64_PC32, RELOCATION_RELATIVE32, .counts_from_end = true},
    {R_X86_64_64, .kind = RELOCATION_POINTER},
    {R_X86_64_RELATIVE, .kind = RELOCATION_POINTER},
    {R_X86_64_32, .kind = RELOCATION_OFFSET32},
    {R_X86_64_PLT32, .counts_from_end = true},
    {R_X86_64_GOTPCREL, .counts_from_end = true, .through_got = true},
    {R_X86_64_GOTPCRELX, .counts_from_end = true, .through_got = true},
    {R_X86_64_REX_GOTPCRELX, .counts_from_end = true, .through_got = true},
    {R_X86_64_GOTTPOFF, .counts_from_end = true},
    {R_X86_64_TLSGD, .counts_from_end = true},
    {R_X86_64_TLSLD, .counts_from_end = true},
    {0},
};

enum { COFF_ADDR64 = 1, COFF_REL32 = 4, COFF_SECREL = 0xb };

static const relocation_type coff_relocations[] = {
    {COFF_ADDR64, .kind = RELOCATION_POINTER},
    {COFF_SECREL, .kind = RELOCATION_OFFSET32},
    {COFF_REL32, RELOCATION_RELATIVE32, true, .bytes_after = 0},
    {COFF_REL32 + 1, RELOCATION_RELATIVE32, true, .bytes_after = 1},
    {COFF_REL32 + 2, RELOCATION_RELATIVE32, true, .bytes_after = 2},
    {COFF_REL32 + 3, RELOCATION_RELATIVE32, true, .bytes_after = 3},
    {COFF_REL32 + 4, RELOCATION_RELATIVE32, true, .bytes_after = 4},
    {COFF_REL32 + 5, RELOCATION_RELATIVE32, true, .bytes_after = 5},
    {0},
};

enum { MACHO_GOT_LOAD = 3, MACHO_GOT = 4 };

static const relocation_type macho_relocations[] = {
    {MACHO_GOT_LOAD, .through_got = true},
    {MACHO_GOT, .through_got = true},
    {0},
};

const architecture x86_64_architecture = {
    .id = SMV_X86_64,
    .name = "x86_64",
    .title = "x86-64",
    .spellings = SPELLINGS("x86_64", "x86-64", "x86_64h", "amd64"),
    .slot_size = 8,
    .register_names = names,
    .register_count = COUNT_OF(names),
    .aliases = aliases,
    .general_count = 16,
    .first_vector = 17,
    .vector_count = 16,
    .stack_pointer = RSP,
    .frame_pointer = RBP,
    .link_register = ARCH_NO_REGISTER,
    .sp_name = "rsp",
    .fp_name = "rbp",
    .calls = {[SMV_OS_OTHER] = &system_v, [SMV_OS_WINDOWS] = &windows, [SMV_OS_APPLE] = &system_v},
    .instruction_alignment = 1,
    .most_address_bits = 64,
    .least_address_bits = 64,
    .gdb_base = 0x555555554000,
    .ghidra_base = 0x100000,
    .code = &x86_64_code,
    .elf = {EM_X86_64, 0, R_X86_64_RELATIVE, true, elf_relocations},
    .coff = {0x8664, coff_relocations},
    .macho = {0x1000007, "x86_64", .has_relative32 = true, .relocations = macho_relocations},
};
