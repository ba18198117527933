/* Condensing a function's events into what its callers need to know. */
#include "analysis/flow/machine.h"

enum { DEEPEST_SUM = 3 };

/* What is done through a pointer, in the terms of a summary. */
typedef struct {
    dataflow *f;
    flow_summary *summary;
    summary_argument done;
} pointer_use;

static uint32_t shifted(uint32_t words, int64_t offset)
{
    /* An access that is not aligned is taken to touch the word in which it starts. */
    return offset < 0 || offset / FLOW_WORD >= SUMMARY_WORDS ? 0 : words << offset / FLOW_WORD;
}

static void lose_track(summary_argument *argument, int64_t offset)
{
    int64_t word = offset < 0                           ? 0
                   : offset / FLOW_WORD < SUMMARY_WORDS ? offset / FLOW_WORD
                                                        : SUMMARY_WORDS - 1;
    argument->followed = word < argument->followed ? (uint8_t)word : argument->followed;
}

static void apply_to(const summary_argument *done, summary_argument *argument, int64_t offset,
                     bool exact)
{
    bool writes = done->writes || done->followed < SUMMARY_WORDS;
    if (!exact) {
        if (writes)
            lose_track(argument, offset);
        return;
    }
    if (offset % FLOW_WORD == 0) {
        argument->reads |= shifted(done->reads, offset);
        argument->reads_references |= shifted(done->reads_references, offset);
        argument->writes_references |= shifted(done->writes_references, offset);
    }
    argument->writes |= shifted(done->writes, offset);
    /* Until all writes are seen, these are the words that get anything but an integer. */
    argument->writes_integers |= shifted(done->writes & ~done->writes_integers, offset);
    argument->writes_others |= shifted(done->writes_others, offset);
    if (done->followed < SUMMARY_WORDS)
        lose_track(argument, offset + (int64_t)done->followed * FLOW_WORD);
    else if (done->writes &&
             offset / FLOW_WORD + (31 - __builtin_clz(done->writes)) >= SUMMARY_WORDS)
        lose_track(argument, INT32_MAX);
}

/* Finds the parameters that a pointer is made from. */
static void apply(pointer_use *use, flow_value pointer, int64_t offset, bool exact, int depth)
{
    const flow_values *values = &use->f->values;
    for (uint32_t i = 0; i < values_count(values, pointer) && flow_spend(use->f, 1); i++) {
        const flow_origin *origin = values_at(values, pointer, i);
        if (origin->kind == ORIGIN_PARAMETER && origin->number < SUMMARY_ARGUMENTS)
            apply_to(&use->done, &use->summary->arguments[origin->number], offset, exact);
        if (origin->kind != ORIGIN_COMPUTED || depth == DEEPEST_SUM)
            continue;
        /* A pointer that has several origins may be one that a loop moves. */
        bool fixed = exact && origin->exact && !(origin->from[0] & VALUE_SET);
        apply(use, origin->from[0], fixed ? offset + origin->offset : 0, fixed, depth + 1);
        if (!origin->exact)
            apply(use, origin->from[1], 0, false, depth + 1);
    }
}

static bool is_reference(const dataflow *f, flow_value value)
{
    flow_value found = values_find_shown(&f->values, value, SHOWN_REFERENCE);
    return found != SMV_NONE && values_find_shown(&f->values, value, SHOWN_INTEGER) == SMV_NONE;
}

/* A constant 0 may be a null reference. */
static bool is_integer(const dataflow *f, flow_value value)
{
    bool any = false;
    for (uint32_t i = 0; i < values_count(&f->values, value); i++) {
        const flow_origin *origin = values_at(&f->values, value, i);
        if (origin->shown & (SHOWN_REFERENCE | SHOWN_INTERIOR))
            return false;
        any |= origin->kind == ORIGIN_INTEGER || origin->shown & SHOWN_INTEGER ||
               (origin->kind == ORIGIN_CONSTANT && origin->number);
    }
    return any;
}

static summary_argument done_by_callee(const dataflow *f, const flow_event *event)
{
    static const summary_argument nothing = {.followed = SUMMARY_WORDS}, anything = {0};
    uint32_t index = flow_instruction_at(f, event->instruction)->callee;
    if (index == SMV_NONE)
        return anything;
    const flow_callee *callee = &f->body.callees.items[index];
    if (callee->summary && event->offset < SUMMARY_ARGUMENTS)
        return callee->summary->arguments[event->offset];
    if (callee->traits & (HELPER_COPIES | HELPER_SETS))
        return event->offset || event->index ? nothing : anything;
    return callee->traits & HELPER_ONLY_READS ? nothing : anything;
}

static void follow_use(dataflow *f, flow_summary *summary, const flow_event *event)
{
    pointer_use use = {f, summary, {.followed = SUMMARY_WORDS}};
    int64_t offset = 0;
    switch ((use_kind)event->how) {
    case USE_READ_THROUGH:
        use.done.reads = values_is(&f->values, event->other, ORIGIN_LOADED, NULL);
        use.done.reads_references = is_reference(f, event->other);
        offset = event->offset;
        break;
    case USE_WRITE_THROUGH:
        use.done.writes = 1;
        use.done.writes_references = is_reference(f, event->other);
        use.done.writes_integers = is_integer(f, event->other);
        use.done.writes_others = use.done.writes_integers;
        offset = event->offset;
        break;
    case USE_PASSED:
    case USE_PASSED_REFERENCE:
    case USE_LEFT_IN_ARGUMENT:
        use.done = done_by_callee(f, event);
        break;
    case USE_RETURNED:
        summary->gives_reference |= !event->offset && is_reference(f, event->value);
        summary->gives_integer |= !event->offset && is_integer(f, event->value);
        return;
    case USE_BASE:
    case USE_INDEXED:
    case USE_STORED:
        use.done.followed = 0;
        break;
    default:
        return;
    }
    apply(&use, event->value, offset, true, 0);
}

static void describe_parameters(const dataflow *f, flow_summary *summary)
{
    const flow_value *entry = f->states.items;
    for (flow_place place = 0; place < f->place_count; place++) {
        for (uint32_t i = 0; i < values_count(&f->values, entry[place]); i++) {
            const flow_origin *origin = values_at(&f->values, entry[place], i);
            if (origin->kind != ORIGIN_PARAMETER || origin->number >= SUMMARY_ARGUMENTS)
                continue;
            summary_argument *argument = &summary->arguments[origin->number];
            unsigned kinds = origin->shown & (SHOWN_REFERENCE | SHOWN_INTEGER);
            argument->used |= places_has(f->live.items, place);
            argument->reference = kinds == SHOWN_REFERENCE && argument->used;
            argument->integer = kinds == SHOWN_INTEGER;
        }
    }
}

void flow_summarise(dataflow *f, flow_summary *summary)
{
    *summary = (flow_summary){0};
    for (unsigned i = 0; i < SUMMARY_ARGUMENTS; i++)
        summary->arguments[i].followed = SUMMARY_WORDS;
    describe_parameters(f, summary);
    for (const flow_block *block = f->blocks.items; block < f->blocks.items + f->blocks.count;
         block++)
        for (uint32_t at = block->first_event; at < block->end_event; at++)
            if (f->events.items[at].kind == EVENT_USE)
                follow_use(f, summary, &f->events.items[at]);
    if (summary->gives_reference && summary->gives_integer)
        summary->gives_reference = summary->gives_integer = false;
    for (summary_argument *each = summary->arguments; each < summary->arguments + SUMMARY_ARGUMENTS;
         each++) {
        /* Generic code has a branch for references, and another that moves bytes. */
        uint32_t followed = (uint32_t)((UINT64_C(1) << each->followed) - 1);
        each->writes_integers = each->writes & ~each->writes_integers & followed;
        each->writes_references &= ~each->writes_others & followed;
    }
}
