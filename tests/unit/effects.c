/* What instructions do, held to the processors' manuals. The bytes are llvm-mc's. */
#include <stdio.h>
#include <stdlib.h>

#include "arch/decoder.h"
#include "base/array.h"
#include "lib/unit.h"

enum { ADDRESS = 0x1000, UNKNOWN = INT32_MIN, TEXT = 128 };

typedef struct {
    const char *text, *hex, *effect;
    const char *reads, *writes; /* + marks a register that may keep some of its value */
    int32_t stack_change;
    const char *operands; /* each as ACCESS:WHAT, with the bytes of memory; NULL if not compared */
} sample;

static const sample x86_64_samples[] = {
    {"push rbp", "55", "move", "rbp rsp", "rsp", -8, "w8:[rsp-8]before r:rbp"},
    {"pop r12", "415c", "move", "rsp", "rsp r12", 8, "w:r12 r8:[rsp+8]after"},
    {"sub rsp, 0x48", "4883ec48", "subtract", "rsp", "rsp", -72, "rw:rsp r:72"},
    {"lea rsp, [rsp+16]", "488d642410", "address", "rsp", "rsp", 16, NULL},
    {"and rsp, -16", "4883e4f0", "logic", "rsp", "rsp", UNKNOWN, NULL},
    {"leave", "c9", "other", "rbp", "rbp rsp", UNKNOWN, NULL},
    {"mov rbx, qword ptr [rbp-0x60]", "488b5da0", "move", "rbp", "rbx", 0, "w:rbx r8:[rbp-96]"},
    {"mov dword ptr [rax+4*rcx+8], ebx", "895c8808", "move", "rax rcx rbx", "", 0,
     "w4:[rax+rcx*4+8] r:rbx"},
    {"mov eax, ebx", "89d8", "move", "rbx", "rax", 0, NULL},
    {"mov al, bl", "88d8", "move", "rbx", "+rax", 0, NULL},
    {"movups xmmword ptr [rsp+16], xmm0", "0f11442410", "move", "rsp xmm0", "", 0,
     "w16:[rsp+16] r:xmm0"},
    {"lea rdi, [rbp-40]", "488d7dd8", "address", "rbp", "rdi", 0, "w:rdi :[rbp-40]"},
    {"xor eax, eax", "31c0", "clear", "", "rax", 0, NULL},
    {"xor eax, ebx", "31d8", "logic", "rax rbx", "rax", 0, NULL},
    {"cmp qword ptr [rbp-8], 0", "48837df800", "compare", "rbp", "", 0, "r8:[rbp-8] r:0"},
    {"test rdi, rdi", "4885ff", "test", "rdi", "", 0, NULL},
    {"cmovne rax, rbx", "480f45c3", "select", "rax rbx", "rax", 0, NULL},
    {"xchg rbx, rcx", "4887d9", "exchange", "rcx rbx", "rcx rbx", 0, NULL},
    {"div rcx", "48f7f1", "multiply", "rax rdx rcx", "rax rdx", 0, NULL},
    {"cqo", "4899", "other", "rax", "rdx", 0, NULL},
    {"rep stosq", "f348ab", "move", "rax rcx rdi", "rcx rdi", 0, NULL},
    {"lock cmpxchg qword ptr [rbx], rcx", "f0480fb10b", "other", "rax rcx rbx", "+rax", 0, NULL},
    {"nop dword ptr [rax+rax]", "0f1f0400", "nothing", "", "", 0, NULL},
    {"call rax", "ffd0", "call indirect", "rax rsp", "", 0, NULL},
    {"call +0x100", "e8fb000000", "call to 0x1100", "rsp", "", 0, NULL},
    {"jb .", "72fe", "jump if below to 0x1000", "", "", 0, NULL},
    {"jmp qword ptr [rip+0x10]", "ff2510000000", "jump indirect at 0x1016", "", "", 0, NULL},
    {"ret", "c3", "return", "rsp", "rsp", 8, NULL},
    {"ud2", "0f0b", "trap", "", "", 0, NULL},
};

static const sample aarch64_samples[] = {
    {"stp x29, x30, [sp, #-32]!", "fd7bbea9", "move", "x29 x30 sp", "sp", -32,
     "r:x29 r:x30 w16:[sp-32]before"},
    {"ldp x29, x30, [sp], #32", "fd7bc2a8", "move", "sp", "x29 x30 sp", 32, NULL},
    {"sub sp, sp, #1, lsl #12", "ff0740d1", "subtract", "sp", "sp", -4096, NULL},
    {"mov sp, x29", "bf030091", "move", "x29", "sp", UNKNOWN, NULL},
    {"ldur x19, [x29, #-24]", "b3835ef8", "move", "x29", "x19", 0, "w:x19 r8:[x29-24]"},
    {"str xzr, [sp, #8]", "ff0700f9", "move", "sp", "", 0, "r:0 w8:[sp+8]"},
    {"ldr w0, [x1, x2, lsl #2]", "207862b8", "move", "x1 x2", "x0", 0, "w:x0 r4:[x1+x2*4+0]"},
    {"movk x0, #1, lsl #16", "2000a0f2", "other", "x0", "x0", 0, NULL},
    {"cmp x1, x2", "3f0002eb", "compare", "x1 x2", "", 0, NULL},
    {"csel x0, x1, x2, lt", "20b0829a", "select", "x1 x2", "x0", 0, NULL},
    {"stlxr w3, x0, [x1]", "20fc03c8", "other", "x0 x1", "x3", 0, NULL},
    {"adrp x8, +0x1000", "080000b0", "address", "", "x8", 0, NULL},
    {"bl #0x100", "40000094", "call to 0x1100", "", "x30", 0, NULL},
    {"blr x9", "20013fd6", "call indirect", "x9", "x30", 0, NULL},
    {"b.hs #8", "42000054", "jump if above-or-equal to 0x1008", "", "", 0, NULL},
    {"cbz x0, #8", "400000b4", "jump if equal to 0x1008", "x0", "", 0, NULL},
    {"ret", "c0035fd6", "return", "x30", "", 0, NULL},
};

static const sample arm_samples[] = {
    {"push {r4, r11, lr}", "10482de9", "move", "r4 r11 r13 r14", "r13", -12, NULL},
    {"pop {r4, r11, pc}", "1088bde8", "return", "r13", "r4 r11 r13 r15", 12, NULL},
    {"sub sp, sp, #16", "10d04de2", "subtract", "r13", "r13", -16, NULL},
    {"str r0, [r11, #-12]", "0c000be5", "move", "r0 r11", "", 0, "r:r0 w4:[r11-12]"},
    {"ldrd r2, r3, [sp, #8]", "d820cde1", "move", "r13", "r2 r3", 0, NULL},
    {"movne r0, r1", "0100a011", "move if not-equal", "r1", "+r0", 0, NULL},
    {"bl #0xf8", "3e0000eb", "call to 0x1100", "", "r14", 0, NULL},
    {"bx lr", "1eff2fe1", "return", "r14", "", 0, NULL},
};

static void say_effect(strbuf words, const instruction *what)
{
    static const char *const operations[] = {
        "other",    "nothing",  "move",  "exchange", "select",  "clear", "address",   "add",
        "subtract", "multiply", "shift", "logic",    "compare", "test",  "breakpoint"};
    static const char *const branches[] = {"", "call", "jump", "return", "trap"};
    static const char *const conditions[] = {
        "always",           "equal", "not-equal",      "less",  "less-or-equal",  "greater",
        "greater-or-equal", "below", "below-or-equal", "above", "above-or-equal", "overflow",
        "no-overflow",      "other"};
    strbuf_put(&words, what->branch ? branches[what->branch] : operations[what->operation]);
    if (what->indirect && what->branch != BRANCH_RETURN)
        strbuf_put(&words, " indirect");
    if (what->conditional)
        strbuf_add(&words, " if %s", conditions[what->condition]);
    if (what->refers.kind != REFERS_TO_NOTHING)
        strbuf_add(&words, " %s %#llx", what->refers.kind == REFERS_TO_CODE ? "to" : "at",
                   (unsigned long long)what->refers.address);
}

static void say_registers(strbuf words, const architecture *arch, const register_set *all,
                          const register_set *whole)
{
    for (smv_register reg = 0; reg < arch->register_count; reg++)
        if (register_set_has(all, reg))
            strbuf_add(&words, "%s%s%s", words.length ? " " : "",
                       register_set_has(whole, reg) ? "" : "+", arch->register_names[reg]);
}

static void say_operand(strbuf *words, const architecture *arch, const operand *op)
{
    static const char *const writebacks[] = {"", "before", "after", "up", "down"};
    strbuf_add(words, "%s%s%s", words->length ? " " : "", op->access & ACCESS_READ ? "r" : "",
               op->access & ACCESS_WRITE ? "w" : "");
    if (op->kind == OPERAND_REGISTER) {
        strbuf_add(words, ":%s", arch->register_names[op->reg]);
    } else if (op->kind == OPERAND_MEMORY) {
        strbuf_add(words, "%.0d:[%s", op->access ? op->size : 0, arch->register_names[op->reg]);
        if (op->index != ARCH_NO_REGISTER)
            strbuf_add(words, "+%s*%d", arch->register_names[op->index], op->scale);
        strbuf_add(words, "%+lld]%s", (long long)op->value, writebacks[op->writeback]);
    } else {
        strbuf_add(words, ":%lld", (long long)op->value);
    }
}

/* Returns 1 if they differ, so that one run names every sample that is wrong. */
static int compare(const sample *s, const char *part, const char *expected, const char *actual)
{
    if (!expected || strcmp(expected, actual) == 0)
        return 0;
    print_error("%s: %s '%s', not '%s'\n", s->text, part, actual, expected);
    return 1;
}

static int count_faults(decoder *reader, const architecture *arch, const sample *s)
{
    uint8_t bytes[16];
    size_t size = strlen(s->hex) / 2;
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)strtoul((char[]){s->hex[2 * i], s->hex[2 * i + 1], 0}, NULL, 16);
    const instruction *what = decoder_read(reader, (span){bytes, size}, ADDRESS).what;
    require(what->readable && what->size == size);

    char effect[TEXT], reads[TEXT], writes[TEXT], operands[TEXT], stack[2][TEXT];
    say_effect(STRBUF(effect), what);
    say_registers(STRBUF(reads), arch, &what->reads, &what->reads);
    say_registers(STRBUF(writes), arch, &what->writes, &what->replaces);
    strbuf words = STRBUF(operands);
    for (unsigned i = 0; s->operands && i < what->operand_count; i++)
        say_operand(&words, arch, &what->operands[i]);
    snprintf(stack[0], TEXT, "%d", s->stack_change);
    snprintf(stack[1], TEXT, "%d", what->stack_known ? what->stack_change : UNKNOWN);
    return compare(s, "is", s->effect, effect) + compare(s, "reads", s->reads, reads) +
           compare(s, "writes", s->writes, writes) +
           compare(s, "moves the stack by", stack[0], stack[1]) +
           compare(s, "has the operands", s->operands, operands);
}

static void expect_samples(smv_arch arch, const sample *samples, size_t count)
{
    smv_error error;
    decoder *reader = decoder_new(arch, false, &error);
    require(reader);
    int faults = 0;
    /* The second round is answered from what the decoder remembers. */
    for (size_t i = 0; i < 2 * count && (i < count || !faults); i++)
        faults += count_faults(reader, arch_of(arch), &samples[i % count]);
    decoder_free(reader);
    assert_int_equal(faults, 0);
}

static void x86_64_effects(void **state)
{
    (void)state;
    expect_samples(SMV_X86_64, x86_64_samples, COUNT_OF(x86_64_samples));
}

static void aarch64_effects(void **state)
{
    (void)state;
    expect_samples(SMV_AARCH64, aarch64_samples, COUNT_OF(aarch64_samples));
}

static void arm_effects(void **state)
{
    (void)state;
    expect_samples(SMV_ARM, arm_samples, COUNT_OF(arm_samples));
}

RUN_TESTS(TEST(x86_64_effects), TEST(aarch64_effects), TEST(arm_effects))
