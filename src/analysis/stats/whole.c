/*
 * Maps that are each one piece. Their table is walked in address order, and every byte gets one
 * owner. Only maps that overlap no other are decoded, so the work is bounded by the table's size.
 */
#include <inttypes.h>
#include <stdlib.h>

#include "analysis/stats/stats.h"
#include "base/error.h"
#include "base/sort.h"

typedef struct {
    uint64_t address;
    uint64_t size;
    uint32_t function;
    bool found;
    bool listed;
} stats_extent;

typedef ARRAY(stats_extent) extent_list;

static smv_status keep_extent(void *context, span bytes, uint64_t address, uint64_t file_offset)
{
    (void)file_offset;
    stats_extent *map = context;
    map->address = address;
    map->size = bytes.size;
    map->found = true;
    return SMV_NOT_FOUND; /* stops the decoder */
}

static int compare_extents(const void *left, const void *right)
{
    const stats_extent *a = left, *b = right;
    if (a->address != b->address)
        return a->address < b->address ? -1 : 1;
    return (a->function > b->function) - (a->function < b->function);
}

static bool find_extents(smv_survey *s, extent_list *extents)
{
    const format_unit *unit = s->unit;
    for (uint32_t i = 0; i < unit->functions.count; i++) {
        stats_extent map = {.function = unit->part.first_function + i};
        smv_error error;
        if (!unit->functions.items[i].has_map) {
            s->stats->functions_without_map++;
            continue;
        }
        map_sink sink = {.context = &map, .bytes = keep_extent};
        unit->format->decode(unit, &unit->functions.items[i], &sink, &error);
        if (!map.found)
            stats_add_fault(s->stats, map.function, 1, &error);
        else if (!ARRAY_PUSH(extents, map))
            return false;
    }
    sort_if_needed(extents->items, extents->count, sizeof(stats_extent), compare_extents);
    return true;
}

static void add_gap(const smv_survey *s, uint64_t address, uint64_t size)
{
    while (size) {
        uint32_t step = s->unit->format->measure(s->unit, address);
        if (step && step <= size) {
            s->stats->unreferenced_maps++;
            s->stats->unreferenced_bytes += step;
        } else {
            step = 1;
            s->stats->stray_bytes++;
        }
        address += step;
        size -= step;
    }
}

bool stats_count_whole(smv_survey *s, const stats_job *job, const smv_map *map,
                       const smv_error *fault)
{
    smv_stats *stats = s->stats;
    smv_error overlap;
    if (!job->is_read) {
        error_format(&overlap, SMV_DAMAGED,
                     "its map of %" PRIu64 " bytes overlaps the next, %" PRIu64 " bytes on",
                     job->size, job->room);
        fault = &overlap;
    }
    if (fault) {
        stats_add_fault(stats, job->function, job->users, fault);
        stats->faulty_bytes += job->room;
        return true;
    }
    if (job->size < job->room)
        add_gap(s, job->address + job->size, job->room - job->size);
    smv_function_share *owner = &s->functions[job->function];
    owner->bytes = (uint32_t)job->size;
    owner->rows = smv_map_meaning(map)->row_count;
    stats->rows += owner->rows;
    stats->maps++;
    stats->functions_sharing += job->users - 1;
    return stats_add_fields(stats, map, NULL) && stats_add_encodings(s, job->function, map);
}

static bool plan_table(smv_survey *s, extent_list *extents, uint64_t address, uint64_t size)
{
    stats_extent *maps = extents->items;
    uint64_t done = 0;
    s->stats->table_bytes += size;
    for (uint32_t first = 0, next = 0; first < extents->count; first = next) {
        const stats_extent *map = &maps[first];
        uint64_t start = map->address - address;
        for (; next < extents->count && maps[next].address == map->address; next++)
            maps[next].listed |= start < size;
        if (start >= size || start < done)
            continue;
        uint64_t end = next < extents->count ? maps[next].address - address : size;
        uint64_t room = (end < size && end > start ? end : size) - start;
        /* A size from damaged headers means nothing: that map is read for its own message. */
        bool overlaps =
            map->size > room && smv_function_row_count(s->file, map->function, &(uint32_t){0});
        add_gap(s, address + done, start - done);
        if (!ARRAY_PUSH(&s->jobs, (stats_job){map->function, !overlaps, next - first, map->address,
                                              map->size, room}))
            return false;
        done = start + room;
    }
    add_gap(s, address + done, size - done);
    return true;
}

bool stats_plan_whole(smv_survey *s)
{
    const smv_part *part = &s->unit->part;
    extent_list extents = {0};
    s->jobs.count = 0;
    bool done = find_extents(s, &extents) &&
                (part->container != SMV_RAW || plan_table(s, &extents, 0, s->bytes.size));
    for (const smv_table *table = part->tables; table < part->tables + part->table_count; table++)
        done = done && (!table->holds_maps || plan_table(s, &extents, table->address, table->size));
    for (uint32_t i = 0; i < extents.count; i++)
        s->stats->functions_unlisted += !extents.items[i].listed;
    free(extents.items);
    return done;
}
