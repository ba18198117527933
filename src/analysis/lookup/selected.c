/* Queries that name no function, and so mean the selected one: "+0x5c", "5c", ":12". */
#include <inttypes.h>

#include "analysis/lookup/typed.h"
#include "base/strbuf.h"

/* A number this near to a function's end is likelier a wrong offset than an address. */
enum { NEAR_END = 0x10000 };

static site in_selected(const smv_lookup *lookup, uint64_t offset)
{
    return (site){lookup->selected, offset};
}

static void answer_offset(smv_lookup *lookup, typed_offset offset)
{
    typed_answer_offset(lookup, lookup->selected, offset,
                        offset.number.prefixed ? "hex offset in the selected function"
                                               : "decimal offset in the selected function");
}

static void guess_hex(smv_lookup *lookup, typed_offset offset)
{
    uint32_t first = lookup->answers.count;
    typed_answer_site(lookup, in_selected(lookup, offset.as_hex),
                      "hex offset in the selected function, though it has no 0x");
    answers_mark_guesses(lookup, first);
}

void selected_answer_offset(smv_lookup *lookup, typed_offset offset)
{
    answer_offset(lookup, offset);
    if (typed_only_hex_fits(lookup, lookup->selected, offset))
        guess_hex(lookup, offset);
}

bool selected_is_near(smv_lookup *lookup, uint64_t offset)
{
    const brief_map *map = rows_of(lookup, lookup->selected);
    uint64_t end = index_extent(&lookup->index, lookup->selected);
    if (map->count && map->rows[map->count - 1].offset > end)
        end = map->rows[map->count - 1].offset;
    return offset <= end || offset - end < NEAR_END;
}

static void note_past_end(smv_lookup *lookup, uint32_t first)
{
    for (uint32_t i = first; i < lookup->answers.count; i++) {
        smv_answer *answer = &lookup->answers.items[i].answer;
        char how[2 * HOW_TEXT];
        strbuf words = STRBUF(how);
        strbuf_add(&words, "%s; as an offset, it is past the end of the selected function",
                   answer->how);
        answer->how = lookup_keep(lookup, slice_of(how));
    }
}

void selected_answer_miss(smv_lookup *lookup, typed_offset offset, uint32_t first,
                          uint32_t first_address)
{
    site at = in_selected(lookup, offset.number.value);
    uint32_t end = lookup->answers.count, place = first_address;
    if (rows_include(lookup, at))
        return;
    if (sites_past_end(lookup, at) && end > first) {
        note_past_end(lookup, first_address);
        return;
    }
    answer_offset(lookup, offset);
    answer_record *answers = lookup->answers.items;
    /* It goes before the addresses, unless one of them is a safepoint for sure. */
    while (place < end &&
           (answers[place].answer.verdict != SMV_SAFEPOINT || answers[place].answer.guess))
        place++;
    if (place < end || lookup->answers.count == end)
        return;
    answer_record miss = answers[end];
    memmove(answers + first_address + 1, answers + first_address,
            (end - first_address) * sizeof *answers);
    answers[first_address] = miss;
}

typedef struct {
    uint32_t lowest, highest;
} line_bounds;

/*
 * Whether a row is on that line of the function's own file, which for inlined code is the line of
 * the outermost call. A row may stand for several places. Widens `seen` to hold their lines.
 */
static bool is_on_own_line(smv_lookup *lookup, const brief_row *row, uint32_t line,
                           line_bounds *seen)
{
    levels_clear(lookup);
    if (row->inlined)
        levels_add_recorded(lookup, in_selected(lookup, row->offset));
    if (!lookup->levels.count && !row->source)
        levels_add(lookup, NULL, row->line);
    bool found = false;
    for (uint32_t i = 0; i < lookup->levels.count; i++) {
        const source_level *level = &lookup->levels.items[i];
        if (!level->line || (i + 1 < lookup->levels.count && level[1].depth))
            continue;
        seen->lowest = level->line < seen->lowest ? level->line : seen->lowest;
        seen->highest = level->line > seen->highest ? level->line : seen->highest;
        found |= level->line == line;
    }
    return found;
}

static void answer_row(smv_lookup *lookup, uint32_t row, uint32_t line, const char *how)
{
    smv_answer answer = answers_on_row(lookup, lookup->selected, row);
    answer.line = line;
    answers_add(lookup, answer, how);
}

/* Returns the bounds of the lines that the function's rows are on. */
static line_bounds answer_own_rows(smv_lookup *lookup, uint32_t line, const char *how)
{
    const brief_map *map = rows_of(lookup, lookup->selected);
    line_bounds seen = {UINT32_MAX, 0};
    lookup->index.steps += map->count;
    for (uint32_t row = 0; row < map->count && lookup_going(lookup); row++)
        if (is_on_own_line(lookup, &map->rows[row], line, &seen))
            answer_row(lookup, row, line, how);
    return seen;
}

/* The rows that show the line, as they are in code that was inlined from there. */
static void answer_inlined_rows(smv_lookup *lookup, uint32_t line)
{
    const brief_map *map = rows_of(lookup, lookup->selected);
    for (uint32_t row = 0; row < map->count; row++) {
        const char *source = map->rows[row].source;
        if (map->rows[row].line != line ||
            is_on_own_line(lookup, &map->rows[row], line, &(line_bounds){0}))
            continue;
        char how[HOW_TEXT];
        strbuf words = STRBUF(how);
        strbuf_add(&words, "line %" PRIu32 "%s%.200s, inlined into the selected function", line,
                   source ? " of " : "", source ? scan_base_name(source) : "");
        answer_row(lookup, row, line, how);
    }
}

/* The browser's prompt opens with a colon, so whoever types ":138" there gives only "138". */
static void guess_line(smv_lookup *lookup, uint32_t line)
{
    uint32_t first = lookup->answers.count;
    char how[HOW_TEXT];
    strbuf words = STRBUF(how);
    strbuf_add(&words, "line %" PRIu32 " of the selected function, as that offset is no safepoint",
               line);
    answer_own_rows(lookup, line, how);
    answers_mark_guesses(lookup, first);
}

void selected_answer_rows(smv_lookup *lookup, typed_offset offset)
{
    uint64_t value = offset.number.value;
    if (rows_include(lookup, in_selected(lookup, value)))
        answer_offset(lookup, offset);
    else if (!offset.number.prefixed && value <= UINT32_MAX)
        guess_line(lookup, (uint32_t)value);
    if (offset.as_hex != value && rows_include(lookup, in_selected(lookup, offset.as_hex)))
        guess_hex(lookup, offset);
}

static void answer_no_row(smv_lookup *lookup, uint32_t line, line_bounds seen, const char *how)
{
    const brief_map *map = rows_of(lookup, lookup->selected);
    const char *label = smv_function_label(lookup->file, lookup->selected);
    const char *file = scan_base_name(smv_function_source(lookup->file, lookup->selected));
    if (!map->count || map->error || (seen.lowest < line && line < seen.highest)) {
        answers_add(lookup, answers_near_line(lookup, lookup->selected, line), how);
        return;
    }
    char why[2 * HOW_TEXT];
    strbuf words = STRBUF(why);
    if (!seen.highest)
        strbuf_add(&words, "the safepoints of %.200s record no lines", label);
    else if (line > seen.highest)
        strbuf_add(&words,
                   "line %" PRIu32 " is past the last safepoint of %.200s, on line %" PRIu32, line,
                   label, seen.highest);
    else
        strbuf_add(&words,
                   "line %" PRIu32 " is before the first safepoint of %.200s, on line %" PRIu32,
                   line, label, seen.lowest);
    if (seen.highest && *file)
        strbuf_add(&words, "; for any function, write %.200s:%" PRIu32, file, line);
    answers_add_outside(lookup, "%s", why);
}

void selected_answer_line(smv_lookup *lookup, uint32_t line)
{
    uint32_t first = lookup->answers.count;
    char how[HOW_TEXT];
    strbuf words = STRBUF(how);
    strbuf_add(&words, "line %" PRIu32 " of the selected function", line);
    line_bounds seen = answer_own_rows(lookup, line, how);
    answer_inlined_rows(lookup, line);
    if (lookup->answers.count == first)
        answer_no_row(lookup, line, seen, how);
}

bool selected_scan_line(slice text, uint32_t *line)
{
    scanned_number number;
    bool marked = scan_literal(&text, "line") && slice_starts_with(text, " ");
    marked |= scan_literal(&text, ":");
    if (!marked || !scan_only_number(text, 10, &number) || number.prefixed || !number.value ||
        number.value > UINT32_MAX)
        return false;
    *line = (uint32_t)number.value;
    return true;
}
