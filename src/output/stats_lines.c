#include "output/stats_lines.h"

#include <inttypes.h>
#include <string.h>

#include "base/array.h"
#include "output/text.h"
#include "output/words.h"

enum {
    BAR_CELLS = 28,
    SAVING_BAR_CELLS = 24,
    SHORT_BAR_CELLS = 12,
    NAME_CELLS = 22,
    LABEL_CELLS = 14
};
enum { PACKAGES_SHOWN = 10 };

typedef struct {
    const smv_stats *stats;
    smv_file *file;
    stats_line_visitor *visit;
    void *context;
    stats_line line; /* the one being written */
    strbuf words;
    char text[SMV_MAX_NAME + 256];
} stats_writer;

void stats_other_shares(const smv_stats *stats, smv_column_share others[STATS_OTHER_SHARES])
{
    others[0] = (smv_column_share){"unreferenced_maps", stats->unreferenced_bytes * 8};
    others[1] = (smv_column_share){"faulty_maps", stats->faulty_bytes * 8};
    others[2] = (smv_column_share){"not_maps", stats->stray_bytes * 8};
}

const char *stats_package_name(const smv_package_share *package, char name[SMV_MAX_NAME])
{
    snprintf(name, SMV_MAX_NAME, "%.*s", (int)package->name_length, package->name);
    return name;
}

static double percent(uint64_t part, uint64_t whole)
{
    return whole ? 100.0 * (double)part / (double)whole : 0;
}

static void begin_line(stats_writer *p, stats_line_kind kind)
{
    p->words = STRBUF(p->text);
    p->line = (stats_line){.kind = kind, .text = p->text, .function = SMV_NONE};
}

static void end_line(stats_writer *p)
{
    p->visit(p->context, &p->line);
    begin_line(p, STATS_PLAIN);
}

static void begin_section(stats_writer *p)
{
    end_line(p);
    begin_line(p, STATS_HEADING);
}

/* Returns the cells that it filled. */
static unsigned add_bar(stats_writer *p, uint64_t value, uint64_t most, unsigned cells)
{
    static const char *const tips[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    static const char *const ascii_tips[] = {"", ".", ".", ":", ":", ":", "#", "#"};
    unsigned eighths = (unsigned)(percent(value, most) * cells * 8 / 100);
    if (value && !eighths)
        eighths = 1;
    p->line.bar_start = p->words.length;
    for (unsigned i = 0; i < eighths / 8; i++)
        strbuf_put(&p->words, "█");
    strbuf_put(&p->words, text_is_unicode() ? tips[eighths % 8] : ascii_tips[eighths % 8]);
    p->line.bar_length = p->words.length - p->line.bar_start;
    return (eighths + 7) / 8;
}

/* Starts a line with a field's name, in words. */
static void add_name(stats_writer *p, const char *name, int indent)
{
    strbuf_add(&p->words, "%*s%-*s", indent, "", NAME_CELLS - indent, name);
    for (char *at = p->text; (at = strchr(at, '_'));)
        *at = ' ';
}

static void put_bits(stats_writer *p, const char *name, int indent, uint64_t bits)
{
    uint64_t total = p->stats->table_bytes * 8;
    add_name(p, name, indent);
    strbuf_add(&p->words, "%12" PRIu64 " %5.1f%%%s", bits, percent(bits, total), bits ? " " : "");
    add_bar(p, bits, total, BAR_CELLS);
    end_line(p);
}

static void put_shares(stats_writer *p)
{
    const smv_stats *stats = p->stats;
    begin_section(p);
    strbuf_add(&p->words, "%-22s%12s", "part", "bits");
    end_line(p);
    for (const smv_share *s = stats->shares; s < stats->shares + stats->share_count; s++) {
        put_bits(p, s->name, 0, s->bits);
        for (uint32_t i = 0; s->column_count > 1 && i < s->column_count; i++)
            put_bits(p, s->columns[i].name ? s->columns[i].name : "header", 2, s->columns[i].bits);
    }
    smv_column_share others[STATS_OTHER_SHARES];
    stats_other_shares(stats, others);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (others[i].bits)
            put_bits(p, others[i].name, 0, others[i].bits);
    strbuf_add(&p->words, "%-22s%12" PRIu64 " = %" PRIu64 " bytes", "total", stats->table_bytes * 8,
               stats->table_bytes);
    end_line(p);
}

static void put_sharing(stats_writer *p)
{
    const smv_stats *stats = p->stats;
    bool first = true;
    for (const smv_share *s = stats->shares; s < stats->shares + stats->share_count; s++) {
        if (!s->references)
            continue;
        if (first) {
            begin_section(p);
            strbuf_add(&p->words, "%-22s%12s%12s%10s%10s%12s", "sharing", "entries", "references",
                       "shared", "unused", "bits saved");
            end_line(p);
        }
        first = false;
        add_name(p, s->name, 0);
        strbuf_add(&p->words, "%12" PRIu64 "%12" PRIu64 "%10" PRIu64 "%10" PRIu64 "%12" PRIu64,
                   s->entries, s->references, s->shared, s->unused, s->saved_bits);
        end_line(p);
    }
}

static void put_encoding(stats_writer *p, const smv_encoding *encoding)
{
    uint64_t total = p->stats->table_bytes;
    int64_t saved = encoding->saved_bytes;
    strbuf_add(&p->words, "%-26s%10" PRIu64 "%10" PRId64 " %5.1f%%", encoding->title,
               total - (uint64_t)saved, saved, 100.0 * (double)saved / (double)total);
    if (saved > 0) {
        strbuf_put(&p->words, " ");
        add_bar(p, (uint64_t)saved, total, SAVING_BAR_CELLS);
    }
    end_line(p);
    if (*encoding->cost) {
        strbuf_add(&p->words, "  cost: %s", encoding->cost);
        end_line(p);
    }
}

static void put_encodings(stats_writer *p)
{
    const smv_encoding *first = p->stats->encodings, *end = first + p->stats->encoding_count;
    for (const smv_encoding *e = first; e < end; e++) {
        if (e == first || e->format != e[-1].format) {
            char heading[STATS_LINE_CELLS];
            snprintf(heading, sizeof heading, "other encodings%s%s",
                     first->format == end[-1].format ? "" : " of ",
                     first->format == end[-1].format ? "" : e->format_title);
            begin_section(p);
            strbuf_add(&p->words, "%-26s%10s%10s", heading, "bytes", "saved");
            end_line(p);
        }
        put_encoding(p, e);
    }
}

static void put_ranked(stats_writer *p, uint64_t bytes, uint64_t rows, uint64_t most,
                       const char *name)
{
    strbuf_add(&p->words, "%9" PRIu64 " %8" PRIu64 " ", bytes, rows);
    unsigned cells = add_bar(p, bytes, most, SHORT_BAR_CELLS);
    strbuf_add(&p->words, "%*s%s", (int)(SHORT_BAR_CELLS + 1 - cells), "", name);
    end_line(p);
}

static void begin_ranking(stats_writer *p, const char *of)
{
    begin_section(p);
    strbuf_add(&p->words, "%9s %8s %*s largest %s", "bytes", "rows", SHORT_BAR_CELLS, "", of);
}

static void put_largest(stats_writer *p)
{
    const smv_stats *stats = p->stats;
    if (!stats->largest_count)
        return;
    begin_ranking(p, "functions");
    end_line(p);
    for (const smv_function_share *f = stats->largest; f < stats->largest + stats->largest_count;
         f++) {
        p->line.function = f->function;
        put_ranked(p, f->bytes, f->rows, stats->largest[0].bytes,
                   words_function(p->file, f->function, false));
    }
    begin_ranking(p, "packages");
    strbuf_add(&p->words, ", of %" PRIu32, stats->package_count);
    end_line(p);
    for (uint32_t i = 0; i < stats->package_count && i < PACKAGES_SHOWN; i++) {
        const smv_package_share *package = &stats->packages[i];
        char name[SMV_MAX_NAME];
        put_ranked(p, package->bytes, package->rows, stats->packages[0].bytes,
                   package->name_length ? stats_package_name(package, name) : "(no package)");
    }
}

/* Adds `mark`, and then a clause: on the next line, if this one has no room for it and a mark. */
static void add_clause(stats_writer *p, const char *mark, const char *clause)
{
    strbuf_put(&p->words, mark);
    if (p->words.length + strlen(clause) + 2 > STATS_LINE_CELLS) {
        end_line(p);
        strbuf_add(&p->words, "%*s", LABEL_CELLS - 1, "");
    }
    strbuf_add(&p->words, " %s", clause);
}

static void add_aside(stats_writer *p, uint32_t count, const char *what)
{
    char clause[STATS_LINE_CELLS];
    snprintf(clause, sizeof clause, "%" PRIu32 " %s", count, what);
    if (count)
        add_clause(p, ",", clause);
}

static void put_code(stats_writer *p)
{
    const smv_stats *stats = p->stats;
    char clause[STATS_LINE_CELLS];
    snprintf(clause, sizeof clause, "their maps add %.1f%%",
             percent(stats->sized_map_bytes, stats->code_bytes));
    if (stats->sized_functions) {
        strbuf_add(&p->words,
                   "  code        %" PRIu64 " bytes in %" PRIu32 " function%s of known size",
                   stats->code_bytes, stats->sized_functions, plural(stats->sized_functions));
        add_clause(p, ";", clause);
    } else {
        strbuf_put(&p->words, "  code        no function records its size");
    }
    end_line(p);
}

static void put_counts(stats_writer *p)
{
    const smv_stats *stats = p->stats;
    strbuf_add(&p->words, "  functions   %" PRIu32, smv_function_count(p->file));
    add_aside(p, stats->functions_without_map, "without a map");
    add_aside(p, stats->functions_sharing, "sharing another's");
    add_aside(p, stats->functions_faulty, "with a faulty map");
    add_aside(p, stats->functions_unlisted, "left out: their maps lie in another section");
    end_line(p);
    strbuf_add(&p->words, "  maps        %" PRIu32 " in use", stats->maps);
    add_aside(p, stats->unreferenced_maps, "without a descriptor");
    end_line(p);
    strbuf_add(&p->words, "  safepoints  %" PRIu64, stats->rows);
    end_line(p);
    put_code(p);
}

void stats_lines(const smv_stats *stats, smv_file *file, const char *name,
                 stats_line_visitor *visit, void *context)
{
    stats_writer p = {.stats = stats, .file = file, .visit = visit, .context = context};
    begin_line(&p, STATS_HEADING);
    strbuf_add(&p.words, "%s · ", name);
    if (smv_module_count(file) > 1)
        strbuf_add(&p.words, "%" PRIu32 " modules", smv_module_count(file));
    else
        words_part(&p.words, smv_part_at(file, 0));
    end_line(&p);
    put_counts(&p);
    put_shares(&p);
    put_sharing(&p);
    put_encodings(&p);
    put_largest(&p);
}
