/* Inlined code can be in any function, so finding a line takes an index of all of it. */
#include <stdlib.h>

#include "analysis/lookup/state.h"
#include "base/search.h"

enum { STEPS_IN_SLICE = 1 << 16 };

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
static void sort_from(smv_lookup *lookup, uint32_t first)
{
    if (lookup->inlined.count == first)
        return;
    inlined_line *items = lookup->inlined.items;
    qsort(items + first, lookup->inlined.count - first, sizeof *items, compare_lines);
    uint32_t kept = first + 1;
    for (uint32_t i = kept; i < lookup->inlined.count; i++)
        if (compare_lines(&items[i], &items[kept - 1]) != 0)
            items[kept++] = items[i];
    lookup->inlined.count = kept;
}

static uint64_t index_function(smv_lookup *lookup, uint32_t function)
{
    if (!levels_are_recorded(lookup, function))
        return 1;
    if (smv_map_read(lookup->map, lookup->file, function, SMV_READ_ROWS) == SMV_NO_MEMORY)
        lookup->index.out_of_memory = true;
    const smv_meaning *meaning = smv_map_meaning(lookup->map);
    uint32_t first = lookup->inlined.count;
    for (uint32_t r = 0; r < meaning->row_count; r++) {
        const smv_row *row = &meaning->rows[r];
        if (!row->inlined && !row->source)
            continue;
        levels_clear(lookup);
        levels_add_recorded(lookup, (site){function, row->offset});
        for (uint32_t i = 0; i < lookup->levels.count; i++) {
            const source_level *level = &lookup->levels.items[i];
            uint32_t hash = index_hash(scan_base_name(level_text(lookup, level->file)));
            LOOKUP_PUSH(lookup, &lookup->inlined, (inlined_line){level->line, hash, function});
        }
    }
    sort_from(lookup, first);
    return 1 + smv_map_effort(lookup->map);
}

bool inlined_extend(smv_lookup *lookup)
{
    uint32_t count = smv_function_count(lookup->file);
    if (lookup->inlined_done == count)
        return false;
    /* The index is built once, so it does not count against a run's limit on work. */
    uint64_t steps = lookup->index.steps, effort = 0;
    while (lookup->inlined_done < count && effort < STEPS_IN_SLICE && !lookup->index.out_of_memory)
        effort += index_function(lookup, lookup->inlined_done++);
    lookup->index.steps = steps;
    lookup->inlined_effort += effort;
    if (lookup->index.out_of_memory ||
        smv_file_afford(lookup->file, lookup->inlined_effort, &lookup->failure) != SMV_OK) {
        lookup->inlined_done = lookup->inlined.count = 0;
        lookup->inlined_effort = 0;
        lookup->inlined_failed = true;
        return false;
    }
    if (lookup->inlined_done == count)
        sort_from(lookup, 0);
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
