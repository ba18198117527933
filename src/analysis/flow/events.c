/* Changing the machine's state, and writing each change and use down. */
#include "analysis/flow/machine.h"

flow_event *machine_emit(flow_machine *m, flow_event_kind kind)
{
    dataflow *f = m->f;
    if (f->events.count >= FLOW_MAX_EVENTS) {
        flow_exceed_memory(f);
        f->events.count--;
    } else if (!ARRAY_RESERVE(&f->events, (uint64_t)f->events.count + 1)) {
        flow_lack_memory(f);
        f->events.count--;
    }
    f->work++;
    flow_event *event = &f->events.items[f->events.count++];
    *event = (flow_event){.instruction = m->at,
                          .place = SMV_NONE,
                          .source = SMV_NONE,
                          .second = SMV_NONE,
                          .kind = (uint8_t)kind};
    return event;
}

flow_value machine_origin(flow_machine *m, origin_kind kind, int64_t number)
{
    return values_origin(m->values, kind, kind >= ORIGIN_INTEGER ? m->at : SMV_NONE, number);
}

/* Code that reads a register after a call knows that this callee keeps it. */
flow_word machine_copy_of(flow_machine *m, flow_place place)
{
    if (place == SMV_NONE)
        return made_word(ORIGIN_UNKNOWN);
    return (flow_word){place, values_replace(m->values, m->state[place], ORIGIN_CLOBBERED)};
}

static void note_save(flow_machine *m, flow_place slot, smv_register reg)
{
    flow_frame *frame = &m->f->frame;
    for (uint32_t i = 0; i < frame->saves.count; i++)
        if (frame->saves.items[i].reg == reg)
            return;
    if (!ARRAY_PUSH(&frame->saves, (flow_save){reg, flow_slot_offset(m->f, slot), m->at}))
        m->values->out_of_memory = true;
}

/* A handler's address stops counting once it is popped. */
static void drop_popped(flow_machine *m, int64_t to)
{
    int64_t from;
    if (m->f->conventions->handlers != HANDLERS_PUSHED || !machine_stack_pointer(m, &from))
        return;
    for (; from < to && flow_slot_place(m->f, from) != SMV_NONE; from += FLOW_WORD)
        machine_set(m, flow_slot_place(m->f, from), made_word(ORIGIN_UNWRITTEN));
}

static void note_frame(flow_machine *m, flow_place place, flow_value value)
{
    dataflow *f = m->f;
    int64_t number;
    if (place >= PLACE_SLOTS && values_is(m->values, value, ORIGIN_CALLERS, &number))
        note_save(m, place, (smv_register)number);
    if (place != f->arch->stack_pointer && place != f->arch->frame_pointer)
        return;
    if (!values_is(m->values, value, ORIGIN_STACK, &number))
        return;
    if (place == f->arch->stack_pointer) {
        machine_slot(m, number);
        drop_popped(m, number);
        if (m->in_prologue && number < f->frame.bottom) {
            f->frame.bottom = number;
            f->frame.bottom_site = m->at;
        }
    } else if (f->frame.pointer_site == SMV_NONE) {
        f->frame.pointer = number;
        f->frame.pointer_site = m->at;
    }
}

flow_event *machine_set(flow_machine *m, flow_place place, flow_word word)
{
    /* The runtime's registers mean the same whatever they hold. */
    if (place < PLACE_VECTORS && m->f->fixed >> place & 1)
        word = made_word(m->state[place]);
    if (place == SMV_NONE || m->f->opaque.items[place])
        place = PLACE_SPARE;
    note_frame(m, place, word.value);
    flow_event *event = machine_emit(m, EVENT_SET);
    event->place = place;
    event->source = word.source;
    event->value = m->state[place] = word.value;
    event->how = word.source == SMV_NONE ? SET_MADE : SET_COPIED;
    m->written[place] = m->clock;
    m->tested = m->tested == place ? SMV_NONE : m->tested;
    if (place < PLACE_VECTORS)
        m->untouched &= ~(UINT32_C(1) << place);
    return event;
}

flow_event *machine_make(flow_machine *m, flow_place place, origin_kind kind)
{
    return machine_set(m, place, made_word(machine_origin(m, kind, place)));
}

flow_event *machine_use(flow_machine *m, flow_place place, use_kind how)
{
    flow_event *event = machine_emit(m, EVENT_USE);
    event->place = place == SMV_NONE ? PLACE_SPARE : place;
    event->value = place == SMV_NONE ? ORIGIN_UNKNOWN : m->state[place];
    event->how = (uint8_t)how;
    return event;
}
