/*
 * missing-root, as a warning: a reference that is passed to a call is listed there even if it is
 * dead afterwards, where the compiler does so as a rule or has spilled it for the purpose. To leave
 * it out does no harm unless the callee relies on it.
 */
#include "analysis/verify/verifier.h"

/* The events of the call that come before its safepoint start here. */
static uint32_t first_event(const dataflow *f, const flow_safepoint *point)
{
    uint32_t at = point->event;
    while (at > flow_block_of(f, point->instruction)->first_event &&
           f->events.items[at - 1].instruction == point->instruction)
        at--;
    return at;
}

static bool is_passing(const flow_event *event)
{
    return event->kind == EVENT_USE &&
           (event->how == USE_PASSED_REFERENCE || event->how == USE_PASSED);
}

static bool is_accounted_for(const smv_verifier *v, uint32_t safepoint, flow_value value)
{
    const dataflow *f = v->f;
    const flow_safepoint *point = &f->safepoints.items[safepoint];
    const flow_value *state = flow_state_at(f, safepoint);
    for (uint32_t i = 0; i < point->listing_count; i++) {
        flow_place place = f->listings.items[point->first_listing + i].place;
        if (place != SMV_NONE && values_overlap(&f->values, value, state[place]))
            return true;
    }
    /* Then it is an error, and has been reported. */
    for (uint32_t i = 0; i < v->omissions.count; i++)
        if (v->omissions.items[i].safepoint == safepoint)
            return true;
    return false;
}

/* Where the frame or a saved register keeps the argument over the call, or SMV_NONE. */
static flow_place find_copy(smv_verifier *v, uint32_t safepoint, const flow_event *passing)
{
    dataflow *f = v->f;
    const flow_value *state = flow_state_at(f, safepoint);
    f->work += f->place_count;
    for (flow_place place = 0; place < f->place_count; place++)
        if (state[place] == passing->value && place != passing->place &&
            (place < PLACE_VECTORS || (place >= PLACE_SLOTS && flow_slot_offset(f, place) < 0)))
            return place;
    return SMV_NONE;
}

/* A store of the argument since the last safepoint, which nothing reads; or SMV_NONE. */
static flow_place find_spill(smv_verifier *v, const flow_safepoint *point, flow_value value)
{
    dataflow *f = v->f;
    const flow_value *state = flow_state_at(f, (uint32_t)(point - f->safepoints.items));
    for (uint32_t at = point->event; at-- > flow_block_of(f, point->instruction)->first_event;) {
        const flow_event *event = &f->events.items[at];
        f->work++;
        if (event->kind == EVENT_SAFEPOINT)
            break;
        if (event->kind == EVENT_SET && !event->live &&

            event->place >= PLACE_SLOTS && event->value == value && state[event->place] == value &&
            (places_has(v->typed.items, event->place) ||
             (!f->taken.count && verify_reference_in(v, event->place, value) != SMV_NONE)))
            return event->place;
    }
    return SMV_NONE;
}

static void report(smv_verifier *v, uint32_t safepoint, flow_place place, uint32_t passing)
{
    const dataflow *f = v->f;
    const flow_value *state = flow_state_at(f, safepoint);
    kept_finding *kept = verifier_report_place(v, "missing-root", SMV_WARNING, safepoint, place);
    if (!kept)
        return;
    place_name name = evidence_name(v, safepoint, place);
    strbuf words = STRBUF(kept->message);
    strbuf_add(&words,
               "%s is not listed, but holds a reference that is passed to the call; it is not used "
               "afterwards, but the compiler lists such references",
               name.text);
    flow_value origin = verify_reference_in(v, place, state[place]);
    evidence_add_source(v, &kept->evidence, safepoint, place,
                        origin == SMV_NONE ? values_nth(&f->values, state[place], 0) : origin);
    evidence_add_path(v, &kept->evidence, safepoint, &(flow_path){{passing}, 1, SMV_NONE});
    evidence_add_row(v, &kept->evidence, safepoint, name.text, false);
}

/* Whether an early argument is set after the last branch, as one that is only left over is not. */
static bool is_set_for_call(const dataflow *f, uint32_t passing)
{
    const flow_event *use = &f->events.items[passing];
    for (uint32_t at = passing;
         use->offset < 2 && at-- > flow_block_of(f, use->instruction)->first_event;) {
        const flow_event *event = &f->events.items[at];
        if (event->kind == EVENT_EDGE || event->kind == EVENT_SAFEPOINT)
            break;
        if (event->kind == EVENT_SET && event->place == use->place)
            return true;
    }
    return false;
}

/* Whether dead arguments are listed depends on the passes that ran, so the other rows must tell. */
static bool lists_dead_arguments(dataflow *f)
{
    enum { WITNESSES = 2 };
    unsigned seen = 0;
    for (uint32_t i = 0; i < f->safepoints.count && seen < WITNESSES && flow_spend(f, 1); i++) {
        const flow_safepoint *point = &f->safepoints.items[i];
        for (uint32_t j = 0; point->reached && j < point->listing_count && flow_spend(f, 1); j++) {
            const flow_listing *root = &f->listings.items[point->first_listing + j];
            if (root->place == SMV_NONE || f->map->uses[root->use].role != SMV_ROOT ||
                places_has(flow_live_at(f, i), root->place))
                continue;
            for (uint32_t at = first_event(f, point); at < point->event; at++, f->work++)
                seen += is_passing(&f->events.items[at]) &&
                        f->events.items[at].value == flow_state_at(f, i)[root->place] &&
                        is_set_for_call(f, at);
        }
    }
    return seen >= WITNESSES;
}

static void look_at(smv_verifier *v, uint32_t safepoint, bool lists_arguments)
{
    const dataflow *f = v->f;
    const flow_safepoint *point = &f->safepoints.items[safepoint];
    for (uint32_t at = first_event(f, point); at < point->event; at++) {
        const flow_event *event = &f->events.items[at];
        if (!is_passing(event))
            continue;
        flow_value origin = verify_reference_in(v, event->place, event->value);

        bool passed = event->how == USE_PASSED_REFERENCE || is_set_for_call(f, at);
        bool by_rule = lists_arguments && passed && origin != SMV_NONE &&
                       !(f->values.origins.items[origin].shown & SHOWN_INTERIOR);
        if (!flow_spend(v->f, point->listing_count / 4) ||
            is_accounted_for(v, safepoint, event->value))
            continue;
        flow_place place =
            by_rule ? find_copy(v, safepoint, event) : find_spill(v, point, event->value);
        if (place != SMV_NONE) {
            report(v, safepoint, place, at);
            return;
        }
    }
}

static bool goes_on(const dataflow *f, const flow_safepoint *point)
{
    const flow_instruction *call = flow_instruction_at(f, point->instruction);
    return !(point->traits & HELPER_NEVER_RETURNS) && (call->trusted || !call->doubted) &&
           point->instruction + 1 < f->body.instructions.count && call[1].reached &&
           call[1].branch != BRANCH_TRAP;
}

void verify_arguments(smv_verifier *v)
{
    dataflow *f = v->f;
    if (!f->conventions->lists_arguments && !f->conventions->slots_keep_type)
        return;
    bool lists_thrown = f->conventions->lists_arguments && !f->registers->omits_thrown;
    bool by_rule = f->conventions->lists_arguments ||
                   (f->conventions->slots_keep_type && lists_dead_arguments(f));
    for (uint32_t i = 0; i < f->safepoints.count && flow_spend(f, 1); i++)
        if (f->safepoints.items[i].reached && !(f->safepoints.items[i].traits & HELPER_OMITS_ROOTS))
            look_at(v, i, by_rule && (lists_thrown || goes_on(f, &f->safepoints.items[i])));
}
