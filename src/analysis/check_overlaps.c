/* Maps that run into each other. One map that several functions share is no overlap. */
#include <stdlib.h>

#include "analysis/check.h"

typedef struct {
    uint64_t address;
    uint32_t size;
    uint32_t function;
} map_range;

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

static bool search_unit(smv_check *check, const format_unit *unit)
{
    map_range *ranges = calloc((size_t)unit->functions.count + 1, sizeof *ranges);
    if (!ranges)
        return false;
    uint32_t count = 0;
    for (uint32_t i = 0; i < unit->functions.count; i++) {
        ranges[count] = range_of(unit, unit->part.first_function + i);
        count += ranges[count].size != 0;
    }
    qsort(ranges, count, sizeof *ranges, compare_ranges);
    bool kept = true;
    for (uint32_t i = 1; kept && i < count; i++) {
        const map_range *before = &ranges[i - 1];
        uint64_t distance = ranges[i].address - before->address;
        if (distance && distance < before->size)
            kept = ARRAY_PUSH(&check->overlaps, (map_overlap){before->function, ranges[i].function,
                                                              (uint32_t)distance});
    }
    free(ranges);
    return kept;
}

bool check_find_overlaps(smv_check *check)
{
    for (uint32_t i = 0; i < check->file->units.count; i++) {
        const format_unit *unit = check->file->units.items[i];
        if (unit->format->measure && !search_unit(check, unit))
            return false;
    }
    if (check->overlaps.count)
        qsort(check->overlaps.items, check->overlaps.count, sizeof(map_overlap), compare_overlaps);
    return true;
}
