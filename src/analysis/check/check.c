/* Going through a file step by step, and keeping what is found. */
#include "analysis/check/check.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/parallel.h"

smv_check *smv_check_new(smv_file *file)
{
    smv_check *check = calloc(1, sizeof *check);
    if (!check)
        return NULL;
    check->file = file;
    check->progress.function_count = smv_function_count(file);
    check->checkers = calloc(file->threads, sizeof *check->checkers);
    check->batches = calloc(parallel_slots(file->threads), sizeof *check->batches);
    if (!check->checkers || !check->batches) {
        smv_check_free(check);
        return NULL;
    }
    check->threads = file->threads;
    for (unsigned i = 0; i < check->threads; i++)
        check->checkers[i] = (checker){.whole = check, .file = file};
    return check;
}

void smv_check_free(smv_check *check)
{
    if (!check)
        return;
    for (unsigned i = 0; i < check->threads; i++)
        checker_free(&check->checkers[i]);
    for (unsigned i = 0; i < parallel_slots(check->threads); i++) {
        free(check->batches[i].findings.items);
        arena_free(&check->batches[i].text);
    }
    free(check->checkers);
    free(check->batches);
    free(check->findings.items);
    free(check->ranges.items);
    free(check->overlaps.items);
    arena_free(&check->text);
    free(check);
}

static void keep(smv_check *check, smv_finding finding)
{
    /* Warnings leave half of the room to the errors of later functions. */
    if (check->findings.count >= SMV_MAX_FINDINGS / (finding.severity == SMV_ERROR ? 1 : 2))
        return;
    finding.path = arena_copy(&check->text, finding.path, strlen(finding.path));
    finding.message = arena_copy(&check->text, finding.message, strlen(finding.message));
    if (!finding.path || !finding.message || !ARRAY_PUSH(&check->findings, finding))
        check->error = error_out_of_memory;
}

/* `member` may be NULL. */
static void report_of_file(smv_check *check, smv_severity severity, const char *kind,
                           const char *member, smv_error said)
{
    if (member)
        error_prefix(&said, "member %s", member);
    ++*(severity == SMV_ERROR ? &check->progress.errors : &check->progress.warnings);
    keep(check, (smv_finding){severity, kind, SMV_NONE, SMV_NONE, SMV_NONE, "", said.message});
}

static void check_file(smv_check *check)
{
    const smv_file *file = check->file;
    for (uint32_t i = 0, count = smv_problem_count(file); i < count; i++)
        report_of_file(check, SMV_ERROR, "damaged-file", NULL, *smv_problem_at(file, i));
    for (uint32_t i = 0; i < file->units.count; i++) {
        const format_unit *unit = file->units.items[i];
        const smv_part *part = &unit->part;
        for (uint32_t fact = 0; fact < part->fact_count; fact++) {
            if (!(unit->doubts >> fact & 1))
                continue;
            smv_error doubt;
            error_format(&doubt, SMV_UNSUPPORTED, "%s %s", part->facts[fact].name,
                         part->facts[fact].value);
            report_of_file(check, SMV_WARNING, "unread-data", part->member, doubt);
        }
        if (unit->inconsistency.status != SMV_OK)
            report_of_file(check, SMV_ERROR, "inconsistent-tables", part->member,
                           unit->inconsistency);
    }
}

static bool has_more(const smv_check *check)
{
    return check->error.status == SMV_OK &&
           check->progress.functions_done < check->progress.function_count;
}

static uint32_t batch_size(const smv_check *check, uint32_t item)
{
    return parallel_batch_size(check->end - check->first, CHECK_BATCH, item);
}

static void run_batch(void *context, unsigned worker, unsigned slot, uint32_t item)
{
    smv_check *check = context;
    checker_run(&check->checkers[worker], &check->batches[slot], check->first + item * CHECK_BATCH,
                batch_size(check, item));
}

/* A batch that ended early fails the check here, before its missing results are read. */
static bool may_go_on(smv_check *check)
{
    if (check->error.status != SMV_OK)
        return false;
    if (smv_file_failure(check->file))
        check->error = *smv_file_failure(check->file);
    else if (smv_file_afford(check->file, check->effort, &check->error) != SMV_OK)
        error_prefix(&check->error, "stopped after %u functions",
                     (unsigned)check->progress.functions_done);
    return check->error.status == SMV_OK;
}

static bool add_batch(void *context, unsigned slot, uint32_t item)
{
    smv_check *check = context;
    const check_batch *batch = &check->batches[slot];
    for (uint32_t i = 0, finding = 0; i < batch_size(check, item) && may_go_on(check); i++) {
        const check_result *result = &batch->results[i];
        check->progress.functions_done++;
        check->progress.rows += result->rows;
        check->progress.errors += result->errors;
        check->progress.warnings += result->warnings;
        check->effort += result->effort;
        for (uint32_t end = finding + result->findings; finding < end; finding++)
            keep(check, batch->findings.items[finding]);
        if (result->out_of_memory)
            check->error = error_out_of_memory;
    }
    return check->error.status == SMV_OK;
}

bool smv_check_step(smv_check *check, uint32_t functions)
{
    if (!check->started)
        check_file(check);
    check->started = true;
    uint32_t count = check->progress.function_count;
    if (has_more(check) && check->measured < count && !check_find_overlaps(check, functions))
        check->error = error_out_of_memory;
    if (has_more(check) && check->measured == count) {
        check->first = check->progress.functions_done;
        check->end = functions < count - check->first ? check->first + functions : count;
        parallel_job job = {check, check->threads, run_batch, add_batch};
        parallel_run(&job, parallel_batches(check->end - check->first, CHECK_BATCH));
    }
    return has_more(check);
}

const smv_check_progress *smv_check_status(const smv_check *check)
{
    return &check->progress;
}

const smv_error *smv_check_error(const smv_check *check)
{
    return check->error.status == SMV_OK ? NULL : &check->error;
}

uint32_t smv_check_count(const smv_check *check)
{
    return check->findings.count;
}

const smv_finding *smv_check_at(const smv_check *check, uint32_t finding)
{
    return &check->findings.items[finding];
}
