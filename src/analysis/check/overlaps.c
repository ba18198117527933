/* Maps that run into each other. One map that several functions share is no overlap. */
#include <stdlib.h>

#include "analysis/check/check.h"
#include "base/sort.h"

enum { FUNCTIONS_IN_SLICE = 2048 };

static smv_status keep_address(void *context, span bytes, uint64_t address, uint64_t file_offset)
{
    (void)bytes;
    (void)file_offset;
    *(uint64_t *)context = address;
    return SMV_NOT_FOUND; /* which stops the decoder */
}

/* A damaged map has no size to speak of, and is reported as damaged. */
static map_range range_of(const format_unit *unit, uint32_t function)
{
    const format_function *record = unit_function(unit, function);
    map_range range = {.function = function};
    map_sink sink = {.context = &range.address, .bytes = keep_address};
    smv_error ignored;
    if (record->has_map && unit->format->decode(unit, record, &sink, &ignored) == SMV_NOT_FOUND)
        range.size = unit->format->measure(unit, range.address);
    return range;
}

static int compare_ranges(const void *left, const void *right)
{
    const map_range *a = left, *b = right;
    if (a->address != b->address)
        return a->address < b->address ? -1 : 1;
    return (a->function > b->function) - (a->function < b->function);
}

static int compare_overlaps(const void *left, const void *right)
{
    const map_overlap *a = left, *b = right;
    return (a->function > b->function) - (a->function < b->function);
}

static bool search_ranges(smv_check *check)
{
    map_range *ranges = check->ranges.items;
    uint32_t count = check->ranges.count;
    check->ranges.count = 0;
    sort_if_needed(ranges, count, sizeof *ranges, compare_ranges);
    for (uint32_t i = 1; i < count; i++) {
        const map_range *before = &ranges[i - 1];
        uint64_t distance = ranges[i].address - before->address;
        if (distance && distance < before->size &&
            !ARRAY_PUSH(&check->overlaps,
                        (map_overlap){before->function, ranges[i].function, (uint32_t)distance}))
            return false;
    }
    return true;
}

bool check_find_overlaps(smv_check *check, uint32_t functions)
{
    uint32_t count = smv_function_count(check->file);
    functions = functions > FUNCTIONS_IN_SLICE ? functions : FUNCTIONS_IN_SLICE;
    for (; functions && check->measured < count; functions--) {
        const format_unit *unit = file_unit(check->file, check->measured);
        uint32_t function = check->measured++;
        if (!unit->format->measure)
            continue;
        if (!ARRAY_RESERVE(&check->ranges, unit->functions.count))
            return false;
        map_range range = range_of(unit, function);
        if (range.size)
            check->ranges.items[check->ranges.count++] = range;
        if (check->measured - unit->part.first_function == unit->functions.count &&
            !search_ranges(check))
            return false;
    }
    if (check->measured < count)
        return true;
    free(check->ranges.items);
    check->ranges.items = NULL;
    check->ranges.capacity = 0;
    if (check->overlaps.count)
        qsort(check->overlaps.items, check->overlaps.count, sizeof(map_overlap), compare_overlaps);
    return true;
}
