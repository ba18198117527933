/* Map sizes by function and by package. */
#include <stdlib.h>
#include <string.h>

#include "analysis/stats/stats.h"
#include "base/array.h"

static int compare_functions(const void *left, const void *right)
{
    const smv_function_share *a = left, *b = right;
    if (a->bytes != b->bytes)
        return a->bytes > b->bytes ? -1 : 1;
    return (a->function > b->function) - (a->function < b->function);
}

static int compare_package_names(const void *left, const void *right)
{
    const smv_package_share *a = left, *b = right;
    int order =
        memcmp(a->name, b->name, a->name_length < b->name_length ? a->name_length : b->name_length);
    return order ? order : (a->name_length > b->name_length) - (a->name_length < b->name_length);
}

static int compare_package_sizes(const void *left, const void *right)
{
    const smv_package_share *a = left, *b = right;
    if (a->bytes != b->bytes)
        return a->bytes > b->bytes ? -1 : 1;
    return compare_package_names(a, b);
}

/* Adds `next` to the last of `*count` packages if it has that name, and else puts it after it. */
static void merge_package(smv_package_share *packages, uint32_t *count, smv_package_share next)
{
    if (!*count || compare_package_names(&packages[*count - 1], &next) != 0) {
        packages[(*count)++] = next;
        return;
    }
    packages[*count - 1].functions += next.functions;
    packages[*count - 1].rows += next.rows;
    packages[*count - 1].bytes += next.bytes;
}

static bool rank_packages(smv_stats *stats, smv_file *file, const smv_function_share *functions)
{
    /* Neighbours mostly share their package, which leaves little to sort. */
    ARRAY(smv_package_share) runs = {0};
    for (uint32_t i = 0; i < smv_function_count(file); i++) {
        if (!ARRAY_RESERVE(&runs, runs.count + 1))
            return false;
        stats->packages = runs.items;
        merge_package(runs.items, &runs.count,
                      (smv_package_share){smv_function_label(file, i),
                                          smv_function_package_length(file, i), 1,
                                          functions[i].rows, functions[i].bytes});
    }
    if (!runs.count)
        return true;
    qsort(runs.items, runs.count, sizeof *runs.items, compare_package_names);
    for (uint32_t i = 0; i < runs.count; i++)
        merge_package(runs.items, &stats->package_count, runs.items[i]);
    qsort(runs.items, stats->package_count, sizeof *runs.items, compare_package_sizes);
    return true;
}

bool stats_rank(smv_stats *stats, smv_file *file, smv_function_share *functions)
{
    uint32_t count = smv_function_count(file);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t size = smv_function_size(file, i);
        functions[i].function = i;
        stats->sized_functions += size != 0;
        stats->code_bytes += size;
        stats->sized_map_bytes += size ? functions[i].bytes : 0;
    }
    if (!rank_packages(stats, file, functions))
        return false;
    qsort(functions, count, sizeof *functions, compare_functions);
    for (uint32_t i = 0; i < count && i < COUNT_OF(stats->largest) && functions[i].bytes; i++)
        stats->largest[stats->largest_count++] = functions[i];
    return true;
}
