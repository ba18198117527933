/*
 * bogus-root: on every path to a safepoint, each root that its row lists has been written, with
 * something that can be a reference.
 */
#include <inttypes.h>

#include "analysis/verify/verifier.h"

/* An object may lie in the frame. Its first word then points at its type. */
static bool is_object(const dataflow *f, const flow_value *state, int64_t address)
{
    flow_place header = flow_slot_place(f, address);
    if (header == SMV_NONE)
        return false;
    for (uint32_t i = 0; i < values_count(&f->values, state[header]); i++) {
        origin_kind kind = values_at(&f->values, state[header], i)->kind;
        bool open = kind == ORIGIN_PARAMETER || kind >= ORIGIN_LOADED;
        if (kind == ORIGIN_STATIC ||
            (open && !(values_at(&f->values, state[header], i)->shown & SHOWN_REFERENCE)))
            return true;
    }
    return false;
}

/* A prologue may store the addresses of its function and of its descriptor, for the runtime. */
static bool is_frame_mark(const smv_verifier *v, uint64_t address)
{
    const smv_code *code = v->f->body.code;
    return address && (address - code->address < code->bytes.size ||
                       address == unit_function(code->unit, v->function)->handle);
}

static bool is_impostor(const smv_verifier *v, const flow_value *state, const flow_origin *origin,
                        smv_role role)
{
    const dataflow *f = v->f;
    const runtime_conventions *rules = f->conventions;
    bool base = rules->roots_are_bases && role == SMV_ROOT;
    switch ((origin_kind)origin->kind) {
    case ORIGIN_UNWRITTEN:
    case ORIGIN_CLOBBERED:
    case ORIGIN_RETURN_ADDRESS:
    case ORIGIN_CALLERS:
        return true;
    case ORIGIN_CONSTANT:
        return role == SMV_ROOT &&
               (rules->tags_integers ? origin->number % 2 == 0 : origin->number != 0);
    case ORIGIN_STATIC:
        return rules->frame == FRAME_OF_PROLOGUE && is_frame_mark(v, (uint64_t)origin->number);
    case ORIGIN_STACK:
        return role == SMV_ROOT && !rules->roots_in_stack && !is_object(f, state, origin->number);
    case ORIGIN_COMPUTED:
        return base;
    case ORIGIN_INTEGER:
        return !rules->tags_integers;
    default:
        if (rules->casts_references && (rules->unsure || origin->shown & SHOWN_POINTER))
            return false;
        return !rules->tags_integers && origin->shown & SHOWN_INTEGER;
    }
}

flow_value verify_impostor_in(const smv_verifier *v, const flow_value *state, flow_place place,
                              smv_role role)
{
    const flow_values *values = &v->f->values;
    for (uint32_t i = 0; i < values_count(values, state[place]); i++)
        if (is_impostor(v, state, values_at(values, state[place], i), role))
            return values_nth(values, state[place], i);
    return SMV_NONE;
}

/* Whether the code reads a stack argument that high, or has the address of a lower one. */
static bool reaches_argument(dataflow *f, int64_t offset)
{
    flow_spend(f, f->values.origins.count / 4);
    for (uint32_t i = 0; i < f->values.origins.count; i++) {
        const flow_origin *origin = &f->values.origins.items[i];
        if (origin_is_stack(origin) && origin->number > 0 && origin->number <= offset)
            return true;
    }
    return offset < f->frame.arguments_end;
}

/* Why no value can be in the location, whatever the code has put there; or NULL. */
static const char *find_misplacement(smv_verifier *v, uint32_t safepoint,
                                     const flow_listing *listing)
{
    enum { UNKEPT_VECTORS = 6 }; /* in every convention */
    dataflow *f = v->f;
    smv_location at = f->map->uses[listing->use].at;
    int64_t offset;
    if (at.place == SMV_IN_REGISTER)
        return listing->place - PLACE_VECTORS < 2 * UNKEPT_VECTORS &&
                       !(f->safepoints.items[safepoint].traits & HELPER_KEEPS_REGISTERS)
                   ? "the call does not keep it"
                   : NULL;
    if (!flow_locate(f, flow_state_at(f, safepoint), at, &offset))
        return NULL;
    if (offset % FLOW_WORD)
        return "it straddles two slots";
    if (listing->place == SMV_NONE && offset < 0)
        return "it lies below the stack pointer, where the callee has its frame";
    /* Go lists results, and arguments that are only kept alive. */
    bool unused = offset > 0 &&
                  (listing->place == SMV_NONE || !f->conventions->callee_owns_arguments) &&
                  !reaches_argument(f, offset);
    return unused ? "it lies in the caller's frame, above all that the code uses" : NULL;
}

static void report_misplaced(smv_verifier *v, uint32_t safepoint, const smv_use *use,
                             const char *cause)
{
    kept_finding *kept = verifier_report(v, "bogus-root", SMV_ERROR, safepoint, &use->at);
    if (!kept)
        return;
    place_name name = evidence_spell(v, use->at);
    strbuf words = STRBUF(kept->message);
    strbuf_add(&words, "%s is listed, but %s", name.text, cause);
    evidence_add_row(v, &kept->evidence, safepoint, name.text, true);
}

static void report(smv_verifier *v, uint32_t safepoint, const flow_listing *listing,
                   flow_value origin)
{
    const dataflow *f = v->f;
    const smv_use *use = &f->map->uses[listing->use];
    const flow_origin *about = &f->values.origins.items[origin];
    bool by_use = about->kind != ORIGIN_INTEGER && about->integer_event != SMV_NONE;
    kept_finding *kept = verifier_report(
        v, "bogus-root", by_use && f->conventions->casts_references ? SMV_WARNING : SMV_ERROR,
        safepoint, &use->at);
    if (!kept)
        return;
    place_name name = evidence_spell(v, use->at);
    const char *when =
        flow_state_at(f, safepoint)[listing->place] & VALUE_SET ? "on some path " : "";
    strbuf words = STRBUF(kept->message);
    strbuf_add(&words, "%s is listed, but %s", name.text, when);
    if (origin == ORIGIN_UNWRITTEN) {
        strbuf_put(&words, "nothing has been stored in it");
    } else {
        strbuf_put(&words, "it holds ");
        words_put_origin(v, &words, origin);
    }
    evidence_add_source(v, &kept->evidence, safepoint, listing->place, origin);
    evidence_add_row(v, &kept->evidence, safepoint, name.text, true);
    if (by_use) {
        strbuf_add(&words, ", which the code at +0x%" PRIx32 " treats as an integer",
                   evidence_offset(v, about->integer_event));
        evidence_add(v, &kept->evidence, f->events.items[about->integer_event].instruction,
                     "integer", "it is an integer here");
    }
}

void verify_bogus_roots(smv_verifier *v)
{
    const dataflow *f = v->f;
    for (uint32_t i = 0; i < f->safepoints.count; i++) {
        const flow_safepoint *point = &f->safepoints.items[i];
        for (uint32_t j = 0; point->reached && j < point->listing_count; j++) {
            const flow_listing *listing = &f->listings.items[point->first_listing + j];
            const smv_use *use = &f->map->uses[listing->use];
            if (use->role > SMV_DERIVED || use->at.place > SMV_IN_SLOT)
                continue;
            flow_value origin =
                listing->place == SMV_NONE
                    ? SMV_NONE
                    : verify_impostor_in(v, flow_state_at(f, i), listing->place, use->role);
            const char *cause = find_misplacement(v, i, listing);
            if (cause)
                report_misplaced(v, i, use, cause);
            else if (origin != SMV_NONE)
                report(v, i, listing, origin);
        }
    }
}
