/* Why a location is a root at a row, or why it is not, from the facts that the rules go by. */
#include "analysis/verify/inquiry.h"

/* A slot may have two names, and a row may list it by its address. */
static bool is_same_place(const smv_verifier *v, uint32_t row, smv_location a, smv_location b)
{
    bool alike = a.place == b.place && smv_location_compare(a, b) == 0;
    if (!smv_verifier_covers(v, row))
        return alike;
    const flow_value *state = flow_state_at(v->f, v->row_safepoints.items[row]);
    flow_place place = flow_place_of(v->f, state, a);
    return place == SMV_NONE ? alike : place == flow_place_of(v->f, state, b);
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

static smv_agreement conclude(inquiry *q, smv_agreement verdict, const char *sentence)
{
    strbuf_put(&q->words, sentence);
    return verdict;
}

static smv_agreement give_proof(inquiry *q, smv_agreement verdict, const char *opening,
                                flow_value origin)
{
    strbuf_put(&q->words, opening);
    words_put_proof(q->v, &q->words, origin);
    return conclude(q, verdict, ".");
}

static smv_agreement explain_role(inquiry *q)
{
    const dataflow *f = q->v->f;
    if (q->use->role == SMV_DERIVED) {
        flow_place base = flow_place_of(f, flow_state_at(f, q->safepoint), q->use->base);
        strbuf_add(&q->words, "The row has it as a pointer into the object in %s, ",
                   evidence_spell(q->v, q->use->base).text);
        return inquiry_is_derived_from(q, base)
                   ? conclude(q, SMV_AGREES, "and the code computes it from that.")
                   : conclude(q, SMV_CANNOT_TELL, "which the code does not show.");
    }
    strbuf_add(&q->words, "The row has it as a %s, not as a root.",
               smv_role_about(q->use->role)->name);
    return q->use->role != SMV_STACK_POINTER
               ? SMV_CANNOT_TELL
               : conclude(q, SMV_AGREES,
                          " The runtime corrects it only if it points into the stack, so listing "
                          "it is safe.");
}

static smv_agreement explain_listed(inquiry *q)
{
    smv_verifier *v = q->v;
    const dataflow *f = v->f;
    flow_value held = verify_reference_in(v, q->place, q->value);
    inquiry_tell_value(q, held == SMV_NONE ? values_nth(&f->values, q->value, 0) : held);
    uint32_t written = inquiry_last_write(q);
    bool filled = written != f->safepoints.items[q->safepoint].event;
    if (filled)
        strbuf_put(&q->words, "The callee may write it through a pointer. ");
    flow_place derived = inquiry_find_derived(q);
    if (!inquiry_tell_use(q, written) && derived == SMV_NONE)
        strbuf_put(&q->words, "No later use of it is seen. ");
    if (q->use->role != SMV_ROOT)
        return explain_role(q);
    if (derived != SMV_NONE) {
        strbuf_add(&q->words, "The collector needs it to move %s, which points into its object.",
                   evidence_name(v, q->safepoint, derived).text);
        return SMV_AGREES;
    }
    if (inquiry_is_only(q, ORIGIN_CONSTANT, ORIGIN_STATIC))
        return conclude(q, SMV_AGREES,
                        filled ? "It is safe to list before that write, and a reference that is "
                                 "written there must be listed."
                               : "The collector leaves such a value alone.");
    if (held == SMV_NONE && f->conventions->tags_integers && inquiry_is_plain(q))
        return conclude(q, SMV_AGREES,
                        "It looks like a tagged integer, which the collector leaves alone.");
    if (held == SMV_NONE)
        return conclude(q, SMV_CANNOT_TELL, "The code does not show whether it is a reference.");
    if (!inquiry_find_other_proof(q, held))
        return conclude(
            q, SMV_CANNOT_TELL,
            "Only this row says that it is a reference, and nothing in the code says otherwise.");
    return give_proof(q, SMV_AGREES, "It is a reference because ", held);
}

static smv_agreement explain_clobbered(inquiry *q)
{
    const dataflow *f = q->v->f;
    bool result =
        q->place == f->calls->results[0] && !(f->safepoints.items[q->safepoint].traits &
                                              (HELPER_KEEPS_REGISTERS | HELPER_NEVER_RETURNS));
    strbuf_add(&q->words,
               "A call has overwritten %s, so it holds nothing of this function's while the "
               "collector runs.",
               q->name.text);
    evidence_add_source(q->v, &q->evidence, q->safepoint, q->place, ORIGIN_CLOBBERED);
    evidence_add_row(q->v, &q->evidence, q->safepoint, q->name.text, false);
    return conclude(q, SMV_AGREES,
                    result ? " Any result of this call arrives there only afterwards." : "");
}

static smv_agreement explain_unused(inquiry *q)
{
    flow_place derived = inquiry_find_derived(q);
    const char *doubt = inquiry_find_doubt(q);
    if (derived != SMV_NONE)
        strbuf_add(&q->words,
                   "No later use of it is seen, but %s points into its object, and needs some root "
                   "as its base.",
                   evidence_name(q->v, q->safepoint, derived).text);
    else
        strbuf_add(&q->words, "No later use of it is seen, %s.",
                   doubt ? doubt : "so it need not be listed");
    return doubt || derived != SMV_NONE ? SMV_CANNOT_TELL : SMV_AGREES;
}

static smv_agreement explain_unlisted(inquiry *q)
{
    smv_verifier *v = q->v;
    const flow_safepoint *point = &v->f->safepoints.items[q->safepoint];
    flow_value held = verify_reference_in(v, q->place, q->value);
    if (q->value == ORIGIN_CLOBBERED)
        return explain_clobbered(q);
    inquiry_tell_value(q, held == SMV_NONE ? values_nth(&v->f->values, q->value, 0) : held);
    if (inquiry_last_write(q) != point->event)
        return conclude(q, SMV_CANNOT_TELL,
                        "The callee may have a pointer to it, and nothing shows that it reads or "
                        "leaves a reference there.");
    const flow_event *use = inquiry_tell_use(q, point->event);
    int64_t reg;
    if (values_is(&v->f->values, q->value, ORIGIN_CALLERS, &reg) &&
        reg != v->f->arch->link_register && reg != v->f->arch->frame_pointer)
        return conclude(q, SMV_AGREES, "If that is a reference, the caller's row lists it.");
    if (inquiry_is_plain(q))
        return conclude(q, SMV_AGREES, "That is no reference to the heap, so it is no root.");
    if (!use)
        return explain_unused(q);
    if (point->traits & HELPER_OMITS_ROOTS)
        return conclude(q, SMV_AGREES,
                        "The compiler leaves references out of the rows of such calls.");
    if (held == SMV_NONE)
        return conclude(q, SMV_CANNOT_TELL,
                        "Nothing shows that it is a reference: no row lists it, and no callee "
                        "takes it as one.");
    if (smv_function_part(v->file, v->function)->objects_stay &&
        verify_lists_copy(v, q->safepoint, held))
        return conclude(q, SMV_AGREES,
                        "The row lists a copy of it, which is enough where objects do not move.");
    /* All that is certain is a finding, unless there were too many to keep. */
    if (use->how > USE_LISTED_DERIVED || v->errors + v->warnings == v->count)
        return conclude(
            q, SMV_CANNOT_TELL,
            "It may be a reference, but nothing shows that a stale one would do harm there.");
    return give_proof(q, SMV_DISAGREES, "It should be listed: it is a reference because ", held);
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
                   q->name.text);
        return SMV_CANNOT_TELL;
    }
    q->value = state[q->place];
    flow_value impostor = q->use && q->use->role <= SMV_DERIVED && q->use->at.place <= SMV_IN_SLOT
                              ? verify_impostor_in(v, state, q->place, q->use->role)
                              : SMV_NONE;
    if (impostor == SMV_NONE)
        return q->use ? explain_listed(q) : explain_unlisted(q);
    inquiry_tell_value(q, impostor);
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
    q.name = evidence_spell(verifier, location);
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
