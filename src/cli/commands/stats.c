/* smview stats: where the bits of the maps go. */
#include <inttypes.h>

#include "base/array.h"
#include "cli/cli.h"
#include "output/json_map.h"
#include "output/text.h"
#include "output/words.h"
#include "smview/stats.h"

enum { BAR_CELLS = 28, SHORT_BAR_CELLS = 12, PACKAGES_SHOWN = 10, OTHER_SHARES = 3 };

static double percent(uint64_t part, uint64_t whole)
{
    return whole ? 100.0 * (double)part / (double)whole : 0;
}

/* Returns the cells that it filled. */
static unsigned put_bar(uint64_t value, uint64_t most, unsigned cells)
{
    static const char *const tips[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    static const char *const ascii_tips[] = {"", ".", ".", ":", ":", ":", "#", "#"};
    unsigned eighths = (unsigned)(percent(value, most) * cells * 8 / 100);
    if (value && !eighths)
        eighths = 1;
    for (unsigned i = 0; i < eighths / 8; i++)
        text_put(stdout, "█");
    text_put(stdout, text_is_unicode() ? tips[eighths % 8] : ascii_tips[eighths % 8]);
    return (eighths + 7) / 8;
}

/* The bytes that are not broken down into fields, as shares without columns. */
static void other_shares(const smv_stats *stats, smv_column_share others[OTHER_SHARES])
{
    others[0] = (smv_column_share){"unreferenced_maps", stats->unreferenced_bytes * 8};
    others[1] = (smv_column_share){"faulty_maps", stats->faulty_bytes * 8};
    others[2] = (smv_column_share){"not_maps", stats->stray_bytes * 8};
}

static void put_name(const char *name, int indent)
{
    enum { NAME_CELLS = 22 };
    int cells = printf("%*s", indent, "");
    for (; *name; name++, cells++)
        putchar(*name == '_' ? ' ' : *name);
    printf("%*s", cells < NAME_CELLS ? NAME_CELLS - cells : 0, "");
}

static void put_bits(const smv_stats *stats, const char *name, int indent, uint64_t bits)
{
    put_name(name, indent);
    printf("%12" PRIu64 " %5.1f%%%s", bits, percent(bits, stats->table_bytes * 8), bits ? " " : "");
    put_bar(bits, stats->table_bytes * 8, BAR_CELLS);
    putchar('\n');
}

static void put_text_shares(const smv_stats *stats)
{
    printf("\n%-22s%12s\n", "part", "bits");
    for (const smv_share *s = stats->shares; s < stats->shares + stats->share_count; s++) {
        put_bits(stats, s->name, 0, s->bits);
        for (uint32_t i = 0; s->column_count > 1 && i < s->column_count; i++)
            put_bits(stats, s->columns[i].name ? s->columns[i].name : "header", 2,
                     s->columns[i].bits);
    }
    smv_column_share others[OTHER_SHARES];
    other_shares(stats, others);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (others[i].bits)
            put_bits(stats, others[i].name, 0, others[i].bits);
    printf("%-22s%12" PRIu64 " = %" PRIu64 " bytes\n", "total", stats->table_bytes * 8,
           stats->table_bytes);
}

static void put_text_sharing(const smv_stats *stats)
{
    bool first = true;
    for (const smv_share *s = stats->shares; s < stats->shares + stats->share_count; s++) {
        if (!s->references)
            continue;
        if (first)
            printf("\n%-22s%12s%12s%10s%10s%12s\n", "sharing", "entries", "references", "shared",
                   "unused", "bits saved");
        first = false;
        put_name(s->name, 0);
        printf("%12" PRIu64 "%12" PRIu64 "%10" PRIu64 "%10" PRIu64 "%12" PRIu64 "\n", s->entries,
               s->references, s->shared, s->unused, s->saved_bits);
    }
}

static void put_ranked(uint64_t bytes, uint64_t rows, uint64_t most, const char *name)
{
    printf("%9" PRIu64 " %8" PRIu64 " ", bytes, rows);
    printf("%*s", (int)(SHORT_BAR_CELLS + 1 - put_bar(bytes, most, SHORT_BAR_CELLS)), "");
    text_put(stdout, name);
    putchar('\n');
}

static const char *package_name(const smv_package_share *package, char name[SMV_MAX_NAME])
{
    snprintf(name, SMV_MAX_NAME, "%.*s", (int)package->name_length, package->name);
    return name;
}

static void put_text_largest(const smv_stats *stats, smv_file *file)
{
    if (!stats->largest_count)
        return;
    printf("\n%9s %8s %*s largest functions\n", "bytes", "rows", SHORT_BAR_CELLS, "");
    for (const smv_function_share *f = stats->largest; f < stats->largest + stats->largest_count;
         f++)
        put_ranked(f->bytes, f->rows, stats->largest[0].bytes,
                   words_function(file, f->function, false));
    printf("\n%9s %8s %*s largest packages, of %" PRIu32 "\n", "bytes", "rows", SHORT_BAR_CELLS, "",
           stats->package_count);
    for (uint32_t i = 0; i < stats->package_count && i < PACKAGES_SHOWN; i++) {
        const smv_package_share *package = &stats->packages[i];
        char name[SMV_MAX_NAME];
        put_ranked(package->bytes, package->rows, stats->packages[0].bytes,
                   package->name_length ? package_name(package, name) : "(no package)");
    }
}

static void put_aside(uint32_t count, const char *what)
{
    if (count)
        printf(", %" PRIu32 " %s", count, what);
}

static void put_text(const smv_stats *stats, const cli_input *input)
{
    char title[128];
    strbuf words = STRBUF(title);
    strbuf_add(&words, " · ");
    if (smv_module_count(input->file) > 1)
        strbuf_add(&words, "%" PRIu32 " modules", smv_module_count(input->file));
    else
        words_part(&words, smv_part_at(input->file, 0));
    text_put(stdout, cli_path_name(input->path));
    text_put(stdout, title);
    printf("\n  functions   %" PRIu32, smv_function_count(input->file));
    put_aside(stats->functions_without_map, "without a map");
    put_aside(stats->functions_sharing, "sharing another's");
    put_aside(stats->functions_faulty, "with a faulty map");
    put_aside(stats->functions_unlisted, "left out: their maps lie in another section");
    printf("\n  maps        %" PRIu32 " in use", stats->maps);
    put_aside(stats->unreferenced_maps, "without a descriptor");
    printf("\n  safepoints  %" PRIu64 "\n", stats->rows);
    if (stats->sized_functions)
        printf("  code        %" PRIu64 " bytes in %" PRIu32
               " function%s of known size; their maps add %.1f%%\n",
               stats->code_bytes, stats->sized_functions, plural(stats->sized_functions),
               percent(stats->sized_map_bytes, stats->code_bytes));
    else
        puts("  code        no function records its size");
    put_text_shares(stats);
    put_text_sharing(stats);
    put_text_largest(stats, input->file);
}

static void put_json_part(json_writer *json, const char *name, uint64_t bits,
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

static void put_json_parts(json_writer *json, const smv_stats *stats)
{
    json_break(json, 1);
    json_begin_array(json, "parts");
    for (const smv_share *s = stats->shares; s < stats->shares + stats->share_count; s++)
        put_json_part(json, s->name, s->bits, s->columns, s->column_count);
    smv_column_share others[OTHER_SHARES];
    other_shares(stats, others);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        put_json_part(json, others[i].name, others[i].bits, NULL, 0);
    json_end_array(json);
}

static void put_json_sharing(json_writer *json, const smv_stats *stats)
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

static void put_json_largest(json_writer *json, const smv_stats *stats, smv_file *file)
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

static void put_json_packages(json_writer *json, const smv_stats *stats)
{
    json_break(json, 1);
    json_begin_array(json, "packages");
    for (uint32_t i = 0; i < stats->package_count; i++) {
        const smv_package_share *package = &stats->packages[i];
        char name[SMV_MAX_NAME];
        json_break(json, 2);
        json_begin_object(json, NULL);
        json_put_known(json, "name", package_name(package, name));
        json_put_unsigned(json, "functions", package->functions);
        json_put_unsigned(json, "bytes", package->bytes);
        json_put_unsigned(json, "safepoints", package->rows);
        json_end_object(json);
    }
    json_end_array(json);
}

static void put_json_counts(json_writer *json, const smv_stats *stats, const smv_file *file)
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

static void put_json(const smv_stats *stats, smv_file *file)
{
    printer out = PRINTER(stdout);
    json_writer json = json_start(&out);
    json_begin_object(&json, NULL);
    json_put_unsigned(&json, "schema", 1);
    put_json_counts(&json, stats, file);
    put_json_parts(&json, stats);
    put_json_sharing(&json, stats);
    put_json_largest(&json, stats, file);
    put_json_packages(&json, stats);
    json_end_object(&json);
    json_finish(&json);
}

cli_exit cli_stats(const cli_options *options)
{
    cli_input input;
    cli_exit result = cli_open(&input, options->operands[0], options);
    if (result != CLI_SUCCESS)
        return result;
    result = cli_report_problems(&input);
    smv_stats *stats = smv_stats_new(input.file);
    if (!stats)
        result = cli_fail_memory();
    else if (options->json)
        put_json(stats, input.file);
    else
        put_text(stats, &input);
    if (stats && stats->functions_faulty)
        result = cli_fail_function(input.path, input.file, stats->faulty_function, &stats->fault);
    smv_stats_free(stats);
    return cli_close(&input, result);
}
