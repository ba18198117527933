#include "tui/view/findings.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"

/* Enough to keep every core busy, and few enough for the progress to move. */
enum { FUNCTIONS_AT_ONCE = 256 };

static void verify_more(void *context, job *task)
{
    (void)task;
    file_findings *list = context;
    list->goes_on = smv_verify_step(list->verify, FUNCTIONS_AT_ONCE);
}

/* One block has the evidence and then the message. */
static bool keep_finding(file_findings *list, smv_verify_finding finding)
{
    size_t size = finding.evidence_count * sizeof *finding.evidence;
    size_t text_size = strlen(finding.message) + 1;
    void *block = malloc(size + text_size);
    if (!block)
        return false;
    if (size)
        memcpy(block, finding.evidence, size);
    finding.evidence = block;
    finding.message = memcpy((char *)block + size, finding.message, text_size);
    if (ARRAY_PUSH(&list->found, finding))
        return true;
    free(block);
    return false;
}

static bool keep_skipped(file_findings *list, smv_skipped skipped)
{
    char *reason = strdup(skipped.reason);
    if (reason && ARRAY_PUSH(&list->skipped, (smv_skipped){skipped.function, reason}))
        return true;
    free(reason);
    return false;
}

static void take_findings(void *context)
{
    file_findings *list = context;
    const smv_verify *verify = list->verify;
    bool kept = true;
    while (kept && list->found.count < smv_verify_count(verify))
        kept = keep_finding(list, *smv_verify_at(verify, list->found.count));
    while (kept && list->skipped.count < smv_verify_skipped_count(verify))
        kept = keep_skipped(list, *smv_verify_skipped_at(verify, list->skipped.count));
    if (!kept)
        (void)error_no_memory(&list->failure);
    else if (smv_verify_error(verify))
        list->failure = *smv_verify_error(verify);
    list->done = *smv_verify_status(verify);
    list->complete = !kept || !list->goes_on;
    job_report(&list->working, list->done.functions_done, list->done.function_count);
    if (!list->complete)
        job_continue(&list->working);
}

void findings_open(file_findings *list, job_list *jobs)
{
    static const job_type working = {.run = verify_more, .finish = take_findings};
    *list = (file_findings){0};
    jobs_add(jobs, &list->working, &working, list);
}

void findings_close(file_findings *list)
{
    for (uint32_t i = 0; i < list->found.count; i++)
        free((void *)list->found.items[i].evidence);
    for (uint32_t i = 0; i < list->skipped.count; i++)
        free((void *)list->skipped.items[i].reason);
    free(list->found.items);
    free(list->skipped.items);
    smv_verify_free(list->verify);
}

bool findings_start(file_findings *list, smv_file *file)
{
    if (!list->verify)
        list->verify = smv_verify_new(file, NULL, 0, NULL);
    if (list->verify && !list->complete)
        job_start(&list->working, "verifying",
                  smv_function_count(file) <= FUNCTIONS_AT_ONCE ? JOB_BRIEF : JOB_LONG);
    return list->verify;
}
