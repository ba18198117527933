#include "model/addresses.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/search.h"
#include "model/file.h"

static address_index *index_of(const format_unit *unit)
{
    return &((open_unit *)unit)->by_address;
}

static int compare_functions(const void *left, const void *right, void *context)
{
    const format_function *functions = context;
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    if (functions[a].address != functions[b].address)
        return functions[a].address < functions[b].address ? -1 : 1;
    return (a > b) - (a < b);
}

static bool build(address_index *index, const format_unit *unit)
{
    format_function *functions = unit->functions.items;
    uint32_t count = unit->functions.count;
    bool sorted = true;
    uint32_t located = 0;
    for (uint32_t i = 0, last = 0; i < count; i++) {
        if (!functions[i].located)
            continue;
        sorted &= !located++ || functions[last].address <= functions[i].address;
        last = i;
    }
    if (!located || (sorted && located == count)) {
        index->count = located;
        return true;
    }
    index->order = calloc(located, sizeof *index->order);
    if (!index->order)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (functions[i].located)
            index->order[index->count++] = i;
    if (!sorted)
        qsort_r(index->order, located, sizeof *index->order, compare_functions, functions);
    return true;
}

uint32_t addresses_function(const format_unit *unit, uint32_t rank)
{
    const address_index *index = index_of(unit);
    if (rank >= index->count)
        return SMV_NONE;
    return unit->part.first_function + (index->order ? index->order[rank] : rank);
}

uint32_t addresses_rank(smv_file *file, const format_unit *unit, uint64_t address)
{
    address_index *index = index_of(unit);
    if (!index->built) {
        pthread_mutex_lock(&file->lock);
        if (!index->built && !build(index, unit))
            file_fail(file, &error_out_of_memory);
        index->built = true;
        pthread_mutex_unlock(&file->lock);
    }
    uint32_t rank;
    SEARCH(rank, 0, index->count,
           unit_function(unit, addresses_function(unit, rank))->address < address);
    return rank;
}

uint32_t addresses_from(smv_file *file, const format_unit *unit, uint64_t address, uint64_t *start)
{
    uint32_t function = addresses_function(unit, addresses_rank(file, unit, address));
    *start = function == SMV_NONE ? 0 : unit_function(unit, function)->address;
    return function;
}
