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

bool stats_count_pieces(smv_survey *s, uint32_t function, const smv_map *map,
                        const smv_error *fault)
{
    smv_stats *stats = s->stats;
    stats_claims *claims = &s->claims;
    if (!map && !fault) {
        stats->functions_without_map++;
        return true;
    }
    uint32_t size = map ? smv_map_size(map) : 0, fresh = 0;
    if (!ARRAY_RESERVE(&claims->fresh, size))
        return false;
    for (uint32_t i = 0; i < size; i++)
        fresh += claims->fresh.items[i] = claim(claims, smv_map_byte_file_offset(map, i));
    stats->table_bytes += fresh;
    if (fault) {
        stats_add_fault(stats, function, 1, fault);
        stats->faulty_bytes += fresh;
        return true;
    }
    s->functions[function].bytes = fresh;
    s->functions[function].rows = smv_map_meaning(map)->row_count;
    stats->rows += s->functions[function].rows;
    ++*(size && !fresh ? &stats->functions_sharing : &stats->maps);
    return stats_add_fields(stats, map, claims) && stats_add_encodings(s, function, map);
}

bool stats_begin_pieces(smv_survey *s)
{
    stats_claims *claims = &s->claims;
    claims->size = s->bytes.size;
    if (!claims->bytes)
        claims->bytes = calloc(claims->size + 1, sizeof *claims->bytes);
    return claims->bytes;
}

void stats_end_pieces(smv_survey *s)
{
    stats_claims *claims = &s->claims;
    const smv_part *part = &s->unit->part;
    for (const smv_table *table = part->tables; table < part->tables + part->table_count; table++) {
        uint64_t size = span_clip(s->bytes, table->file_offset, table->size).size, stray = 0;
        for (uint64_t at = 0; table->holds_maps && at < size; at++)
            stray += claim(claims, table->file_offset + at);
        s->stats->stray_bytes += stray;
        s->stats->table_bytes += stray;
    }
}
