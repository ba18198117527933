#include "analysis/lookup/index.h"

#include <stdlib.h>

#include "base/sort.h"
#include "base/span.h"
#include "model/file.h"

enum { FUNCTIONS_IN_SLICE = 1024, FUNCTIONS_IN_BUCKET = 4 };

void index_free(function_index *index)
{
    for (index_key key = 0; key < KEY_COUNT; key++)
        free(index->chains[key].links);
}

void index_collect(function_index *index, function_list *list, uint32_t function)
{
    index->out_of_memory |= !ARRAY_PUSH(list, function);
}

static int compare_functions(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

void index_sort(function_list *list)
{
    sort_if_needed(list->items, list->count, sizeof *list->items, compare_functions);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++)
        if (!kept || list->items[i] != list->items[kept - 1])
            list->items[kept++] = list->items[i];
    list->count = kept;
}

bool index_lists(const function_list *list, uint32_t function)
{
    return list->count &&
           bsearch(&function, list->items, list->count, sizeof function, compare_functions);
}

uint32_t index_hash(const char *text)
{
    /*
     * This bit folds ASCII case. It merges some other characters too, which only costs collisions.
     */
    const uint64_t folded = 0x2020202020202020, golden_ratio = 0x9e3779b97f4a7c15;
    span bytes = {(const uint8_t *)text, strlen(text)};
    uint64_t hash = 0;
    for (size_t at = 0; at < bytes.size; at += sizeof hash) {
        hash = (hash ^ (span_u64(bytes, at) | folded)) * golden_ratio;
        hash ^= hash >> 32;
    }
    return (uint32_t)hash;
}

static uint32_t bucket_count(uint32_t functions)
{
    return functions / FUNCTIONS_IN_BUCKET | 1;
}

bool index_extend(function_index *index, index_chains *chains)
{
    uint32_t count = smv_function_count(index->file);
    uint32_t *first = chains->links + count;
    uint32_t end = chains->left;
    chains->left -= end < FUNCTIONS_IN_SLICE ? end : FUNCTIONS_IN_SLICE;
    for (uint32_t function = chains->left; function < end; function++)
        chains->links[function] = chains->hash_of(index->file, function);
    /* A separate loop lets the CPU overlap the buckets' cache misses. */
    for (uint32_t function = end; function-- > chains->left;) {
        uint32_t bucket = chains->links[function] % bucket_count(count);
        chains->links[function] = first[bucket];
        first[bucket] = function;
    }
    return chains->left;
}

uint32_t index_first(function_index *index, index_key key, index_hasher *hash_of, uint32_t hash)
{
    uint32_t count = smv_function_count(index->file);
    uint32_t buckets = bucket_count(count);
    index_chains *chains = &index->chains[key];
    if (index->unfinished)
        return SMV_NONE;
    if (!chains->links) {
        *chains = (index_chains){calloc((size_t)count + buckets, sizeof(uint32_t)), count, hash_of};
        if (!chains->links) {
            index->out_of_memory = true;
            return SMV_NONE;
        }
        memset(chains->links + count, 0xff, buckets * sizeof(uint32_t));
    }
    while (index_extend(index, chains)) {
        if (index->deferring) {
            index->unfinished = chains;
            return SMV_NONE;
        }
    }
    return chains->links[(size_t)count + hash % buckets];
}

uint32_t index_next(function_index *index, index_key key, uint32_t function)
{
    index->steps++;
    return index->chains[key].links[function];
}

void index_at_or_before(function_index *index, uint32_t module, uint64_t address,
                        function_list *found)
{
    const smv_module *about = smv_module_at(index->file, module);
    uint64_t closest = 0;
    found->count = 0;
    for (uint32_t part = 0; part < about->part_count; part++) {
        const format_unit *unit = index->file->units.items[about->first_part + part];
        if (!unit->part.linked)
            continue;
        uint32_t end = addresses_rank(index->file, unit, address + (address < UINT64_MAX));
        uint64_t start = end ? unit_function(unit, addresses_function(unit, end - 1))->address : 0;
        if (!end || start < closest)
            continue;
        if (start > closest)
            found->count = 0;
        closest = start;
        for (uint32_t rank = addresses_rank(index->file, unit, start); rank < end; rank++)
            index_collect(index, found, addresses_function(unit, rank));
    }
    index->steps += found->count + about->part_count - 1;
}

static uint32_t low_bits_of(smv_file *file, uint32_t function)
{
    uint64_t address;
    return smv_function_address(file, function, &address) ? address % LOAD_ALIGNMENT
                                                          : LOAD_ALIGNMENT;
}

void index_with_low_bits(function_index *index, uint64_t address, function_list *found)
{
    uint32_t wanted = address % LOAD_ALIGNMENT;
    found->count = 0;
    for (uint32_t function = index_first(index, BY_LOW_BITS, low_bits_of, wanted);
         function != SMV_NONE; function = index_next(index, BY_LOW_BITS, function))
        if (low_bits_of(index->file, function) == wanted)
            index_collect(index, found, function);
}

uint64_t index_extent(function_index *index, uint32_t function)
{
    uint64_t size = smv_function_size(index->file, function);
    uint64_t address;
    if (size || !smv_function_address(index->file, function, &address))
        return size;
    const smv_module *about = &file_module_of(index->file, function)->about;
    for (uint32_t part = 0; address < UINT64_MAX && part < about->part_count; part++) {
        const format_unit *unit = index->file->units.items[about->first_part + part];
        uint64_t next;
        if (unit->part.linked &&
            addresses_from(index->file, unit, address + 1, &next) != SMV_NONE &&
            (!size || next - address < size))
            size = next - address;
    }
    return size;
}
