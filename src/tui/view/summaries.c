#include "tui/view/summaries.h"

#include <stdlib.h>

#include "smview/map.h"

/* A paint has time for a screenful of functions with this many rows. */
enum { MAX_QUICK_ROWS = 64 };
enum { BYTES_FOR_A_ROW = 64, MAX_BATCH = 256 };
/* A summary is kept in one word: these bits, and the rows above them. */
enum { KNOWN = 1, DAMAGED = 2, ROWS_SHIFT = 2 };

typedef struct {
    uint32_t functions[MAX_BATCH], count;
} batch;

struct summaries {
    smv_file *file;
    atomic_uint *words;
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

static void summarize(summaries *all, smv_map *map, uint32_t function)
{
    uint32_t rows, most = UINT32_MAX >> ROWS_SHIFT;
    bool sound = smv_function_row_count(all->file, function, &rows) &&
                 smv_map_read(map, all->file, function, SMV_READ_ROWS) == SMV_OK;
    all->words[function] =
        (rows < most ? rows : most) << ROWS_SHIFT | KNOWN | (sound ? 0 : DAMAGED);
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
    for (uint32_t i = 0; i < all->taken.count && job_report(task, 0, 0); i++)
        if (!all->words[all->taken.functions[i]])
            summarize(all, all->job_map, all->taken.functions[i]);
}

summaries *summaries_new(smv_file *file, job_list *jobs)
{
    static const job_type summarizing = {.prepare = take_batch, .run = summarize_batch};
    summaries *all = calloc(1, sizeof *all);
    if (!all)
        return NULL;
    all->file = file;
    all->words = calloc(smv_function_count(file), sizeof *all->words);
    all->map = smv_map_new();
    all->job_map = smv_map_new();
    if (!all->words || !all->map || !all->job_map) {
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
    free(all->words);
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
        all->wanted.functions[all->wanted.count++] = function;
}

function_summary summaries_get(summaries *all, uint32_t function)
{
    if (!all->words[function] && function_is_small(all->file, function, MAX_QUICK_ROWS))
        summarize(all, all->map, function);
    uint32_t word = all->words[function];
    if (!word)
        want(all, function);
    return (function_summary){word & KNOWN, word & DAMAGED, word >> ROWS_SHIFT};
}
