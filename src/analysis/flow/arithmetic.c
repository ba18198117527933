/* Sums, which may be pointers, and the comparisons that show what is an integer. */
#include "analysis/flow/step.h"

static flow_value computed(flow_machine *m, flow_value first, flow_value second, bool exact,
                           int64_t amount)
{
    flow_value value = machine_origin(m, ORIGIN_COMPUTED, 0);
    flow_origin *origin = values_at(m->values, value, 0);
    origin->from[0] = first;
    origin->from[1] = second;
    origin->exact = exact && amount == (int32_t)amount;
    origin->offset = (int32_t)amount;
    return value;
}

/* Addresses in the frame that have moved by an amount not known; SMV_NONE if there are none. */
static flow_value near_stack(flow_machine *m, flow_value value, int64_t amount)
{
    flow_value near = SMV_NONE;
    for (uint32_t i = 0; i < values_count(m->values, value); i++) {
        const flow_origin *origin = values_at(m->values, value, i);
        if (!origin_is_stack(origin))
            continue;
        int64_t start =
            origin->number + (value & VALUE_SET || origin->kind != ORIGIN_STACK ? 0 : amount);
        flow_value one = machine_origin(m, ORIGIN_NEAR_STACK, start);
        near = near == SMV_NONE ? one : values_union(m->values, near, one);
    }
    return near;
}

static bool is_modest(int64_t number)
{
    return number == (int32_t)number;
}

flow_value machine_add(flow_machine *m, flow_value value, int64_t amount)
{
    int64_t number;
    if (values_is(m->values, value, ORIGIN_STACK, &number) && is_modest(amount) &&
        is_modest(number))
        return machine_origin(m, ORIGIN_STACK, number + amount);
    if (values_is(m->values, value, ORIGIN_STATIC, &number))
        return machine_origin(m, ORIGIN_STATIC,
                              number ? (int64_t)((uint64_t)number + (uint64_t)amount) : 0);
    if (values_is(m->values, value, ORIGIN_FIXED, &number) && number == m->f->registers->allocator)
        return machine_origin(m, ORIGIN_ALLOCATED, 0);
    flow_value near = near_stack(m, value, 0);
    return near != SMV_NONE ? near : computed(m, value, ORIGIN_UNKNOWN, true, amount);
}

/* A term whose scale is not 1 is no pointer. `second` may be absent. */
static void sum(flow_machine *m, const flow_step *s, flow_word first, const flow_word *second,
                int32_t scale, int64_t amount)
{
    if (!second && !amount) {
        step_write(m, s, s->out[0], 0, FLOW_WORD, first);
        return;
    }
    if (second && scale != 1)
        step_use(m, *second, USE_AS_INTEGER);
    flow_value value;
    if (second) {
        amount = is_modest(amount) ? amount : 0;
        value = near_stack(m, first.value, amount);
        if (value == SMV_NONE && scale == 1)
            value = near_stack(m, second->value, amount);
        if (value == SMV_NONE) {
            value = computed(m, first.value, second->value, false, 0);
            values_at(m->values, value, 0)->offset = scale;
        }
    } else {
        value = machine_add(m, first.value, amount);
    }
    flow_event *event = step_output(m, s, value);
    if (event) {
        event->source = first.source;
        event->second = second && scale == 1 ? second->source : SMV_NONE;
    }
}

void step_take_address(flow_machine *m, const flow_step *s)
{
    const operand *memory = &m->now->operands[1];
    flow_place base = flow_register_place(m->f, memory->reg);
    flow_place index = flow_register_place(m->f, memory->index);
    flow_word term = machine_copy_of(m, index);
    if (base != SMV_NONE)
        sum(m, s, machine_copy_of(m, base), index == SMV_NONE ? NULL : &term, memory->scale,
            memory->value);
    else if (index != SMV_NONE)
        sum(m, s, made_word(step_constant(m, memory->value)), &term, memory->scale, 0);
    else
        step_output(m, s, machine_origin(m, ORIGIN_STATIC, memory->value));
}

/* What the flags that this instruction sets are tested for, if that is near. */
static condition_kind tested_for(const flow_machine *m)
{
    const flow_body *body = &m->f->body;
    for (uint32_t i = m->at + 1; i < m->at + 4 && i < body->instructions.count; i++) {
        const flow_instruction *next = &body->instructions.items[i];
        if (next->condition != IF_ALWAYS)
            return next->branch && next->operand_count > 1 ? IF_ALWAYS : next->condition;
        if (next->operation != OP_MOVE && next->operation != OP_ADDRESS)
            break;
    }
    return IF_ALWAYS;
}

static bool tests_integers(condition_kind condition)
{
    return (condition >= IF_LESS && condition <= IF_GREATER_OR_EQUAL) || condition == IF_OVERFLOW ||
           condition == IF_NO_OVERFLOW;
}

void step_add(flow_machine *m, const flow_step *s)
{
    flow_word first = step_input(m, s, 0), second = step_input(m, s, 1);
    bool subtracts = m->now->operation == OP_SUBTRACT;
    int64_t amount;
    bool known = s->in[1]->scale > 0 &&
                 values_is(m->values, second.value, ORIGIN_CONSTANT, &amount) &&
                 is_modest(amount) &&
                 (s->in[1]->kind == OPERAND_IMMEDIATE ||
                  values_is(m->values, first.value, ORIGIN_STACK, NULL));
    condition_kind tested = tested_for(m);
    if (tested == IF_OVERFLOW || tested == IF_NO_OVERFLOW) {
        step_use(m, first, USE_AS_INTEGER);
        step_use(m, second, USE_AS_INTEGER);
        step_output(m, s, machine_origin(m, ORIGIN_INTEGER, 0));
    } else if (known) {
        sum(m, s, first, NULL, 1, (subtracts ? -amount : amount) * s->in[1]->scale);
    } else if (subtracts) {
        /* Of an address in the frame, this is room for a variable of unknown size, which is not
         * followed. */
        if (m->f->conventions->tags_integers) {
            step_use(m, first, USE_AS_INTEGER);
            step_use(m, second, USE_AS_INTEGER);
        }
        step_output(m, s, machine_origin(m, ORIGIN_MIXED, 0));
    } else {
        sum(m, s, first, &second, s->in[1]->scale, 0);
    }
}

void step_logic(flow_machine *m, const flow_step *s)
{
    enum { STACK_ALIGNMENT = 16 };
    flow_word first = step_input(m, s, 0);
    if (s->in_count == 2 && s->in[1]->kind == OPERAND_IMMEDIATE) {
        int64_t number = s->in[1]->value, zero;
        if (values_is(m->values, first.value, ORIGIN_CONSTANT, &zero) &&
            s->in[0]->kind == OPERAND_IMMEDIATE) {
            step_output(m, s, step_constant(m, zero | number));
            return;
        }
        if (values_is(m->values, first.value, ORIGIN_STACK, NULL) && number < STACK_ALIGNMENT) {
            m->f->frame.irregular |= number < 0;
            sum(m, s, first, NULL, 1, number < 0 ? 0 : number);
            return;
        }
    }
    if (s->in_count > 1)
        step_input(m, s, 1);
    bool narrow = s->out[0]->size < FLOW_WORD;
    step_output(m, s, machine_origin(m, narrow ? ORIGIN_INTEGER : ORIGIN_MIXED, 0));
}

void step_compare(flow_machine *m, const flow_step *s)
{
    flow_word first = step_input(m, s, 0), second = step_input(m, s, 1);
    if (tests_integers(tested_for(m))) {
        step_use(m, first, USE_AS_INTEGER);
        step_use(m, second, USE_AS_INTEGER);
    } else if (!values_is(m->values, second.value, ORIGIN_CONSTANT, NULL) &&
               !values_is(m->values, first.value, ORIGIN_CONSTANT, NULL)) {
        /* A stale reference still compares rightly with null. */
        step_use(m, first, USE_COMPARED);
        step_use(m, second, USE_COMPARED);
    }
}

void step_multiply_add(flow_machine *m, const flow_step *s)
{
    step_use(m, step_input(m, s, 0), USE_AS_INTEGER);
    flow_word factor = step_input(m, s, 1);
    sum(m, s, step_input(m, s, 2), &factor, 0, 0);
}
