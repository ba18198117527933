#include "tui/view/summaries.h"

#include <stdlib.h>

#include "smview/map.h"

/* A paint has time for a screenful of functions with this many rows. */
enum { MAX_QUICK_ROWS = 64 };
/* More are kept than any screen has lines, or it would never stop asking. */
enum { BYTES_FOR_A_ROW = 64, MAX_BATCH = 256, MAX_KEPT = 2048 };

typedef struct {
    uint32_t function;
    function_summary summary;
} summary_entry;

typedef struct {
    summary_entry entries[MAX_BATCH];
    uint32_t count;
} batch;

struct summaries {
    smv_file *file;
    summary_entry kept[MAX_KEPT]; /* the oldest makes way */
    uint32_t next;
    smv_map *map;
    batch wanted;
    job summarizing;
    batch taken; /* this and `job_map` are the job's */
    smv_map *job_map;
};

/* The size goes first, as counting may read all of the code. */
bool function_is_small(const smv_file *file, uint32_t function, uint32_t most_rows)
{
    uint32_t rows;
    if (smv_function_size(file, function) > (uint64_t)most_rows * BYTES_FOR_A_ROW)
        return false;
    smv_function_row_count(file, function, &rows);
    return rows <= most_rows;
}

static function_summary summarize(const smv_file *file, smv_map *map, uint32_t function)
{
    function_summary found = {.known = true};
    found.damaged = smv_map_read(map, file, function, SMV_READ_ROWS) != SMV_OK;
    found.bytes = smv_map_size(map);
    found.rows = smv_map_meaning(map)->row_count;
    if (found.damaged)
        smv_function_row_count(file, function, &found.rows);
    return found;
}

static function_summary keep(summaries *all, summary_entry entry)
{
    all->kept[all->next] = entry;
    all->next = (all->next + 1) % MAX_KEPT;
    return entry.summary;
}

static void take_batch(void *context)
{
    summaries *all = context;
    all->taken = all->wanted;
    all->wanted.count = 0;
}

static void summarize_batch(void *context, job *task)
{
    summaries *all = context;
    summary_entry *entry = all->taken.entries;
    for (; entry < all->taken.entries + all->taken.count && job_report(task, 0, 0); entry++)
        entry->summary = summarize(all->file, all->job_map, entry->function);
}

static void keep_batch(void *context)
{
    summaries *all = context;
    for (uint32_t i = 0; i < all->taken.count; i++)
        keep(all, all->taken.entries[i]);
}

summaries *summaries_new(smv_file *file, job_list *jobs)
{
    static const job_type summarizing = {
        .prepare = take_batch, .run = summarize_batch, .finish = keep_batch};
    summaries *all = calloc(1, sizeof *all);
    if (!all)
        return NULL;
    all->file = file;
    all->map = smv_map_new();
    all->job_map = smv_map_new();
    if (!all->map || !all->job_map) {
        summaries_free(all);
        return NULL;
    }
    jobs_add(jobs, &all->summarizing, &summarizing, all);
    return all;
}

void summaries_free(summaries *all)
{
    if (!all)
        return;
    smv_map_free(all->map);
    smv_map_free(all->job_map);
    free(all);
}

/* While a batch is under way nothing is noted: the paint after it asks for what is still shown. */
static void want(summaries *all, uint32_t function)
{
    if (!job_is_live(&all->summarizing))
        job_start(&all->summarizing, NULL, JOB_QUIET);
    else if (!all->wanted.count)
        return;
    if (all->wanted.count < MAX_BATCH)
        all->wanted.entries[all->wanted.count++].function = function;
}

function_summary summaries_get(summaries *all, uint32_t function)
{
    for (const summary_entry *entry = all->kept; entry < all->kept + MAX_KEPT; entry++)
        if (entry->function == function && entry->summary.known)
            return entry->summary;
    if (function_is_small(all->file, function, MAX_QUICK_ROWS))
        return keep(all, (summary_entry){function, summarize(all->file, all->map, function)});
    want(all, function);
    return (function_summary){0};
}
