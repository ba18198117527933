/* Verifying one function: the analysis, then each rule. */
#include "analysis/verify/verifier.h"

#include <stdlib.h>

#include "base/error.h"

smv_verifier *verifier_new_in(smv_file *file, flow_program *program)
{
    smv_verifier *v = program ? calloc(1, sizeof *v) : NULL;
    if (v) {
        v->file = file;
        v->program = program;
        v->f = &v->worker.f;
    }
    return v;
}

smv_verifier *smv_verifier_new(smv_file *file, const smv_map_source *maps)
{
    flow_program *program = program_new(file, maps);
    smv_verifier *v = verifier_new_in(file, program);
    if (v)
        v->owns_program = true;
    else
        program_free(program);
    return v;
}

void smv_verifier_free(smv_verifier *verifier)
{
    if (!verifier)
        return;
    worker_free(&verifier->worker);
    paths_free(&verifier->finder);
    if (verifier->owns_program)
        program_free(verifier->program);
    free(verifier->row_safepoints.items);
    free(verifier->named.items);
    free(verifier->typed.items);
    free(verifier->omissions.items);
    free(verifier);
}

kept_finding *verifier_report(smv_verifier *v, const char *kind, smv_severity severity,
                              uint32_t safepoint, const smv_location *location)
{
    severity = v->f->conventions->unsure ? SMV_WARNING : severity;
    ++*(severity == SMV_ERROR ? &v->errors : &v->warnings);
    if (v->count == SMV_MAX_FUNCTION_FINDINGS)
        return NULL;
    const flow_safepoint *point = safepoint == SMV_NONE ? NULL : &v->f->safepoints.items[safepoint];
    kept_finding *kept = &v->findings[v->count++];
    kept->finding = (smv_verify_finding){.severity = severity,
                                         .kind = kind,
                                         .function = v->function,
                                         .row = point ? point->row : SMV_NONE,
                                         .offset = point ? point->offset : SMV_NONE,
                                         .has_location = location,
                                         .location = location ? *location : (smv_location){0}};
    kept->evidence.count = 0;
    return kept;
}

kept_finding *verifier_report_place(smv_verifier *v, const char *kind, smv_severity severity,
                                    uint32_t safepoint, flow_place place)
{
    const dataflow *f = v->f;
    smv_location location;
    bool named = flow_location_of(f, flow_state_at(f, safepoint),
                                  f->safepoints.items[safepoint].row, place, &location);
    return verifier_report(v, kind, severity, safepoint, named ? &location : NULL);
}

const uint64_t *verifier_named(smv_verifier *v, const flow_safepoint *point, unsigned roles)
{
    const dataflow *f = v->f;
    uint64_t *named = memset(v->named.items, 0, f->words * sizeof *named);
    for (uint32_t i = 0; i < point->listing_count; i++) {
        const flow_listing *listing = &f->listings.items[point->first_listing + i];
        if (roles >> f->map->uses[listing->use].role & 1)
            places_add(named, listing->place);
    }
    return named;
}

/* Whether a slot that some row lists is also given an integer. */
static bool shares_slots(const smv_verifier *v)
{
    const dataflow *f = v->f;
    for (const flow_block *block = f->blocks.items; block < f->blocks.items + f->blocks.count;
         block++) {
        for (uint32_t at = block->first_event; at < block->end_event; at++) {
            const flow_event *event = &f->events.items[at];
            const flow_origin *origin = values_at(&f->values, event->value, 0);
            if (event->kind == EVENT_SET && places_has(v->typed.items, event->place) &&
                (origin->kind == ORIGIN_INTEGER || origin->kind == ORIGIN_MIXED ||
                 origin->shown & SHOWN_INTEGER ||
                 (origin->kind == ORIGIN_COMPUTED && !(origin->shown & SHOWN_INTERIOR))))
                return true;
        }
    }
    return false;
}

static bool index_rows(smv_verifier *v)
{
    const dataflow *f = v->f;
    if (!ARRAY_RESERVE(&v->row_safepoints, f->map->row_count) ||
        !ARRAY_RESERVE(&v->named, f->words) || !ARRAY_RESERVE(&v->typed, f->words))
        return false;
    v->row_safepoints.count = f->map->row_count;
    for (uint32_t i = 0; i < f->map->row_count; i++)
        v->row_safepoints.items[i] = SMV_NONE;
    memset(v->typed.items, 0, f->words * sizeof *v->typed.items);
    for (uint32_t i = 0; i < f->safepoints.count; i++) {
        const flow_safepoint *point = &f->safepoints.items[i];
        if (!point->reached || point->row == SMV_NONE)
            continue;
        v->row_safepoints.items[point->row] = i;
        const uint64_t *named = verifier_named(v, point, 1 << SMV_ROOT | 1 << SMV_DERIVED);
        for (uint32_t word = 0; word < f->words; word++)
            v->typed.items[word] |= named[word];
    }
    /* References that are kept in registers share their spill slots with all other values. */
    if ((uint32_t)v->typed.items[0] || (f->conventions->slots_keep_type && shares_slots(v)))
        memset(v->typed.items, 0, f->words * sizeof *v->typed.items);
    return true;
}

/* There are few, and those at one offset keep the order of the rules. */
static void sort_findings(smv_verifier *v)
{
    for (uint32_t i = 1; i < v->count; i++) {
        kept_finding moved = v->findings[i];
        uint32_t at = i;
        for (; at && v->findings[at - 1].finding.offset + 1 > moved.finding.offset + 1; at--)
            v->findings[at] = v->findings[at - 1];
        v->findings[at] = moved;
    }
    for (kept_finding *kept = v->findings; kept < v->findings + v->count; kept++) {
        kept->finding.message = kept->message;
        kept->finding.evidence = kept->evidence.steps;
        kept->finding.evidence_count = kept->evidence.count;
    }
}

smv_status smv_verifier_run(smv_verifier *verifier, uint32_t function, const smv_meaning *edited,
                            smv_error *error)
{
    static void (*const rules[])(smv_verifier *) = {
        verify_offsets,   verify_frame,          verify_bogus_roots, verify_missing_roots,
        verify_arguments, verify_stack_pointers, verify_dead_roots};
    smv_verifier *v = verifier;
    dataflow *f = v->f;
    v->function = function;
    v->errors = v->warnings = v->count = 0;
    v->finder.indexed = false;
    if (program_analyse(v->program, &v->worker, function, edited) == SMV_OK && !index_rows(v))
        f->error = error_out_of_memory;

    for (size_t i = 0; i < COUNT_OF(rules) && f->error.status == SMV_OK; i++)
        rules[i](v);

    v->analysed = f->error.status == SMV_OK;
    if (!v->analysed) {
        v->errors = v->warnings = v->count = 0;
        *error = f->error;
    }
    sort_findings(v);
    return f->error.status;
}

uint32_t smv_verifier_count(const smv_verifier *verifier)
{
    return verifier->count;
}

const smv_verify_finding *smv_verifier_at(const smv_verifier *verifier, uint32_t finding)
{
    return &verifier->findings[finding].finding;
}

bool smv_verifier_covers(const smv_verifier *verifier, uint32_t row)
{
    return verifier->analysed && row < verifier->row_safepoints.count &&
           verifier->row_safepoints.items[row] != SMV_NONE;
}
