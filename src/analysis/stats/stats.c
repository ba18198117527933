/*
 * Walks each table of maps in address order, giving every byte to one owner. Only maps that keep
 * to themselves are decoded, and once, so the work is bounded by the size of the table.
 */
#include "analysis/stats/stats.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/error.h"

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

void stats_add_fault(smv_stats *stats, uint32_t function, uint32_t count, const smv_error *fault)
{
    if (!stats->functions_faulty) {
        stats->faulty_function = function;
        stats->fault = *fault;
    }
    stats->functions_faulty += count;
}

static bool find_extents(stats_survey *s)
{
    const format_unit *unit = s->unit;
    s->extents.count = 0;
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
        else if (!ARRAY_PUSH(&s->extents, map))
            return false;
    }
    if (s->extents.count)
        qsort(s->extents.items, s->extents.count, sizeof(stats_extent), compare_extents);
    return true;
}

static void add_gap(const stats_survey *s, uint64_t address, uint64_t size)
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

/* Decodes a map that has `room` bytes before the next, unless its headers claim more. */
static smv_status read_within(stats_survey *s, const stats_extent *map, uint64_t room,
                              smv_error *fault)
{
    uint32_t rows;
    if (map->size > room && smv_function_row_count(s->file, map->function, &rows))
        return error_set(fault, SMV_DAMAGED,
                         "its map of %" PRIu64 " bytes overlaps the next, %" PRIu64 " bytes on",
                         map->size, room);
    if (smv_file_afford(s->file, s->effort, fault) != SMV_OK)
        return fault->status;
    smv_status status = smv_map_read(s->map, s->file, map->function,
                                     map->size > room ? SMV_READ_ROWS : SMV_READ_FIELDS);
    s->effort += smv_map_effort(s->map);
    if (status != SMV_OK)
        *fault = *smv_map_error(s->map);
    return status;
}

/* Counts the map that `users` functions have, and cuts `room` down to the bytes that it takes. */
static bool add_map(stats_survey *s, const stats_extent *map, uint32_t users, uint64_t *room)
{
    smv_stats *stats = s->stats;
    smv_error fault;
    smv_status status = read_within(s, map, *room, &fault);
    if (status != SMV_OK) {
        stats_add_fault(stats, map->function, users, &fault);
        stats->faulty_bytes += *room;
        return status != SMV_NO_MEMORY;
    }
    *room = map->size;
    smv_function_share *owner = &s->functions[map->function];
    owner->bytes = (uint32_t)map->size;
    owner->rows = smv_map_meaning(s->map)->row_count;
    stats->rows += owner->rows;
    stats->maps++;
    stats->functions_sharing += users - 1;
    return stats_add_fields(stats, s->map, NULL);
}

static bool add_table(stats_survey *s, uint64_t address, uint64_t size)
{
    stats_extent *maps = s->extents.items;
    uint64_t done = 0;
    s->stats->table_bytes += size;
    for (uint32_t first = 0, next = 0; first < s->extents.count; first = next) {
        uint64_t start = maps[first].address - address;
        for (; next < s->extents.count && maps[next].address == maps[first].address; next++)
            maps[next].listed |= start < size;
        if (start >= size || start < done)
            continue;
        uint64_t end = next < s->extents.count ? maps[next].address - address : size;
        uint64_t room = (end < size && end > start ? end : size) - start;
        add_gap(s, address + done, start - done);
        if (!add_map(s, &maps[first], next - first, &room))
            return false;
        done = start + room;
    }
    add_gap(s, address + done, size - done);
    return true;
}

static bool add_unit(stats_survey *s)
{
    const smv_part *part = &s->unit->part;
    if (!find_extents(s) || (part->container == SMV_RAW && !add_table(s, 0, s->bytes.size)))
        return false;
    for (const smv_table *table = part->tables; table < part->tables + part->table_count; table++)
        if (table->holds_maps && !add_table(s, table->address, table->size))
            return false;
    for (uint32_t i = 0; i < s->extents.count; i++)
        s->stats->functions_unlisted += !s->extents.items[i].listed;
    return true;
}

static bool add_module(stats_survey *s, const file_module *module)
{
    bool done = true;
    s->bytes = module->source.bytes;
    for (uint32_t i = 0; done && i < module->about.part_count; i++) {
        s->unit = s->file->units.items[module->about.first_part + i];
        /* Only a map in one piece can be measured from its address. */
        done = s->unit->format->measure ? add_unit(s) : stats_add_pieces(s, &s->unit->part);
    }
    free(s->claims.bytes);
    s->claims.bytes = NULL;
    return done;
}

smv_stats *smv_stats_new(smv_file *file)
{
    stats_survey s = {.stats = calloc(1, sizeof *s.stats), .file = file, .map = smv_map_new()};
    s.functions = calloc((size_t)file->function_count + 1, sizeof *s.functions);
    bool done = s.stats && s.map && s.functions;
    for (uint32_t i = 0; done && i < file->modules.count; i++)
        done = add_module(&s, file->modules.items[i]);
    smv_map_free(s.map);
    free(s.extents.items);
    free(s.claims.fresh.items);
    done = done && stats_rank(s.stats, file, s.functions);
    free(s.functions);
    if (!done) {
        smv_stats_free(s.stats);
        return NULL;
    }
    stats_order_shares(s.stats);
    return s.stats;
}

void smv_stats_free(smv_stats *stats)
{
    if (stats)
        free(stats->packages);
    free(stats);
}
