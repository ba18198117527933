/* Slips in reading locations: misreading the bit that names one, or following a wrong index. */
#include "teach/quiz/slip_finder.h"

#include <stdlib.h>

#include "base/array.h"

/* How one place of the right answer comes about. */
typedef struct {
    const question *q;
    smv_location at;
    uint32_t cell;
    smv_form form;
    uint32_t base;          /* the field, or SMV_NONE */
    int64_t position, last; /* of its bit in a mask or bitmap, and of the last bit */
    int64_t step;           /* bytes for each bit of a bitmap or each unit of a distance; or 0 */
    int64_t base_value;
} place_reading;

static place_reading reading_of(const question *q, uint32_t place)
{
    place_reading r = {q, q->right.places[place], smv_map_leaf_at(q->map, q->bits[place]),
                       .base = SMV_NONE};
    if (r.cell == SMV_NONE)
        return r;
    const smv_field *field = smv_map_field(q->map, r.cell);
    int64_t size = q->part->target.slot_size;
    r.form = field_form(q->map, r.cell);
    r.position = q->bits[place] - field->bit;
    r.last = field->width - 1;
    if (r.form == SMV_FORM_SLOTS_DOWN || r.form == SMV_FORM_SLOTS_UP) {
        r.step = r.form == SMV_FORM_SLOTS_UP ? size : -size;
        r.base = field_base(q->map, r.cell);
        if (r.base != SMV_NONE)
            r.base_value = field_signed(q->map, r.base, smv_map_field(q->map, r.base)->value);
    } else if (r.at.place == SMV_IN_SLOT) {
        r.cell = field_cell(q->map, r.cell);
        field = smv_map_field(q->map, r.cell);
        r.position = (int64_t)(field->value & UINT32_MAX);
        if (r.position && (llabs(r.at.offset) == r.position * size || r.at.offset == r.position))
            r.step = r.at.offset / r.position;
    }
    return r;
}

static smv_location moved(const place_reading *r, int64_t bytes)
{
    smv_location at = r->at;
    int64_t offset = at.offset + bytes;
    if (at.place == SMV_IN_SLOT && offset == (int32_t)offset)
        at.offset = (int32_t)offset;
    return at;
}

static smv_location at_position(const place_reading *r, int64_t position)
{
    const smv_part *part = r->q->part;
    if (r->form == SMV_FORM_MASK && position < part->register_count)
        return (smv_location){.reg = part->registers[position]};
    return moved(r, (position - r->position) * r->step);
}

static bool is_distance(const place_reading *r)
{
    return r->step && r->form == SMV_FORM_NUMBER;
}

static smv_location by_tag(const place_reading *r)
{
    const smv_map *map = r->q->map;
    return is_distance(r) && smv_map_field(map, r->cell)->compound
               ? at_position(r, (int64_t)smv_map_field(map, r->cell + 1)->value)
               : r->at;
}

static smv_location from_other_end(const place_reading *r)
{
    if (is_distance(r))
        return at_position(r, (int64_t)(slips_reversed(r->q->map, r->cell) & UINT32_MAX));
    return at_position(r, r->last - r->position);
}

static int64_t reversed_base_error(const place_reading *r)
{
    const smv_map *map = r->q->map;
    return r->base == SMV_NONE
               ? 0
               : field_signed(map, r->base, slips_reversed(map, r->base)) - r->base_value;
}

static smv_location with_base_reversed(const place_reading *r)
{
    return moved(r, reversed_base_error(r));
}

static smv_location with_both_reversed(const place_reading *r)
{
    place_reading other = *r;
    other.at = from_other_end(r);
    return moved(&other, reversed_base_error(r));
}

static smv_location counting_from_one(const place_reading *r)
{
    return r->form == SMV_FORM_NUMBER ? r->at : at_position(r, r->position + 1);
}

static smv_location negated(const place_reading *r)
{
    return moved(r, -2 * (int64_t)r->at.offset);
}

static smv_location with_base_negated(const place_reading *r)
{
    return moved(r, -2 * r->base_value);
}

static smv_location with_base_unsigned(const place_reading *r)
{
    if (r->base == SMV_NONE)
        return r->at;
    return moved(r, (int64_t)smv_map_field(r->q->map, r->base)->value - r->base_value);
}

static smv_location going_other_way(const place_reading *r)
{
    return r->base == SMV_NONE ? r->at : moved(r, 2 * (r->base_value - r->at.offset));
}

static smv_location in_bytes(const place_reading *r)
{
    int64_t distance = r->at.offset - r->base_value;
    if (!r->step || (r->base == SMV_NONE && !is_distance(r)))
        return r->at;
    return moved(r, distance / llabs(r->step) - distance);
}

static smv_location without_earlier_groups(const place_reading *r)
{
    return r->base == SMV_NONE ? r->at
                               : moved(r, r->base_value + r->position * r->step - r->at.offset);
}

static void add_misreadings(const question *q, slip_list *slips)
{
    static const char sign[] =
        "That has the wrong sign: it lies on the other side of the frame base.";
    static const struct {
        slip_kind kind;
        smv_location (*misread)(const place_reading *);
        const char *words;
    } ways[] = {
        {SLIP_TAG, by_tag, slip_of_tag},
        {SLIP_SIGN, negated, sign},
        {SLIP_SIGN, with_base_unsigned, slip_of_unsigned},
        {SLIP_SIGN, with_base_negated, sign},
        {SLIP_DIRECTION, going_other_way,
         "That goes the wrong way from the base. Each further bit is one slot lower."},
        {SLIP_GROUPS, without_earlier_groups,
         "That leaves out the groups before this token. It goes on where they stopped."},
        {SLIP_FROM_ONE, counting_from_one,
         "That is one too far, as if you were counting bits from 1. The first bit is bit 0."},
        {SLIP_BIT_ORDER, from_other_end, slip_of_order},
        {SLIP_BIT_ORDER, with_both_reversed, slip_of_order},
        {SLIP_BIT_ORDER, with_base_reversed, slip_of_order},
        {SLIP_UNITS, in_bytes,
         "That counts in bytes, but the map counts in whole slots. Multiply."},
    };
    place_reading readings[ANSWER_MAX_PLACES];
    for (uint32_t i = 0; i < q->right.count; i++)
        readings[i] = reading_of(q, i);
    for (size_t way = 0; way < COUNT_OF(ways); way++) {
        quiz_answer given = {0};
        for (uint32_t i = 0; i < q->right.count; i++)
            answer_add(&given, ways[way].misread(&readings[i]));
        slips_add(slips, q, ways[way].kind, ways[way].words, &given);
    }
}

/* In `given`, the places of the entry `taken` stand in for those of the entry `meant`. */
static bool swap_entry(const question *q, quiz_answer *given, uint32_t meant, uint32_t taken)
{
    question other = {q->map, q->part, ASK_NAMES, .field = taken};
    smv_error ignored;
    if (taken == SMV_NONE || question_solve(&other, &ignored) != SMV_OK || !other.right.count)
        return false;
    for (uint32_t i = 0; i < given->count; i++) {
        uint32_t place = answer_find(&q->right, given->places[i]);
        if (place == SMV_NONE || !field_holds(smv_map_field(q->map, meant), q->bits[place]))
            answer_add(&other.right, given->places[i]);
    }
    *given = other.right;
    return true;
}

typedef uint64_t index_misreading(const smv_map *map, uint32_t index, uint32_t entry);

static uint64_t as_from_zero(const smv_map *map, uint32_t index, uint32_t entry)
{
    (void)index;
    return smv_map_field(map, entry)->number + (uint64_t)(field_sibling(map, entry, 0) == SMV_NONE);
}

static uint64_t as_one_less(const smv_map *map, uint32_t index, uint32_t entry)
{
    (void)index;
    return smv_map_field(map, entry)->number - UINT64_C(1);
}

static uint64_t as_reversed(const smv_map *map, uint32_t index, uint32_t entry)
{
    (void)entry;
    return slips_reversed(map, index);
}

/* The slip in each column alone, and in all of them. */
static void add_wrong_index(const question *q, slip_list *slips, slip_kind kind, const char *words,
                            index_misreading *misread)
{
    quiz_answer in_all = q->right;
    uint32_t done = SMV_NONE;
    for (uint32_t i = 0; i < q->right.count; i++) {
        uint32_t indices[MAX_INDICES];
        unsigned count = field_indices_to(q->map, q->field, q->role, q->bits[i], indices);
        uint32_t entry = count ? field_target(q->map, indices[count - 1]) : SMV_NONE;
        if (entry == SMV_NONE || entry == done)
            continue;
        done = entry;
        slips_add_number(slips, q, SLIP_INDEX, slip_of_index, smv_map_field(q->map, entry)->number);
        uint32_t taken = field_sibling(q->map, entry, misread(q->map, indices[count - 1], entry));
        quiz_answer in_one = q->right;
        if (swap_entry(q, &in_one, entry, taken) && swap_entry(q, &in_all, entry, taken))
            slips_add(slips, q, kind, words, &in_one);
    }
    slips_add(slips, q, kind, words, &in_all);
}

static void add_other_rows(const question *q, slip_list *slips)
{
    uint32_t count = smv_map_meaning(q->map)->row_count;
    question other = *q;
    smv_error ignored;
    for (other.row = q->row - (q->row > 0); other.row <= q->row + 1 && other.row < count;
         other.row++)
        if (question_solve(&other, &ignored) == SMV_OK && other.right.count)
            slips_add(slips, q, SLIP_OTHER_ROW, slip_of_row, &other.right);
}

void slips_of_places(const question *q, slip_list *slips)
{
    if (q->field != SMV_NONE) {
        add_wrong_index(q, slips, SLIP_FROM_ZERO, slip_of_zero, as_from_zero);
        add_wrong_index(q, slips, SLIP_BIT_ORDER, slip_of_index_order, as_reversed);
    }
    add_misreadings(q, slips);
    if (q->kind == ASK_ROLE)
        add_other_rows(q, slips);
    if (q->field != SMV_NONE)
        add_wrong_index(q, slips, SLIP_OTHER_ROW,
                        "That is the entry before the one that the index gives.", as_one_less);
}
