/* Sorting the leaves of one map into shares and columns, and counting references to entries. */
#include <stdlib.h>
#include <string.h>

#include "analysis/stats/stats.h"

static const char padding[] = "padding";

static bool same_name(const char *a, const char *b)
{
    return a == b || (a && b && *a == *b && strcmp(a, b) == 0);
}

/* Names come from the formats, never from a file. Any beyond the limit count under the last. */
static smv_share *share_named(smv_stats *stats, const char *name)
{
    for (uint32_t i = 0; i < stats->share_count; i++)
        if (same_name(stats->shares[i].name, name))
            return &stats->shares[i];
    if (stats->share_count < SMV_MAX_SHARES)
        stats->shares[stats->share_count++].name = name;
    return &stats->shares[stats->share_count - 1];
}

static void add_bits(smv_share *share, const char *column, uint32_t bits)
{
    uint32_t i = 0;
    while (i < share->column_count && !same_name(share->columns[i].name, column))
        i++;
    if (i == SMV_MAX_COLUMNS)
        i--;
    else if (i == share->column_count)
        share->columns[share->column_count++].name = column;
    share->columns[i].bits += bits;
    share->bits += bits;
}

typedef struct {
    smv_stats *stats;
    const smv_map *map;
    const stats_claims *claims;
} tally;

/* The bits of a field that no earlier map has. */
static uint32_t fresh_bits(const tally *t, const smv_field *field)
{
    if (!t->claims)
        return field->width;
    uint32_t bits = 0;
    for (uint32_t bit = field->bit, end = bit + field->width, next; bit < end; bit = next) {
        next = (bit | 7) + 1 < end ? (bit | 7) + 1 : end;
        bits += t->claims->fresh.items[bit / 8] ? next - bit : 0;
    }
    return bits;
}

/* Counts the leaves of `field` under `column`, except for padding. */
static void add_leaves(const tally *t, uint32_t field, smv_share *share, const char *column)
{
    uint32_t bits = 0, padding_bits = 0;
    bool has_bits = false, has_padding = false;
    for (uint32_t end = smv_map_field(t->map, field)->end; field < end; field++) {
        const smv_field *leaf = smv_map_field(t->map, field);
        if (!leaf->leaf)
            continue;
        bool pads = leaf->group == SMV_GROUP_PADDING;
        *(pads ? &padding_bits : &bits) += fresh_bits(t, leaf);
        *(pads ? &has_padding : &has_bits) = true;
    }
    if (has_padding)
        add_bits(share_named(t->stats, padding), share->name, padding_bits);
    if (has_bits)
        add_bits(share, column, bits);
}

/* An entry that an earlier map has too is not new, but can gain references. */
static void count_entry(const tally *t, const smv_field *entry, smv_share *share,
                        uint32_t references)
{
    stats_byte own = {0}, *seen = &own;
    bool is_new = true;
    if (t->claims && entry->width) {
        uint64_t at = smv_map_byte_file_offset(t->map, entry->bit / 8);
        is_new = t->claims->fresh.items[entry->bit / 8];
        if (at < t->claims->size && entry->bit % 8 == 0)
            seen = &t->claims->bytes[at];
    }
    bool first_use = references && !seen->referenced;
    uint32_t repeats = references - first_use;
    share->entries += is_new;
    share->unused += is_new;
    share->unused -= first_use && share->unused;
    share->references += references;
    share->shared += repeats && !seen->shared;
    share->saved_bits += (uint64_t)repeats * entry->width;
    seen->referenced = seen->referenced || references;
    seen->shared = seen->shared || repeats;
}

static void add_entry(const tally *t, uint32_t field, smv_share *share, uint32_t references)
{
    const smv_field *entry = smv_map_field(t->map, field);
    count_entry(t, entry, share, references);
    if (entry->leaf)
        add_leaves(t, field, share, "entries");
    for (uint32_t cell = field + 1; cell < entry->end; cell = smv_map_field(t->map, cell)->end) {
        const char *name = smv_map_field(t->map, cell)->name;
        add_leaves(t, cell, share, name ? name : "entries");
    }
}

/* One link can cover several entries in a row. */
static void count_references(const tally *t, uint32_t *references)
{
    const smv_map *map = t->map;
    uint32_t count = smv_map_field_count(map);
    for (uint32_t i = 0; i < count; i++) {
        const smv_field *index = smv_map_field(map, i);
        if (!index->link_width || (index->width && !fresh_bits(t, index)))
            continue;
        for (uint32_t entry = smv_map_field_within(map, index->link_bit, index->link_width);
             entry < count && smv_map_field(map, entry)->bit - index->link_bit < index->link_width;
             entry = smv_map_field(map, entry)->end)
            references[entry]++;
    }
}

bool stats_add_fields(smv_stats *stats, const smv_map *map, const stats_claims *claims)
{
    const tally t = {stats, map, claims};
    uint32_t count = smv_map_field_count(map);
    uint32_t *references = calloc((size_t)count + 1, sizeof *references);
    if (!references)
        return false;
    count_references(&t, references);
    for (uint32_t top = 0; top < count; top = smv_map_field(map, top)->end) {
        const smv_field *table = smv_map_field(map, top);
        const char *name = table->name ? table->name : "entries";
        if (table->group == SMV_GROUP_PADDING) {
            add_bits(share_named(stats, padding), name, fresh_bits(&t, table));
            continue;
        }
        smv_share *share = share_named(stats, name);
        if (table->leaf)
            add_bits(share, NULL, fresh_bits(&t, table));
        for (uint32_t inner = top + 1; inner < table->end; inner = smv_map_field(map, inner)->end) {
            if (smv_map_field(map, inner)->name)
                add_leaves(&t, inner, share, NULL);
            else
                add_entry(&t, inner, share, references[inner]);
        }
    }
    free(references);
    return true;
}

void stats_order_shares(smv_stats *stats)
{
    for (uint32_t i = 0; i + 1 < stats->share_count; i++) {
        if (stats->shares[i].name != padding)
            continue;
        smv_share swapped = stats->shares[i];
        stats->shares[i] = stats->shares[i + 1];
        stats->shares[i + 1] = swapped;
    }
}
