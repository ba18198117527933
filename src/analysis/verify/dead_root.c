/*
 * bogus-root, as a warning: where a compiler lists just what is live, a slot that a row lists is
 * read afterwards, or was stored for that call. Otherwise it keeps an object alive for nothing.
 */
#include "analysis/verify/verifier.h"

/* Whether the call has a reason to list it: it is stored for it, or passed to it. */
static bool is_of_call(dataflow *f, const flow_safepoint *point, flow_place place, flow_value value)
{
    for (uint32_t at = point->event; at-- > flow_block_of(f, point->instruction)->first_event;) {
        const flow_event *event = &f->events.items[at];
        f->work++;
        if (event->kind == EVENT_SAFEPOINT)
            break;
        if ((event->kind == EVENT_SET && event->place == place &&
             !flow_instruction_at(f, event->instruction)->stack_change) ||
            (event->kind == EVENT_USE && event->instruction == point->instruction &&
             event->how != USE_LISTED && event->how != USE_LOOKED_AT && event->place != place &&
             !f->conventions->passes_references &&
             (event->how != USE_LEFT_IN_ARGUMENT || event->offset < 2) &&
             values_overlap(&f->values, event->value, value)))
            return true;
    }
    return false;
}

/* Whether the row has it as a base, or in another role. */
static bool is_needed_by_row(dataflow *f, uint32_t safepoint, const flow_listing *root)
{
    const flow_safepoint *point = &f->safepoints.items[safepoint];
    f->work += point->listing_count;
    for (uint32_t i = 0; i < point->listing_count; i++) {
        const flow_listing *other = &f->listings.items[point->first_listing + i];
        const smv_use *use = &f->map->uses[other->use];
        if (use->at.place == SMV_IS_ADDRESS ||
            (use->role != SMV_ROOT && other->place == root->place) ||
            (use->role == SMV_DERIVED &&
             flow_place_of(f, flow_state_at(f, safepoint), use->base) == root->place))
            return true;
    }
    return false;
}

static void report(smv_verifier *v, uint32_t safepoint, const flow_listing *root)
{
    const dataflow *f = v->f;
    const smv_location *location = &f->map->uses[root->use].at;
    kept_finding *kept = verifier_report(v, "bogus-root", SMV_WARNING, safepoint, location);
    if (!kept)
        return;
    place_name name = evidence_spell(v, *location);
    strbuf words = STRBUF(kept->message);
    strbuf_add(&words,
               "%s is listed, but the code never reads it again; what it points at is kept alive "
               "for nothing",
               name.text);
    evidence_add_source(v, &kept->evidence, safepoint, root->place,
                        values_nth(&f->values, flow_state_at(f, safepoint)[root->place], 0));
    evidence_add_row(v, &kept->evidence, safepoint, name.text, true);
}

void verify_dead_roots(smv_verifier *v)
{
    dataflow *f = v->f;
    /* Another finding has more to say. */
    if (!f->conventions->lists_exactly || v->count || !flow_is_complete(f))
        return;
    for (uint32_t i = 0; i < f->safepoints.count; i++) {
        const flow_safepoint *point = &f->safepoints.items[i];
        bool followed = point->reached && !call_is_cut(flow_instruction_at(f, point->instruction));
        for (uint32_t j = 0; followed && j < point->listing_count && flow_spend(f, 1); j++) {
            const flow_listing *root = &f->listings.items[point->first_listing + j];
            const smv_use *use = &f->map->uses[root->use];
            if (use->role == SMV_ROOT && use->at.place == SMV_IN_SLOT && root->place != SMV_NONE &&
                !places_has(flow_live_at(f, i), root->place) &&
                !is_of_call(f, point, root->place, flow_state_at(f, i)[root->place]) &&
                !is_needed_by_row(f, i, root) && !f->exposed.items[root->place])
                report(v, i, root);
        }
    }
}
