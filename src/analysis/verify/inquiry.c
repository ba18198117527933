#include "analysis/verify/inquiry.h"

#include <inttypes.h>

void inquiry_tell_value(inquiry *q, flow_value origin)
{
    enum { MOST_TOLD = 3 };
    const flow_values *values = &q->v->f->values;
    strbuf_add(&q->words, "%s holds ", q->name.text);
    words_put_origin(q->v, &q->words, origin);
    uint32_t count = values_count(values, q->value), told = 1;
    for (uint32_t i = 0; i < count && told < MOST_TOLD; i++) {
        if (values_nth(values, q->value, i) == origin)
            continue;
        strbuf_put(&q->words, ", or ");
        words_put_origin(q->v, &q->words, values_nth(values, q->value, i));
        told++;
    }
    strbuf_put(&q->words, told < count ? ", or others. " : ". ");
    evidence_add_source(q->v, &q->evidence, q->safepoint, q->place, origin);
    evidence_add_row(q->v, &q->evidence, q->safepoint, q->name.text, q->use);
}

uint32_t inquiry_last_write(const inquiry *q)
{
    const dataflow *f = q->v->f;
    const flow_safepoint *point = &f->safepoints.items[q->safepoint];
    for (uint32_t at = point->event;
         at < f->events.count && f->events.items[at].instruction == point->instruction; at++)
        if (f->events.items[at].kind == EVENT_SET && f->events.items[at].place == q->place &&
            q->place >= PLACE_SLOTS)
            return at;
    return point->event;
}

bool inquiry_is_only(const inquiry *q, origin_kind a, origin_kind b)
{
    for (uint32_t i = 0; i < values_count(&q->v->f->values, q->value); i++) {
        origin_kind kind = values_at(&q->v->f->values, q->value, i)->kind;
        if (kind != a && kind != b)
            return false;
    }
    return true;
}

bool inquiry_is_plain(const inquiry *q)
{
    const flow_values *values = &q->v->f->values;
    for (uint32_t i = 0; i < values_count(values, q->value); i++) {
        const flow_origin *origin = values_at(values, q->value, i);
        bool open = origin->kind == ORIGIN_UNKNOWN || origin->kind == ORIGIN_PARAMETER ||
                    origin->kind > ORIGIN_INTEGER;
        unsigned against =
            SHOWN_POINTER | (q->v->f->conventions->tags_integers ? 0 : SHOWN_REFERENCE);
        if (open && (!(origin->shown & SHOWN_INTEGER) || origin->shown & against))
            return false;
    }
    return true;
}

bool inquiry_find_other_proof(const inquiry *q, flow_value origin)
{
    dataflow *f = q->v->f;
    uint32_t *proof = &f->values.origins.items[origin].reference_event;
    if (*proof == SMV_NONE || !event_is_listing(&f->events.items[*proof]) ||
        f->events.items[*proof].index != q->safepoint)
        return true;
    for (const flow_block *block = f->blocks.items; block < f->blocks.items + f->blocks.count;
         block++) {
        for (uint32_t at = block->first_event; at < block->end_event; at++) {
            const flow_event *event = &f->events.items[at];
            if (event_is_listing(event) && event->index != q->safepoint &&
                values_has(&f->values, event->value, origin)) {
                *proof = at;
                return true;
            }
        }
    }
    return false;
}

const char *inquiry_find_doubt(const inquiry *q)
{
    dataflow *f = q->v->f;
    if (f->exposed.items[q->place])
        return "but it may be read through a pointer into the frame";
    if (call_is_cut(flow_instruction_at(f, f->safepoints.items[q->safepoint].instruction)))
        return "but it is not known whether this call returns";
    return flow_is_complete(f) ? NULL : "but not every path through the function is known";
}

const flow_event *inquiry_tell_use(inquiry *q, uint32_t event)
{
    static const wanted_use order[] = {WANT_USE, WANT_READ, WANT_LISTING};
    smv_verifier *v = q->v;
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        flow_path path;
        if (!paths_find_use(&v->finder, v->f, event, q->place, order[i], &path))
            continue;
        uint32_t last = path.events[path.count - 1];
        const flow_event *use = &v->f->events.items[last];
        if (event_is_listing(use) && use->index == q->safepoint)
            return NULL;
        strbuf_add(&q->words, "%s is %s at +0x%" PRIx32 ". ",
                   v->f->events.items[event].kind == EVENT_SET ? "What it then holds" : "It",
                   words_of_use(use), evidence_offset(v, last));
        evidence_add_path(v, &q->evidence, q->safepoint, &path);
        return use;
    }
    return NULL;
}

static bool is_sum_of(dataflow *f, flow_value value, flow_value base, int depth)
{
    enum { DEEPEST = 4 };
    for (uint32_t i = 0; i < values_count(&f->values, value) && depth < DEEPEST && flow_spend(f, 1);
         i++) {
        const flow_origin *sum = values_at(&f->values, value, i);
        for (int side = 0; sum->kind == ORIGIN_COMPUTED && side < (sum->exact ? 1 : 2); side++)
            if (values_overlap(&f->values, sum->from[side], base) ||
                is_sum_of(f, sum->from[side], base, depth + 1))
                return true;
    }
    return false;
}

bool inquiry_is_derived_from(const inquiry *q, flow_place base)
{
    return base != SMV_NONE &&
           is_sum_of(q->v->f, q->value, flow_state_at(q->v->f, q->safepoint)[base], 0);
}

flow_place inquiry_find_derived(const inquiry *q)
{
    dataflow *f = q->v->f;
    const flow_safepoint *point = &f->safepoints.items[q->safepoint];
    const flow_value *state = flow_state_at(f, q->safepoint);
    for (uint32_t i = 0; i < point->listing_count; i++) {
        const flow_listing *listing = &f->listings.items[point->first_listing + i];
        const smv_use *use = &f->map->uses[listing->use];
        if (use->role == SMV_DERIVED && listing->place != SMV_NONE &&
            flow_place_of(f, state, use->base) == q->place)
            return listing->place;
    }
    for (flow_place place = 0; !q->use && f->conventions->roots_are_bases && place < f->place_count;
         place++)
        if (places_has(flow_live_at(f, q->safepoint), place) &&
            values_find_shown(&f->values, state[place], SHOWN_INTERIOR) != SMV_NONE &&
            is_sum_of(f, state[place], q->value, 0))
            return place;
    return SMV_NONE;
}
