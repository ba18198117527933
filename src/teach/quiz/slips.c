#include "teach/quiz/slip_finder.h"

#include <inttypes.h>
#include <stdio.h>

const char slip_of_tag[] =
    "That takes the tag for the value. A tag above 11 only says how many bits follow; the number "
    "is in those.";
const char slip_of_index[] =
    "That takes the index for the entry. An index only says which entry of a table to read.";
const char slip_of_zero[] =
    "That is the next entry, as if you were counting from 0. Entries count from 1; 0 means none.";
const char slip_of_order[] =
    "That is the other bit order. The first bit is on the left: it is bit 0, and is worth 1.";
const char slip_of_index_order[] =
    "That is where the index leads in the other bit order. Its first bit, on the left, is worth 1.";
const char slip_of_unsigned[] =
    "That misses the sign. The field is signed, so its last bit is worth a negative amount.";
const char slip_of_row[] = "That is the answer for a neighbouring row. Check the offset.";

void slips_add(slip_list *slips, const question *q, slip_kind kind, const char *words,
               const quiz_answer *answer)
{
    if (slips->count == MAX_SLIPS || answer_equals(answer, &q->right))
        return;
    for (unsigned i = 0; i < slips->count; i++)
        if (answer_equals(answer, &slips->items[i].answer))
            return;
    slips->items[slips->count++] = (slip){kind, words, *answer};
}

void slips_add_number(slip_list *slips, const question *q, slip_kind kind, const char *words,
                      int64_t number)
{
    slips_add(slips, q, kind, words, &(quiz_answer){.is_number = true, .number = number});
}

uint64_t slips_reversed(const smv_map *map, uint32_t cell)
{
    const smv_field *field = smv_map_field(map, cell);
    /* A tagged number's value is its last part. */
    field = field->compound ? smv_map_field(map, field->end - 1) : field;
    uint64_t reversed = 0;
    for (uint32_t i = 0; i < field->width && i < 64; i++)
        reversed = reversed << 1 | map_bit(map, field->bit + i);
    return reversed;
}

static void add_digits_as_decimal(const question *q, slip_list *slips, const smv_field *field)
{
    enum { MOST_DIGITS = 18 };
    char hex[24];
    int64_t number = 0;
    for (uint32_t i = 0; i < field->width && field->width <= MOST_DIGITS; i++)
        number = 10 * number + map_bit(q->map, field->bit + i);
    if (number > 1)
        slips_add_number(slips, q, SLIP_DIGITS,
                         "Those are the bits themselves. Add up what each 1 is worth: 1, 2, 4, 8 "
                         "and so on from the left.",
                         number);
    snprintf(hex, sizeof hex, "%" PRIx64, field->value);
    if (answer_read_number(hex, &number))
        slips_add_number(slips, q, SLIP_DIGITS, "If you mean that in hex, write 0x before it.",
                         number);
}

static void slips_of_sevens(const question *q, slip_list *slips, uint32_t cell)
{
    const smv_field *field = smv_map_field(q->map, cell);
    if (field->width > 8)
        slips_add_number(
            slips, q, SLIP_TAG,
            "That counts each byte's last bit, which only says whether more follow. The "
            "next byte's first bit is worth 128.",
            (int64_t)field->value);
    slips_add_number(slips, q, SLIP_BIT_ORDER, slip_of_order,
                     (int64_t)slips_reversed(q->map, cell));
    if (q->kind != ASK_SIGNED || field_form(q->map, cell) != SMV_FORM_ZIGZAG)
        return;
    slips_add_number(slips, q, SLIP_SIGN,
                     "That misses the sign. Here 0, 1, 2, 3, 4 stand for 0, -1, 1, -2, 2.",
                     (int64_t)form_unsigned(SMV_FORM_ZIGZAG, field->value));
    slips_add_number(slips, q, SLIP_SIGN,
                     "That has the wrong sign. The number is negative if its first bit is 1.",
                     -q->right.number);
}

static void slips_of_cell(const question *q, slip_list *slips, uint32_t cell)
{
    const smv_field *field = smv_map_field(q->map, cell);
    uint64_t reversed = slips_reversed(q->map, cell);
    if (!field_is_cell(field))
        return;
    if (form_is_in_sevens(field_form(q->map, cell))) {
        slips_of_sevens(q, slips, cell);
        return;
    }
    if (field->compound && q->part->bit_packed)
        slips_add_number(slips, q, SLIP_TAG, slip_of_tag,
                         (int64_t)smv_map_field(q->map, cell + 1)->value);
    slips_add_number(slips, q, SLIP_BIT_ORDER, slip_of_order, (int64_t)reversed);
    if (q->kind == ASK_SIGNED) {
        slips_add_number(slips, q, SLIP_BIT_ORDER, slip_of_order,
                         field_signed(q->map, cell, reversed));
        slips_add_number(slips, q, SLIP_SIGN, slip_of_unsigned, (int64_t)field->value);
        slips_add_number(slips, q, SLIP_SIGN,
                         "That has the wrong sign. The number is negative if its last bit is 1.",
                         (int64_t)(0 - (uint64_t)q->right.number));
    } else {
        slips_add_number(slips, q, SLIP_SIGN,
                         "That reads it with a sign. The question asks for the bits' plain value.",
                         field_signed(q->map, cell, field->value));
    }
    add_digits_as_decimal(q, slips,
                          field->compound ? smv_map_field(q->map, field->end - 1) : field);
}

static void add_entry(const question *q, slip_list *slips, slip_kind kind, const char *words,
                      uint32_t entry)
{
    if (entry != SMV_NONE)
        slips_add_number(slips, q, kind, words, (int64_t)smv_map_field(q->map, entry)->value);
}

static void slips_of_line(const question *q, slip_list *slips)
{
    const smv_meaning *meaning = smv_map_meaning(q->map);
    uint32_t index = field_line_index(q->map, q->row);
    if (index != SMV_NONE) {
        uint32_t entry = field_target(q->map, index);
        uint64_t number = smv_map_field(q->map, index)->value;
        slips_add_number(slips, q, SLIP_INDEX, slip_of_index, (int64_t)number);
        add_entry(q, slips, SLIP_FROM_ZERO, slip_of_zero, field_sibling(q->map, entry, number + 1));
        add_entry(q, slips, SLIP_BIT_ORDER, slip_of_index_order,
                  field_sibling(q->map, entry, slips_reversed(q->map, index)));
        slips_of_cell(q, slips, entry);
        return;
    }
    for (uint32_t row = q->row - (q->row > 0); row <= q->row + 1 && row < meaning->row_count; row++)
        slips_add_number(slips, q, SLIP_OTHER_ROW, slip_of_row, meaning->rows[row].line);
}

static void slips_of_probes(const question *q, slip_list *slips)
{
    if (q->right.number > 2)
        slips_add_number(slips, q, SLIP_END_PROBES,
                         "That counts only the halving. Before it, the runtime reads the first row "
                         "and the last.",
                         q->right.number - 2);
}

static void slips_of_width(const question *q, slip_list *slips)
{
    const smv_field *field = smv_map_field(q->map, q->field);
    for (uint32_t i = q->field + 1; field->compound && i < field->end; i++)
        slips_add_number(slips, q, SLIP_TAG,
                         "That is only one of its parts. The tag and the value both count.",
                         smv_map_field(q->map, i)->width);
}

void slips_list(const question *q, slip_list *slips)
{
    slips->count = 0;
    /* No bits are read for it. */
    if (q->kind == ASK_FAULT)
        return;
    if (!q->right.is_number)
        slips_of_places(q, slips);
    else if (q->kind == ASK_LINE)
        slips_of_line(q, slips);
    else if (q->kind == ASK_PROBES)
        slips_of_probes(q, slips);
    else if (q->kind == ASK_WIDTH)
        slips_of_width(q, slips);
    else
        slips_of_cell(q, slips, q->field);
}
