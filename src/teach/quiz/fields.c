#include "teach/quiz/fields.h"

#include <string.h>

#include "base/span.h"

enum { LONGEST_DIGITS = 40 };

uint32_t field_at_path(const smv_map *map, const char *path)
{
    for (uint32_t i = 0; i < smv_map_field_count(map); i++) {
        char own[SMV_PATH_TEXT];
        if (strcmp(smv_map_field_path(map, i, own), path) == 0)
            return i;
    }
    return SMV_NONE;
}

uint32_t field_of_row(const smv_map *map, uint32_t row)
{
    const smv_row *safepoint = &smv_map_meaning(map)->rows[row];
    return smv_map_field_within(map, safepoint->bit, safepoint->width);
}

uint32_t field_target(const smv_map *map, uint32_t index)
{
    const smv_field *field = smv_map_field(map, index);
    return field->link_width ? smv_map_field_within(map, field->link_bit, field->link_width)
                             : SMV_NONE;
}

uint32_t field_sibling(const smv_map *map, uint32_t entry, uint64_t number)
{
    uint32_t table = smv_map_field(map, entry)->parent;
    if (table == SMV_NONE)
        return SMV_NONE;
    for (uint32_t i = table + 1; i < smv_map_field(map, table)->end; i = smv_map_field(map, i)->end)
        if (!smv_map_field(map, i)->name && smv_map_field(map, i)->number == number)
            return i;
    return SMV_NONE;
}

uint32_t field_base(const smv_map *map, uint32_t bitmap)
{
    for (uint32_t i = field_entry(map, bitmap); i < bitmap; i++)
        if (field_form(map, i) == SMV_FORM_SIGNED)
            return i;
    return SMV_NONE;
}

uint32_t field_line_index(const smv_map *map, uint32_t row)
{
    uint32_t first = field_of_row(map, row);
    for (uint32_t i = first; first != SMV_NONE && i < smv_map_field(map, first)->end; i++) {
        uint32_t entry = field_target(map, i);
        if (entry != SMV_NONE && smv_map_field(map, entry)->leaf &&
            smv_map_field(map, entry)->group == SMV_GROUP_LINES)
            return i;
    }
    return SMV_NONE;
}

uint32_t field_entry(const smv_map *map, uint32_t field)
{
    uint32_t entry = field;
    for (uint32_t at = field; at != SMV_NONE; at = smv_map_field(map, at)->parent)
        if (!smv_map_field(map, at)->name || smv_map_field(map, at)->compound)
            entry = at;
    return entry;
}

uint32_t field_naming(const smv_map *map, uint32_t bit)
{
    uint32_t leaf = smv_map_leaf_at(map, bit);
    if (leaf == SMV_NONE)
        return SMV_NONE;
    const smv_field *field = smv_map_field(map, leaf);
    uint32_t entry = field_entry(map, leaf);
    if (smv_map_field(map, entry)->row == SMV_NONE)
        return entry;
    return field->name && field->parent != entry ? field->parent : leaf;
}

uint32_t field_top(const smv_map *map, uint32_t field)
{
    while (smv_map_field(map, field)->parent != SMV_NONE)
        field = smv_map_field(map, field)->parent;
    return field;
}

smv_form field_form(const smv_map *map, uint32_t field)
{
    smv_description words;
    smv_map_describe(map, field, &words);
    return words.form;
}

uint64_t form_worth(smv_form form, uint32_t bit)
{
    if (!form_is_in_sevens(form))
        return bit < 64 ? UINT64_C(1) << bit : 0;
    return bit < 64 && bit % 8 != 7 ? UINT64_C(1) << (bit - bit / 8) : 0;
}

uint64_t form_unsigned(smv_form form, uint64_t raw)
{
    uint64_t sum = 0;
    for (uint32_t bit = 0; bit < 64; bit++)
        sum += raw >> bit & 1 ? form_worth(form, bit) : 0;
    return sum;
}

int64_t field_signed(const smv_map *map, uint32_t field, uint64_t raw)
{
    uint32_t width = smv_map_field(map, field)->width;
    smv_form form = field_form(map, field);
    uint64_t number = form_unsigned(form, raw);
    if (form == SMV_FORM_ZIGZAG)
        return (int64_t)(number & 1 ? ~(number >> 1) : number >> 1);
    return form == SMV_FORM_SIGNED && width && width < 64 ? sign_extend(number, width)
                                                          : (int64_t)number;
}

/* "slot table entry 2", but "local bitmap 2" rather than "local bitmaps bitmap 2". */
static void put_table_of(strbuf *words, const smv_map *map, uint32_t entry)
{
    smv_description table, own;
    smv_map_describe(map, smv_map_field(map, entry)->parent, &table);
    smv_map_describe(map, entry, &own);
    const char *last = strrchr(table.label, ' ') ? strrchr(table.label, ' ') + 1 : table.label;
    if (strncmp(last, own.label, strcspn(own.label, " ")) == 0)
        strbuf_add(words, "%.*s", (int)(last - table.label), table.label);
    else
        strbuf_add(words, "%s ", table.label);
}

void field_put_title(strbuf *words, const smv_map *map, uint32_t field)
{
    uint32_t entry = field_entry(map, field);
    const smv_field *outermost = smv_map_field(map, entry);
    bool is_row = outermost->row < smv_map_meaning(map)->row_count &&
                  field_of_row(map, outermost->row) == entry;
    if (!outermost->name && !is_row && outermost->parent != SMV_NONE)
        put_table_of(words, map, entry);
    field_put_short_title(words, map, field);
}

void field_put_short_title(strbuf *words, const smv_map *map, uint32_t field)
{
    enum { DEEPEST = 8 };
    uint32_t holders[DEEPEST];
    unsigned count = 0;
    for (uint32_t at = field; at != SMV_NONE && count < DEEPEST;
         at = smv_map_field(map, at)->parent)
        if (at == field || !smv_map_field(map, at)->name || smv_map_field(map, at)->compound)
            holders[count++] = at;
    while (count--) {
        smv_description about;
        smv_map_describe(map, holders[count], &about);
        strbuf_add(words, "%s%s", about.label, count ? ", " : "");
    }
}

uint32_t field_significant_width(const smv_field *field)
{
    uint32_t width = field->width;
    while (field->leaf && field->width >= 32 && field->width <= 64 && width > 8 && width % 8 == 0 &&
           !(field->value >> (width - 8)))
        width -= 8;
    return width;
}

void field_put_digits(strbuf *words, const smv_map *map, uint32_t field)
{
    const smv_field *own = smv_map_field(map, field);
    uint32_t width = field_significant_width(own);
    for (uint32_t i = 0; i < width && i < LONGEST_DIGITS; i++)
        strbuf_add(words, "%s%u", i && i % 8 == 0 ? " " : "", map_bit(map, own->bit + i));
    strbuf_put(words, width > LONGEST_DIGITS ? "…" : width < own->width ? " 0..0" : "");
}

/* Of the fields from `first` up to `end`, the first or the last that points at `bit`. */
static uint32_t index_to(const smv_map *map, uint32_t first, uint32_t end, uint32_t bit, bool last)
{
    uint32_t found = SMV_NONE;
    for (uint32_t i = first; i < end && (last || found == SMV_NONE); i++)
        if (bit - smv_map_field(map, i)->link_bit < smv_map_field(map, i)->link_width)
            found = i;
    return found;
}

/* Columns of different roles may lead to one entry. They stand in the order of their roles. */
unsigned field_indices_to(const smv_map *map, uint32_t from, smv_role role, uint32_t bit,
                          uint32_t indices[MAX_INDICES])
{
    const smv_field *start = smv_map_field(map, from);
    if (field_holds(start, bit))
        return 0;
    for (uint32_t i = from; role == SMV_DERIVED && i < start->end; i++) {
        const smv_field *index = smv_map_field(map, i);
        uint32_t last = smv_map_leaf_at(map, index->link_bit + index->link_width - 1);
        if (!index->link_width || last == SMV_NONE)
            continue;
        indices[0] = i;
        indices[1] = index_to(map, smv_map_leaf_at(map, index->link_bit), last + 1, bit, false);
        if (indices[1] != SMV_NONE)
            return 2;
    }
    indices[0] = index_to(map, from, start->end, bit, role == SMV_STACK_POINTER);
    return indices[0] != SMV_NONE;
}
