/* What differs within one pair of functions. */
#include <stdlib.h>
#include <string.h>

#include "analysis/diff/diff.h"
#include "base/error.h"

static int compare_places(smv_location a, int64_t a_constant, smv_location b, int64_t b_constant)
{
    /* As recorded: a frame that grows does not change a row from before the prologue. */
    a.shift = b.shift = 0;
    int order = smv_location_compare(a, b);
    if (order || a.place != SMV_IS_CONSTANT)
        return order;
    return (a_constant > b_constant) - (a_constant < b_constant);
}

static int compare_uses(const void *left, const void *right)
{
    const diff_use *first = left, *second = right;
    const smv_use *a = first->use, *b = second->use;
    if (a->role != b->role)
        return a->role - b->role;
    if (first->position != second->position)
        return first->position < second->position ? -1 : 1;
    int order = compare_places(a->at, a->constant, b->at, b->constant);
    if (!order && a->role == SMV_DERIVED)
        order = compare_places(a->base, a->base_constant, b->base, b->base_constant);
    if (!order)
        order = a->flags - b->flags;
    return order ? order : (a->size > b->size) - (a->size < b->size);
}

static bool list_uses(diff_side *side, uint32_t first, uint32_t count)
{
    side->sorted.count = 0;
    uint32_t position = 0;
    for (uint32_t i = 0; i < count; i++) {
        const smv_use *use = &side->meaning->uses[first + i];
        bool ordered = smv_role_about(use->role)->ordered;
        position = ordered && i && use[-1].role == use->role ? position + 1 : 0;
        if (!ARRAY_PUSH(&side->sorted, (diff_use){use, position}))
            return false;
    }
    return true;
}

/* `row` may be SMV_NONE. */
static bool list_row_uses(diff_side *side, uint32_t row)
{
    return row == SMV_NONE ? list_uses(side, 0, 0)
                           : list_uses(side, side->meaning->rows[row].first_use,
                                       side->meaning->rows[row].use_count);
}

/* Merges the two lists. If they are not sorted, it can still tell that they are the same. */
static bool mark_uses(diff_side *sides)
{
    bool differ = false;
    uint32_t at[SMV_SIDE_COUNT] = {0, 0};
    while (at[SMV_OLD] < sides[SMV_OLD].sorted.count || at[SMV_NEW] < sides[SMV_NEW].sorted.count) {
        int order = at[SMV_OLD] == sides[SMV_OLD].sorted.count ? 1
                    : at[SMV_NEW] == sides[SMV_NEW].sorted.count
                        ? -1
                        : compare_uses(&sides[SMV_OLD].sorted.items[at[SMV_OLD]],
                                       &sides[SMV_NEW].sorted.items[at[SMV_NEW]]);
        for (smv_side s = 0; s < SMV_SIDE_COUNT; s++)
            if (s == SMV_OLD ? order <= 0 : order >= 0)
                sides[s]
                    .only_here.items[sides[s].sorted.items[at[s]++].use - sides[s].meaning->uses] =
                    order != 0;
        differ |= order != 0;
    }
    return differ;
}

static bool uses_differ(diff_side *sides)
{
    if (!mark_uses(sides))
        return false;
    for (smv_side s = 0; s < SMV_SIDE_COUNT; s++)
        if (sides[s].sorted.count)
            qsort(sides[s].sorted.items, sides[s].sorted.count, sizeof(diff_use), compare_uses);
    return mark_uses(sides);
}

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

static bool compare_rows(diff_reader *reader, smv_row_pair *pair)
{
    diff_side *sides = reader->sides;
    if (!list_row_uses(&sides[SMV_OLD], pair->row[SMV_OLD]) ||
        !list_row_uses(&sides[SMV_NEW], pair->row[SMV_NEW]))
        return false;
    pair->differs = uses_differ(sides) ? SMV_DIFFERS_USES : 0;
    if (pair->row[SMV_OLD] == SMV_NONE || pair->row[SMV_NEW] == SMV_NONE) {
        pair->differs = SMV_DIFFERS_ROW;
        return true;
    }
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

/* Leaves the function's own uses listed. */
static bool read_side(diff_side *side, uint32_t function)
{
    static const smv_meaning nothing = {0};
    if (!side->map && !(side->map = smv_map_new()))
        return false;
    side->present = function != SMV_NONE;
    side->meaning = side->present ? smv_map_meaning(side->map) : &nothing;
    if (side->present &&
        smv_map_read(side->map, side->file, function, SMV_READ_ROWS) == SMV_NO_MEMORY)
        return false;
    return ARRAY_RESERVE(&side->only_here, side->meaning->use_count) &&
           list_uses(side, 0, side->meaning->function_use_count);
}

bool diff_reader_read(diff_reader *reader, const uint32_t functions[SMV_SIDE_COUNT])
{
    diff_side *sides = reader->sides;
    reader->rows.count = 0;
    bool done = read_side(&sides[SMV_OLD], functions[SMV_OLD]) &&
                read_side(&sides[SMV_NEW], functions[SMV_NEW]) &&
                diff_align(sides[SMV_OLD].meaning, sides[SMV_NEW].meaning, &reader->rows);
    reader->function_uses_differ = done && uses_differ(sides);
    for (uint32_t i = 0; done && i < reader->rows.count; i++)
        done = compare_rows(reader, &reader->rows.items[i]);
    if (!done)
        reader->rows.count = 0;
    return done;
}

void diff_reader_free(diff_reader *reader)
{
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
        smv_map_free(reader->sides[side].map);
        free(reader->sides[side].only_here.items);
        free(reader->sides[side].sorted.items);
    }
    free(reader->rows.items);
}

smv_status smv_diff_select(smv_diff *diff, uint32_t pair, smv_error *error)
{
    bool done = diff_reader_read(diff->readers, smv_diff_pair(diff, pair)->function);
    return done ? SMV_OK : error_no_memory(error);
}

const smv_map *smv_diff_map(const smv_diff *diff, smv_side side)
{
    return diff->readers->sides[side].present ? diff->readers->sides[side].map : NULL;
}

uint32_t smv_diff_row_count(const smv_diff *diff)
{
    return diff->readers->rows.count;
}

const smv_row_pair *smv_diff_row(const smv_diff *diff, uint32_t row_pair)
{
    return &diff->readers->rows.items[row_pair];
}

bool smv_diff_use_only_in(const smv_diff *diff, smv_side side, uint32_t use)
{
    return diff->readers->sides[side].only_here.items[use];
}

static bool saved_only_in(const diff_reader *reader, smv_side side, uint32_t saved)
{
    const smv_saved *own = &reader->sides[side].meaning->saved[saved];
    const smv_meaning *other = reader->sides[side == SMV_OLD ? SMV_NEW : SMV_OLD].meaning;
    for (uint32_t i = 0; i < other->saved_count; i++)
        if (other->saved[i].reg == own->reg &&
            smv_location_compare(other->saved[i].slot, own->slot) == 0)
            return false;
    return true;
}

bool smv_diff_saved_only_in(const smv_diff *diff, smv_side side, uint32_t saved)
{
    return saved_only_in(diff->readers, side, saved);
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
            if (saved_only_in(reader, side, i))
                differs |= SMV_DIFFERS_SAVED;
    if (reader->function_uses_differ)
        differs |= SMV_DIFFERS_USES;
    for (uint32_t i = 0; i < reader->rows.count; i++)
        differs |= reader->rows.items[i].differs;
    return (uint8_t)differs;
}
