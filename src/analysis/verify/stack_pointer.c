/*
 * missing-stack-pointer: where a stack can move, a place that holds an address in the stack at a
 * safepoint, and whose value is used afterwards, is listed there: as a stack pointer, or as a root
 * where the format has no such role.
 */
#include <inttypes.h>

#include "analysis/verify/verifier.h"

/*
 * A parameter that is dereferenced may point into a caller's frame if other rows say so. Where the
 * stack grows on entry, any may.
 */
static flow_value find_address(const dataflow *f, const flow_safepoint *point, flow_value value)
{
    flow_value own = values_find_stack(&f->values, value);
    const flow_origin *origin = values_at(&f->values, value, 0);
    bool callers =
        values_is(&f->values, value, ORIGIN_PARAMETER, NULL) &&
        (origin->shown | (point->traits & HELPER_OMITS_ROOTS ? SHOWN_STACK_POINTER : 0)) ==
            (SHOWN_STACK_POINTER | SHOWN_POINTER);
    return callers ? value : own;
}

static void report(smv_verifier *v, uint32_t safepoint, flow_place place, flow_value origin)
{
    dataflow *f = v->f;
    const flow_safepoint *point = &f->safepoints.items[safepoint];
    flow_path use = {0};
    /* An index may start at 1, and then the slot below an array only seems to be read. */
    if (v->count < SMV_MAX_FUNCTION_FINDINGS &&
        (!paths_find_source(&v->finder, f, point->event, place, origin, &use) ||
         !paths_find_use(&v->finder, f, point->event, place, WANT_USE, &use) ||
         f->events.items[use.events[use.count - 1]].how == USE_READ_BY_INDEX))
        return;
    kept_finding *kept =
        verifier_report_place(v, "missing-stack-pointer", SMV_ERROR, safepoint, place);
    if (!kept)
        return;
    place_name name = evidence_name(v, safepoint, place);
    strbuf words = STRBUF(kept->message);
    strbuf_add(&words,
               "%s is not listed, but holds %s is used at +0x%" PRIx32
               "; by then the stack may have moved",
               name.text,
               origin_is_stack(&f->values.origins.items[origin])
                   ? "an address in the frame that"
                   : "an argument that may point into a caller's frame, and that",
               evidence_offset(v, use.events[use.count - 1]));
    evidence_add_source(v, &kept->evidence, safepoint, place, origin);
    evidence_add_row(v, &kept->evidence, safepoint, name.text, false);
    evidence_add_path(v, &kept->evidence, safepoint, &use);
}

void verify_stack_pointers(smv_verifier *v)
{
    const dataflow *f = v->f;
    if (!smv_function_part(v->file, v->function)->has_role[SMV_STACK_POINTER] &&
        !f->conventions->lists_all_pointers)
        return;
    for (uint32_t i = 0; i < f->safepoints.count; i++) {
        const flow_safepoint *point = &f->safepoints.items[i];
        if (!point->reached || point->traits & (HELPER_KEEPS_STACK | HELPER_NEVER_RETURNS))
            continue;
        const uint64_t *live = flow_live_at(f, i), *named = verifier_named(v, point, ~0U);
        for (uint32_t word = 0; word < f->words; word++) {
            for (uint64_t left = live[word] & ~named[word]; left; left &= left - 1) {
                flow_place place = word * 64 + (flow_place)__builtin_ctzll(left);
                flow_value origin = find_address(f, point, flow_state_at(f, i)[place]);
                if (origin != SMV_NONE && place != f->arch->stack_pointer &&
                    place != f->arch->frame_pointer)
                    report(v, i, place, origin);
            }
        }
    }
}
