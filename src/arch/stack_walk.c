#include "arch/stack_walk.h"

#include <stdlib.h>

#include "base/error.h"

enum { MAX_CODE = 1 << 22, MAX_DEPTH = 1 << 30 };

typedef struct {
    stack_walk *walk;
    int32_t depth;
    int32_t body;   /* the deepest at any jump, as pushed arguments never outlast a block */
    bool falls_in;  /* the instruction before surely goes on to this one */
    bool unreached; /* it surely does not */
    bool compared;  /* it compares rsp with a register, as only stack probes do */
    bool has_goal;  /* r11 holds the depth that a loop of probes ends at */
    int64_t goal;
} walker;

static bool starts(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is(const decoded *read, const char *mnemonic)
{
    return strcmp(read->mnemonic, mnemonic) == 0;
}

/* Reads "0x18" or "-8", and AArch64's "1, lsl #12". False for a register. */
static bool read_amount(const char *text, int64_t sign, int64_t *growth)
{
    char *end;
    long long amount = strtoll(text, &end, 0);
    if (end == text || amount <= -MAX_DEPTH || amount >= MAX_DEPTH)
        return false;
    *growth = sign * amount * (starts(end, ", lsl #12") ? 1 << 12 : 1);
    return true;
}

/* Each of these gives how much deeper the stack gets, and is false if that is not known. */
static bool x86_growth(const decoded *read, int64_t *growth)
{
    if (starts(read->mnemonic, "push") || is(read, "pop") || is(read, "popfq")) {
        *growth = read->mnemonic[1] == 'u' ? 8 : -8;
        return true;
    }
    if (!starts(read->operands, "rsp, ") || is(read, "cmp") || is(read, "test"))
        return !is(read, "leave");
    const char *source = read->operands + strlen("rsp, ");
    if (is(read, "lea") && (starts(source, "[rsp + ") || starts(source, "[rsp - ")))
        return read_amount(source + strlen("[rsp + "), source[5] == '-' ? 1 : -1, growth);
    return (is(read, "sub") || is(read, "add")) &&
           read_amount(source, is(read, "sub") ? 1 : -1, growth);
}

static bool aarch64_growth(const decoded *read, int64_t *growth)
{
    const char *memory = strstr(read->operands, "[sp");
    if (memory && starts(memory, "[sp], #"))
        return read_amount(memory + strlen("[sp], #"), -1, growth);
    if (memory && starts(memory, "[sp, #") && strstr(memory, "]!"))
        return read_amount(memory + strlen("[sp, #"), -1, growth);
    if (!starts(read->operands, "sp, ") || is(read, "cmp"))
        return true;
    return (is(read, "sub") || is(read, "add")) && starts(read->operands, "sp, sp, #") &&
           read_amount(read->operands + strlen("sp, sp, #"), is(read, "sub") ? 1 : -1, growth);
}

static bool ends_block(const decoded *read)
{
    static const char *const endings[] = {"jmp", "notrack jmp", "b", "br", "ud2", "brk"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (is(read, endings[i]))
            return true;
    return starts(read->mnemonic, "ret");
}

static void note_jump(walker *w, uint64_t target, uint64_t next)
{
    stack_walk *walk = w->walk;
    /* In an object, a jump to another function seems to lead to the next instruction. */
    if (target >= walk->points.count || target == next || target == 0)
        return;
    stack_point *point = &walk->points.items[target];
    if (point->jumped_to || point->boundary)
        walk->unbalanced |= point->depth != w->depth;
    else
        point->depth = w->depth;
    point->jumped_to = true;
}

static void enter(walker *w, stack_point *point, int32_t frame_size)
{
    if (point->jumped_to) {
        w->walk->unbalanced |= w->falls_in && point->depth != w->depth;
        w->depth = point->depth;
    } else if (w->unreached) {
        w->depth = w->body ? w->body : frame_size;
    }
    point->depth = w->depth;
}

/* True for a jump among inline stack probes, which move rsp a page at a time. */
static bool follow_probes(walker *w, const decoded *read, bool jumps)
{
    const char *operands = read->operands;
    bool probe = jumps && w->compared;
    int64_t more;
    if (probe && w->has_goal && is(read, "jne") && llabs(w->goal) < MAX_DEPTH)
        w->depth = (int32_t)w->goal;
    else if (probe)
        w->walk->irregular = true;
    w->compared = is(read, "cmp") && (starts(operands, "rsp, r") || strstr(operands, ", rsp"));
    if (is(read, "mov") && strcmp(operands, "r11, rsp") == 0) {
        w->has_goal = true;
        w->goal = w->depth;
    } else if (is(read, "sub") && starts(operands, "r11, ") &&
               read_amount(operands + strlen("r11, "), 1, &more)) {
        w->goal += more;
    } else if (jumps || read->call || starts(operands, "r11")) {
        w->has_goal = false;
    }
    return probe;
}

static void step(walker *w, smv_arch arch, const decoded *read, uint64_t next)
{
    stack_walk *walk = w->walk;
    int64_t growth = 0;
    bool known = arch == SMV_X86_64 ? x86_growth(read, &growth) : aarch64_growth(read, &growth);
    if (known && llabs(w->depth + growth) < MAX_DEPTH)
        w->depth += (int32_t)growth;
    else
        walk->irregular = true;
    bool returns = starts(read->mnemonic, "ret"), nop = is(read, "nop");
    bool jumps = !read->call && read->refers.kind == REFERS_TO_CODE;
    if (arch == SMV_X86_64 && follow_probes(w, read, jumps))
        jumps = false;
    walk->unbalanced |= returns && !walk->irregular && w->depth != 0;
    w->unreached = ends_block(read);
    if ((jumps || is(read, "jmp") || is(read, "br")) && w->depth > w->body)
        w->body = w->depth;
    if (jumps)
        note_jump(w, read->refers.address, next);
    /* A call need not return, and padding can follow it. */
    if (!nop && !is(read, "int3"))
        w->falls_in = !w->unreached && !read->call;
    stack_point *point = &walk->points.items[next];
    point->depth_before = w->depth;
    point->depth = point->jumped_to ? point->depth : w->depth;
    point->boundary = true;
    point->after_call = read->call;
    point->after_nop = nop;
}

smv_status stack_walk_read(stack_walk *walk, smv_arch arch, span code, uint64_t wanted,
                           int32_t frame_size, smv_error *error)
{
    if (!walk->reader)
        walk->reader = decoder_new(arch, false, error);
    if (!walk->reader)
        return error->status;
    walk->cut_short = code.size > MAX_CODE;
    walk->irregular = walk->unbalanced = false;
    code = span_clip(code, 0, MAX_CODE);
    if (!ARRAY_RESERVE(&walk->points, (uint64_t)code.size + 1))
        return error_no_memory(error);
    walk->points.count = (uint32_t)code.size + 1;
    memset(walk->points.items, 0, walk->points.count * sizeof(stack_point));
    walk->points.items[0].boundary = true;
    walker w = {.walk = walk};
    uint32_t at = 0;
    while (at < code.size && !(w.unreached && at > wanted)) {
        decoded read = decoder_read(walk->reader, span_from(code, at), at);
        if (!read.readable) {
            walk->cut_short = true;
            break;
        }
        enter(&w, &walk->points.items[at], frame_size);
        at += read.size;
        step(&w, arch, &read, at);
    }
    walk->points.count = at + 1;
    return SMV_OK;
}

void stack_walk_free(stack_walk *walk)
{
    decoder_free(walk->reader);
    free(walk->points.items);
}

bool stack_may_follow_call(smv_arch arch, span code, uint64_t offset)
{
    if (offset > code.size)
        return false;
    if (arch == SMV_AARCH64) {
        uint32_t word = span_u32(code, offset - 4);
        return word >> 26 == 0x25 || (word & 0xfffffc1f) == 0xd63f0000; /* bl, blr */
    }
    /* The lengths that "call r/m" can have after its prefixes. */
    for (uint64_t back = 2; back <= 7; back++)
        if (span_u8(code, offset - back) == 0xff &&
            (span_u8(code, offset - back + 1) & 0x38) == 0x10)
            return true;
    return span_u8(code, offset - 5) == 0xe8;
}

bool stack_may_drop_arguments(span code, uint64_t offset)
{
    /* "add rsp", "sub rsp" of a negative number, "lea rsp", a trap, and "pop". */
    static const char *const openings[] = {"\x48\x83\xc4", "\x48\x81\xc4", "\x48\x83\xec",
                                           "\x48\x8d\x64", "\x48\x8d\xa4", "\x0f\x0b"};
    for (size_t i = 0; i < COUNT_OF(openings); i++)
        if (span_matches(code, offset, openings[i], strlen(openings[i])))
            return true;
    bool extended = span_u8(code, offset) == 0x41;
    return offset == code.size || (span_u8(code, offset + extended) & 0xf8) == 0x58;
}
