/* `stats --json`. */
#include "cli/commands/stats.h"
#include "output/json_map.h"
#include "output/stats_lines.h"

static void put_part(json_writer *json, const char *name, uint64_t bits,
                     const smv_column_share *columns, uint32_t column_count)
{
    json_break(json, 2);
    json_begin_object(json, NULL);
    json_put_string(json, "name", name);
    json_put_unsigned(json, "bits", bits);
    json_begin_array(json, "columns");
    for (uint32_t i = 0; i < column_count; i++) {
        json_begin_object(json, NULL);
        json_put_string(json, "name", columns[i].name ? columns[i].name : "header");
        json_put_unsigned(json, "bits", columns[i].bits);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
}

static void put_parts(json_writer *json, const smv_stats *stats)
{
    json_break(json, 1);
    json_begin_array(json, "parts");
    for (const smv_share *s = stats->shares; s < stats->shares + stats->share_count; s++)
        put_part(json, s->name, s->bits, s->columns, s->column_count);
    smv_column_share others[STATS_OTHER_SHARES];
    stats_other_shares(stats, others);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        put_part(json, others[i].name, others[i].bits, NULL, 0);
    json_end_array(json);
}

static void put_sharing(json_writer *json, const smv_stats *stats)
{
    json_break(json, 1);
    json_begin_array(json, "sharing");
    for (const smv_share *s = stats->shares; s < stats->shares + stats->share_count; s++) {
        if (!s->references)
            continue;
        json_break(json, 2);
        json_begin_object(json, NULL);
        json_put_string(json, "name", s->name);
        json_put_unsigned(json, "entries", s->entries);
        json_put_unsigned(json, "references", s->references);
        json_put_unsigned(json, "shared", s->shared);
        json_put_unsigned(json, "unused", s->unused);
        json_put_unsigned(json, "saved_bits", s->saved_bits);
        json_end_object(json);
    }
    json_end_array(json);
}

static void put_encodings(json_writer *json, const smv_stats *stats)
{
    json_break(json, 1);
    json_begin_array(json, "encodings");
    for (const smv_encoding *e = stats->encodings; e < stats->encodings + stats->encoding_count;
         e++) {
        json_break(json, 2);
        json_begin_object(json, NULL);
        json_put_string(json, "format", e->format);
        json_put_string(json, "name", e->name);
        json_put_unsigned(json, "bytes", stats->table_bytes - (uint64_t)e->saved_bytes);
        json_put_signed(json, "saved_bytes", e->saved_bytes);
        json_put_known(json, "cost", e->cost);
        json_end_object(json);
    }
    json_end_array(json);
}

static void put_largest(json_writer *json, const smv_stats *stats, smv_file *file)
{
    json_break(json, 1);
    json_begin_array(json, "largest_functions");
    for (uint32_t i = 0; i < stats->largest_count; i++) {
        const smv_function_share *share = &stats->largest[i];
        json_break(json, 2);
        json_begin_object(json, NULL);
        json_add_names(json, "name", file, share->function);
        json_put_unsigned(json, "bytes", share->bytes);
        json_put_unsigned(json, "safepoints", share->rows);
        json_end_object(json);
    }
    json_end_array(json);
}

static void put_packages(json_writer *json, const smv_stats *stats)
{
    json_break(json, 1);
    json_begin_array(json, "packages");
    for (uint32_t i = 0; i < stats->package_count; i++) {
        const smv_package_share *package = &stats->packages[i];
        char name[SMV_MAX_NAME];
        json_break(json, 2);
        json_begin_object(json, NULL);
        json_put_known(json, "name", stats_package_name(package, name));
        json_put_unsigned(json, "functions", package->functions);
        json_put_unsigned(json, "bytes", package->bytes);
        json_put_unsigned(json, "safepoints", package->rows);
        json_end_object(json);
    }
    json_end_array(json);
}

static void put_counts(json_writer *json, const smv_stats *stats, const smv_file *file)
{
    json_put_unsigned(json, "table_bytes", stats->table_bytes);
    json_put_unsigned(json, "safepoints", stats->rows);

    json_break(json, 1);
    json_begin_object(json, "maps");
    json_put_unsigned(json, "in_use", stats->maps);
    json_put_unsigned(json, "unreferenced", stats->unreferenced_maps);
    json_end_object(json);

    json_break(json, 1);
    json_begin_object(json, "functions");
    json_put_unsigned(json, "count", smv_function_count(file));
    json_put_unsigned(json, "without_map", stats->functions_without_map);
    json_put_unsigned(json, "sharing", stats->functions_sharing);
    json_put_unsigned(json, "faulty", stats->functions_faulty);
    json_put_unsigned(json, "left_out", stats->functions_unlisted);
    json_end_object(json);

    json_break(json, 1);
    json_begin_object(json, "code");
    json_put_unsigned(json, "functions", stats->sized_functions);
    json_put_unsigned(json, "bytes", stats->code_bytes);
    json_put_unsigned(json, "map_bytes", stats->sized_map_bytes);
    json_end_object(json);
}

void stats_put_json(const smv_stats *stats, smv_file *file)
{
    printer out = PRINTER(stdout);
    json_writer json = json_start(&out);
    json_begin_object(&json, NULL);
    json_put_unsigned(&json, "schema", 1);
    put_counts(&json, stats, file);
    put_parts(&json, stats);
    put_sharing(&json, stats);
    put_encodings(&json, stats);
    put_largest(&json, stats, file);
    put_packages(&json, stats);
    json_end_object(&json);
    json_finish(&json);
}
