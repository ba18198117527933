#include "arch/stack_walk.h"

#include <stdlib.h>

#include "base/error.h"

enum { MAX_CODE = 1 << 22, MAX_DEPTH = 1 << 30 };

typedef struct {
    stack_walk *walk;
    const architecture *arch;
    int32_t depth;
    int32_t body;       /* the deepest at any jump, as pushed arguments never outlast a block */
    bool falls_in;      /* the instruction before surely goes on to this one */
    bool unreached;     /* it surely does not */
    bool compared;      /* it compares the stack pointer with a register, as only stack probes do */
    smv_register limit; /* the last register to be set from the stack pointer, while that holds */
    int64_t limit_depth;
} walker;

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

static bool compares_stack_pointer(const instruction *what, smv_register sp)
{
    const operand *a = &what->operands[0], *b = &what->operands[1];
    return what->operation == OP_COMPARE && a->kind == OPERAND_REGISTER &&
           b->kind == OPERAND_REGISTER && (a->reg == sp || b->reg == sp);
}

/*
 * Inline stack probes move the stack pointer a page at a time, in a loop that ends at a limit held
 * in a register. True for a jump among them.
 */
static bool follow_probes(walker *w, const instruction *what, bool jumps)
{
    smv_register sp = w->arch->stack_pointer, to = what->operands[0].reg, from;
    bool probe = jumps && w->compared;
    int64_t amount;
    if (probe && w->limit != ARCH_NO_REGISTER && what->condition == IF_NOT_EQUAL &&
        llabs(w->limit_depth) < MAX_DEPTH)
        w->depth = (int32_t)w->limit_depth;
    else if (probe)
        w->walk->irregular = true;
    w->compared = compares_stack_pointer(what, sp);
    if (to != sp && to != w->arch->frame_pointer &&
        instruction_offsets(what, w->arch, to, &from, &amount) &&
        (from == sp || from == w->limit)) {
        w->limit_depth = (from == sp ? w->depth : w->limit_depth) - amount;
        w->limit = to;
    } else if (jumps || what->branch == BRANCH_CALL || register_set_has(&what->writes, w->limit)) {
        w->limit = ARCH_NO_REGISTER;
    }
    return probe;
}

static void step(walker *w, const instruction *what, uint64_t next)
{
    stack_walk *walk = w->walk;
    bool calls = what->branch == BRANCH_CALL, returns = what->branch == BRANCH_RETURN;
    bool jumps = what->branch == BRANCH_JUMP, nop = what->operation == OP_NOTHING;
    bool padding = nop || what->operation == OP_BREAKPOINT;
    int64_t depth = (int64_t)w->depth - (returns ? 0 : what->stack_change);
    if (what->stack_known && llabs(depth) < MAX_DEPTH)
        w->depth = (int32_t)depth;
    else
        walk->irregular = true;
    if (follow_probes(w, what, jumps && !what->indirect))
        jumps = false;
    walk->unbalanced |= returns && !walk->irregular && w->depth != 0;
    w->unreached = what->branch != BRANCH_NONE && !calls && !what->conditional && !padding;
    if (jumps && w->depth > w->body)
        w->body = w->depth;
    if (jumps && !what->indirect)
        note_jump(w, what->refers.address, next);
    /* A call need not return, and padding can follow it. */
    if (!padding)
        w->falls_in = !w->unreached && !calls;
    stack_point *point = &walk->points.items[next];
    point->depth_before = w->depth;
    point->depth = point->jumped_to ? point->depth : w->depth;
    point->boundary = true;
    point->after_call = calls;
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
    walker w = {.walk = walk, .arch = arch_of(arch), .limit = ARCH_NO_REGISTER};
    uint32_t at = 0;
    while (at < code.size && !(w.unreached && at > wanted)) {
        const instruction *what = decoder_read(walk->reader, span_from(code, at), at).what;
        if (!what->readable) {
            walk->cut_short = true;
            break;
        }
        enter(&w, &walk->points.items[at], frame_size);
        at += what->size;
        step(&w, what, at);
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
    const struct arch_code *table = arch_of(arch)->code;
    return offset <= code.size && (!table->may_follow_call || table->may_follow_call(code, offset));
}

bool stack_may_drop_arguments(smv_arch arch, span code, uint64_t offset)
{
    const struct arch_code *table = arch_of(arch)->code;
    return table->may_drop_arguments && table->may_drop_arguments(code, offset);
}
