#include "arch/instructions_idioms.h"

enum { WORD = 4, SP = 31, FRAME_POINTER = 29, LONGEST_PROLOGUE = 32 * WORD };

static uint32_t bits_of(uint32_t word, unsigned lowest, unsigned width)
{
    return word >> lowest & ((1U << width) - 1);
}

static unsigned destination(uint32_t word)
{
    return bits_of(word, 0, 5);
}

static unsigned first_source(uint32_t word)
{
    return bits_of(word, 5, 5);
}

/* "add" or "sub" of 64 bits with an immediate, which "mov" to or from sp also is. */
static bool is_sum(uint32_t word)
{
    return (word & 0xbf800000) == 0x91000000;
}

static int32_t addend(uint32_t sum)
{
    int32_t amount = (int32_t)(bits_of(sum, 10, 12) << 12 * bits_of(sum, 22, 1));
    return bits_of(sum, 30, 1) ? -amount : amount;
}

static reference x86_stub(span code, uint64_t address)
{
    uint64_t at = span_matches(code, 0, "\xf3\x0f\x1e\xfa", 4) ? 4 : 0; /* endbr64 */
    at += span_u8(code, at) == 0xf2;                                    /* bnd */
    if (!span_matches(code, at, "\xff\x25", 2) || !span_holds(code, at, 6))
        return (reference){0};
    return (reference){REFERS_TO_MEMORY,
                       address + at + 6 + (uint64_t)sign_extend(span_u32(code, at + 2), 32)};
}

/* "adrp" and then "ldr" or "add", which leave the destination of `branch` in its register. */
static reference aarch64_pair(span code, uint64_t address, uint32_t branch)
{
    uint32_t page = span_u32(code, 0), low = span_u32(code, WORD);
    if ((page & 0x9f000000) != 0x90000000 || first_source(low) != destination(page) ||
        (branch & 0xffdffc1f) != 0xd61f0000 || first_source(branch) != destination(low))
        return (reference){0};
    int64_t pages = sign_extend(bits_of(page, 5, 19) << 2 | bits_of(page, 29, 2), 21);
    uint64_t start = (address & ~UINT64_C(0xfff)) + ((uint64_t)pages << 12);
    if ((low & 0xffc00000) == 0xf9400000)
        return (reference){REFERS_TO_MEMORY, start + (uint64_t)bits_of(low, 10, 12) * 8};
    return (reference){is_sum(low) ? REFERS_TO_CODE : REFERS_TO_NOTHING,
                       start + (uint64_t)(int64_t)addend(low)};
}

reference idiom_far_call(span code, uint64_t address)
{
    return aarch64_pair(code, address, span_u32(code, AARCH64_PAIR));
}

static reference aarch64_stub(span code, uint64_t address)
{
    if (span_u32(code, 0) == 0xd503245f) { /* bti c */
        code = span_from(code, WORD);
        address += WORD;
    }
    /* A PLT entry also leaves the slot's address in x16. */
    uint32_t third = span_u32(code, AARCH64_PAIR);
    bool plt = is_sum(third) && destination(third) == 16;
    uint32_t branch = plt ? span_u32(code, AARCH64_PAIR + WORD) : third;
    return bits_of(branch, 21, 1) ? (reference){0} : aarch64_pair(code, address, branch);
}

static uint32_t arm_immediate(uint32_t word)
{
    unsigned rotation = 2 * bits_of(word, 8, 4);
    uint32_t value = bits_of(word, 0, 8);
    return value >> rotation | value << (32 - rotation) % 32;
}

/* "add ip, pc, #a; add ip, ip, #b; ldr pc, [ip, #c]!", with one more "add" in the long form. */
static reference arm_stub(span code, uint64_t address)
{
    enum { PC_AHEAD = 8, LAST_LOAD = 3 * WORD };
    uint32_t word = span_u32(code, 0);
    if (word >> 12 != 0xe28fc)
        return (reference){0};
    uint32_t slot = (uint32_t)address + PC_AHEAD;
    for (unsigned at = WORD; at <= LAST_LOAD; at += WORD) {
        slot += arm_immediate(word);
        word = span_u32(code, at);
        if (word >> 12 != 0xe28cc)
            break;
    }
    return (reference){word >> 12 == 0xe5bcf ? REFERS_TO_MEMORY : REFERS_TO_NOTHING,
                       slot + bits_of(word, 0, 12)};
}

reference idiom_stub(smv_arch arch, span code, uint64_t address)
{
    return arch == SMV_X86_64    ? x86_stub(code, address)
           : arch == SMV_AARCH64 ? aarch64_stub(code, address)
                                 : arm_stub(code, address);
}

/* Reads the signed 8 or 32 bits that follow one of an instruction's two forms. */
static bool x86_operand(span code, const char *narrow, const char *wide, int64_t *value)
{
    size_t length = strlen(narrow);
    bool is_wide = span_matches(code, 0, wide, length);
    *value = sign_extend(span_u32(code, length), is_wide ? 32 : 8);
    return is_wide || span_matches(code, 0, narrow, length);
}

/* "push rbp; push …; sub rsp, n", a stack check, and "lea rbp, [rsp + m]". */
bool idiom_windows_rbp(span function, int64_t *distance)
{
    enum { PUSH = 0x50, PUSH_RBP = 0x55, HIGH_REGISTER = 0x41 };
    span code = span_clip(function, 1, LONGEST_PROLOGUE);
    int64_t amount;
    for (*distance = 0;; *distance += 8) {
        unsigned prefix = span_u8(code, 0) == HIGH_REGISTER;
        if ((span_u8(code, prefix) & 0xf8) != PUSH)
            break;
        code = span_from(code, prefix + 1);
    }
    if (span_u8(function, 0) != PUSH_RBP ||
        !x86_operand(code, "\x48\x83\xec", "\x48\x81\xec", &amount))
        return false;
    *distance += amount;
    for (; code.size; code = span_from(code, 1)) {
        if (x86_operand(code, "\x48\x8d\x6c\x24", "\x48\x8d\xac\x24", &amount)) {
            *distance -= amount;
            return true;
        }
    }
    return false;
}

static bool is_branch(uint32_t word)
{
    bool system = word >> 24 == 0xd5;
    return bits_of(word, 26, 3) == 5 && !system;
}

/* A load or store that moves sp as it goes. */
static bool pushes_or_pops(uint32_t word)
{
    return first_source(word) == SP &&
           ((word & 0x3a800000) == 0x28800000 || (word & 0x3b200400) == 0x38000400);
}

static bool adds_to_sp(uint32_t word)
{
    return is_sum(word) && destination(word) == SP && first_source(word) == SP;
}

/* From another register, by a register, or by alignment. */
static bool sets_sp(uint32_t word)
{
    return destination(word) == SP && !adds_to_sp(word) &&
           (is_sum(word) || (word & 0xbfe00000) == 0x8b200000 || (word & 0xff800000) == 0x92000000);
}

fixed_stack idiom_fixed_stack(span function)
{
    const fixed_stack unknown = {UINT32_MAX, 0};
    fixed_stack stack = unknown;
    bool in_prologue = true;
    for (uint32_t at = 0; span_holds(function, at, WORD); at += WORD) {
        uint32_t word = span_u32(function, at);
        bool framed = stack.from != UINT32_MAX;
        in_prologue &= at < LONGEST_PROLOGUE && !is_branch(word);
        if (sets_sp(word) || (!in_prologue && adds_to_sp(word) && addend(word) < 0))
            return unknown;
        if (in_prologue && !framed && is_sum(word) && destination(word) == FRAME_POINTER &&
            first_source(word) == SP)
            stack = (fixed_stack){at + WORD, -addend(word)};
        else if (in_prologue && framed && adds_to_sp(word) && addend(word) < 0)
            stack = (fixed_stack){at + WORD, stack.sp_bias + addend(word)};
    }
    return stack;
}

bool idiom_stack_is_fixed(fixed_stack stack, span function, uint32_t offset)
{
    if (offset < stack.from)
        return false;
    for (uint32_t at = offset; at > stack.from && offset - at < LONGEST_PROLOGUE; at -= WORD) {
        uint32_t before = span_u32(function, at - WORD);
        if (is_branch(before))
            break;
        if (adds_to_sp(before) || pushes_or_pops(before))
            return false;
    }
    return true;
}
