/* Machine code has no types. What is a reference, and what an integer, is told from its uses. */
#include "analysis/flow/machine.h"

/* Constants and addresses are what they are, and one origin stands for them in every place. */
static bool has_own_kind(const flow_origin *origin)
{
    return origin->kind == ORIGIN_PARAMETER || origin->kind >= ORIGIN_INTEGER;
}

static void show(dataflow *f, flow_value value, unsigned shown, uint32_t event)
{
    for (uint32_t i = 0; i < values_count(&f->values, value); i++) {
        flow_origin *origin = values_at(&f->values, value, i);
        if (!has_own_kind(origin))
            continue;
        origin->shown |= (uint8_t)shown;
        /* What the code shows is better evidence than what the map claims. */
        bool better = origin->reference_event == SMV_NONE || !(shown & SHOWN_LISTED);
        if (shown & (SHOWN_REFERENCE | SHOWN_INTERIOR) && better)
            origin->reference_event = event;
        if (shown & SHOWN_INTEGER && origin->integer_event == SMV_NONE)
            origin->integer_event = event;
    }
}

static unsigned shown_by(const flow_event *event)
{
    static const uint8_t by_use[USE_AS_INTEGER + 1] = {
        [USE_READ_THROUGH] = SHOWN_POINTER,
        [USE_WRITE_THROUGH] = SHOWN_POINTER,
        [USE_BASE] = SHOWN_POINTER,
        [USE_PASSED_REFERENCE] = SHOWN_REFERENCE,
        [USE_READ_AS_REFERENCE] = SHOWN_REFERENCE,
        [USE_LISTED] = SHOWN_REFERENCE | SHOWN_LISTED,
        [USE_LISTED_DERIVED] = SHOWN_INTERIOR | SHOWN_LISTED,
        [USE_LISTED_STACK_POINTER] = SHOWN_STACK_POINTER,
        [USE_AS_INTEGER] = SHOWN_INTEGER,
    };
    if (event->kind == EVENT_USE)
        return by_use[event->how];
    if (event->kind != EVENT_SET)
        return 0;
    return event->how == SET_REFERENCE ? SHOWN_REFERENCE
           : event->how == SET_INTEGER ? SHOWN_INTEGER
                                       : 0;
}

static bool is_new_object(const flow_values *values, const flow_origin *origin)
{
    enum { MOST_IN_ONE_ALLOCATION = 256 };
    for (int i = 0; i < MOST_IN_ONE_ALLOCATION && origin->kind == ORIGIN_COMPUTED &&
                    origin->exact && !(origin->from[0] & VALUE_SET);
         i++)
        origin = values_at(values, origin->from[0], 0);
    return origin->kind == ORIGIN_ALLOCATED;
}

static bool is_running_sum(const flow_values *values, const flow_origin *sum)
{
    for (uint32_t i = 0; sum->from[0] & VALUE_SET && i < values_count(values, sum->from[0]); i++)
        if (values_at(values, sum->from[0], i)->kind == ORIGIN_COMPUTED)
            return true;
    return false;
}

/* Where integers are tagged, rows list some of them too. A sum and its terms are mostly such. */
static void find_tagged_integers(dataflow *f)
{
    flow_values *values = &f->values;
    for (flow_origin *sum = values->origins.items;
         sum < values->origins.items + values->origins.count; sum++) {
        if (sum->kind == ORIGIN_MIXED)
            sum->shown |= SHOWN_INTEGER;
        if (sum->kind != ORIGIN_COMPUTED || sum->shown & SHOWN_POINTER ||
            is_new_object(values, sum))
            continue;
        /* Whole words lead from one closure to the next, and a wide step to an array's element. */
        if (sum->exact ? sum->offset % FLOW_WORD == 0 && !is_running_sum(values, sum)
                       : sum->offset > 2) {
            sum->shown = 0;
            continue;
        }
        sum->shown |= SHOWN_INTEGER;
        for (int side = 0; side < 2; side++)
            for (uint32_t i = 0; i < values_count(values, sum->from[side]); i++)
                if (has_own_kind(values_at(values, sum->from[side], i)) &&
                    !(values_at(values, sum->from[side], i)->shown & SHOWN_POINTER))
                    values_at(values, sum->from[side], i)->shown |= SHOWN_INTEGER;
    }
}

/* Where all values look alike, these are the ones that the compiler must take for references. */
static void presume_references(dataflow *f)
{
    for (flow_origin *origin = f->values.origins.items;
         origin < f->values.origins.items + f->values.origins.count; origin++) {
        bool received = origin->kind == ORIGIN_PARAMETER ||
                        (origin->kind == ORIGIN_RESULT &&
                         flow_instruction_at(f, origin->site)->row != SMV_NONE);
        if (is_new_object(&f->values, origin) ||
            (origin->shown & SHOWN_POINTER && (received || origin->kind == ORIGIN_LOADED)) ||
            (received && !(origin->shown & SHOWN_INTEGER)))
            origin->shown |= SHOWN_REFERENCE;
    }
}

/* A slot that held a reference, and is dereferenced after a call that may write it, still does. */
static void keep_references(dataflow *f)
{
    flow_values *values = &f->values;
    for (flow_origin *slot = values->origins.items;
         slot < values->origins.items + values->origins.count; slot++) {
        if (slot->kind != ORIGIN_FILLED || slot->shown != SHOWN_POINTER)
            continue;
        flow_value before = values_find_shown(values, slot->from[0], SHOWN_REFERENCE);
        if (before != SMV_NONE) {
            slot->shown |= SHOWN_REFERENCE;
            slot->reference_event = values->origins.items[before].reference_event;
        }
    }
}

/* A sum that has a reference as a term points into its object. */
static void find_interior_pointers(dataflow *f)
{
    flow_values *values = &f->values;
    for (bool changed = true; changed && flow_spend(f, values->origins.count / 4);) {
        changed = false;
        for (flow_origin *sum = values->origins.items;
             sum < values->origins.items + values->origins.count; sum++) {
            if (sum->kind != ORIGIN_COMPUTED || sum->shown & (SHOWN_INTERIOR | SHOWN_INTEGER))
                continue;
            for (int side = 0; side < (sum->exact || sum->offset != 1 ? 1 : 2); side++) {
                flow_value term =
                    values_find_shown(values, sum->from[side], SHOWN_REFERENCE | SHOWN_INTERIOR);
                if (term == SMV_NONE || values->origins.items[term].shown & SHOWN_INTEGER)
                    continue;
                sum->shown |= SHOWN_INTERIOR;
                sum->reference_event = values->origins.items[term].reference_event;
                changed = true;
            }
        }
    }
}

/* What tells the callee apart, if the event is the result of one that is not known; else 0. */
static uint64_t giver_of(const dataflow *f, const flow_event *event)
{
    const flow_instruction *call = flow_instruction_at(f, event->instruction);
    if (call->branch != BRANCH_CALL || call->callee == SMV_NONE)
        return 0;
    const flow_callee *callee = &f->body.callees.items[call->callee];
    bool result = event->kind == EVENT_SET && event->place == f->calls->results[0];
    if (!result || !callee->direct || callee->summary || callee->helper)
        return 0;
    return callee->symbol ? (uintptr_t)callee->symbol : callee->address;
}

/* A callee that is seen to give a reference once gives one at each call. */
static void share_results(dataflow *f)
{
    enum { MOST_CALLEES = 64 };
    uint64_t givers[MOST_CALLEES];
    unsigned count = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (const flow_block *block = f->blocks.items; block < f->blocks.items + f->blocks.count;
             block++) {
            for (uint32_t at = block->first_event; at < block->end_event; at++) {
                flow_event *event = &f->events.items[at];
                uint64_t key = giver_of(f, event);
                if (!key)
                    continue;
                unsigned known = 0;
                while (known < count && givers[known] != key)
                    known++;
                unsigned shown = values_at(&f->values, event->value, 0)->shown &
                                 (SHOWN_REFERENCE | SHOWN_INTEGER);
                if (!pass && known == count && count < MOST_CALLEES && shown == SHOWN_REFERENCE)
                    givers[count++] = key;
                else if (pass && known < count && !shown)
                    show(f, event->value, SHOWN_REFERENCE, at);
            }
        }
    }
}

void flow_find_kinds(dataflow *f)
{
    for (const flow_block *block = f->blocks.items; block < f->blocks.items + f->blocks.count;
         block++) {
        for (uint32_t at = block->first_event; at < block->end_event; at++) {
            unsigned shown = shown_by(&f->events.items[at]);
            if (shown)
                show(f, f->events.items[at].value, shown, at);
        }
    }
    if (f->conventions->has_summaries)
        share_results(f);
    if (f->conventions->tags_integers)
        find_tagged_integers(f);
    if (f->conventions->passes_references)
        presume_references(f);

    if (f->conventions->lists_fields)
        keep_references(f);
    if (f->conventions->roots_are_bases)
        find_interior_pointers(f);
}
