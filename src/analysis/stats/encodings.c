/* What each map would take in its format's other encodings. */
#include <string.h>

#include "analysis/stats/stats.h"

static smv_encoding *encodings_of(smv_stats *stats, const format *of)
{
    for (uint32_t i = 0; i < stats->encoding_count; i++)
        if (stats->encodings[i].format == of->name)
            return &stats->encodings[i];
    if (stats->encoding_count + of->encoding_count > SMV_MAX_ENCODINGS)
        return NULL;
    smv_encoding *first = &stats->encodings[stats->encoding_count];
    for (uint32_t i = 0; i < of->encoding_count; i++) {
        const format_encoding *e = &of->encodings[i];
        stats->encodings[stats->encoding_count++] =
            (smv_encoding){of->name, of->title, e->name, e->title, e->cost, 0};
    }
    return first;
}

/* Adds those bytes of the map to `repeated` if an earlier map has the same. They are one run. */
static bool count_repeat(smv_survey *s, const smv_map *map, uint32_t first, uint32_t size,
                         uint64_t *repeated)
{
    span run = span_clip(s->bytes, smv_map_byte_file_offset(map, first), size);
    uint32_t known = byte_pool_count(&s->distinct), number;
    if (!byte_pool_enter(&s->distinct, run.data, run.size, &number))
        return false;
    *repeated += number <= known ? run.size : 0;
    return true;
}

/* A piece that has a byte of an earlier map is shared already. */
static bool is_own(const stats_claims *claims, uint32_t first, uint32_t size)
{
    return size && !memchr(claims->fresh.items + first, false, size);
}

static bool count_repeated_pieces(smv_survey *s, const smv_map *map, uint64_t *repeated)
{
    bool (*is_shareable)(const smv_field *) = s->unit->format->is_shareable;
    for (uint32_t top = 0; is_shareable && top < smv_map_field_count(map);
         top = smv_map_field(map, top)->end) {
        const smv_field *piece = smv_map_field(map, top);
        uint32_t first = piece->bit / 8, size = piece->width / 8;
        if (is_shareable(piece) && is_own(&s->claims, first, size) &&
            !count_repeat(s, map, first, size, repeated))
            return false;
    }
    return true;
}

/* A repeated map is not written at all by an encoding that shares. */
static void add_savings(const smv_survey *s, uint32_t function, uint32_t size, uint64_t repeated,
                        smv_encoding *sums)
{
    const format *of = s->unit->format;
    format_recoding ways[SMV_MAX_ENCODINGS];
    smv_encoding *sum_of[SMV_MAX_ENCODINGS];
    unsigned count = 0;
    for (unsigned i = 0; i < of->encoding_count; i++) {
        const format_encoding *encoding = &of->encodings[i];
        if (encoding->shares && (repeated || !encoding->changes)) {
            sums[i].saved_bytes += (int64_t)repeated;
        } else {
            ways[count] = (format_recoding){encoding->changes, cursor_counting(NULL)};
            sum_of[count++] = &sums[i];
        }
    }
    if (count)
        of->recode(s->unit, unit_function(s->unit, function), ways, count);
    for (unsigned i = 0; i < count; i++)
        sum_of[i]->saved_bytes += size - (int64_t)cursor_size(&ways[i].cursor);
}

bool stats_add_encodings(smv_survey *s, uint32_t function, const smv_map *map)
{
    smv_encoding *sums = encodings_of(s->stats, s->unit->format);
    uint32_t size = smv_map_size(map);
    uint64_t repeated = 0;
    if (!(s->unit->format->measure ? count_repeat(s, map, 0, size, &repeated)
                                   : count_repeated_pieces(s, map, &repeated)))
        return false;
    if (sums)
        add_savings(s, function, size, repeated, sums);
    return true;
}
