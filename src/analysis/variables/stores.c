/*
 * Some compilers go on listing a variable in a slot after they have spilled another value there.
 * The code shows where: at a store to the slot that is not from the variable's own register. From
 * there up to the next store, the slot is stale.
 */
#include "analysis/variables/state.h"
#include "base/search.h"

enum { MAX_CODE = 1 << 22 };

/* An instruction that stores in the frame or that branches. A store of two words is two steps. */
typedef struct code_step {
    uint32_t at;     /* its offset in the function */
    uint32_t target; /* that of a jump */
    int64_t slot;    /* from the stack pointer, for a store */
    uint32_t mark;   /* the last search that came here */
    uint16_t size;   /* 0 unless it stores */
    smv_register source;
    bool jumps, indirect, ends;
} code_step;

/* Where an instruction cannot reach a slot, the one before it puts the address in a register. */
typedef struct {
    smv_register reg;
    int64_t offset;
} frame_address;

static bool add_store(smv_variables *v, const instruction *what, const operand *memory,
                      code_step step)
{
    const operand *first = instruction_input(what, 0), *second = instruction_input(what, 1);
    bool moves = what->operation == OP_MOVE && first && first->kind == OPERAND_REGISTER;
    bool pair = moves && second && second->kind == OPERAND_REGISTER;
    step.size = !memory->size ? (uint16_t)v->arch->slot_size
                : pair        ? memory->size / 2
                              : memory->size;
    step.source = moves ? first->reg : ARCH_NO_REGISTER;
    if (!ARRAY_PUSH(&v->stores.steps, step))
        return false;
    step.slot += step.size;
    step.source = pair ? second->reg : ARCH_NO_REGISTER;
    return !pair || ARRAY_PUSH(&v->stores.steps, step);
}

static bool add_steps(smv_variables *v, const instruction *what, uint32_t at, frame_address *last)
{
    smv_register sp = v->arch->stack_pointer, from;
    for (const operand *op = what->operands; op < what->operands + what->operand_count; op++)
        if (op->kind == OPERAND_MEMORY && op->access & ACCESS_WRITE &&
            op->index == ARCH_NO_REGISTER && op->reg != ARCH_NO_REGISTER &&
            (op->reg == sp || op->reg == last->reg) &&
            !add_store(
                v, what, op,
                (code_step){.at = at, .slot = op->value + (op->reg == sp ? 0 : last->offset)}))
            return false;
    smv_register to = what->operands[0].reg;
    int64_t amount;
    if (to != sp && instruction_offsets(what, v->arch, to, &from, &amount) &&
        (from == sp || from == last->reg) && amount == (int32_t)amount)
        *last = (frame_address){to, amount + (from == sp ? 0 : last->offset)};
    else if (what->branch != BRANCH_NONE || register_set_has(&what->writes, last->reg))
        last->reg = ARCH_NO_REGISTER;
    bool jumps = what->branch == BRANCH_JUMP;
    /* A jump to the entry starts the function afresh, and one past its end leaves it. */
    return what->branch == BRANCH_NONE ||
           ARRAY_PUSH(&v->stores.steps,
                      (code_step){.at = at,
                                  .target = (uint32_t)what->refers.address,
                                  .jumps = jumps && !what->indirect && what->refers.address &&
                                           what->refers.address < v->dwarf.size,
                                  .indirect = jumps && what->indirect,
                                  .ends = what->branch != BRANCH_CALL && !what->conditional});
}

static void read_steps(smv_variables *v)
{
    store_finder *f = &v->stores;
    span code = span_clip(image_bytes_at(v->binary, v->address), 0, v->dwarf.size);
    decoder *reader = code.size <= MAX_CODE ? variables_decoder(v) : NULL;
    frame_address last = {ARCH_NO_REGISTER, 0};
    f->read = true;
    f->steps.count = f->search = 0;
    f->unreadable = !reader;
    v->dwarf.effort += code.size / 4;
    for (uint32_t at = 0; at < code.size && !f->unreadable;) {
        const instruction *what = decoder_read(reader, span_from(code, at), at).what;
        v->out_of_memory |= what->readable && !add_steps(v, what, at, &last);
        /* A linker pads with bytes that need not be instructions. */
        f->unreadable = v->out_of_memory || (!what->readable && span_number(code, at, what->size));
        at += what->size;
    }
}

static uint32_t step_from(const store_finder *f, uint64_t offset)
{
    uint32_t at;
    SEARCH(at, 0, f->steps.count, f->steps.items[at].at < offset);
    return at;
}

static bool stores_in(const smv_variables *v, const code_step *step, int64_t slot)
{
    return step->size && step->slot < slot + v->arch->slot_size && slot < step->slot + step->size;
}

static void add_start(smv_variables *v, uint32_t step)
{
    v->out_of_memory |= !ARRAY_PUSH(&v->stores.starts, step);
}

/* Marks the steps that the starts lead to, with no store to the slot on the way. */
static void spread(smv_variables *v, int64_t slot)
{
    store_finder *f = &v->stores;
    bool anywhere = false;
    while (f->starts.count) {
        for (uint32_t i = f->starts.items[--f->starts.count];
             i < f->steps.count && f->steps.items[i].mark != f->search; i++) {
            code_step *step = &f->steps.items[i];
            step->mark = f->search;
            if (step->jumps)
                add_start(v, step_from(f, step->target));
            /* The cases of a jump table are the code that nothing falls into, or nearly all. */
            for (uint32_t next = 1; step->indirect && !anywhere && next < f->steps.count; next++)
                if (f->steps.items[next - 1].ends)
                    add_start(v, next);
            anywhere |= step->indirect;
            if (step->ends || stores_in(v, step, slot))
                break;
        }
    }
}

/* A variable that has no place at the store has no slot to go stale. */
static bool is_foreign(const smv_variables *v, const image_placement *placed,
                       const code_step *store)
{
    const image_placement *then = variables_placement_at(v, placed, v->address + store->at);
    return then && !(then->in_register && then->base == store->source);
}

static void search(smv_variables *v, const image_placement *placed, int64_t slot)
{
    store_finder *f = &v->stores;
    f->search++;
    f->variable = placed->variable;
    f->start = placed->start;
    f->slot = slot;
    v->dwarf.effort += f->steps.count / 64;
    for (uint32_t i = 0; i < f->steps.count; i++) {
        const code_step *step = &f->steps.items[i];
        if (!stores_in(v, step, slot))
            continue;
        if (is_foreign(v, placed, step))
            add_start(v, i + 1);
    }
    spread(v, slot);
}

bool variables_slot_is_stale(smv_variables *v, const image_placement *placed,
                             const location_question *q)
{
    store_finder *f = &v->stores;
    if (!f->read)
        read_steps(v);
    if (f->unreadable || v->dwarf.effort > IMAGE_MOST_EFFORT || q->at.reg != v->arch->stack_pointer)
        return true;
    int64_t slot = (int64_t)q->at.offset + q->at.shift;
    if (!f->search || f->variable != placed->variable || f->start != placed->start ||
        f->slot != slot)
        search(v, placed, slot);
    /* The last step up to the row is its call. */
    uint32_t after = step_from(f, q->pc + 1 - v->address);
    return !after || f->steps.items[after - 1].mark == f->search;
}
