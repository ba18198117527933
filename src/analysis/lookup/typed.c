/* Queries that people type. In a pasted log, a line that matches nothing may just be unrelated. */
#include <inttypes.h>
#include <stdio.h>

#include "analysis/lookup/typed.h"
#include "base/error.h"

static const char *looseness(name_match match)
{
    return match == NAME_LOOSE ? ", ignoring case and type arguments" : "";
}

void typed_answer_site(smv_lookup *lookup, site at, const char *how)
{
    if (sites_past_end(lookup, at)) {
        answers_add_outside(lookup,
                            "+0x%" PRIx64 " is past the end of %.200s, at +0x%" PRIx64 " (%s)",
                            at.offset, smv_function_label(lookup->file, at.function),
                            index_extent(&lookup->index, at.function), how);
        return;
    }
    smv_answer answer = answers_at(lookup, at);
    answers_add(lookup, answer, how);
    const brief_map *map = rows_of(lookup, at.function);
    if (answer.row == SMV_NONE || !smv_function_part(lookup->file, at.function)->rows_share_offsets)
        return;
    for (uint32_t row = answer.row + 1; row < map->count && map->rows[row].offset == at.offset;
         row++)
        answers_add(lookup, answers_on_row(lookup, at.function, row), how);
}

bool typed_only_hex_fits(smv_lookup *lookup, uint32_t function, typed_offset offset)
{
    return !rows_include(lookup, (site){function, offset.number.value}) &&
           rows_include(lookup, (site){function, offset.as_hex});
}

void typed_answer_offset(smv_lookup *lookup, uint32_t function, typed_offset offset,
                         const char *how)
{
    char whole[HOW_TEXT];
    if (typed_only_hex_fits(lookup, function, offset)) {
        snprintf(whole, sizeof whole, "%.400s; in hex, +0x%" PRIx64 " is a safepoint", how,
                 offset.as_hex);
        how = whole;
    }
    typed_answer_site(lookup, (site){function, offset.number.value}, how);
}

static typed_offset in_both_radixes(scanned_number number)
{
    typed_offset offset = {number, number.value};
    char digits[24];
    scanned_number hex;
    snprintf(digits, sizeof digits, "%" PRIu64, number.value);
    if (!number.prefixed && scan_only_number(slice_of(digits), 16, &hex))
        offset.as_hex = hex.value;
    return offset;
}

static void try_name(smv_lookup *lookup, slice text, name_match least)
{
    name_match match = names_find(&lookup->index, lookup_keep(lookup, text), &lookup->named);
    char how[HOW_TEXT];
    snprintf(how, sizeof how, "every row of the function%s", looseness(match));
    for (uint32_t i = 0; match >= least && i < lookup->named.count; i++)
        answers_add_function(lookup, lookup->named.items[i], how);
}

/* The readings of a number alone, from the likeliest on. */
static void answer_number(smv_lookup *lookup, slice text, scanned_number hex, bool expected)
{
    uint32_t first = lookup->answers.count;
    scanned_number number = {hex.value, hex.digits, true};
    scan_only_number(text, 10, &number);
    typed_offset offset = in_both_radixes(number);
    bool is_offset =
        expected && lookup->selected != SMV_NONE && selected_is_near(lookup, number.value);
    if (is_offset)
        selected_answer_rows(lookup, offset);
    if (scan_is_letter(*text.start) && (expected || !lookup->read.has_frames))
        try_name(lookup, text, expected ? NAME_LOOSE : NAME_WHOLE);
    uint32_t first_address = lookup->answers.count;
    if (expected || hex.prefixed || hex.digits > 4)
        typed_try_address(lookup, text, hex, is_offset);
    if (is_offset)
        selected_answer_miss(lookup, offset, first, first_address);
    if (lookup->answers.count == first && (expected || hex.prefixed))
        typed_answer_no_address(lookup, hex.value);
}

/* The same offset in each named function that is long enough. */
static void answer_named(smv_lookup *lookup, scanned_number offset, const char *how)
{
    for (uint32_t i = 0; i < lookup->named.count; i++)
        if (!sites_past_end(lookup, (site){lookup->named.items[i], offset.value}))
            typed_answer_offset(lookup, lookup->named.items[i], in_both_radixes(offset), how);
}

static bool try_offset(smv_lookup *lookup, slice text, scanned_number offset)
{
    char how[HOW_TEXT], by_name[HOW_TEXT];
    uint32_t first = lookup->answers.count;
    scanned_number start;
    bool is_address = scan_only_number(text, 16, &start) && start.prefixed;
    if (!is_address) {
        name_match match = names_find(&lookup->index, lookup_keep(lookup, text), &lookup->named);
        snprintf(by_name, sizeof by_name, "name and %s offset%s", radix_name(offset),
                 looseness(match));
        answer_named(lookup, offset, by_name);
    }
    snprintf(how, sizeof how,
             is_address ? ", plus a %s offset" : "%s offset from the module's start",
             radix_name(offset));
    for (uint32_t i = 0; i < lookup->module_count; i++, lookup->index.steps++) {
        const open_module *module = &lookup->modules[i];
        uint64_t address = module->about->lowest_address + offset.value;
        if (is_address && !module->added) {
            typed_try_in_file(lookup, module, start.value + offset.value, how, false);
        } else if (!is_address && modules_is_called(module, text)) {
            typed_answer_address(lookup, module, address, how, false);
            if (lookup->answers.count == first)
                answers_add_no_address(lookup, module, address, (load_base){0});
        }
    }
    /* No function of that name is long enough: say so. */
    if (lookup->answers.count == first && !is_address && lookup->named.count)
        typed_answer_site(lookup, (site){lookup->named.items[0], offset.value}, by_name);
    return lookup->answers.count > first;
}

/* All but the last word may be a log's prefix. */
static bool try_offset_in_log(smv_lookup *lookup, slice text, scanned_number offset)
{
    slice word = slice_last_word(text);
    return try_offset(lookup, text, offset) ||
           (word.start != text.start && try_offset(lookup, word, offset));
}

static void answer_offset(smv_lookup *lookup, slice name, scanned_number offset, bool expected)
{
    if (slice_is_empty(name) && lookup->selected != SMV_NONE) {
        selected_answer_offset(lookup, in_both_radixes(offset));
    } else if (slice_is_empty(name)) {
        if (expected)
            error_format(&lookup->failure, SMV_INVALID,
                         "'%.100s' needs a function: write NAME%.100s", lookup->asked->text,
                         lookup->asked->text);
    } else if (!try_offset_in_log(lookup, name, offset) &&
               (expected || slice_last_word(name).start == name.start)) {
        answers_add_unknown_name(lookup, name);
    }
}

/* Strips punctuation that is copied along from a debugger: "<foo+92>:", "*0x4a15c,". */
static slice without_punctuation(slice text)
{
    if (slice_length(text) > 1 && strchr(",:;.", text.end[-1]) &&
        (text.end[-1] != '.' || scan_is_word(text.end[-2])))
        text.end--;
    if (slice_length(text) > 2 && strchr("\"'`", *text.start) && text.end[-1] == *text.start)
        text = slice_trim((slice){text.start + 1, text.end - 1});
    if (slice_starts_with(text, "[0x") && text.end[-1] == ']')
        text = (slice){text.start + 1, text.end - 1};
    if (slice_length(text) > 1 && *text.start == '*')
        text = slice_trim((slice){text.start + 1, text.end});
    if (slice_length(text) < 2 || !((*text.start == '<' && text.end[-1] == '>') ||
                                    (*text.start == '(' && text.end[-1] == ')')))
        return text;
    slice inside = {text.start + 1, text.end - 1};
    slice name = inside;
    return scan_last_offset(&name, &(scanned_number){0}) ? inside : text;
}

/* "foo+92", "foo+0x5c", and "foo+5c", which can only be hex. */
static bool scan_typed_offset(slice *text, scanned_number *offset)
{
    const char *plus = slice_find_last(*text, "+");
    if (scan_last_offset(text, offset))
        return true;
    if (!plus || !scan_only_number((slice){plus + 1, text->end}, 16, offset))
        return false;
    offset->prefixed = true;
    *text = slice_trim((slice){text->start, plus});
    return true;
}

static bool scan_spaced_offset(slice *text, scanned_number *offset)
{
    slice number = slice_last_word(*text);
    slice name = slice_trim((slice){text->start, number.start});
    if (slice_is_empty(name) || !scan_only_number(number, 10, offset))
        return false;
    *text = name;
    return true;
}

/* "foo 0x5c". Any line of a log can look like that, so it counts only if there is such a name. */
static bool try_spaced_offset(smv_lookup *lookup, slice text)
{
    scanned_number offset;
    return scan_spaced_offset(&text, &offset) && try_offset(lookup, text, offset);
}

bool typed_try_pc(smv_lookup *lookup, slice text, slice *name)
{
    uint32_t first = lookup->answers.count;
    slice rest = without_punctuation(text), word;
    scanned_number number;
    *name = text;
    while (lookup->answers.count == first && scan_token(name, &word)) {
        /* Digits alone are more likely a log's time or process id, and "foo 0x5c" is an offset. */
        bool is_first = word.start == text.start;
        word = without_punctuation(word);
        if (!scan_only_number(word, 16, &number) ||
            (!number.prefixed && (!is_first || scan_only_number(word, 10, &(scanned_number){0}))))
            continue;
        if (!slice_is_empty(*name) || !try_spaced_offset(lookup, text))
            answer_number(lookup, word, number, false);
    }
    scan_literal(name, "in ");
    *name = without_punctuation(slice_trim(*name));
    if (lookup->answers.count > first)
        return true;
    if (!scan_typed_offset(&rest, &number))
        return try_spaced_offset(lookup, text);
    if (!try_offset_in_log(lookup, rest, number) && number.prefixed)
        answers_add_unknown_name(lookup, rest);
    return lookup->answers.count > first;
}

/* "main.cj:12", or "main.cj(12)" as Windows tools write it. */
static bool scan_typed_line(slice *text, uint32_t *line)
{
    slice rest = *text, inside;
    scanned_number number;
    if (scan_last_line(text, line))
        return true;
    if (!scan_last_group(&rest, &inside) || !scan_only_number(inside, 10, &number) ||
        number.prefixed || !number.value || number.value > UINT32_MAX || !slice_find(rest, "."))
        return false;
    *text = rest;
    *line = (uint32_t)number.value;
    return true;
}

/* "line 12" is also an offset in a function called line, but hardly if no row is there. */
static void answer_own_line(smv_lookup *lookup, slice text, uint32_t line)
{
    uint32_t first = lookup->answers.count;
    if (lookup->selected != SMV_NONE)
        selected_answer_line(lookup, line);
    uint32_t kept = lookup->answers.count;
    if (!try_spaced_offset(lookup, text) && lookup->selected == SMV_NONE)
        error_format(&lookup->failure, SMV_INVALID,
                     "'%.100s' needs a function or a file: write NAME:%" PRIu32 " or FILE:%" PRIu32,
                     lookup->asked->text, line, line);
    if (kept == first)
        return;
    for (uint32_t i = kept; i < lookup->answers.count; i++)
        if (lookup->answers.items[i].answer.verdict == SMV_SAFEPOINT)
            lookup->answers.items[kept++] = lookup->answers.items[i];
    lookup->answers.count = kept;
}

void typed_answer(smv_lookup *lookup)
{
    const trace_frame *asked = lookup->asked;
    bool in_trace = lookup->read.has_frames;
    bool expected = asked->traits & LINE_ONLY || (!in_trace && asked->traits & LINE_BARE);
    slice text = without_punctuation(asked->name);
    if (slice_is_empty(text) || (in_trace && !expected && !(asked->traits & LINE_BARE)))
        return;
    uint32_t first = lookup->answers.count;
    slice rest = text;
    scanned_number number;
    uint32_t line;
    if (scan_only_number(text, 16, &number)) {
        if (expected || !in_trace || number.prefixed)
            answer_number(lookup, text, number, expected);
    } else if (scan_typed_offset(&rest, &number)) {
        answer_offset(lookup, rest, number, expected);
    } else if (expected && selected_scan_line(text, &line)) {
        answer_own_line(lookup, text, line);
    } else if (scan_typed_line(&rest, &line)) {
        typed_answer_line(lookup, rest, line, expected);
    } else if ((expected || !in_trace) && !try_spaced_offset(lookup, text)) {
        try_name(lookup, text, expected ? NAME_LOOSE : NAME_END);
        scan_spaced_offset(&text, &number);
        if (expected && lookup->answers.count == first)
            answers_add_unknown_name(lookup, text);
    }
}
