/* Running the blocks until no state changes. */
#include <inttypes.h>

#include <string.h>

#include "analysis/flow/machine.h"

enum { SPARE_BYTES = 64 }; /* of slots, on either side of those known to be needed */

void machine_branch(flow_machine *m, uint32_t target, const flow_value *state)
{
    dataflow *f = m->f;
    flow_instruction *first = &f->body.instructions.items[target];
    if (first->block == SMV_NONE) {
        first->starts_block = m->restart = true;
        return;
    }
    flow_block *block = &f->blocks.items[first->block];
    flow_value *entry = flow_entry_state(f, first->block);
    machine_emit(m, EVENT_EDGE)->index = first->block;
    f->work += f->place_count / PLACES_PER_STEP;
    block->changed |= !block->reached || m->untouched & ~block->untouched;
    block->untouched |= m->untouched;
    if (!block->reached)
        memcpy(entry, state, f->place_count * sizeof *entry);
    block->reached = true;
    for (flow_place place = 0; place < f->place_count; place++) {
        if (entry[place] == state[place] || place == PLACE_SPARE)
            continue;
        flow_value joined = values_union(m->values, entry[place], state[place]);
        block->changed |= joined != entry[place];
        entry[place] = joined;
        f->work++;
    }
}

/* Where a register is known to be 0, compilers use it for a null or a number alike. */
static void branch_by_test(flow_machine *m)
{
    flow_place tested = machine_tested(m);
    if (tested == SMV_NONE) {
        machine_branch(m, m->now->target, m->state);
        return;
    }
    flow_value held = m->state[tested], zero = machine_origin(m, ORIGIN_CONSTANT, 0);
    bool taken = m->now->condition == IF_EQUAL;
    m->state[tested] = taken ? zero : held;
    machine_branch(m, m->now->target, m->state);
    m->state[tested] = taken ? held : zero;
}

static void jump(flow_machine *m)
{
    int64_t bottom;
    const flow_instruction *now = m->now;
    m->in_prologue = false;
    if (now->target != SMV_NONE)
        branch_by_test(m);
    else if (now->indirect && machine_jump_through_table(m))
        return;
    else if (now->indirect && machine_stack_pointer(m, &bottom) && bottom < 0)
        flow_fail(m->f, SMV_UNSUPPORTED, "where its jump at +0x%" PRIx32 " leads cannot be told",
                  now->offset);
    else
        machine_leave(m);
}

/* A run of branches for less, equal and greater leaves no way through. */
static bool may_fall_through(flow_machine *m)
{
    enum { LESS = 1, EQUAL = 2, GREATER = 4, BELOW = 8, ABOVE = 16, SIGNED = 7, UNSIGNED = 26 };
    static const uint8_t outcomes[IF_OTHER + 1] = {[IF_EQUAL] = EQUAL,
                                                   [IF_LESS] = LESS,
                                                   [IF_GREATER] = GREATER,
                                                   [IF_BELOW] = BELOW,
                                                   [IF_ABOVE] = ABOVE};
    m->outcomes = m->now->branch == BRANCH_JUMP && m->now->operand_count == 1
                      ? m->outcomes | outcomes[m->now->condition]
                      : 0;
    return (m->outcomes & SIGNED) != SIGNED && (m->outcomes & UNSIGNED) != UNSIGNED;
}

/* False if the code does not go on to the next instruction. */
static bool run_instruction(flow_machine *m)
{
    const flow_instruction *now = m->now;
    if (!now->readable) {
        flow_fail(m->f, SMV_UNSUPPORTED, "its code at +0x%" PRIx32 " cannot be decoded",
                  now->offset);
        return false;
    }
    if (now->operation != OP_NOTHING)
        machine_look(m);
    bool falls = may_fall_through(m);
    if (now->branch == BRANCH_CALL) {
        m->tested = SMV_NONE;
        return machine_call(m) && machine_returns_here(m);
    }
    if (now->branch == BRANCH_JUMP)
        jump(m);
    else if (now->branch == BRANCH_RETURN)
        machine_leave(m);
    else if (now->branch == BRANCH_NONE)
        machine_step(m);
    bool goes_on = now->branch == BRANCH_NONE || (now->conditional && falls);
    if (goes_on && now->safepoint != SMV_NONE)
        machine_stop(m);
    return goes_on;
}

static void run_block(flow_machine *m, uint32_t index)
{
    dataflow *f = m->f;
    flow_block *block = &f->blocks.items[index];
    memcpy(m->state, flow_entry_state(f, index), f->place_count * sizeof *m->state);
    f->work += f->place_count / PLACES_PER_STEP;
    block->changed = false;
    block->first_event = f->events.count;
    m->untouched = block->untouched;
    m->last_call = m->clock;
    m->in_prologue = index == 0;
    m->outcomes = 0;
    m->tested = SMV_NONE;
    for (uint32_t at = block->instruction; at < f->body.instructions.count; at++) {
        if (at > block->instruction && flow_instruction_at(f, at)->block != SMV_NONE) {
            machine_branch(m, at, m->state);
            break;
        }
        m->at = at;
        m->now = flow_instruction_at(f, at);
        f->body.instructions.items[at].reached = true;
        m->clock++;
        if (!flow_spend(f, 1) || !run_instruction(m))
            break;
    }
    block->end_event = f->events.count;
}

static void enter(flow_machine *m)
{
    dataflow *f = m->f;
    flow_value *state = flow_entry_state(f, 0);
    flow_place arguments[FLOW_MOST_ARGUMENTS];
    int64_t count = flow_argument_registers(f, f->calls, arguments);
    int64_t first = arch_call_pushes(f->arch) + f->calls->home_bytes;
    for (flow_place place = 0; place < f->place_count; place++) {
        int64_t offset = place < PLACE_SLOTS ? 0 : flow_slot_offset(f, place);
        state[place] = place < PLACE_SLOTS || f->opaque.items[place] ? ORIGIN_UNKNOWN
                       : offset >= first ? machine_origin(m, ORIGIN_PARAMETER,
                                                          count + (offset - first) / FLOW_WORD)
                       : offset == 0 && arch_call_pushes(f->arch) ? ORIGIN_RETURN_ADDRESS
                                                                  : ORIGIN_UNWRITTEN;
    }
    for (unsigned i = 0; i < f->arch->vector_count; i++)
        state[PLACE_VECTORS + 2 * i] =
            f->conventions->frame == FRAME_OF_PROLOGUE
                ? machine_origin(m, ORIGIN_CALLERS, f->arch->first_vector + i)
                : ORIGIN_UNKNOWN;
    for (const smv_register *reg = f->calls->callee_saved; *reg != ARCH_NO_REGISTER; reg++)
        state[*reg] = machine_origin(m, ORIGIN_CALLERS, *reg);
    for (const smv_register *reg = f->registers->fixed; *reg != ARCH_NO_REGISTER; reg++)
        state[*reg] = machine_origin(m, ORIGIN_FIXED, *reg);
    /* It is pushed to make room. */
    state[f->calls->results[0]] = ORIGIN_UNWRITTEN;
    for (int64_t i = 0; i < count; i++)
        state[arguments[i]] = machine_origin(m, ORIGIN_PARAMETER, i);
    if (f->arch->link_register != ARCH_NO_REGISTER)
        state[f->arch->link_register] = machine_origin(m, ORIGIN_CALLERS, f->arch->link_register);
    flow_place zero = flow_register_place(f, f->registers->zero);
    if (zero != SMV_NONE)
        state[zero] = state[zero + 1] = machine_origin(m, ORIGIN_CONSTANT, 0);
    state[f->arch->stack_pointer] = machine_origin(m, ORIGIN_STACK, 0);
    f->blocks.items[0].reached = f->blocks.items[0].changed = true;
    f->blocks.items[0].untouched = UINT32_MAX;
}

/* The runtime scans a stack object if anything points at it, so it is memory like any other. */
static void hide_stack_objects(dataflow *f)
{
    const smv_meaning *map = f->map;
    memset(f->opaque.items, 0, f->place_count * sizeof *f->opaque.items);
    for (uint32_t i = 0; i < map->function_use_count; i++) {
        const smv_use *object = &map->uses[i];
        int64_t start = (int64_t)object->at.offset - map->frame.size, end = start + object->size;
        for (int64_t at = start > f->lowest ? start : f->lowest;
             at < end && at < f->highest && flow_spend(f, 1); at += FLOW_WORD)
            if (flow_slot_place(f, at) != SMV_NONE)
                f->opaque.items[flow_slot_place(f, at)] = true;
    }
}

static bool list_blocks(dataflow *f)
{
    f->blocks.count = 0;
    for (uint32_t at = 0; at < f->body.instructions.count; at++) {
        flow_instruction *first = &f->body.instructions.items[at];
        first->block = first->starts_block ? f->blocks.count : SMV_NONE;
        first->doubted = first->reached = false;
        if (first->starts_block && !ARRAY_PUSH(&f->blocks, (flow_block){.instruction = at}))
            return false;
    }
    return true;
}

static bool prepare(flow_machine *m)
{
    dataflow *f = m->f;
    f->lowest = m->wanted_lowest - SPARE_BYTES;
    f->highest = m->wanted_highest + SPARE_BYTES;
    f->place_count = PLACE_SLOTS + (uint32_t)((f->highest - f->lowest) / FLOW_WORD);
    f->words = (f->place_count + 63) / 64;
    f->most_work = FLOW_FREE_STEPS +
                   (uint64_t)FLOW_STEPS_PER_INSTRUCTION * f->body.instructions.count +
                   (uint64_t)FLOW_STEPS_PER_PLACE * f->place_count;
    f->events.count = f->frame.saves.count = 0;
    f->frame.bottom = f->frame.arguments_end = 0;
    f->frame.irregular = f->frame.handed_on = false;
    f->frame.bottom_site = f->frame.pointer_site = SMV_NONE;
    bool listed = list_blocks(f);
    uint64_t cells = (uint64_t)(f->blocks.count + f->safepoints.count) * f->place_count;
    if (cells > FLOW_MAX_CELLS)
        flow_exceed_memory(f);
    else if (!listed || !values_reset(&f->values) || !ARRAY_RESERVE(&f->states, cells) ||
             !ARRAY_RESERVE(&f->scratch, 3 * (uint64_t)f->place_count) ||
             !ARRAY_RESERVE(&f->opaque, f->place_count) ||
             !ARRAY_RESERVE(&f->exposed, f->place_count) || !ARRAY_RESERVE(&f->events, 1))
        flow_lack_memory(f);
    if (!flow_spend(f, f->body.instructions.count + f->place_count))
        return false;
    m->state = f->scratch.items;
    m->spare_state = m->state + f->place_count;
    m->written = memset(m->spare_state + f->place_count, 0, f->place_count * sizeof *m->written);
    m->restart = false;
    memset(f->exposed.items, 0, f->place_count * sizeof *f->exposed.items);
    for (uint32_t i = 0; i < f->safepoints.count; i++)
        f->safepoints.items[i].reached = false;
    returns_judge_callees(f);
    hide_stack_objects(f);
    enter(m);
    return true;
}

/* What the first instructions take from the stack, which spares most functions a second start. */
static int64_t guess_frame(const dataflow *f)
{
    enum { PROLOGUE_REACH = 24 };
    int64_t taken = 0;
    for (uint32_t i = 0; i < PROLOGUE_REACH && i < f->body.instructions.count; i++)
        taken -= flow_instruction_at(f, i)->stack_change < 0
                     ? flow_instruction_at(f, i)->stack_change
                     : 0;
    return taken < FLOW_MAX_FRAME ? taken / FLOW_WORD * FLOW_WORD : 0;
}

smv_status flow_run_forward(dataflow *f)
{
    flow_machine m = {.f = f, .values = &f->values, .wanted_lowest = -guess_frame(f)};
    while (prepare(&m)) {
        for (bool ran = true; ran && flow_spend(f, f->blocks.count / PLACES_PER_STEP);) {
            ran = false;
            for (uint32_t i = 0; i < f->blocks.count && f->error.status == SMV_OK; i++) {
                if (f->blocks.items[i].changed) {
                    run_block(&m, i);
                    ran = true;
                }
            }
            ran = !m.restart && (ran || returns_reconsider(f));
        }
        /* With too few slots or blocks, what was not understood may be understood next time. */
        if (m.restart && f->error.status == SMV_UNSUPPORTED)
            f->error = (smv_error){0};
        if (!m.restart || f->error.status != SMV_OK)
            break;
    }
    flow_spend(f, 0);
    return f->error.status;
}
