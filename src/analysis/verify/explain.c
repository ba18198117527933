/* Why a location is a root at a row, or why it is not, from the facts that the rules go by. */
#include <inttypes.h>

#include "analysis/verify/verifier.h"

typedef struct {
    smv_verifier *v;
    uint32_t safepoint;
    flow_place place;
    flow_value value;
    char name[SMV_LOCATION_TEXT];
    const smv_use *use; /* that lists it, or NULL */
    strbuf words;
    evidence_list evidence;
} inquiry;

/* A slot may have two names, and a row may list it by its address. */
static bool is_same_place(const smv_verifier *v, uint32_t row, smv_location a, smv_location b)
{
    if (!smv_verifier_covers(v, row))
        return a.place == b.place && smv_location_compare(a, b) == 0;
    const flow_value *state = flow_state_at(v->f, v->row_safepoints.items[row]);
    flow_place place = flow_place_of(v->f, state, a);
    return place == SMV_NONE ? a.place == b.place && smv_location_compare(a, b) == 0
                             : place == flow_place_of(v->f, state, b);
}

/* A root comes before any other role. */
static const smv_use *find_use(const smv_verifier *v, uint32_t row, smv_location location)
{
    const smv_row *about = &v->f->map->rows[row];
    for (uint32_t i = 0; i < about->use_count; i++) {
        const smv_use *use = &v->f->map->uses[about->first_use + i];
        if (is_same_place(v, row, use->at, location))
            return use;
    }
    return NULL;
}

static const smv_verify_finding *find_finding(const smv_verifier *v, uint32_t row,
                                              smv_location location)
{
    for (uint32_t i = 0; i < v->count; i++) {
        const smv_verify_finding *finding = &v->findings[i].finding;
        if (finding->row == row && finding->has_location &&
            is_same_place(v, row, finding->location, location))
            return finding;
    }
    return NULL;
}

/* "[rbp-56] holds the result of the call at +0x1c, or 0." */
static void tell_value(inquiry *q, flow_value origin)
{
    enum { MOST_TOLD = 3 };
    const flow_values *values = &q->v->f->values;
    strbuf_add(&q->words, "%s holds ", q->name);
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
    evidence_add_row(q->v, &q->evidence, q->safepoint, q->name, q->use);
}

/* The event by which the safepoint's callee may write the place, or else the safepoint's own. */
static uint32_t last_write(const inquiry *q)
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

static bool tell_use(inquiry *q, uint32_t event)
{
    smv_verifier *v = q->v;
    flow_path path;
    if (!paths_find_use(&v->finder, v->f, event, q->place, false, &path) &&
        !paths_find_use(&v->finder, v->f, event, q->place, true, &path))
        return false;
    uint32_t last = path.events[path.count - 1];
    strbuf_add(&q->words, "It is %s at +0x%" PRIx32 ". ",
               words_of_use(v->f->events.items[last].how), evidence_offset(v, last));
    evidence_add_path(v, &q->evidence, q->safepoint, &path);
    return true;
}

static bool is_only(const inquiry *q, origin_kind a, origin_kind b)
{
    for (uint32_t i = 0; i < values_count(&q->v->f->values, q->value); i++) {
        origin_kind kind = values_at(&q->v->f->values, q->value, i)->kind;
        if (kind != a && kind != b)
            return false;
    }
    return true;
}

/* Makes the origin's proof one that does not rest on this very row. False if there is none. */
static bool find_other_proof(const inquiry *q, flow_value origin)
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

static smv_agreement explain_listed(inquiry *q)
{
    smv_verifier *v = q->v;
    const flow_safepoint *point = &v->f->safepoints.items[q->safepoint];
    flow_value held = verify_reference_in(v, q->place, q->value);
    tell_value(q, held == SMV_NONE ? values_nth(&v->f->values, q->value, 0) : held);
    uint32_t written = last_write(q);
    if (written != point->event)
        strbuf_put(&q->words, "The callee has a pointer to it, and may write it. ");
    bool used = tell_use(q, written);
    if (!used)
        strbuf_put(&q->words, "No later use of it is seen, but listing it does no harm. ");
    if (q->use->role > SMV_DERIVED) {

        strbuf_add(&q->words, "The row has it as a %s, not as a root.",
                   smv_role_about(q->use->role)->name);
        if (q->use->role != SMV_STACK_POINTER)
            return SMV_CANNOT_TELL;
        strbuf_put(
            &q->words,
            " The runtime corrects it only if it points into the stack, so listing it is safe.");
        return SMV_AGREES;
    }
    if (is_only(q, ORIGIN_CONSTANT, ORIGIN_STATIC)) {
        strbuf_put(&q->words, "The collector leaves such a value alone.");
        return SMV_AGREES;
    }
    if (held == SMV_NONE || !find_other_proof(q, held)) {
        strbuf_put(
            &q->words,
            "Only this row says that it is a reference, and nothing in the code says otherwise.");
        return SMV_CANNOT_TELL;
    }
    strbuf_put(&q->words, "It is a reference because ");
    words_put_proof(v, &q->words, held);
    strbuf_put(&q->words, ".");
    return SMV_AGREES;
}

/* Whether no path leaves a reference to the heap in the place. */
static bool is_plain(const inquiry *q)
{
    const flow_values *values = &q->v->f->values;
    for (uint32_t i = 0; i < values_count(values, q->value); i++) {
        const flow_origin *origin = values_at(values, q->value, i);
        bool open = origin->kind == ORIGIN_UNKNOWN || origin->kind == ORIGIN_PARAMETER ||
                    origin->kind > ORIGIN_INTEGER;
        if (open && !(origin->shown & SHOWN_INTEGER))
            return false;
    }
    return true;
}

/* Why there may be a use that is not seen, or NULL. */
static const char *find_doubt(const inquiry *q)
{
    dataflow *f = q->v->f;
    if (verify_is_exposed(f, q->place))
        return "but it may be read through a pointer into the frame";
    if (call_is_cut(flow_instruction_at(f, f->safepoints.items[q->safepoint].instruction)))
        return "but it is not known whether this call returns";
    return flow_is_complete(f) ? NULL : "but not every path through the function is known";
}

static smv_agreement explain_unlisted(inquiry *q)
{
    smv_verifier *v = q->v;
    const flow_safepoint *point = &v->f->safepoints.items[q->safepoint];
    flow_value held = verify_reference_in(v, q->place, q->value);
    tell_value(q, held == SMV_NONE ? values_nth(&v->f->values, q->value, 0) : held);
    if (last_write(q) != point->event) {
        strbuf_put(&q->words, "The callee may have a pointer to it, and nothing shows that it "
                              "reads or leaves a reference there.");
        return SMV_CANNOT_TELL;
    }
    if (is_plain(q)) {
        tell_use(q, point->event);
        strbuf_put(&q->words, is_only(q, ORIGIN_CALLERS, ORIGIN_CALLERS)
                                  ? "If that is a reference, the caller's row lists it."
                                  : "That is no reference to the heap, so it need not be listed.");
        return SMV_AGREES;
    }
    if (!tell_use(q, point->event)) {
        const char *doubt = find_doubt(q);
        strbuf_add(&q->words, "No later use of it is seen, %s.",
                   doubt ? doubt : "so it need not be listed");
        return doubt ? SMV_CANNOT_TELL : SMV_AGREES;
    }
    if (held == SMV_NONE) {
        strbuf_put(&q->words, "Nothing shows whether it is a reference: no row lists it, and no "
                              "callee takes it as one.");
        return SMV_CANNOT_TELL;
    }
    if (point->traits & HELPER_OMITS_ROOTS) {
        strbuf_put(&q->words,
                   "The collector does not run at this row, so it leaves references out.");
        return SMV_AGREES;
    }
    if (verify_is_kept_alive(v, q->safepoint, held)) {
        strbuf_put(&q->words,
                   smv_function_part(v->file, v->function)->objects_stay
                       ? "The row lists a copy of it, which is enough where objects do not move."
                       : "The row lists a copy of it, and the compiler keeps such a spare copy "
                         "only to return it.");
        return SMV_AGREES;
    }
    strbuf_put(&q->words, "It should be listed: it is a reference because ");
    words_put_proof(v, &q->words, held);
    strbuf_put(&q->words, ".");
    return SMV_DISAGREES;
}

static smv_agreement explain(inquiry *q, uint32_t row, smv_location location)
{
    smv_verifier *v = q->v;
    const dataflow *f = v->f;
    const smv_verify_finding *finding = find_finding(v, row, location);
    if (finding) {
        strbuf_add(&q->words, "%s.", finding->message);
        q->evidence.count = finding->evidence_count;
        memcpy(q->evidence.steps, finding->evidence,
               finding->evidence_count * sizeof *finding->evidence);
        return SMV_DISAGREES;
    }
    if (!smv_verifier_covers(v, row)) {
        strbuf_put(&q->words, "This row is not held against the code: no path that is followed "
                              "reaches it, or the collector never stops at its call.");
        return SMV_CANNOT_TELL;
    }
    q->safepoint = v->row_safepoints.items[row];
    const flow_value *state = flow_state_at(f, q->safepoint);
    q->place = flow_place_of(f, state, location);
    if (q->place == SMV_NONE || f->opaque.items[q->place]) {
        strbuf_add(&q->words,
                   q->place == SMV_NONE ? "%s is no register or slot that the code is seen to use."
                                        : "%s is part of a stack object, which is scanned if "
                                          "anything points at it, and is not followed.",
                   q->name);
        return SMV_CANNOT_TELL;
    }
    q->value = state[q->place];
    flow_value impostor = q->use && q->use->role <= SMV_DERIVED && q->use->at.place <= SMV_IN_SLOT
                              ? verify_impostor_in(v, state, q->place, q->use->role)
                              : SMV_NONE;
    if (impostor == SMV_NONE)
        return q->use ? explain_listed(q) : explain_unlisted(q);
    tell_value(q, impostor);
    strbuf_put(&q->words, "That is no reference, so it should not be listed.");
    return SMV_DISAGREES;
}

void smv_verifier_explain(smv_verifier *verifier, uint32_t row, smv_location location,
                          smv_root_reason *reason)
{
    dataflow *f = verifier->f;
    *reason = (smv_root_reason){.verdict = SMV_CANNOT_TELL};
    inquiry q = {.v = verifier, .words = STRBUF(reason->text)};
    if (!verifier->analysed || row >= f->map->row_count) {
        strbuf_put(&q.words, "The function has not been analysed.");
        return;
    }
    /* Each question may cost as much as the analysis. */
    f->work = 0;
    f->error = (smv_error){0};
    q.use = find_use(verifier, row, location);
    smv_location_text(f->arch->id, location, q.name);
    reason->listed = q.use;
    reason->verdict = explain(&q, row, location);
    if (f->error.status != SMV_OK) {
        q.words = STRBUF(reason->text);
        strbuf_add(&q.words, "The search for its path stopped: %s.", f->error.message);
        reason->verdict = SMV_CANNOT_TELL;
        return;
    }
    reason->evidence_count = q.evidence.count;
    memcpy(reason->evidence, q.evidence.steps, q.evidence.count * sizeof *reason->evidence);
}
