/* Reduces a function's code to its loads and stores in the frame, and its branches. */
#include "analysis/variables/state.h"
#include "base/search.h"
#include "base/sort.h"

enum { MAX_CODE = 1 << 22, FOLLOWED_REGISTERS = 64 };

/* What the instructions so far have left in registers, in the order of their addresses. */
typedef struct {
    /* Where an instruction cannot reach a slot, the one before puts the address in a register. */
    smv_register pointer;
    int64_t offset;                    /* of that address from the stack pointer */
    uint32_t made[FOLLOWED_REGISTERS]; /* as in code_step */
} code_state;

typedef struct jump_reloads {
    uint64_t target;
    uint64_t registers; /* a bit for each that has been loaded from a slot */
} jump_reloads;

static bool is_in_frame(const architecture *arch, const operand *memory, const code_state *state)
{
    return memory->index == ARCH_NO_REGISTER && memory->reg != ARCH_NO_REGISTER &&
           (memory->reg == arch->stack_pointer || memory->reg == state->pointer);
}

static bool add_access(smv_variables *v, const instruction *what, const operand *memory,
                       code_step step, const code_state *state)
{
    smv_register moved[2] = {ARCH_NO_REGISTER, ARCH_NO_REGISTER};
    unsigned count = 0;
    for (const operand *op = what->operands; op < what->operands + what->operand_count; op++)
        if (what->operation == OP_MOVE && op->kind == OPERAND_REGISTER && count < COUNT_OF(moved))
            moved[count++] = op->reg;
    unsigned words = count ? count : 1;
    step.slot = memory->value + (memory->reg == v->arch->stack_pointer ? 0 : state->offset);
    step.size = (uint16_t)(memory->size ? memory->size / words : v->arch->slot_size);
    step.stores = memory->access & ACCESS_WRITE;
    for (unsigned i = 0; i < words; i++, step.slot += step.size) {
        step.reg = moved[i];
        step.made = step.reg < FOLLOWED_REGISTERS ? state->made[step.reg] : step.end;
        if (!ARRAY_PUSH(&v->spills.steps, step))
            return false;
    }
    return true;
}

static bool add_steps(smv_variables *v, const instruction *what, uint32_t at,
                      const code_state *state)
{
    code_step step = {.at = at, .end = at + what->size, .reg = ARCH_NO_REGISTER};
    for (const operand *op = what->operands; op < what->operands + what->operand_count; op++)
        if (op->kind == OPERAND_MEMORY && op->access && is_in_frame(v->arch, op, state) &&
            !add_access(v, what, op, step, state))
            return false;
    bool jumps = what->branch == BRANCH_JUMP;
    /* A jump to the entry starts the function afresh, and one past its end leaves it. */
    if (jumps && !what->indirect && what->refers.address < v->dwarf.size)
        step.target = (uint32_t)what->refers.address;
    step.indirect = jumps && what->indirect;
    step.ends = what->branch != BRANCH_CALL && !what->conditional;
    return what->branch == BRANCH_NONE || ARRAY_PUSH(&v->spills.steps, step);
}

static void follow_pointer(const architecture *arch, const instruction *what, code_state *state)
{
    smv_register sp = arch->stack_pointer, to = what->operands[0].reg, from;
    int64_t amount;
    if (to != sp && instruction_offsets(what, arch, to, &from, &amount) &&
        (from == sp || from == state->pointer) && amount == (int32_t)amount) {
        state->offset = amount + (from == sp ? 0 : state->offset);
        state->pointer = to;
    } else if (what->branch != BRANCH_NONE || register_set_has(&what->writes, state->pointer)) {
        state->pointer = ARCH_NO_REGISTER;
    }
}

uint32_t variables_step_from(const smv_variables *v, uint64_t pc)
{
    uint32_t at;
    SEARCH(at, 0, v->spills.steps.count, v->address + v->spills.steps.items[at].at < pc);
    return at;
}

static void link_jumps(smv_variables *v)
{
    spill_finder *f = &v->spills;
    f->last_indirect = 0;
    for (uint32_t i = 0; i < f->steps.count; i++) {
        code_step *step = &f->steps.items[i];
        uint32_t to = step->target ? variables_step_from(v, v->address + step->target) : UINT32_MAX;
        uint32_t *last = step->indirect        ? &f->last_indirect
                         : to < f->steps.count ? &f->steps.items[to].last_jump
                                               : NULL;
        if (last) {
            step->other_jump = *last;
            *last = i + 1;
        }
    }
}

/* Notes where the values that the instruction puts in registers were made. */
static void follow_values(const architecture *arch, const instruction *what, uint32_t at,
                          code_state *state)
{
    const operand *from = what->operation == OP_MOVE ? instruction_input(what, 0) : NULL;
    uint32_t made = at + what->size;
    if (from && from->kind == OPERAND_REGISTER && from->reg < FOLLOWED_REGISTERS)
        made = state->made[from->reg];
    else if (from && from->kind == OPERAND_MEMORY && is_in_frame(arch, from, state))
        made = MADE_IN_SLOT;
    for (unsigned reg = 0; reg < FOLLOWED_REGISTERS; reg++)
        if (what->branch == BRANCH_CALL || register_set_has(&what->writes, (smv_register)reg))
            state->made[reg] = made;
}

static bool add_reloads(smv_variables *v, const instruction *what, const code_state *state)
{
    jump_reloads jump = {.target = what->refers.address};
    for (unsigned reg = 0; reg < FOLLOWED_REGISTERS; reg++)
        jump.registers |= (uint64_t)(state->made[reg] == MADE_IN_SLOT) << reg;
    return what->indirect || !jump.registers || ARRAY_PUSH(&v->spills.reloads, jump);
}

static int compare_targets(const void *left, const void *right)
{
    const jump_reloads *a = left, *b = right;
    return (a->target > b->target) - (a->target < b->target);
}

/* The first reading notes what each jump brings along, so that the second knows it on arrival. */
static bool read_code(smv_variables *v, decoder *reader, span code, bool again)
{
    spill_finder *f = &v->spills;
    code_state state = {.pointer = ARCH_NO_REGISTER};
    for (uint32_t at = 0, next = 0; at < code.size;) {
        for (; again && next < f->reloads.count && f->reloads.items[next].target <= at; next++)
            for (unsigned reg = 0; at && reg < FOLLOWED_REGISTERS; reg++)
                if (f->reloads.items[next].registers >> reg & 1)
                    state.made[reg] = MADE_IN_SLOT;
        const instruction *what = decoder_read(reader, span_from(code, at), at).what;
        if (what->readable) {
            if (again)
                v->out_of_memory |= !add_steps(v, what, at, &state);
            else if (what->branch == BRANCH_JUMP)
                v->out_of_memory |= !add_reloads(v, what, &state);
            follow_values(v->arch, what, at, &state);
            follow_pointer(v->arch, what, &state);
        }
        /* A linker pads with bytes that need not be instructions. */
        if (v->out_of_memory || (!what->readable && span_number(code, at, what->size)))
            return false;
        at += what->size;
    }
    return true;
}

bool variables_read_steps(smv_variables *v)
{
    spill_finder *f = &v->spills;
    span code = span_clip(image_bytes_at(v->binary, v->address), 0, v->dwarf.size);
    decoder *reader = code.size <= MAX_CODE ? variables_decoder(v) : NULL;
    f->steps.count = f->reloads.count = 0;
    v->dwarf.effort += code.size / 2;
    if (!reader || !read_code(v, reader, code, false))
        return false;
    sort_if_needed(f->reloads.items, f->reloads.count, sizeof(jump_reloads), compare_targets);
    if (!read_code(v, reader, code, true))
        return false;
    link_jumps(v);
    return true;
}
