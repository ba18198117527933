#include "teach/quiz/fault.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "output/words.h"

enum { MOST_CODE_BYTES = 512 };

/* The verifier may have been used for another question meanwhile. */
static smv_status run(const question *q, smv_error *error)
{
    return smv_verifier_run(q->verifier, q->function, smv_map_meaning(q->map), error);
}

/* NULL if that finding is no part of the answer. */
static const smv_verify_finding *fault_at(const question *q, uint32_t number)
{
    const smv_verify_finding *finding = smv_verifier_at(q->verifier, number);
    bool counts = finding->severity == SMV_ERROR && finding->row == q->row && finding->has_location;
    return counts ? finding : NULL;
}

smv_status fault_solve(question *q, smv_error *error)
{
    smv_error cause;
    smv_status status = run(q, &cause);
    if (status != SMV_OK)
        return error_set(error, status == SMV_NO_MEMORY ? status : SMV_UNSUPPORTED,
                         "smview cannot verify this function: %.160s", cause.message);
    q->right = (quiz_answer){0};
    for (uint32_t i = 0; i < smv_verifier_count(q->verifier); i++)
        if (fault_at(q, i))
            answer_add(&q->right, fault_at(q, i)->location);
    if (!q->right.count)
        return error_set(error, SMV_UNSUPPORTED, "smview finds no wrong location in this row");
    return SMV_OK;
}

void fault_add_working(working *w, const question *q)
{
    if (run(q, &(smv_error){0}) != SMV_OK)
        return;
    for (uint32_t i = 0; i < smv_verifier_count(q->verifier); i++) {
        const smv_verify_finding *finding = fault_at(q, i);
        for (uint32_t j = 0; finding && j < finding->evidence_count; j++) {
            const smv_evidence *evidence = &finding->evidence[j];
            worked_step *step = working_next_step(w, SMV_NONE);
            if (!step)
                return;
            strbuf words = STRBUF(step->text);
            if (strcmp(evidence->why, "entry") == 0)
                strbuf_add(&words, "on entry: %s", evidence->text);
            else
                strbuf_add(&words, "+0x%" PRIx32 ": %s", evidence->offset, evidence->text);
            step->offset = evidence->offset;
            step->at_safepoint = evidence->offset != evidence->instruction;
        }
    }
}

void fault_tell_of(const question *q, smv_location place, strbuf *why)
{
    char name[WORDS_LOCATION];
    smv_root_reason reason = {.verdict = SMV_CANNOT_TELL};
    words_location(q->part->target.arch, &smv_map_meaning(q->map)->frame, place, name);
    if (run(q, &(smv_error){0}) == SMV_OK)
        smv_verifier_explain(q->verifier, q->row, place, &reason);
    if (reason.verdict == SMV_AGREES)
        strbuf_add(why, "No%s. %s", reason.listed ? ": the row lists it already" : "", reason.text);
    else if (reason.listed)
        strbuf_add(why,
                   "No: the row does list %s, and nothing in the code says that it should not.",
                   name);
    else
        strbuf_add(why, "No: the code does not prove the row wrong about %s.", name);
}

/* Rows may share their uses, so the changed one gets a copy of its own. */
static bool encode_without(specimen *made, const smv_part *part, const smv_meaning *from,
                           uint32_t row, uint32_t dropped)
{
    const smv_row *own = &from->rows[row];
    smv_row *rows = calloc(from->row_count, sizeof *rows);
    smv_use *uses = calloc((size_t)from->use_count + own->use_count, sizeof *uses);
    bool encoded = rows && uses;
    if (encoded) {
        smv_meaning meaning = *from;
        meaning.rows = memcpy(rows, from->rows, from->row_count * sizeof *rows);
        meaning.uses = memcpy(uses, from->uses, from->use_count * sizeof *uses);
        for (uint32_t i = 0; i < own->use_count; i++)
            if (i != dropped)
                uses[meaning.use_count++] = from->uses[own->first_use + i];
        rows[row].first_use = from->use_count;
        rows[row].use_count--;
        encoded = specimen_encode(made, part, &meaning, &(smv_error){0}) == SMV_OK;
    }
    free(rows);
    free(uses);
    return encoded;
}

static bool drop_some_root(fresh_question *made, const smv_part *part, const smv_meaning *meaning,
                           dice *d)
{
    question *q = &made->asked;
    if (!meaning->row_count)
        return false;
    q->row = dice_throw(d, meaning->row_count);
    const smv_row *row = &meaning->rows[q->row];
    if (!row->use_count)
        return false;
    uint32_t dropped = dice_throw(d, row->use_count);
    const smv_use *use = &meaning->uses[row->first_use + dropped];
    if (use->role != SMV_ROOT || !encode_without(&made->own, part, meaning, q->row, dropped))
        return false;
    made->file = made->own.file;
    q->map = made->own.map;
    q->part = smv_function_part(made->file, 0);
    return question_solve(q, &(smv_error){0}) == SMV_OK && q->right.count == 1 &&
           answer_find(&q->right, use->at) != SMV_NONE;
}

bool fault_plant(fresh_question *made, smv_file *file, dice *d)
{
    uint32_t function = made->asked.function = dice_throw(d, smv_function_count(file));
    const smv_part *part = smv_function_part(file, function);
    if (!part->editable || smv_function_size(file, function) > MOST_CODE_BYTES)
        return false;
    smv_map *map = smv_map_new();
    bool planted = map && smv_map_read(map, file, function, SMV_READ_ROWS) == SMV_OK &&
                   drop_some_root(made, part, smv_map_meaning(map), d);
    smv_map_free(map);
    return planted;
}
