/* Going through a file step by step, on several threads, and keeping what is found. */
#include <stdlib.h>

#include "analysis/verify/verifier.h"
#include "base/error.h"
#include "base/parallel.h"

enum { VERIFY_BATCH = 16 };

typedef struct {
    smv_error error; /* why it was skipped */
    uint64_t errors, warnings;
    uint32_t rows, rows_unreached, findings;
} verify_result;

/* Neighbouring functions, verified on one thread and not yet added to the totals. */
typedef struct {
    verify_result results[VERIFY_BATCH];
    ARRAY(kept_finding) findings;
} verify_batch;

struct smv_verify {
    smv_file *file;
    flow_program *program;
    ARRAY(uint32_t) functions;
    smv_verify_progress progress;
    smv_error error;
    ARRAY(smv_verify_finding) findings; /* each owns its evidence */
    ARRAY(smv_skipped) skipped;
    arena text;

    smv_verifier **verifiers; /* one for each thread, made when it is first needed */
    verify_batch *batches;    /* one for each of parallel_slots() */
    unsigned threads;
    uint32_t first, end; /* the current step, in `functions` */
};

smv_verify *smv_verify_new(smv_file *file, const uint32_t *functions, uint32_t count,
                           const smv_map_source *maps)
{
    smv_verify *verify = calloc(1, sizeof *verify);
    if (!verify)
        return NULL;
    verify->file = file;
    verify->program = program_new(file, maps);
    verify->verifiers = calloc(file->threads, sizeof(smv_verifier *));
    verify->batches = calloc(parallel_slots(file->threads), sizeof *verify->batches);
    count = functions ? count : smv_function_count(file);
    if (!verify->program || !verify->verifiers || !verify->batches ||
        !ARRAY_RESERVE(&verify->functions, count)) {
        smv_verify_free(verify);
        return NULL;
    }
    verify->threads = file->threads;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t function = functions ? functions[i] : i;
        if (smv_function_has_map(file, function) || (maps && maps->find(maps->context, function)))
            verify->functions.items[verify->functions.count++] = function;
    }
    verify->progress.function_count = verify->functions.count;
    return verify;
}

void smv_verify_free(smv_verify *verify)
{
    if (!verify)
        return;
    for (unsigned i = 0; i < verify->threads; i++)
        smv_verifier_free(verify->verifiers[i]);
    for (unsigned i = 0; i < parallel_slots(verify->threads); i++)
        free(verify->batches[i].findings.items);
    for (uint32_t i = 0; i < verify->findings.count; i++)
        free((void *)verify->findings.items[i].evidence);
    program_free(verify->program);
    free((void *)verify->verifiers);
    free(verify->batches);
    free(verify->functions.items);
    free(verify->findings.items);
    free(verify->skipped.items);
    arena_free(&verify->text);
    free(verify);
}

static uint32_t batch_size(const smv_verify *verify, uint32_t item)
{
    return parallel_batch_size(verify->end - verify->first, VERIFY_BATCH, item);
}

static void verify_function(smv_verifier *v, uint32_t function, verify_batch *batch,
                            verify_result *result)
{
    smv_status status = smv_verifier_run(v, function, NULL, &result->error);
    program_charge(v->program, &v->worker);
    if (status != SMV_OK)
        return;
    result->errors = v->errors;
    result->warnings = v->warnings;
    result->rows = v->f->map->row_count;
    for (uint32_t row = 0; row < result->rows; row++)
        result->rows_unreached += !smv_verifier_covers(v, row);
    for (; result->findings < v->count; result->findings++) {
        if (!ARRAY_PUSH(&batch->findings, v->findings[result->findings])) {
            result->error = error_out_of_memory;
            return;
        }
    }
}

static void run_batch(void *context, unsigned worker, unsigned slot, uint32_t item)
{
    smv_verify *verify = context;
    verify_batch *batch = &verify->batches[slot];
    smv_verifier **v = &verify->verifiers[worker];
    *v = *v ? *v : verifier_new_in(verify->file, verify->program);
    batch->findings.count = 0;
    for (uint32_t i = 0; i < batch_size(verify, item); i++) {
        verify_result *result = &batch->results[i];
        *result = (verify_result){0};
        if (!*v)
            result->error = error_out_of_memory;
        else if (program_afford(verify->program, &result->error) == SMV_OK)
            verify_function(*v, verify->functions.items[verify->first + item * VERIFY_BATCH + i],
                            batch, result);
    }
}

static bool keep_finding(smv_verify *verify, const kept_finding *kept)
{
    smv_verify_finding finding = kept->finding;
    /* Warnings leave half of the room to the errors of later functions. */
    if (verify->findings.count >= SMV_MAX_FINDINGS / (finding.severity == SMV_ERROR ? 1 : 2))
        return true;
    smv_evidence *evidence = calloc(finding.evidence_count + 1, sizeof *evidence);
    finding.message = arena_copy(&verify->text, kept->message, strlen(kept->message));
    finding.evidence = evidence;
    if (!evidence || !finding.message || !ARRAY_PUSH(&verify->findings, finding)) {
        free(evidence);
        return false;
    }
    memcpy(evidence, kept->evidence.steps, finding.evidence_count * sizeof *evidence);
    return true;
}

static bool keep_skipped(smv_verify *verify, uint32_t function, const char *reason)
{
    const char *last =
        verify->skipped.count ? verify->skipped.items[verify->skipped.count - 1].reason : "";
    reason = strcmp(reason, last) == 0 ? last : arena_copy(&verify->text, reason, strlen(reason));
    return reason && ARRAY_PUSH(&verify->skipped, (smv_skipped){function, reason});
}

static bool add_batch(void *context, unsigned slot, uint32_t item)
{
    smv_verify *verify = context;
    smv_verify_progress *done = &verify->progress;
    const verify_batch *batch = &verify->batches[slot];
    if (smv_file_failure(verify->file))
        verify->error = *smv_file_failure(verify->file);
    else if (program_afford(verify->program, &verify->error) != SMV_OK)
        error_prefix(&verify->error, "stopped after %u functions", (unsigned)done->functions_done);
    for (uint32_t i = 0, finding = 0;
         i < batch_size(verify, item) && verify->error.status == SMV_OK; i++) {
        const verify_result *result = &batch->results[i];
        bool kept = result->error.status != SMV_NO_MEMORY;
        if (kept && result->error.status != SMV_OK)
            kept = keep_skipped(verify, verify->functions.items[done->functions_done],
                                result->error.message);
        for (uint32_t end = finding + result->findings; kept && finding < end; finding++)
            kept = keep_finding(verify, &batch->findings.items[finding]);
        if (!kept)
            verify->error = error_out_of_memory;
        done->functions_done++;
        done->analysed += result->error.status == SMV_OK;
        done->rows += result->rows;
        done->rows_unreached += result->rows_unreached;
        done->errors += result->errors;
        done->warnings += result->warnings;
    }
    return verify->error.status == SMV_OK;
}

static bool has_more(const smv_verify *verify)
{
    return verify->error.status == SMV_OK &&
           verify->progress.functions_done < verify->functions.count;
}

bool smv_verify_step(smv_verify *verify, uint32_t functions)
{
    if (!has_more(verify))
        return false;
    verify->first = verify->progress.functions_done;
    uint32_t left = verify->functions.count - verify->first;
    verify->end = verify->first + (functions < left ? functions : left);
    parallel_job job = {verify, verify->threads, run_batch, add_batch};
    parallel_run(&job, parallel_batches(verify->end - verify->first, VERIFY_BATCH));
    return has_more(verify);
}

const smv_verify_progress *smv_verify_status(const smv_verify *verify)
{
    return &verify->progress;
}

const smv_error *smv_verify_error(const smv_verify *verify)
{
    return verify->error.status == SMV_OK ? NULL : &verify->error;
}

uint32_t smv_verify_count(const smv_verify *verify)
{
    return verify->findings.count;
}

const smv_verify_finding *smv_verify_at(const smv_verify *verify, uint32_t finding)
{
    return &verify->findings.items[finding];
}

uint32_t smv_verify_skipped_count(const smv_verify *verify)
{
    return verify->skipped.count;
}

const smv_skipped *smv_verify_skipped_at(const smv_verify *verify, uint32_t index)
{
    return &verify->skipped.items[index];
}
