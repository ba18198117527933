/* `stats` for people. */
#include <inttypes.h>

#include "cli/commands/stats.h"
#include "output/text.h"
#include "output/words.h"

enum { BAR_CELLS = 28, SHORT_BAR_CELLS = 12, PACKAGES_SHOWN = 10 };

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

static void put_shares(const smv_stats *stats)
{
    printf("\n%-22s%12s\n", "part", "bits");
    for (const smv_share *s = stats->shares; s < stats->shares + stats->share_count; s++) {
        put_bits(stats, s->name, 0, s->bits);
        for (uint32_t i = 0; s->column_count > 1 && i < s->column_count; i++)
            put_bits(stats, s->columns[i].name ? s->columns[i].name : "header", 2,
                     s->columns[i].bits);
    }
    smv_column_share others[STATS_OTHER_SHARES];
    stats_other_shares(stats, others);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (others[i].bits)
            put_bits(stats, others[i].name, 0, others[i].bits);
    printf("%-22s%12" PRIu64 " = %" PRIu64 " bytes\n", "total", stats->table_bytes * 8,
           stats->table_bytes);
}

static void put_sharing(const smv_stats *stats)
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

static void put_largest(const smv_stats *stats, smv_file *file)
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
                   package->name_length ? stats_package_name(package, name) : "(no package)");
    }
}

static void put_aside(uint32_t count, const char *what)
{
    if (count)
        printf(", %" PRIu32 " %s", count, what);
}

void stats_put_text(const smv_stats *stats, const cli_input *input)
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
    put_shares(stats);
    put_sharing(stats);
    put_largest(stats, input->file);
}
