/* Reading and writing an instruction's operands, a word at a time. */
#include "analysis/flow/step.h"

const machine_address *step_address(const flow_machine *m, const flow_step *s,
                                    const operand *memory)
{
    return &s->addresses[memory - m->now->operands];
}

flow_value step_constant(flow_machine *m, int64_t number)
{
    const image *binary = m->f->body.code->unit->binary;
    bool address =
        binary->fixed && number > UINT16_MAX && image_section_at(binary, (uint64_t)number);
    return machine_origin(m, address ? ORIGIN_STATIC : ORIGIN_CONSTANT, number);
}

static flow_place half_of(const flow_machine *m, const operand *op, unsigned offset)
{
    flow_place place = flow_register_place(m->f, op->reg);
    if (place == SMV_NONE || !offset)
        return place;
    return place >= PLACE_VECTORS && offset == FLOW_WORD ? place + 1 : SMV_NONE;
}

flow_word step_read(flow_machine *m, const flow_step *s, const operand *op, unsigned offset,
                    unsigned size)
{
    if (op->kind == OPERAND_IMMEDIATE)
        return made_word(step_constant(m, op->value));
    if (op->kind == OPERAND_MEMORY)
        return machine_load(m, step_address(m, s, op), offset, size);
    flow_word word = machine_copy_of(m, half_of(m, op, offset));
    if (size == FLOW_WORD)
        return word;
    bool known = values_is(m->values, word.value, ORIGIN_CONSTANT, NULL);
    return made_word(known ? word.value : machine_origin(m, ORIGIN_INTEGER, 0));
}

flow_word step_input(flow_machine *m, const flow_step *s, unsigned nth)
{
    const operand *op = s->in[nth];
    return step_read(m, s, op, 0, op->size && op->size < FLOW_WORD ? op->size : FLOW_WORD);
}

flow_event *step_write(flow_machine *m, const flow_step *s, const operand *op, unsigned offset,
                       unsigned size, flow_word word)
{
    if (op->kind == OPERAND_MEMORY) {
        uint32_t before = m->f->events.count;
        machine_store(m, step_address(m, s, op), offset, size, word);
        flow_event *last = &m->f->events.items[m->f->events.count - 1];
        return m->f->events.count > before && last->kind == EVENT_SET && last->value == word.value
                   ? last
                   : NULL;
    }
    if (op->size && op->size < 4)
        word = made_word(machine_origin(m, ORIGIN_INTEGER, 0));
    return machine_set(m, half_of(m, op, offset), word);
}

flow_event *step_output(flow_machine *m, const flow_step *s, flow_value value)
{
    const operand *op = s->out[0];
    return step_write(m, s, op, 0, op->size < FLOW_WORD ? op->size : FLOW_WORD, made_word(value));
}

void step_clear_above(flow_machine *m, const operand *op, unsigned bytes)
{
    if (op->kind == OPERAND_REGISTER && bytes <= FLOW_WORD && !(op->access & ACCESS_KEEP) &&
        half_of(m, op, FLOW_WORD) != SMV_NONE)
        machine_set(m, half_of(m, op, FLOW_WORD), made_word(machine_origin(m, ORIGIN_CONSTANT, 0)));
}

void step_use(flow_machine *m, flow_word word, use_kind how)
{
    if (word.source != SMV_NONE)
        machine_use(m, word.source, how);
}
