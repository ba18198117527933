/*
 * missing-root: a place that holds a reference at a safepoint, and whose value is used afterwards,
 * is listed there. A later row that lists it uses it, as the collector will then read it.
 */
#include <inttypes.h>

#include "analysis/verify/verifier.h"
#include "base/error.h"

/* Past so many in a function, they are counted without a search for their evidence. */
enum { MOST_OMISSIONS = 256 };

flow_value verify_reference_in(const smv_verifier *v, flow_place place, flow_value value)
{
    const dataflow *f = v->f;
    bool typed = f->conventions->slots_keep_type && place >= PLACE_SLOTS &&
                 places_has(v->typed.items, place);
    for (uint32_t i = 0; i < values_count(&f->values, value); i++) {
        const flow_origin *origin = values_at(&f->values, value, i);
        if (origin->shown & SHOWN_INTEGER || origin->kind == ORIGIN_INTEGER)
            continue;
        if (origin->shown & (SHOWN_REFERENCE | SHOWN_INTERIOR) ||
            (typed && (origin->kind == ORIGIN_PARAMETER || origin->kind == ORIGIN_LOADED ||
                       origin->kind == ORIGIN_RESULT)))
            return values_nth(&f->values, value, i);
    }
    return SMV_NONE;
}

static bool objects_stay(const smv_verifier *v)
{
    return smv_function_part(v->file, v->function)->objects_stay;
}

bool verify_lists_copy(const smv_verifier *v, uint32_t safepoint, flow_value origin)
{
    const dataflow *f = v->f;
    const flow_safepoint *point = &f->safepoints.items[safepoint];
    for (uint32_t i = 0; i < point->listing_count; i++) {
        const flow_listing *root = &f->listings.items[point->first_listing + i];
        if (root->place != SMV_NONE && f->map->uses[root->use].role == SMV_ROOT &&
            values_has(&f->values, flow_state_at(f, safepoint)[root->place], origin))
            return true;
    }
    return false;
}

static uint32_t last_event(const omission *left_out)
{
    return left_out->use.events[left_out->use.count - 1];
}

/* Whether the listing that is a value's only use has been blamed already. */
static bool is_blamed(const smv_verifier *v, const flow_event *listing)
{
    const dataflow *f = v->f;
    for (uint32_t i = 0; i < v->count; i++) {
        const smv_verify_finding *finding = &v->findings[i].finding;
        if (finding->offset == f->safepoints.items[listing->index].offset &&
            finding->has_location &&
            flow_place_of(f, flow_state_at(f, listing->index), finding->location) == listing->place)
            return true;
    }
    return false;
}

/* The copy of a result's address that is kept to be returned may pass through any register. */
static bool is_spare_address(const smv_verifier *v, const omission *left_out)
{
    const flow_origin *origin = &v->f->values.origins.items[left_out->origin];
    const flow_event *use = &v->f->events.items[last_event(left_out)];
    return v->f->conventions->returns_result_address && origin->kind == ORIGIN_PARAMETER &&
           !origin->number && use->guessed && use->offset > 1 &&
           verify_lists_copy(v, left_out->safepoint, left_out->origin);
}

/* A pair's first word, which points at a type, is listed in some variables and not in others. */
static bool may_be_type_word(const smv_verifier *v, flow_place place)
{
    return v->f->conventions->pairs_types && place >= PLACE_SLOTS &&
           place + 1 < v->f->place_count && !places_has(v->typed.items, place) &&
           places_has(v->typed.items, place + 1);
}

static void note(smv_verifier *v, uint32_t safepoint, flow_place place, flow_value origin,
                 uint32_t fill)
{
    dataflow *f = v->f;
    if (!flow_spend(f, 1 + f->safepoints.items[safepoint].listing_count / 4) ||
        (objects_stay(v) && verify_lists_copy(v, safepoint, origin)) || may_be_type_word(v, place))
        return;
    if (v->omissions.count == MOST_OMISSIONS) {
        ++*(f->conventions->unsure ? &v->warnings : &v->errors);
        return;
    }
    omission found = {safepoint, place, origin, .fill = fill};
    uint32_t event = fill != SMV_NONE ? fill : f->safepoints.items[safepoint].event;
    /* An origin may be left over from an early pass. What has no path to show is not reported. */
    if (fill == SMV_NONE && !paths_find_source(&v->finder, f, event, place, origin, &found.use))
        return;
    found.only_listed = !paths_find_use(&v->finder, f, event, place, WANT_USE, &found.use);
    if (found.only_listed && !paths_find_use(&v->finder, f, event, place, WANT_LISTING, &found.use))
        return;
    if (found.only_listed && is_blamed(v, &f->events.items[last_event(&found)]))
        return;
    if (!is_spare_address(v, &found) && !ARRAY_PUSH(&v->omissions, found))
        f->error = error_out_of_memory;
}

/* The callee may collect after it has filled a slot, or may leave in it what was there. */
static void look_at_fills(smv_verifier *v, uint32_t safepoint, const uint64_t *named)
{
    const dataflow *f = v->f;
    const flow_safepoint *point = &f->safepoints.items[safepoint];
    for (uint32_t at = point->event + 1; at < f->events.count; at++) {
        const flow_event *event = &f->events.items[at];
        if (event->instruction != point->instruction || event->kind == EVENT_EDGE)
            break;
        if (event->kind != EVENT_SET || !event->live || event->place < PLACE_SLOTS ||
            places_has(named, event->place))
            continue;
        flow_value origin = verify_reference_in(v, event->place, event->value);
        if (origin != SMV_NONE)
            note(v, safepoint, event->place, origin, at);
    }
}

static void look_at(smv_verifier *v, uint32_t safepoint)
{
    const dataflow *f = v->f;
    const uint64_t *live = flow_live_at(f, safepoint);
    const uint64_t *named =
        verifier_named(v, &f->safepoints.items[safepoint], ~(1U << SMV_STACK_POINTER));
    for (uint32_t word = 0; word < f->words; word++) {
        for (uint64_t left = live[word] & ~named[word]; left; left &= left - 1) {
            flow_place place = word * 64 + (flow_place)__builtin_ctzll(left);
            flow_value origin = verify_reference_in(v, place, flow_state_at(f, safepoint)[place]);
            if (origin != SMV_NONE)
                note(v, safepoint, place, origin, SMV_NONE);
        }
    }
    if (f->conventions->lists_fields)
        look_at_fills(v, safepoint, named);
}

static void add_evidence(smv_verifier *v, evidence_list *list, const omission *left_out)
{
    if (left_out->fill == SMV_NONE)
        evidence_add_source(v, list, left_out->safepoint, left_out->place, left_out->origin);
    else
        evidence_add_path(v, list, left_out->safepoint,
                          &(flow_path){{left_out->fill}, 1, SMV_NONE});
    evidence_add_row(v, list, left_out->safepoint,
                     evidence_name(v, left_out->safepoint, left_out->place).text, false);
    evidence_add_path(v, list, left_out->safepoint, &left_out->use);
}

/* A slot is weak evidence. And where integers are tagged, rows may list those too. */
static bool is_certain(const smv_verifier *v, const omission *left_out)
{
    const flow_origin *origin = &v->f->values.origins.items[left_out->origin];
    if (!(origin->shown & (SHOWN_REFERENCE | SHOWN_INTERIOR)))
        return false;
    return !v->f->conventions->tags_integers || origin->shown & SHOWN_POINTER ||
           origin->kind == ORIGIN_ALLOCATED || origin->kind == ORIGIN_COMPUTED;
}

static kept_finding *report(smv_verifier *v, const char *kind, uint32_t safepoint, flow_place place,
                            const omission *left_out)
{
    bool shown =
        v->f->values.origins.items[left_out->origin].shown & (SHOWN_REFERENCE | SHOWN_INTERIOR);
    kept_finding *kept =
        verifier_report_place(v, kind, shown ? SMV_ERROR : SMV_WARNING, safepoint, place);
    if (kept)
        add_evidence(v, &kept->evidence, left_out);
    return kept;
}

static void report_missing(smv_verifier *v, const omission *left_out)
{
    const dataflow *f = v->f;
    kept_finding *kept = report(v, "missing-root", left_out->safepoint, left_out->place, left_out);
    if (!kept)
        return;
    const flow_origin *origin = &f->values.origins.items[left_out->origin];
    strbuf words = STRBUF(kept->message);
    strbuf_add(&words, "%s is not listed, but %s %s is %s at +0x%" PRIx32,
               evidence_name(v, left_out->safepoint, left_out->place).text,
               left_out->fill == SMV_NONE ? "holds" : "the callee may leave in it",
               origin->shown & SHOWN_INTERIOR ? "a pointer into an object that"
               : is_certain(v, left_out)      ? "a reference that"
                                              : "what may be a reference and",
               left_out->only_listed ? "listed" : "used", evidence_offset(v, last_event(left_out)));
    const flow_event *use = &f->events.items[last_event(left_out)];
    bool by_callee = use->how == USE_READ_BY_CALLEE || use->how == USE_READ_AS_REFERENCE;
    if (use->instruction + by_callee <= f->safepoints.items[left_out->safepoint].instruction)
        strbuf_put(&words, ", after a jump back");
    strbuf_put(&words, objects_stay(v) ? "; by then the object may be freed"
                                       : "; by then the object may have moved");
    if (left_out->only_listed)
        return;
    strbuf_put(&words, " (");
    words_put_proof(v, &words, left_out->origin);
    strbuf_put(&words, ")");
}

/* When several rows leave out what only a later one lists, that one is the odd one out. */
static void report_stale(smv_verifier *v, const omission *left_out, uint32_t count)
{
    const flow_event *listing = &v->f->events.items[last_event(left_out)];
    kept_finding *kept = report(v, "bogus-root", listing->index, listing->place, left_out);
    if (!kept)
        return;
    strbuf words = STRBUF(kept->message);
    strbuf_add(&words,
               "%s is listed, but its value is stale or no reference: %" PRIu32
               " earlier safepoints leave it out, such as +0x%" PRIx32
               ", and the code does not use it again",
               evidence_name(v, listing->index, listing->place).text, count,
               v->f->safepoints.items[left_out->safepoint].offset);
}

static void report_all(smv_verifier *v)
{
    const omission *all = v->omissions.items;
    for (uint32_t i = 0; i < v->omissions.count; i++) {
        uint32_t alike = 0, last = i;
        for (uint32_t j = 0; all[i].only_listed && j < v->omissions.count; j++) {
            if (all[j].only_listed && last_event(&all[j]) == last_event(&all[i])) {
                alike++;
                last = j;
            }
        }
        if (alike < 2)
            report_missing(v, &all[i]);
        else if (last == i)
            report_stale(v, &all[i], alike);
    }
}

void verify_missing_roots(smv_verifier *v)
{
    const dataflow *f = v->f;
    v->omissions.count = 0;
    for (uint32_t i = 0; i < f->safepoints.count && f->error.status == SMV_OK; i++)
        if (f->safepoints.items[i].reached && !(f->safepoints.items[i].traits & HELPER_OMITS_ROOTS))
            look_at(v, i);
    if (f->error.status == SMV_OK)
        report_all(v);
}
