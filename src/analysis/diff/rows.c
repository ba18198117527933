/* What differs within one pair of functions. */
#include <stdlib.h>
#include <string.h>

#include "analysis/diff/reader.h"

static bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* The next note of a row that counts, or NULL. */
static const smv_note *next_note(const diff_reader *reader, smv_side side, const smv_row *row,
                                 uint32_t *taken)
{
    while (*taken < row->note_count) {
        const smv_note *note = &reader->sides[side].meaning->notes[row->first_note + (*taken)++];
        if (reader->offsets || !note->positional)
            return note;
    }
    return NULL;
}

static bool notes_differ(const diff_reader *reader, const smv_row *old_row, const smv_row *new_row)
{
    for (uint32_t old_taken = 0, new_taken = 0;;) {
        const smv_note *a = next_note(reader, SMV_OLD, old_row, &old_taken);
        const smv_note *b = next_note(reader, SMV_NEW, new_row, &new_taken);
        if (!a || !b)
            return a || b;
        if (strcmp(a->name, b->name) != 0 || !same_text(a->text, b->text) ||
            a->number != b->number || a->end != b->end)
            return true;
    }
}

static bool list_both(diff_side *sides, const uint32_t rows[SMV_SIDE_COUNT])
{
    return diff_list_uses(&sides[SMV_OLD], rows[SMV_OLD]) &&
           diff_list_uses(&sides[SMV_NEW], rows[SMV_NEW]);
}

static const uint32_t whole_function[SMV_SIDE_COUNT] = {SMV_NONE, SMV_NONE};

static bool compare_rows(diff_reader *reader, smv_row_pair *pair)
{
    diff_side *sides = reader->sides;
    if (pair->row[SMV_OLD] == SMV_NONE || pair->row[SMV_NEW] == SMV_NONE) {
        smv_side side = pair->row[SMV_OLD] == SMV_NONE ? SMV_NEW : SMV_OLD;
        const smv_row *row = &sides[side].meaning->rows[pair->row[side]];
        for (uint32_t i = 0; i < row->use_count; i++)
            sides[side].only_here.items[row->first_use + i] = true;
        pair->differs = SMV_DIFFERS_ROW;
        return true;
    }
    if (!list_both(sides, pair->row))
        return false;
    pair->differs = diff_uses_differ(sides) ? SMV_DIFFERS_USES : 0;
    const smv_row *a = &sides[SMV_OLD].meaning->rows[pair->row[SMV_OLD]];
    const smv_row *b = &sides[SMV_NEW].meaning->rows[pair->row[SMV_NEW]];
    if (a->kind != b->kind || notes_differ(reader, a, b))
        pair->differs |= SMV_DIFFERS_NOTES;
    if (reader->offsets && (a->offset != b->offset || a->end != b->end))
        pair->differs |= SMV_DIFFERS_OFFSET;
    if (reader->offsets && (a->line != b->line || !same_text(a->source, b->source)))
        pair->differs |= SMV_DIFFERS_LINE;
    return true;
}

static bool read_side(diff_side *side, uint32_t function)
{
    static const smv_meaning nothing = {0};
    side->function = SMV_NONE;
    side->meaning = &nothing;
    side->effort = 0;
    side->code_tried = side->has_callees = false;
    if (function == SMV_NONE)
        return true;
    if ((!side->map && !(side->map = smv_map_new())) ||
        smv_map_read(side->map, side->file, function, SMV_READ_ROWS) == SMV_NO_MEMORY)
        return false;
    side->function = function;
    side->meaning = smv_map_meaning(side->map);
    side->effort = smv_map_effort(side->map);
    return ARRAY_RESERVE(&side->only_here, side->meaning->use_count);
}

/* Pairs the first row with the first and so on, for as long as they are the same. */
static bool pair_in_turn(diff_reader *reader, bool *same)
{
    uint32_t count = reader->sides[SMV_OLD].meaning->row_count;
    *same = count == reader->sides[SMV_NEW].meaning->row_count;
    for (uint32_t row = 0; *same && row < count; row++) {
        smv_row_pair pair = {{row, row}, 0};
        if (!compare_rows(reader, &pair) || !ARRAY_PUSH(&reader->rows, pair))
            return false;
        *same = !pair.differs;
    }
    return true;
}

static bool match_rows(diff_reader *reader)
{
    diff_side *sides = reader->sides;
    const smv_meaning *meanings[] = {sides[SMV_OLD].meaning, sides[SMV_NEW].meaning};
    const uint64_t *callees[SMV_SIDE_COUNT];
    bool has_choice = meanings[SMV_OLD]->row_count && meanings[SMV_NEW]->row_count;
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
        if (has_choice && !diff_read_callees(&sides[side]))
            return false;
        callees[side] = sides[side].has_callees ? sides[side].callees.items : NULL;
    }
    bool done = reader->matched = diff_match(&reader->matcher, meanings, callees, &reader->rows);
    for (uint32_t i = 0; done && i < reader->rows.count; i++)
        done = compare_rows(reader, &reader->rows.items[i]);
    return done;
}

bool diff_reader_read(diff_reader *reader, const uint32_t functions[SMV_SIDE_COUNT])
{
    diff_side *sides = reader->sides;
    reader->rows.count = 0;
    reader->matched = reader->excused = false;
    bool done = read_side(&sides[SMV_OLD], functions[SMV_OLD]) &&
                read_side(&sides[SMV_NEW], functions[SMV_NEW]) && list_both(sides, whole_function);
    reader->function_uses_differ = done && diff_uses_differ(sides);
    bool same = false;
    done = done && pair_in_turn(reader, &same);
    return done && ((same && !diff_reader_differences(reader)) || match_rows(reader));
}

static bool differ_when_renumbered(diff_side *sides)
{
    diff_renumber_uses(&sides[SMV_OLD]);
    diff_renumber_uses(&sides[SMV_NEW]);
    return diff_uses_differ(sides);
}

bool diff_reader_excuse(diff_reader *reader)
{
    diff_side *sides = reader->sides;
    if (!(diff_reader_differences(reader) & SMV_DIFFERS_USES))
        return true;
    if (!ARRAY_RESERVE(&reader->renumbered, reader->rows.count) || !diff_number_slots(reader) ||
        !list_both(sides, whole_function))
        return false;
    reader->function_uses_differ = reader->function_uses_differ && differ_when_renumbered(sides);
    for (uint32_t i = 0; i < reader->rows.count; i++) {
        smv_row_pair *pair = &reader->rows.items[i];
        bool differed = pair->differs & SMV_DIFFERS_USES;
        if (differed && !list_both(sides, pair->row))
            return false;
        reader->renumbered.items[i] = differed && !differ_when_renumbered(sides);
        if (reader->renumbered.items[i])
            pair->differs ^= SMV_DIFFERS_USES;
    }
    reader->excused = true;
    return true;
}

bool diff_reader_may_be_excused(const diff_reader *reader)
{
    const diff_lists *all = &reader->matcher.all;
    for (uint32_t row = 0; reader->matched && row < all->count[SMV_OLD]; row++) {
        uint32_t twin = all->tokens[SMV_OLD][row].twin;
        if (twin != SMV_NONE && reader->sides[SMV_OLD].meaning->rows[row].use_count !=
                                    reader->sides[SMV_NEW].meaning->rows[twin].use_count)
            return false;
    }
    return reader->matched;
}

void diff_reader_free(diff_reader *reader)
{
    for (diff_side *side = reader->sides; side < reader->sides + SMV_SIDE_COUNT; side++) {
        smv_map_free(side->map);
        smv_code_free(side->code);
        free(side->only_here.items);
        free(side->sorted.items);
        free(side->callees.items);
        free(side->targets.items);
        free(side->mentions.items);
        free(side->slots.items);
    }
    diff_matcher_free(&reader->matcher);
    free(reader->rows.items);
    free(reader->renumbered.items);
}

bool diff_reader_saved_only_in(const diff_reader *reader, smv_side side, uint32_t saved)
{
    const smv_saved *own = &reader->sides[side].meaning->saved[saved];
    const smv_meaning *other = reader->sides[side == SMV_OLD ? SMV_NEW : SMV_OLD].meaning;
    for (uint32_t i = 0; i < other->saved_count; i++)
        if (other->saved[i].reg == own->reg &&
            smv_location_compare(other->saved[i].slot, own->slot) == 0)
            return false;
    return true;
}

uint8_t diff_reader_differences(const diff_reader *reader)
{
    const smv_meaning *a = reader->sides[SMV_OLD].meaning, *b = reader->sides[SMV_NEW].meaning;
    unsigned differs = 0;
    if (a->has_frame != b->has_frame)
        differs = SMV_DIFFERS_MAP;
    else if (a->frame.size != b->frame.size || a->frame.dynamic != b->frame.dynamic ||
             a->frame.base != b->frame.base)
        differs = SMV_DIFFERS_FRAME;
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++)
        for (uint32_t i = 0; i < reader->sides[side].meaning->saved_count; i++)
            if (diff_reader_saved_only_in(reader, side, i))
                differs |= SMV_DIFFERS_SAVED;
    if (reader->function_uses_differ)
        differs |= SMV_DIFFERS_USES;
    for (uint32_t i = 0; i < reader->rows.count; i++)
        differs |= reader->rows.items[i].differs;
    return (uint8_t)differs;
}
