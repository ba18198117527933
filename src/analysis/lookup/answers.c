/* From a place in a function to its verdict. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "analysis/lookup/state.h"
#include "support/error.h"

static smv_answer blank(uint32_t function, smv_verdict verdict)
{
    return (smv_answer){.function = function,
                        .verdict = verdict,
                        .row = SMV_NONE,
                        .before = SMV_NONE,
                        .after = SMV_NONE};
}

static void add(smv_lookup *lookup, smv_answer answer, const char *how)
{
    uint32_t count = lookup->answers.count;
    if (count == SMV_MAX_ANSWERS)
        error_format(&lookup->failure, SMV_TOO_LARGE,
                     "the queries have more than %d answers; ask fewer at a time", SMV_MAX_ANSWERS);
    if (!lookup_going(lookup))
        return;
    const char *last = count ? lookup->answers.items[count - 1].how : "";
    answer.how = strcmp(last, how) == 0 ? last : lookup_keep(lookup, slice_of(how));
    answer.query = lookup->asked->text;
    answer.query_number = lookup->query_number;
    answer.frame_pointer = lookup->asked->frame_pointer;
    answer.has_frame_pointer = answer.frame_pointer != 0;
    answer.stack_pointer = lookup->asked->stack_pointer;
    answer.has_stack_pointer = answer.stack_pointer != 0;
    const brief_map *map = answer.function == SMV_NONE ? NULL : rows_of(lookup, answer.function);
    answer.error = map ? map->error : NULL;
    if (map && map->unsorted) {
        lookup->index.steps += answer.whole_function ? 0 : map->count;
        lookup_warn(lookup,
                    "the rows of %.200s are out of order, so the runtime's search may miss one "
                    "that is there",
                    smv_function_label(lookup->file, answer.function));
    }
    lookup->index.out_of_memory |= !ARRAY_PUSH(&lookup->answers, answer);
}

void answer_outside(smv_lookup *lookup, const char *format, ...)
{
    char how[2 * HOW_TEXT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(how, sizeof how, format, arguments);
    va_end(arguments);
    add(lookup, blank(SMV_NONE, SMV_OUTSIDE), how);
}

void answer_unknown_name(smv_lookup *lookup, slice name)
{
    answer_outside(lookup, "no function is called '%.200s'%s", lookup_keep(lookup, name),
                   lookup->inlines ? "; if it was inlined, ask for one of its lines as FILE:LINE"
                                   : "");
}

static smv_answer on_row(const brief_map *map, uint32_t row)
{
    smv_answer answer = blank(map->function, SMV_SAFEPOINT);
    answer.row = row;
    answer.has_offset = true;
    answer.offset = map->rows[row].offset;
    answer.ignored = map->rows[row].ignored;
    return answer;
}

/* Either neighbour may be past the rows. */
static smv_answer off_row(smv_lookup *lookup, uint32_t function, uint32_t before, uint32_t after)
{
    const brief_map *map = rows_of(lookup, function);
    smv_verdict if_empty =
        smv_function_has_map(lookup->file, function) ? SMV_NO_SAFEPOINTS : SMV_NO_MAP;
    smv_answer answer = blank(function, map->count ? SMV_BETWEEN : if_empty);
    if (before < map->count) {
        answer.before = before;
        answer.before_offset = map->rows[before].offset;
    }
    if (after < map->count) {
        answer.after = after;
        answer.after_offset = map->rows[after].offset;
    }
    return answer;
}

static bool is_past_end(smv_lookup *lookup, spot at)
{
    uint64_t extent = index_extent(&lookup->index, at.function);
    return extent && at.offset > extent && !rows_include(lookup, at);
}

void answer_spot(smv_lookup *lookup, spot at, const char *how)
{
    if (is_past_end(lookup, at)) {
        answer_outside(lookup, "+0x%" PRIx64 " is past the end of %.200s, at +0x%" PRIx64 " (%s)",
                       at.offset, smv_function_label(lookup->file, at.function),
                       index_extent(&lookup->index, at.function), how);
        return;
    }
    const brief_map *map = rows_of(lookup, at.function);
    uint32_t row = rows_before(map, at.offset);
    smv_answer answer = rows_include(lookup, at)
                            ? on_row(map, row)
                            : off_row(lookup, at.function, row ? row - 1 : SMV_NONE, row);
    answer.has_offset = true;
    answer.offset = at.offset;
    add(lookup, answer, how);
    if (!smv_function_part(lookup->file, at.function)->rows_share_offsets)
        return;
    while (++row < map->count && map->rows[row].offset == at.offset)
        add(lookup, on_row(map, row), how);
}

void answer_spots(smv_lookup *lookup, const char *how)
{
    for (uint32_t i = 0; i < lookup->spots.count; i++)
        answer_spot(lookup, lookup->spots.items[i], how);
}

void answer_named(smv_lookup *lookup, uint64_t offset, const char *how)
{
    lookup->spots.count = 0;
    for (uint32_t i = 0; i < lookup->named.count; i++)
        if (!is_past_end(lookup, (spot){lookup->named.items[i], offset}))
            spots_add(lookup, (spot){lookup->named.items[i], offset});
    if (lookup->spots.count == 0 && lookup->named.count)
        spots_add(lookup, (spot){lookup->named.items[0], offset});
    answer_spots(lookup, how);
}

void answer_function(smv_lookup *lookup, uint32_t function, const char *how)
{
    const brief_map *map = rows_of(lookup, function);
    for (uint32_t row = 0; row < map->count || row == 0; row++) {
        smv_answer answer =
            map->count ? on_row(map, row) : off_row(lookup, function, SMV_NONE, SMV_NONE);
        answer.whole_function = true;
        add(lookup, answer, how);
    }
}

/* Keeps those of `lookup->nearby` that are named too, unless none is. Both are in order. */
static bool narrow_to_named(smv_lookup *lookup)
{
    uint32_t kept = 0;
    for (uint32_t i = 0, j = 0; i < lookup->nearby.count; i++) {
        while (j < lookup->named.count && lookup->named.items[j] < lookup->nearby.items[i])
            j++;
        if (j < lookup->named.count && lookup->named.items[j] == lookup->nearby.items[i])
            lookup->nearby.items[kept++] = lookup->nearby.items[i];
    }
    if (kept)
        lookup->nearby.count = kept;
    return kept != 0;
}

/* A function may hold a line that has no row if it is named, damaged, or has rows on both sides. */
static void answer_near_line(smv_lookup *lookup, uint32_t function, uint32_t line, bool named,
                             const char *how)
{
    const brief_map *map = rows_of(lookup, function);
    uint32_t before = SMV_NONE;
    uint32_t after = SMV_NONE;
    for (uint32_t row = 0; row < map->count; row++) {
        uint32_t at = map->rows[row].source ? 0 : map->rows[row].line;
        if (at && at < line && (before == SMV_NONE || at >= map->rows[before].line))
            before = row;
        if (at > line && (after == SMV_NONE || at < map->rows[after].line))
            after = row;
    }
    smv_answer answer = off_row(lookup, function, before, after);
    answer.line = line;
    if (named || map->error || (before != SMV_NONE && after != SMV_NONE))
        add(lookup, answer, how);
}

/*
 * Inlined code can be in any function. Replaces `lookup->spots` with the rows that have the line in
 * a file of their own and match `path` best, no worse than `least`, and returns how well.
 */
static path_match find_inlined(smv_lookup *lookup, const char *path, uint32_t line,
                               path_match least)
{
    for (uint32_t function = 0; function < smv_function_count(lookup->file) && lookup_going(lookup);
         function++) {
        const smv_part *part = smv_function_part(lookup->file, function);
        if (!part->rows_have_sources) {
            function += part->function_count - 1;
            continue;
        }
        const brief_map *map = rows_of(lookup, function);
        lookup->index.steps += 1 + map->count / 4;
        for (const brief_row *row = map->rows; row < map->rows + map->count; row++) {
            path_match match = row->source && row->line == line
                                   ? names_compare_paths(row->source, path)
                                   : PATH_UNKNOWN;
            if (match > least) {
                least = match;
                lookup->spots.count = 0;
            }
            if (match && match == least)
                spots_add(lookup, (spot){function, row->offset});
        }
    }
    return least;
}

static void answer_row_on_line(smv_lookup *lookup, const brief_map *map, uint32_t row,
                               const char *how)
{
    smv_answer answer = on_row(map, row);
    answer.line = map->rows[row].line;
    add(lookup, answer, how);
}

/* Each of `lookup->spots` stands for the next inlined row on `line`, as rows can share an offset.
 */
static void answer_inlined(smv_lookup *lookup, uint32_t line, const char *how)
{
    const spot *spots = lookup->spots.items;
    for (uint32_t i = 0, row = 0; i < lookup->spots.count && lookup_going(lookup); i++) {
        const brief_map *map = rows_of(lookup, spots[i].function);
        bool repeated = i && spots[i].function == spots[i - 1].function &&
                        spots[i].offset == spots[i - 1].offset;
        row = repeated ? row + 1 : rows_before(map, spots[i].offset);
        while (row < map->count && (map->rows[row].line != line || !map->rows[row].source))
            row++;
        if (row < map->count)
            answer_row_on_line(lookup, map, row, how);
    }
}

void answer_line(smv_lookup *lookup, const char *path, uint32_t line)
{
    static const char *const matched[] = {
        [PATH_ELSEWHERE] = ", recorded in another directory",
        [PATH_LOOSE] = ", ignoring case",
        [PATH_END] = "",
    };
    path_match own = names_find_source(&lookup->index, path, &lookup->nearby);
    bool named = narrow_to_named(lookup);
    lookup->spots.count = 0;
    path_match match = named ? own : find_inlined(lookup, path, line, own);
    if (match == PATH_UNKNOWN) {
        answer_outside(lookup, "no function comes from '%.200s'", path);
        return;
    }
    if (match > own)
        lookup->nearby.count = 0;
    char how[HOW_TEXT];
    snprintf(how, sizeof how, "line %" PRIu32 " of %.200s%s%s", line, scan_base_name(path),
             matched[match], named ? ", in the named function" : "");
    uint32_t first = lookup->answers.count;
    for (uint32_t i = 0; i < lookup->nearby.count && lookup_going(lookup); i++) {
        const brief_map *map = rows_of(lookup, lookup->nearby.items[i]);
        lookup->index.steps += map->count / 4;
        for (uint32_t row = 0; row < map->count; row++)
            if (map->rows[row].line == line && !map->rows[row].source)
                answer_row_on_line(lookup, map, row, how);
        if (map->error)
            lookup_warn(lookup, "rows of %.200s may be missing, as its map is damaged",
                        smv_function_label(lookup->file, map->function));
    }
    answer_inlined(lookup, line, how);
    if (lookup->answers.count > first)
        return;
    for (uint32_t i = 0; i < lookup->nearby.count && lookup_going(lookup); i++)
        answer_near_line(lookup, lookup->nearby.items[i], line, named, how);
    if (lookup->answers.count == first)
        answer_outside(lookup, "no function has a safepoint on or around %s", how);
}
