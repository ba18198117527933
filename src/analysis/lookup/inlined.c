/* Inlined code can be in any function, so finding a line takes an index of all of it. */
#include <stdlib.h>

#include "analysis/lookup/state.h"
#include "base/parallel.h"
#include "base/search.h"
#include "model/file.h"

enum { BATCH = 16, SLICE_EFFORT = 1 << 16 };

/* The lines of neighbouring functions, found on one thread. */
typedef struct {
    inlined_list lines;
    uint32_t end; /* the function after the last that is done */
    uint64_t effort;
    bool out_of_memory;
} inlined_batch;

typedef struct {
    smv_lookup *lookup;
    uint32_t first;        /* function */
    uint64_t effort_limit; /* for `lookup->inlined_effort` */
    smv_map *maps[PARALLEL_MAX_THREADS];
    inlined_batch *batches; /* one for each of parallel_slots() */
    bool failed;
} inlined_step;

static int compare_lines(const void *left, const void *right)
{
    const inlined_line *a = left, *b = right;
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    if (a->file_hash != b->file_hash)
        return a->file_hash < b->file_hash ? -1 : 1;
    return (a->function > b->function) - (a->function < b->function);
}

/* Sorts the entries from `first` on, and drops those that repeat. */
static void sort_from(inlined_list *lines, uint32_t first)
{
    if (lines->count == first)
        return;
    inlined_line *items = lines->items;
    qsort(items + first, lines->count - first, sizeof *items, compare_lines);
    uint32_t kept = first + 1;
    for (uint32_t i = kept; i < lines->count; i++)
        if (compare_lines(&items[i], &items[kept - 1]) != 0)
            items[kept++] = items[i];
    lines->count = kept;
}

static void add_position(void *context, const smv_position *position)
{
    inlined_batch *batch = context;
    uint32_t hash = index_hash(scan_base_name(position->file ? position->file : ""));
    batch->out_of_memory |=
        !ARRAY_PUSH(&batch->lines, (inlined_line){position->line, hash, batch->end});
}

static void index_function(smv_lookup *lookup, smv_map *map, inlined_batch *batch)
{
    uint32_t function = batch->end, first = batch->lines.count;
    batch->effort++;
    if (!levels_are_recorded(lookup, function))
        return;
    batch->out_of_memory |=
        smv_map_read(map, lookup->file, function, SMV_READ_ROWS) == SMV_NO_MEMORY;
    const smv_meaning *meaning = smv_map_meaning(map);
    for (uint32_t r = 0; r < meaning->row_count; r++)
        if (meaning->rows[r].inlined || meaning->rows[r].source)
            smv_function_positions(lookup->file, function, meaning->rows[r].offset, add_position,
                                   batch);
    sort_from(&batch->lines, first);
    batch->effort += smv_map_effort(map);
}

static void index_batch(void *context, unsigned worker, unsigned slot, uint32_t item)
{
    inlined_step *step = context;
    inlined_batch *batch = &step->batches[slot];
    uint32_t first = step->first + item * BATCH, count = smv_function_count(step->lookup->file);
    *batch = (inlined_batch){.lines = batch->lines, .end = first};
    batch->lines.count = 0;
    if (!step->maps[worker])
        step->maps[worker] = smv_map_new();
    batch->out_of_memory = !step->maps[worker];
    for (; batch->end - first < BATCH && batch->end < count && !batch->out_of_memory; batch->end++)
        index_function(step->lookup, step->maps[worker], batch);
}

static bool add_batch(void *context, unsigned slot, uint32_t item)
{
    (void)item;
    inlined_step *step = context;
    smv_lookup *lookup = step->lookup;
    const inlined_batch *batch = &step->batches[slot];
    lookup->index.out_of_memory |= batch->out_of_memory;
    for (uint32_t i = 0; i < batch->lines.count; i++)
        LOOKUP_PUSH(lookup, &lookup->inlined, batch->lines.items[i]);
    lookup->inlined_done = batch->end;
    /* The index is built once, so it does not count against a run's limit on work. */
    lookup->inlined_effort += batch->effort;
    step->failed =
        lookup->index.out_of_memory ||
        smv_file_afford(lookup->file, lookup->inlined_effort, &lookup->failure) != SMV_OK;
    return !step->failed && lookup->inlined_effort < step->effort_limit;
}

/* Indexes one slice if the caller defers indexing, and else all the rest on every thread. */
static bool take_step(smv_lookup *lookup)
{
    bool sliced = lookup->index.deferring;
    unsigned threads = sliced ? 1 : lookup->file->threads, slots = parallel_slots(threads);
    inlined_step step = {.lookup = lookup,
                         .first = lookup->inlined_done,
                         .effort_limit =
                             sliced ? lookup->inlined_effort + SLICE_EFFORT : UINT64_MAX,
                         .batches = calloc(slots, sizeof *step.batches)};
    if (!step.batches) {
        lookup->index.out_of_memory = true;
        return false;
    }
    parallel_run(&(parallel_job){&step, threads, index_batch, add_batch},
                 parallel_batches(smv_function_count(lookup->file) - step.first, BATCH));
    for (unsigned i = 0; i < threads; i++)
        smv_map_free(step.maps[i]);
    for (unsigned i = 0; i < slots; i++)
        free(step.batches[i].lines.items);
    free(step.batches);
    return !step.failed;
}

bool inlined_extend(smv_lookup *lookup)
{
    uint32_t count = smv_function_count(lookup->file);
    if (lookup->inlined_done == count)
        return false;
    if (!take_step(lookup)) {
        lookup->inlined_done = lookup->inlined.count = 0;
        lookup->inlined_effort = 0;
        lookup->inlined_failed = true;
        return false;
    }
    if (lookup->inlined_done == count)
        sort_from(&lookup->inlined, 0);
    return lookup->inlined_done < count;
}

void inlined_find(smv_lookup *lookup, const char *path, uint32_t line, function_list *found)
{
    if (!lookup->inlines || !lookup_going(lookup))
        return;
    while (inlined_extend(lookup)) {
        lookup->awaits_inlined = lookup->index.deferring && !lookup->inlined_failed;
        if (lookup->awaits_inlined)
            return;
    }
    inlined_line wanted = {line, index_hash(scan_base_name(path)), 0};
    const inlined_line *items = lookup->inlined.items;
    uint32_t at;
    SEARCH(at, 0, lookup->inlined.count, compare_lines(&items[at], &wanted) < 0);
    for (; at < lookup->inlined.count && items[at].line == line &&
           items[at].file_hash == wanted.file_hash;
         at++)
        index_collect(&lookup->index, found, items[at].function);
}
