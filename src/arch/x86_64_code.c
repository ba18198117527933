/* Short runs of x86-64 instructions that compilers and linkers write, recognised by their bytes. */
#include "arch/effects.h"
#include "arch/x86_64_lengths.h"
#include "base/array.h"

enum { PUSH = 0x50, PUSH_RBP = 0x55, POP = 0x58, HIGH_REGISTER = 0x41, LONGEST_PROLOGUE = 128 };

static bool is_return(span code)
{
    enum { REP = 0xf3, RET = 0xc3 };
    return (span_u8(code, span_u8(code, 0) == REP) | 1) == RET;
}

static bool may_follow_call(span code, uint64_t offset)
{
    /* The lengths that "call r/m" can have after its prefixes. */
    for (uint64_t back = 2; back <= 7; back++)
        if (span_u8(code, offset - back) == 0xff &&
            (span_u8(code, offset - back + 1) & 0x38) == 0x10)
            return true;
    return span_u8(code, offset - 5) == 0xe8;
}

static bool may_drop_arguments(span code, uint64_t offset)
{
    /* The first three bytes of "add rsp", "sub rsp" of a negative number, and "lea rsp". */
    static const uint32_t openings[] = {0x4883c4, 0x4881c4, 0x4883ec, 0x488d64, 0x488da4};
    enum { TRAP = 0x0f0b };
    uint32_t opening = __builtin_bswap32(span_u32(code, offset)) >> 8;
    for (size_t i = 0; i < COUNT_OF(openings); i++)
        if (opening == openings[i])
            return true;
    if (opening >> 8 == TRAP)
        return true;
    bool extended = span_u8(code, offset) == HIGH_REGISTER;
    return offset == code.size || (span_u8(code, offset + extended) & 0xf8) == POP;
}

static reference stub(span code, uint64_t address)
{
    uint64_t at = span_matches(code, 0, "\xf3\x0f\x1e\xfa", 4) ? 4 : 0; /* endbr64 */
    at += span_u8(code, at) == 0xf2;                                    /* bnd */
    if (!span_matches(code, at, "\xff\x25", 2) || !span_holds(code, at, 6))
        return (reference){0};
    return (reference){REFERS_TO_MEMORY,
                       address + at + 6 + (uint64_t)sign_extend(span_u32(code, at + 2), 32)};
}

static bool begins_function(span code)
{
    return span_u8(code, 0) == PUSH_RBP;
}

static void visit_descriptor_loads(span code, uint64_t address, prologue_visitor *visit,
                                   void *context)
{
    /* push rbp; mov rbp, rsp; call the next instruction; lea r10, [rip+descriptor] */
    static const uint8_t prologue[] = {0x55, 0x48, 0x89, 0xe5, 0xe8, 0, 0, 0, 0, 0x4c, 0x8d, 0x15};
    for (uint64_t at = 0; at + sizeof prologue + 4 <= code.size; at++) {
        if (!span_matches(code, at, prologue, sizeof prologue))
            continue;
        uint64_t start = address + at;
        int64_t distance = sign_extend(span_u32(code, at + sizeof prologue), 32);
        visit(context, start, start + sizeof prologue + 4 + (uint64_t)distance);
    }
}

/* Reads the signed 8 or 32 bits that follow one of an instruction's two forms. */
static bool read_number(span code, const char *narrow, const char *wide, int64_t *value)
{
    size_t length = strlen(narrow);
    bool is_wide = span_matches(code, 0, wide, length);
    *value = sign_extend(span_u32(code, length), is_wide ? 32 : 8);
    return is_wide || span_matches(code, 0, narrow, length);
}

/* "push rbp; push …; sub rsp, n", a stack check, and "lea rbp, [rsp + m]". */
static bool frame_pointer_drop(span function, int64_t *distance)
{
    span code = span_clip(function, 1, LONGEST_PROLOGUE);
    int64_t amount;
    for (*distance = 0;; *distance += 8) {
        unsigned prefix = span_u8(code, 0) == HIGH_REGISTER;
        if ((span_u8(code, prefix) & 0xf8) != PUSH)
            break;
        code = span_from(code, prefix + 1);
    }
    if (!begins_function(function) || !read_number(code, "\x48\x83\xec", "\x48\x81\xec", &amount))
        return false;
    *distance += amount;
    for (; code.size; code = span_from(code, 1)) {
        if (read_number(code, "\x48\x8d\x6c\x24", "\x48\x8d\xac\x24", &amount)) {
            *distance -= amount;
            return true;
        }
    }
    return false;
}

const struct arch_code x86_64_code = {
    .capstone_arch = CS_ARCH_X86,
    .capstone_mode = CS_MODE_64,
    .describe = x86_64_describe,
    .outline = x86_64_outline,
    .next_return = x86_64_next_return,
    .is_return = is_return,
    .may_follow_call = may_follow_call,
    .may_drop_arguments = may_drop_arguments,
    .stub = stub,
    .begins_function = begins_function,
    .function_alignment = 16,
    .visit_descriptor_loads = visit_descriptor_loads,
    .frame_pointer_drop = frame_pointer_drop,
};
