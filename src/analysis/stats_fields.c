/* Sorting the leaves of one map into shares and columns, and counting references to entries. */
#include <stdlib.h>
#include <string.h>

#include "analysis/stats.h"

static const char padding[] = "padding";

static bool same_name(const char *a, const char *b)
{
    return a == b || (a && b && *a == *b && strcmp(a, b) == 0);
}

/* Names come from the formats, never from a file. Were there too many, the last takes the rest. */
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

/* Counts the leaves of `field` under `column`, except for padding. */
static void add_leaves(smv_stats *stats, const smv_map *map, uint32_t field, smv_share *share,
                       const char *column)
{
    for (uint32_t end = smv_map_field(map, field)->end; field < end; field++) {
        const smv_field *leaf = smv_map_field(map, field);
        if (leaf->leaf && leaf->group == SMV_GROUP_PADDING)
            add_bits(share_named(stats, padding), share->name, leaf->width);
        else if (leaf->leaf)
            add_bits(share, column, leaf->width);
    }
}

static void add_entry(smv_stats *stats, const smv_map *map, uint32_t field, smv_share *share,
                      uint32_t references)
{
    const smv_field *entry = smv_map_field(map, field);
    share->entries++;
    share->references += references;
    share->shared += references > 1;
    share->unused += references == 0;
    share->saved_bits += references ? (uint64_t)(references - 1) * entry->width : 0;
    if (entry->leaf)
        add_leaves(stats, map, field, share, "entries");
    for (uint32_t cell = field + 1; cell < entry->end; cell = smv_map_field(map, cell)->end) {
        const char *name = smv_map_field(map, cell)->name;
        add_leaves(stats, map, cell, share, name ? name : "entries");
    }
}

/* One link can cover several entries in a row. */
static void count_references(const smv_map *map, uint32_t *references)
{
    uint32_t count = smv_map_field_count(map);
    for (uint32_t i = 0; i < count; i++) {
        const smv_field *index = smv_map_field(map, i);
        if (!index->link_width)
            continue;
        for (uint32_t entry = smv_map_field_within(map, index->link_bit, index->link_width);
             entry < count && smv_map_field(map, entry)->bit - index->link_bit < index->link_width;
             entry = smv_map_field(map, entry)->end)
            references[entry]++;
    }
}

bool stats_add_fields(smv_stats *stats, const smv_map *map)
{
    uint32_t count = smv_map_field_count(map);
    uint32_t *references = calloc((size_t)count + 1, sizeof *references);
    if (!references)
        return false;
    count_references(map, references);
    for (uint32_t top = 0; top < count; top = smv_map_field(map, top)->end) {
        const smv_field *table = smv_map_field(map, top);
        const char *name = table->name ? table->name : "entries";
        if (table->group == SMV_GROUP_PADDING) {
            add_bits(share_named(stats, padding), name, table->width);
            continue;
        }
        smv_share *share = share_named(stats, name);
        if (table->leaf)
            add_bits(share, NULL, table->width);
        for (uint32_t inner = top + 1; inner < table->end; inner = smv_map_field(map, inner)->end) {
            if (smv_map_field(map, inner)->name)
                add_leaves(stats, map, inner, share, NULL);
            else
                add_entry(stats, map, inner, share, references[inner]);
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
