#include "cli/batches.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/parallel.h"
#include "cli/progress.h"

/* A batch is cut short past this effort, as the job may have stopped before its turn comes. */
enum { MOST_EFFORT = 1 << 20 };

/* The first items of a batch, printed into memory. */
typedef struct {
    printer text;
    uint32_t end; /* the first item that is not in it */
    uint64_t effort;
} batch_draft;

typedef struct {
    const batch_job *job;
    ARRAY(uint32_t) starts; /* each batch's first item, and then the number of items */
    batch_draft *drafts;    /* one for each slot */
} batch_run;

/* An item of a batch's size or more is a batch of its own. False when memory runs out. */
static bool plan(batch_run *run, uint32_t count)
{
    uint64_t bytes = BATCH_BYTES;
    for (uint32_t item = 0; item < count; item++) {
        uint64_t more = run->job->estimate(run->job->context, item);
        if (bytes + more > BATCH_BYTES) {
            if (!ARRAY_PUSH(&run->starts, item))
                return false;
            bytes = 0;
        }
        bytes += more;
    }
    return ARRAY_PUSH(&run->starts, count);
}

static void draft_batch(void *context, unsigned worker, unsigned slot, uint32_t batch)
{
    const batch_run *run = context;
    const batch_job *job = run->job;
    /* A copy, so that threads do not keep writing to one cache line. */
    batch_draft draft = {.text = run->drafts[slot].text, .end = run->starts.items[batch]};
    while (draft.end < run->starts.items[batch + 1] && draft.effort < MOST_EFFORT &&
           job->estimate(job->context, draft.end) <= draft.text.limit) {
        size_t length = draft.text.length;
        uint64_t effort;
        if (!job->draft(job->context, worker, draft.end, &draft.text, &effort) || draft.text.full) {
            draft.text.length = length;
            break;
        }
        draft.effort += effort;
        draft.end++;
    }
    run->drafts[slot] = draft;
}

static bool print_items(const batch_job *job, uint32_t first, uint32_t end, uint32_t count)
{
    for (uint32_t item = first; item < end; item++) {
        if (ferror(job->out->stream) || !job->print(job->context, item))
            return false;
        progress_show(item, count);
    }
    return !ferror(job->out->stream);
}

/* Keeps a buffer of the usual size for the next batch. */
static void empty(printer *text)
{
    if (text->full || text->capacity > 4 * (size_t)BATCH_BYTES) {
        free(text->bytes);
        *text = printer_to_memory(text->limit);
    }
    text->length = 0;
}

static bool merge_batch(void *context, unsigned slot, uint32_t batch)
{
    const batch_run *run = context;
    const batch_job *job = run->job;
    batch_draft *draft = &run->drafts[slot];
    uint32_t next = run->starts.items[batch], count = run->starts.items[run->starts.count - 1];
    if (draft->end > next && job->accept(job->context, draft->effort)) {
        print_bytes(job->out, draft->text.bytes, draft->text.length);
        next = draft->end;
        progress_show(next, count);
    }
    empty(&draft->text);
    return print_items(job, next, run->starts.items[batch + 1], count);
}

void batches_print(const batch_job *job, uint32_t count)
{
    batch_run run = {.job = job};
    unsigned slots = parallel_slots(job->threads);
    if (job->threads > 1 && plan(&run, count))
        run.drafts = calloc(slots, sizeof *run.drafts);
    if (run.drafts) {
        for (unsigned slot = 0; slot < slots; slot++)
            run.drafts[slot].text = printer_to_memory(BATCHES_MEMORY / slots);
        parallel_run(&(parallel_job){&run, job->threads, draft_batch, merge_batch},
                     run.starts.count - 1);
        for (unsigned slot = 0; slot < slots; slot++)
            free(run.drafts[slot].text.bytes);
    } else {
        print_items(job, 0, count, count);
    }
    free(run.drafts);
    free(run.starts.items);
}
