/* Calls, the safepoints at them, and the ways out of a function. */
#include <inttypes.h>
#include <string.h>

#include "analysis/flow/machine.h"

static void clobber(flow_machine *m, uint32_t registers, bool vectors)
{
    const dataflow *f = m->f;
    registers &= (uint32_t)((UINT64_C(1) << f->arch->general_count) - 1) &
                 ~(f->fixed | UINT32_C(1) << f->arch->stack_pointer);
    flow_event *event = machine_emit(m, EVENT_CLOBBER);
    event->index = registers;
    event->how = vectors;
    for (; registers; registers &= registers - 1)
        m->state[__builtin_ctz(registers)] = ORIGIN_CLOBBERED;
    flow_place zero = flow_register_place(f, f->registers->zero);
    for (flow_place half = PLACE_VECTORS; vectors && half < PLACE_SPARE; half++)
        if ((half & ~1U) != zero)
            m->state[half] = ORIGIN_UNKNOWN;
}

static flow_place listed_place(flow_machine *m, const smv_use *use)
{
    int64_t offset, bottom;
    if (use->at.place == SMV_IN_REGISTER || use->at.place == SMV_IS_CONSTANT)
        return flow_place_of(m->f, m->state, use->at);
    if (!flow_locate(m->f, m->state, use->at, &offset)) {
        flow_fail(m->f, SMV_UNSUPPORTED,
                  "at +0x%" PRIx32
                  " the code does not show where %s points, from which slots count",
                  m->now->offset + m->now->size, smv_register_name(m->f->arch->id, use->at.reg));
        return SMV_NONE;
    }
    bool outside = offset >= FLOW_MAX_FRAME / 4 ||
                   offset < (machine_stack_pointer(m, &bottom) ? bottom : m->f->lowest);
    return outside || offset % FLOW_WORD ? SMV_NONE : machine_slot(m, offset);
}

/* A row's roots are read and rewritten by the collector, so to list one is to use it. */
static void list_row(flow_machine *m, flow_safepoint *point)
{
    dataflow *f = m->f;
    const smv_row *row = &f->map->rows[point->row];
    for (uint32_t i = 0; i < point->listing_count; i++) {
        const smv_use *use = &f->map->uses[row->first_use + i];
        flow_place place = listed_place(m, use);
        f->listings.items[point->first_listing + i] = (flow_listing){place, row->first_use + i};
        /* Where the stack grows, all arguments are listed so. */
        if (use->role == SMV_STACK_POINTER && !(point->traits & HELPER_OMITS_ROOTS))
            machine_use(m, place, USE_LISTED_STACK_POINTER);
        if (place != SMV_NONE && use->at.place != SMV_IS_ADDRESS && use->role <= SMV_DERIVED)
            machine_use(m, place, use->role == SMV_ROOT ? USE_LISTED : USE_LISTED_DERIVED)->index =
                m->now->safepoint;
    }
    f->work += point->listing_count;
}

static void pass_safepoint(flow_machine *m)
{
    dataflow *f = m->f;
    uint32_t index = m->now->safepoint;
    if (index == SMV_NONE)
        return;
    flow_safepoint *point = &f->safepoints.items[index];
    if (point->row != SMV_NONE)
        list_row(m, point);
    machine_emit(m, EVENT_SAFEPOINT)->index = index;
    point->event = f->events.count - 1;
    point->reached = true;
    memcpy(flow_state_at(f, index), m->state, f->place_count * sizeof *m->state);
    f->work += f->place_count / PLACES_PER_STEP;
}

static void forget_writes(flow_machine *m)
{
    m->untouched = UINT32_MAX;
    m->last_call = m->clock;
}

void machine_stop(flow_machine *m)
{
    pass_safepoint(m);
    forget_writes(m);
}

/* The innermost handler that is on the stack, and the stack pointer that it starts with. */
static uint32_t find_pushed_handler(flow_machine *m, int64_t *stack_pointer)
{
    dataflow *f = m->f;
    int64_t address;
    f->work += f->place_count / PLACES_PER_STEP;
    for (flow_place slot = PLACE_SLOTS; flow_slot_offset(f, slot) < 0; slot++) {
        if (!values_is(m->values, m->state[slot], ORIGIN_STATIC, &address))
            continue;
        uint32_t handler = body_find(&f->body, (uint64_t)address - f->body.code->address);
        /* The function's own address is stored for closures. */
        if (handler != SMV_NONE && handler) {
            *stack_pointer = flow_slot_offset(f, slot) + FLOW_WORD;
            return handler;
        }
    }
    return SMV_NONE;
}

static void raise_exception(flow_machine *m)
{
    dataflow *f = m->f;
    uint32_t handler = m->now->branch == BRANCH_CALL ? m->now->target : SMV_NONE;
    int64_t bottom = 0;
    bool known = true;
    if (f->conventions->handlers == HANDLERS_PUSHED) {
        handler = find_pushed_handler(m, &bottom);
    } else if (handler != SMV_NONE) {
        /* The unwinder drops pushed arguments. */
        int64_t usual = f->conventions->frame == FRAME_OF_PROLOGUE ? f->frame.bottom
                                                                   : -(int64_t)f->map->frame.size;
        known = machine_stack_pointer(m, &bottom) && !f->frame.irregular &&
                !f->map->frame.dynamic && bottom < usual;
        bottom = usual;
    }
    if (handler == SMV_NONE)
        return;
    flow_value *state = memcpy(m->spare_state, m->state, f->place_count * sizeof *state);
    if (known)
        state[f->arch->stack_pointer] = machine_origin(m, ORIGIN_STACK, bottom);
    for (flow_place slot = PLACE_SLOTS;
         f->conventions->handlers == HANDLERS_PUSHED && flow_slot_offset(f, slot) < bottom; slot++)
        state[slot] = ORIGIN_UNWRITTEN;
    for (const smv_register *reg = f->calls->results; *reg != ARCH_NO_REGISTER; reg++)
        state[*reg] = values_origin(m->values, ORIGIN_RESULT, handler, -1 - *reg);
    uint32_t edge = f->events.count;
    machine_branch(m, handler, state);
    if (edge < f->events.count)
        f->events.items[edge].how = f->conventions->handlers == HANDLERS_PUSHED;
}

/* Where the callee's stack arguments and results lie, nothing is as it was. */
static void give_up_arguments(flow_machine *m, const flow_callee *callee,
                              const calling_convention *calls)
{
    dataflow *f = m->f;
    const format_unit *unit = f->body.code->unit;
    int64_t start;
    uint32_t bytes;
    if (!machine_stack_pointer(m, &start))
        return;
    start += calls->home_bytes;
    if (callee->function == SMV_NONE ||
        !unit->format->argument_bytes(unit, unit_function(unit, callee->function), &bytes)) {
        for (int64_t at = start; at < f->lowest_listed && at >= f->lowest; at += FLOW_WORD)
            machine_forget(m, flow_slot_place(f, at));
        return;
    }
    for (int64_t at = start; at < start + bytes && at < 0 && at >= f->lowest; at += FLOW_WORD)
        machine_set(m, flow_slot_place(f, at), made_word(ORIGIN_UNWRITTEN));
}

static void take_results(flow_machine *m, const flow_callee *callee,
                         const calling_convention *calls)
{
    for (const smv_register *reg = calls->results; *reg != ARCH_NO_REGISTER; reg++) {
        flow_event *event = machine_make(m, *reg, ORIGIN_RESULT);
        if (reg != calls->results) {
            /* Few callees give more than one, so it does not look like an argument of the next. */
            m->untouched |= m->f->conventions->callee_owns_arguments ? 0 : UINT32_C(1) << *reg;
            continue;
        }
        if (callee->traits & HELPER_GIVES_REFERENCE ||
            (callee->summary && callee->summary->gives_reference))
            event->how = SET_REFERENCE;
        else if (callee->summary && callee->summary->gives_integer)
            event->how = SET_INTEGER;
    }
}

static void move_stack_pointer(flow_machine *m, int64_t amount)
{
    flow_place sp = m->f->arch->stack_pointer;
    machine_set(m, sp, made_word(machine_add(m, m->state[sp], amount)));
}

static void push_address(flow_machine *m)
{
    int64_t top;
    move_stack_pointer(m, -FLOW_WORD);
    if (machine_stack_pointer(m, &top))
        machine_set(m, machine_slot(m, top), made_word(ORIGIN_RETURN_ADDRESS));
}

/* The target of an indirect branch may be read through a reference. */
static void read_target(flow_machine *m)
{
    const operand *target = &m->now->operands[0];
    if (m->now->indirect && m->now->operand_count && target->kind == OPERAND_MEMORY) {
        machine_address at = machine_resolve(m, target);
        machine_load(m, &at, 0, FLOW_WORD);
    }
}

static void call_keeping_registers(flow_machine *m, const flow_callee *callee)
{
    /* What only takes room on the stack is part of the prologue, and may leave its size behind. */
    if (m->now->safepoint == SMV_NONE && !(callee->traits & HELPER_NEVER_COLLECTS))
        return;
    clobber(m, flow_register_mask(m->f->registers->scratch), false);
    if (m->now->safepoint == SMV_NONE)
        return;
    machine_stop(m);
    /* A signal's handler runs there, and may raise. */
    if (m->f->conventions->handlers == HANDLERS_PUSHED)
        raise_exception(m);
}

bool machine_call(flow_machine *m)
{
    dataflow *f = m->f;
    if (m->now->pushes_address) {
        push_address(m);
        return true;
    }
    const flow_callee *callee = &f->body.callees.items[m->now->callee];
    read_target(m);
    if (callee->traits & HELPER_KEEPS_REGISTERS) {
        call_keeping_registers(m, callee);
        return true;
    }
    m->in_prologue = false;
    const calling_convention *calls =
        m->now->row == SMV_NONE && !callee->own ? f->c_calls : f->calls;
    machine_arguments arguments;
    machine_pass(m, callee, calls, &arguments);
    bool stops = m->now->safepoint != SMV_NONE;
    if (!stops)
        machine_follow_pointers(m, callee, &arguments);
    if (f->conventions->callee_owns_arguments)
        give_up_arguments(m, callee, calls);
    clobber(m, ~flow_register_mask(calls->callee_saved), true);
    pass_safepoint(m);
    if (stops)
        machine_follow_pointers(m, callee, &arguments);
    if (callee->traits & HELPER_POPS_TWO)
        move_stack_pointer(m, 2 * (int64_t)FLOW_WORD);
    forget_writes(m);
    /* A table's range may take in calls that cannot throw, but those have no rows. */
    if (stops || callee->traits & HELPER_NEVER_RETURNS)
        raise_exception(m);
    if (callee->traits & HELPER_NEVER_RETURNS)
        return false;
    take_results(m, callee, calls);
    return true;
}

void machine_leave(flow_machine *m)
{
    dataflow *f = m->f;
    if (f->conventions->handlers == HANDLERS_PUSHED && !machine_stack_pointer(m, &(int64_t){0})) {
        /* It has cut the stack back to the handler's. */
        machine_use(m, f->calls->results[0], USE_PASSED);
        clobber(m, UINT32_MAX, true);
        raise_exception(m);
    } else if (m->now->branch == BRANCH_JUMP) {
        machine_arguments arguments;
        int64_t bottom;
        f->frame.handed_on |= machine_stack_pointer(m, &bottom) && bottom < 0;
        read_target(m);
        machine_pass(m, &f->body.callees.items[m->now->callee], f->calls, &arguments);
    } else {
        bool spare = f->conventions->returns_result_address &&
                     values_has(m->values, m->state[f->calls->results[0]],
                                machine_origin(m, ORIGIN_PARAMETER, 0));
        for (const smv_register *reg = f->calls->results; *reg != ARCH_NO_REGISTER; reg++) {
            bool returned =
                !spare && (f->conventions->passes_references || !(m->untouched >> *reg & 1));
            machine_use(m, *reg, returned ? USE_RETURNED : USE_LEFT_IN_RESULT)->offset =
                (int32_t)(reg - f->calls->results);
        }
    }
}
