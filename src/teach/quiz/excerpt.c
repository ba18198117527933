#include "teach/quiz/excerpt.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "output/text.h"
#include "teach/quiz/excerpt_runs.h"
#include "teach/quiz/fields.h"

enum { GAP = 2, INDENT = 2, WIDEST_RULER = 20 /* bits */, WIDEST_TITLE = 24, WIDEST_MEANING = 24 };

typedef struct {
    const smv_map *map;
    excerpt_style style;
    const bit_run *runs, *end;
    int margin;
    excerpt made;
} typesetter;

/* An entry that is too long for one line has several parts. */
typedef struct {
    const bit_run *first, *end;
    unsigned table, part;
} run_line;

static void mark(typesetter *t, excerpt_mark added, const char *text)
{
    strbuf words = STRBUF(added.text);
    strbuf_put(&words, text);
    if (*text && !ARRAY_PUSH(&t->made.marks, added))
        t->made.cut = true;
    if (*text && added.line >= t->made.lines)
        t->made.lines = added.line + 1;
}

static int larger(int a, size_t b)
{
    return a > (int)b ? a : (int)b;
}

/* Between fields, and clearly more than that within one. */
static int gap_of(const typesetter *t)
{
    return t->style.rulers || t->style.pitch > 1 ? 2 * GAP : GAP;
}

/* What a bit is worth, or its number in a mask. */
static const char *ruler_text(const bit_run *run, uint32_t bit, char text[24])
{
    bool negative = run->form == SMV_FORM_SIGNED && bit + 1 == run->width;
    if (form_is_in_sevens(run->form) && bit % 8 == 7)
        snprintf(text, 24, "more");
    else
        snprintf(text, 24, "%s%" PRIu64, negative ? "-" : "",
                 run->form > SMV_FORM_SIGNED ? bit : form_worth(run->form, bit));
    return text;
}

/* Marks the digits if `line` is not negative, and returns their width. */
static int set_digits(typesetter *t, const bit_run *run, int line, int column)
{
    int used = 0;
    for (uint32_t i = 0; i < run->width; i++) {
        uint32_t bit = t->style.high_first ? run->width - 1 - i : i;
        char text[24] = "";
        int ruled = t->style.rulers ? larger(2, strlen(ruler_text(run, bit, text))) : 1;
        used += !i ? 0 : t->style.rulers || (t->style.high_first ? bit + 1 : bit) % 8 == 0;
        excerpt_mark at = {MARK_DIGIT, line,           column + used + ruled - 1,
                           run->leaf,  run->bit + bit, ""};
        if (line >= 0)
            mark(t, at, map_bit(t->map, at.bit) ? "1" : "0");
        if (line >= 0 && t->style.rulers)
            mark(t,
                 (excerpt_mark){MARK_RULER, line + 1, at.column + 1 - (int)strlen(text), run->leaf,
                                SMV_NONE, ""},
                 text);
        used += ruled * t->style.pitch;
    }
    if (run->elided && line >= 0)
        mark(t, (excerpt_mark){MARK_RULER, line, column + used + 1, run->leaf, SMV_NONE, ""},
             "0..0");
    return used + (run->elided ? (int)strlen(" 0..0") : 0);
}

/* What the decoder says an entry comes to. */
static const char *meaning_of(const typesetter *t, uint32_t entry, smv_description *words)
{
    if (!t->style.meanings || entry == SMV_NONE || smv_map_field(t->map, entry)->name ||
        smv_map_field(t->map, entry)->row != SMV_NONE)
        return "";
    smv_map_describe(t->map, entry, words);
    const char *arrow = strstr(words->summary, "→ ");
    return arrow ? arrow + strlen("→ ") : words->summary;
}

static int run_width(typesetter *t, const bit_run *run)
{
    smv_description words;
    int width = set_digits(t, run, -1, 0);
    /* The label of a number in parts may reach over the next. */
    if (run + 1 < t->end && run[1].joined)
        return width;
    int label = (int)text_width(run->label);
    if (run->joined)
        label = (int)text_width(run[-1].label) - set_digits(t, run - 1, -1, 0) - 1;
    size_t meaning = run->entry == SMV_NONE ? text_width(meaning_of(t, run->leaf, &words)) : 0;
    return larger(width > label ? width : label, meaning > WIDEST_MEANING ? 0 : meaning);
}

static const char *title_of(const typesetter *t, uint32_t field, smv_description *room)
{
    strbuf words = STRBUF(room->label);
    if (field != SMV_NONE)
        field_put_short_title(&words, t->map, field);
    return room->label;
}

static const bit_run *line_end(typesetter *t, const bit_run *first)
{
    const bit_run *end = first;
    for (int column = t->margin; end < t->end; end++) {
        column += run_width(t, end) + gap_of(t);
        if (end > first && (end->table != first->table || end->entry != first->entry ||
                            column - gap_of(t) > t->style.width))
            break;
    }
    return end;
}

/* Whether a line can stand under the labels of the one before. */
static bool is_alike(const run_line *before, const run_line *line)
{
    if (!before || before->end - before->first != line->end - line->first ||
        before->table != line->table)
        return false;
    for (const bit_run *a = before->first, *b = line->first; b < line->end; a++, b++)
        if (a->width != b->width || strcmp(a->label, b->label) != 0)
            return false;
    return true;
}

static const char *ruler_title(const bit_run *first, const bit_run *end)
{
    bool numbers = false, masks = false;
    for (const bit_run *run = first; run < end; run++)
        *(run->form > SMV_FORM_SIGNED ? &masks : &numbers) = true;
    return !masks                          ? "worth"
           : !numbers                      ? "bit"
           : first->form > SMV_FORM_SIGNED ? "bit, worth"
                                           : "worth, bit";
}

static void set_line(typesetter *t, const run_line *before, const run_line *own)
{
    const bit_run *first = own->first, *end = own->end;
    smv_description words;
    bool new_table = !before || before->table != own->table, alike = is_alike(before, own);
    int line = t->made.lines + (before && new_table && !t->style.tight) + !alike;
    if (new_table)
        mark(t, (excerpt_mark){MARK_TITLE, line - 1, 0, first->table, SMV_NONE, ""},
             first->table == SMV_NONE ? "bytes in hex" : title_of(t, first->table, &words));
    if (new_table || before->first->entry != first->entry)
        mark(t, (excerpt_mark){MARK_LABEL, line, INDENT, first->entry, SMV_NONE, ""},
             title_of(t, first->entry, &words));
    if (t->style.rulers)
        mark(t, (excerpt_mark){MARK_RULER, line + 1, INDENT, SMV_NONE, SMV_NONE, ""},
             ruler_title(first, end));
    int column = t->margin;
    for (const bit_run *run = first; run < end; run++) {
        excerpt_mark at = {MARK_LABEL, line - 1, column, run->leaf, SMV_NONE, ""};
        mark(t, at, alike || (run->leaf == run->table && run->leaf != SMV_NONE) ? "" : run->label);
        set_digits(t, run, line, column);
        at = (excerpt_mark){
            MARK_MEANING, line + 1 + t->style.rulers, column, run->leaf, SMV_NONE, ""};
        const char *meaning = run->entry == SMV_NONE ? meaning_of(t, run->leaf, &words) : "";
        mark(t, at, text_width(meaning) > WIDEST_MEANING ? "" : meaning);
        column += run_width(t, run) + gap_of(t);
        column -= run + 1 < end && run[1].joined ? gap_of(t) / 2 : 0;
    }
    const char *meaning = meaning_of(t, first->entry, &words);
    /* What is left of an entry whose inner parts have lines of their own means nothing alone. */
    bool ends_entry = end == t->end || first->entry == SMV_NONE ||
                      end->leaf >= smv_map_field(t->map, first->entry)->end;
    if (ends_entry && column + (int)text_width(meaning) <= t->style.width)
        mark(t, (excerpt_mark){MARK_MEANING, line, column, first->entry, SMV_NONE, ""}, meaning);
}

static void choose_margin(typesetter *t)
{
    smv_description words;
    t->margin = (int)strlen("bytes in hex");
    for (const bit_run *run = t->runs; run < t->end; run++) {
        t->margin = larger(t->margin, text_width(title_of(t, run->table, &words)));
        t->margin = larger(t->margin, INDENT + text_width(title_of(t, run->entry, &words)));
    }
    t->margin += GAP;
}

/* Rulers are for a single line of short fields. */
static bool suits_rulers(typesetter *t)
{
    const bit_run *first = t->runs, *end = t->end;
    int width = t->margin;
    for (const bit_run *run = first; run < end; run++) {
        width += run_width(t, run) + gap_of(t);
        if (run->width > WIDEST_RULER)
            return false;
    }
    return width - gap_of(t) <= t->style.width && line_end(t, first) == end;
}

static int compare_lines(const void *left, const void *right)
{
    const run_line *a = left, *b = right;
    return a->table != b->table ? (int)(a->table - b->table)
           : a->part != b->part ? (int)(a->part - b->part)
                                : (int)(a->first - b->first);
}

/* The rows' first parts come together, and then their second, so that they share their labels. */
static void set_lines(typesetter *t)
{
    ARRAY(run_line) lines = {0};
    for (run_line line = {t->runs, t->runs, 0, 0}; line.end < t->end && !t->made.cut;) {
        const bit_run *first = line.end;
        bool is_row =
            first->entry != SMV_NONE && smv_map_field(t->map, first->entry)->row != SMV_NONE;
        line.part = is_row && lines.count && first->entry == line.first->entry ? line.part + 1 : 0;
        line.table += first->table != line.first->table;
        line.first = first;
        line.end = line_end(t, first);
        t->made.cut = !ARRAY_PUSH(&lines, line);
    }
    if (lines.count)
        qsort(lines.items, lines.count, sizeof *lines.items, compare_lines);
    for (uint32_t i = 0; i < lines.count; i++)
        set_line(t, i ? &lines.items[i - 1] : NULL, &lines.items[i]);
    free(lines.items);
}

excerpt excerpt_lay_out(const smv_map *map, const excerpt_choice *choice, excerpt_style style)
{
    style.pitch += !style.pitch;
    int bytes = (style.width - WIDEST_TITLE) / (8 * style.pitch + 1);
    run_list list = excerpt_runs(map, choice, 8 * (uint32_t)(bytes < 1 ? 1 : bytes), style.elides);
    typesetter t = {map, style, list.runs.items, .margin = 0};
    if (list.runs.count) {
        t.end = t.runs + list.runs.count;
        choose_margin(&t);
        t.style.rulers = style.rulers && choice->byte_count < 2 && suits_rulers(&t);
        set_lines(&t);
    }
    t.made.cut |= list.cut;
    free(list.runs.items);
    return t.made;
}
