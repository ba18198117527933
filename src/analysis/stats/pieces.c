/*
 * Maps in several pieces, which functions may share in any way. Each byte of the file counts once,
 * for the first function whose map has it.
 */
#include <stdlib.h>

#include "analysis/stats/stats.h"

/* True for a byte that nothing has claimed before. */
static bool claim(stats_claims *claims, uint64_t file_offset)
{
    if (file_offset >= claims->size || claims->bytes[file_offset].claimed)
        return false;
    claims->bytes[file_offset].claimed = true;
    return true;
}

static bool add_function(stats_survey *s, uint32_t function)
{
    smv_stats *stats = s->stats;
    stats_claims *claims = &s->claims;
    smv_status status = smv_map_read(s->map, s->file, function, SMV_READ_FIELDS);
    uint32_t size = smv_map_size(s->map), fresh = 0;
    if (status == SMV_NO_MEMORY || !ARRAY_RESERVE(&claims->fresh, size))
        return false;
    for (uint32_t i = 0; i < size; i++)
        fresh += claims->fresh.items[i] = claim(claims, smv_map_byte_file_offset(s->map, i));
    s->effort += smv_map_effort(s->map);
    stats->table_bytes += fresh;
    if (status != SMV_OK) {
        stats_add_fault(stats, function, 1, smv_map_error(s->map));
        stats->faulty_bytes += fresh;
        return true;
    }
    s->functions[function].bytes = fresh;
    s->functions[function].rows = smv_map_meaning(s->map)->row_count;
    stats->rows += s->functions[function].rows;
    ++*(size && !fresh ? &stats->functions_sharing : &stats->maps);
    return stats_add_fields(stats, s->map, claims);
}

bool stats_add_pieces(stats_survey *s, const smv_part *part)
{
    stats_claims *claims = &s->claims;
    smv_error too_much;
    claims->size = s->bytes.size;
    if (!claims->bytes)
        claims->bytes = calloc(claims->size, sizeof *claims->bytes);
    if (!claims->bytes)
        return false;
    for (uint32_t i = part->first_function; i - part->first_function < part->function_count; i++) {
        if (!smv_function_has_map(s->file, i))
            s->stats->functions_without_map++;
        else if (smv_file_afford(s->file, s->effort, &too_much) != SMV_OK)
            stats_add_fault(s->stats, i, 1, &too_much);
        else if (!add_function(s, i))
            return false;
    }
    for (const smv_table *table = part->tables; table < part->tables + part->table_count; table++) {
        uint64_t size = span_clip(s->bytes, table->file_offset, table->size).size, stray = 0;
        for (uint64_t at = 0; table->holds_maps && at < size; at++)
            stray += claim(claims, table->file_offset + at);
        s->stats->stray_bytes += stray;
        s->stats->table_bytes += stray;
    }
    return true;
}
