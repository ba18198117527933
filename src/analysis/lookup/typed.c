/* The forms that people type. Among other lines, one that finds nothing may be unrelated. */
#include <stdio.h>

#include "analysis/lookup/state.h"
#include "support/error.h"

static const char *looseness(name_match match)
{
    return match == NAME_LOOSE ? ", ignoring case and type arguments" : "";
}

static void try_address(smv_lookup *lookup, slice text, scanned_number hex)
{
    char how[HOW_TEXT];
    uint32_t first = lookup->answers.count;
    if (lookup->base.origin && lookup->base.address != smv_lowest_address(lookup->file)) {
        spots_at_pc(lookup, hex.value, how);
        answer_spots(lookup, how);
    }
    spots_in_module(lookup, hex.value, how);
    answer_spots(lookup, how);

    /* Addresses are rarely decimal, so beside another reading this one needs a row. */
    scanned_number decimal;
    if (!scan_only_number(text, 10, &decimal) || decimal.value == hex.value)
        return;
    snprintf(how, sizeof how, "decimal address in the file%s", spots_at(lookup, decimal.value));
    if (lookup->answers.count == first || spots_have_row(lookup))
        answer_spots(lookup, how);
}

static void try_name(smv_lookup *lookup, name_match least)
{
    name_match match = names_find(&lookup->index, lookup->asked->text, &lookup->named);
    char how[HOW_TEXT];
    snprintf(how, sizeof how, "every row of the function%s", looseness(match));
    for (uint32_t i = 0; match >= least && i < lookup->named.count; i++)
        answer_function(lookup, lookup->named.items[i], how);
}

static bool try_offset(smv_lookup *lookup, slice text, scanned_number offset)
{
    char how[HOW_TEXT];
    scanned_number start;
    if (scan_only_number(text, 16, &start) && start.prefixed) {
        spots_in_module(lookup, start.value + offset.value, how);
        snprintf(how + strlen(how), sizeof how - strlen(how), ", plus a %s offset",
                 radix_name(offset));
        answer_spots(lookup, how);
        return lookup->spots.count != 0;
    }
    const char *name = lookup_keep(lookup, text);
    name_match match = names_find(&lookup->index, name, &lookup->named);
    snprintf(how, sizeof how, "name and %s offset%s", radix_name(offset), looseness(match));
    answer_named(lookup, offset.value, how);
    if (!lookup->file_name || strcmp(scan_base_name(name), lookup->file_name) != 0)
        return match != NAME_UNKNOWN;
    snprintf(how, sizeof how, "%s offset from the module's start%s", radix_name(offset),
             spots_at(lookup, smv_lowest_address(lookup->file) + offset.value));
    answer_spots(lookup, how);
    return match != NAME_UNKNOWN || lookup->spots.count;
}

static void answer_offset(smv_lookup *lookup, slice name, scanned_number offset, bool expected)
{
    if (name.start == name.end && lookup->selected != SMV_NONE) {
        char how[HOW_TEXT];
        snprintf(how, sizeof how, "%s offset in the selected function", radix_name(offset));
        answer_spot(lookup, (spot){lookup->selected, offset.value}, how);
    } else if (name.start == name.end) {
        if (expected)
            error_format(&lookup->failure, SMV_INVALID,
                         "'%.100s' needs a function: write NAME%.100s", lookup->asked->text,
                         lookup->asked->text);
    } else if (!try_offset(lookup, name, offset)) {
        const char *space = slice_find_last(name, " "); /* the end of a log's prefix */
        if ((!space || !try_offset(lookup, (slice){space + 1, name.end}, offset)) &&
            (expected || !space))
            answer_unknown_name(lookup, name);
    }
}

static void answer_source(smv_lookup *lookup, slice text, uint32_t line, bool expected)
{
    const char *path = lookup_keep(lookup, text);
    const char *space = strrchr(path, ' '); /* the end of a log's prefix */
    bool known = names_find_source(&lookup->index, path, &lookup->nearby);
    if (!known && space && names_find_source(&lookup->index, space + 1, &lookup->nearby)) {
        known = true;
        path = space + 1;
    }
    lookup->named.count = 0;
    if (known || expected)
        answer_line(lookup, path, line);
}

/* Without what a selection in a debugger's output tends to take along: "<foo+92>:", "0x4a15c,". */
static slice without_punctuation(slice text)
{
    if (slice_length(text) > 1 && strchr(",:;", text.end[-1]))
        text.end--;
    if (slice_length(text) < 2 || *text.start != '<' || text.end[-1] != '>')
        return text;
    slice inside = {text.start + 1, text.end - 1};
    slice name = inside;
    return scan_last_offset(&name, &(scanned_number){0}) ? inside : text;
}

void typed_answer(smv_lookup *lookup, bool in_trace)
{
    const clue *asked = lookup->asked;
    slice text = without_punctuation(slice_of(asked->text));
    bool expected = asked->alone || (!in_trace && !strchr(asked->text, ' '));
    uint32_t first = lookup->answers.count;
    scanned_number number;
    uint32_t line;
    if (scan_only_number(text, 16, &number)) {
        if (scan_is_letter(*asked->text))
            try_name(lookup, expected ? NAME_LOOSE : NAME_WHOLE);
        if (expected || number.prefixed || number.digits > 4)
            try_address(lookup, text, number);
        if (lookup->answers.count == first && (expected || number.prefixed))
            answer_no_address(lookup, number.value);
    } else if (scan_last_offset(&text, &number)) {
        answer_offset(lookup, text, number, expected);
    } else if (scan_last_line(&text, &line)) {
        answer_source(lookup, text, line, expected);
    } else {
        try_name(lookup, expected ? NAME_LOOSE : in_trace ? NAME_WHOLE : NAME_END);
        const char *plus = strrchr(asked->text, '+');
        if (!expected || lookup->answers.count > first)
            return;
        if (plus && scan_only_number(slice_of(plus + 1), 16, &number))
            error_format(&lookup->failure, SMV_INVALID,
                         "'%.200s': an offset is decimal unless it starts with 0x", asked->text);
        else
            answer_unknown_name(lookup, slice_of(asked->text));
    }
}
