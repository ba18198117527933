/* Short runs of AArch64 instructions that compilers and linkers write, recognised by their bits. */
#include "arch/effects.h"
#include "base/array.h"

enum { WORD = 4, PAIR = 2 * WORD, SP = 31, FRAME_POINTER = 29, LONGEST_PROLOGUE = 32 * WORD };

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

/* What "adr" adds in bytes, and "adrp" in pages. */
static uint64_t adr_distance(uint32_t word)
{
    return (uint64_t)sign_extend(bits_of(word, 5, 19) << 2 | bits_of(word, 29, 2), 21);
}

static uint64_t adrp_page(uint32_t word, uint64_t address)
{
    return ((address >> 12) + adr_distance(word)) << 12;
}

/* "bl" or "blr". */
static bool is_call(uint32_t word)
{
    return word >> 26 == 0x25 || (word & 0xfffffc1f) == 0xd63f0000;
}

static outline outline_of(span code)
{
    /* Common classes, in which every value of the other bits is valid. */
    static const struct {
        uint32_t mask, bits;
    } classes[] = {
        {0xfc000000, 0x14000000}, {0xfc000000, 0x94000000}, /* b, bl */
        {0xff000010, 0x54000000}, {0x7c000000, 0x34000000}, /* b.cond; cbz, tbz */
        {0x1f000000, 0x10000000}, {0x1f800000, 0x11000000}, /* adr, adrp; add, sub */
        {0x3f800000, 0x39000000}, {0xbfa00c00, 0xb8000000}, /* ldr, str; ldur, stur */
    };
    uint32_t word = span_u32(code, 0), form = word;
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if ((word & classes[i].mask) == classes[i].bits)
            form = classes[i].bits;
    return (outline){WORD, is_call(word), form};
}

static uint64_t next_return(span code, uint64_t offset)
{
    for (; span_holds(code, offset, WORD); offset += WORD)
        if (is_call(span_u32(code, offset)))
            return offset + WORD;
    return 0;
}

/* The atomics of Armv8.1: "ldadd", "swp" and their kin, and "cas". */
static bool describe_unread(span code, instruction *what)
{
    enum { ZERO = 31 };
    uint32_t word = span_u32(code, 0);
    bool compares = (word & 0x3fa07c00) == 0x08a07c00;
    if (!compares && (word & 0x3f200c00) != 0x38200000)
        return false;
    uint32_t written = compares ? bits_of(word, 16, 5) : destination(word);
    *what = (instruction){.size = WORD, .readable = true, .stack_known = true, .operand_count = 1};
    what->operands[0] = (operand){.scale = 1,
                                  .reg = (smv_register)first_source(word),
                                  .index = ARCH_NO_REGISTER,
                                  .size = (uint16_t)(1U << bits_of(word, 30, 2)),
                                  .kind = OPERAND_MEMORY,
                                  .access = ACCESS_UPDATE};
    if (written != ZERO)
        register_set_add(&what->writes, (smv_register)written);
    return true;
}

static bool is_return(span code)
{
    return (span_u32(code, 0) & 0xfffff000) == 0xd65f0000;
}

static bool may_follow_call(span code, uint64_t offset)
{
    return is_call(span_u32(code, offset - WORD));
}

/* "adrp" and then "ldr" or "add", which leave the destination of `branch` in its register. */
static reference follow_pair(span code, uint64_t address, uint32_t branch)
{
    uint32_t page = span_u32(code, 0), low = span_u32(code, WORD);
    if ((page & 0x9f000000) != 0x90000000 || first_source(low) != destination(page) ||
        (branch & 0xffdffc1f) != 0xd61f0000 || first_source(branch) != destination(low))
        return (reference){0};
    uint64_t start = adrp_page(page, address);
    if ((low & 0xffc00000) == 0xf9400000)
        return (reference){REFERS_TO_MEMORY, start + (uint64_t)bits_of(low, 10, 12) * 8};
    return (reference){is_sum(low) ? REFERS_TO_CODE : REFERS_TO_NOTHING,
                       start + (uint64_t)(int64_t)addend(low)};
}

static reference far_call(span code, uint64_t address)
{
    return follow_pair(code, address, span_u32(code, PAIR));
}

static reference stub(span code, uint64_t address)
{
    if (span_u32(code, 0) == 0xd503245f) { /* bti c */
        code = span_from(code, WORD);
        address += WORD;
    }
    /* A PLT entry also leaves the slot's address in x16. */
    uint32_t third = span_u32(code, PAIR);
    bool plt = is_sum(third) && destination(third) == 16;
    uint32_t branch = plt ? span_u32(code, PAIR + WORD) : third;
    return bits_of(branch, 21, 1) ? (reference){0} : follow_pair(code, address, branch);
}

static bool begins_function(span code)
{
    uint32_t first = span_u32(code, 0);
    return (first & 0xff8003ff) == 0xd10003ff || /* sub sp, sp, #n */
           (first & 0x3bc003e0) == 0x298003e0 || /* stp a, b, [sp, #-n]! */
           (first & 0xfbe00fe0) == 0xf8000fe0 || /* str a, [sp, #-n]! */
           (first & 0xffffff3f) == 0xd503241f || /* bti */
           (first & 0xffffffbf) == 0xd503233f;   /* paciasp, pacibsp */
}

static bool is_adr(uint32_t word, bool of_page, unsigned reg)
{
    return (word & 0x9f000000) == (of_page ? 0x90000000 : 0x10000000) && destination(word) == reg;
}

/* What the instructions from `at` put in x10, or 0. A linker may have left a nop among them. */
static uint64_t loaded_x10(span code, uint64_t address, uint64_t at)
{
    enum { INSTRUCTIONS_READ = 4 };
    uint64_t page = 0;
    for (unsigned i = 0; i < INSTRUCTIONS_READ; i++, at += WORD) {
        uint32_t word = span_u32(code, at);
        if (is_adr(word, false, 10))
            return address + at + adr_distance(word);
        if (is_adr(word, true, 10))
            page = adrp_page(word, address + at);
        if ((word & 0xffc003ff) == 0x9100014a && page) /* add x10, x10, #n */
            return page + bits_of(word, 10, 12);
    }
    return 0;
}

/* "adr x9" gives the function's start, and x10 then gets the descriptor. */
static void visit_descriptor_loads(span code, uint64_t address, prologue_visitor *visit,
                                   void *context)
{
    for (uint64_t at = 0; span_holds(code, at, WORD); at += WORD) {
        uint32_t word = span_u32(code, at);
        if (!is_adr(word, false, 9))
            continue;
        uint64_t start = at + adr_distance(word);
        if (start <= at)
            visit(context, address + start, loaded_x10(code, address, at + WORD));
    }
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

static fixed_stack find_fixed_stack(span function)
{
    fixed_stack stack = {0};
    bool in_prologue = true;
    for (uint32_t at = 0; span_holds(function, at, WORD); at += WORD) {
        uint32_t word = span_u32(function, at);
        in_prologue &= at < LONGEST_PROLOGUE && !is_branch(word);
        if (sets_sp(word) || (!in_prologue && adds_to_sp(word) && addend(word) < 0))
            return (fixed_stack){0};
        if (in_prologue && !stack.known && is_sum(word) && destination(word) == FRAME_POINTER &&
            first_source(word) == SP)
            stack = (fixed_stack){true, at + WORD, -addend(word)};
        else if (in_prologue && stack.known && adds_to_sp(word) && addend(word) < 0)
            stack = (fixed_stack){true, at + WORD, stack.sp_bias + addend(word)};
    }
    return stack;
}

static bool stack_is_fixed(fixed_stack stack, span function, uint32_t offset)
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

const struct arch_code aarch64_code = {
    .capstone_arch = CS_ARCH_ARM64,
    .capstone_mode = CS_MODE_ARM,
    .describe = aarch64_describe,
    .describe_unread = describe_unread,
    .outline = outline_of,
    .next_return = next_return,
    .is_return = is_return,
    .may_follow_call = may_follow_call,
    .stub = stub,
    .far_call = far_call,
    .far_call_setup = PAIR,
    .begins_function = begins_function,
    .visit_descriptor_loads = visit_descriptor_loads,
    .find_fixed_stack = find_fixed_stack,
    .stack_is_fixed = stack_is_fixed,
};
