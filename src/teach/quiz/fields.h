/* Finding one's way in a map's fields, for any format. */
#ifndef SMVIEW_TEACH_QUIZ_FIELDS_H
#define SMVIEW_TEACH_QUIZ_FIELDS_H

#include "base/strbuf.h"
#include "smview/map.h"

static inline bool field_holds(const smv_field *field, uint32_t bit)
{
    return bit - field->bit < field->width;
}

/* A cell is a leaf, or one number that is written in parts. */
static inline bool field_is_cell(const smv_field *field)
{
    return field->leaf || field->compound;
}

/* The number that a field is a part of, or else itself. */
static inline uint32_t field_cell(const smv_map *map, uint32_t field)
{
    uint32_t parent = smv_map_field(map, field)->parent;
    return parent != SMV_NONE && smv_map_field(map, parent)->compound ? parent : field;
}

static inline bool form_is_in_sevens(smv_form form)
{
    return form == SMV_FORM_LEB128 || form == SMV_FORM_ZIGZAG;
}

static inline unsigned map_bit(const smv_map *map, uint32_t bit)
{
    return smv_map_byte(map, bit / 8) >> bit % 8 & 1U;
}

/* These give SMV_NONE if there is no such field. */
uint32_t field_at_path(const smv_map *map, const char *path);
uint32_t field_of_row(const smv_map *map, uint32_t row);
/* The entry that an index leads to, or the first of several. */
uint32_t field_target(const smv_map *map, uint32_t index);
/* The entry of that number in the same table as `entry`. */
uint32_t field_sibling(const smv_map *map, uint32_t entry, uint64_t number);
/* The signed base of the entry that holds a bitmap. */
uint32_t field_base(const smv_map *map, uint32_t bitmap);
/* The row's index into a table of lines. */
uint32_t field_line_index(const smv_map *map, uint32_t row);

/* The outermost numbered row or entry that holds `field`, or else its cell or itself. */
uint32_t field_entry(const smv_map *map, uint32_t field);
/* The entry whose bits name a location, or the part of a row that does. SMV_NONE for no field. */
uint32_t field_naming(const smv_map *map, uint32_t bit);
/* The table or header at the top that holds it. */
uint32_t field_top(const smv_map *map, uint32_t field);
smv_form field_form(const smv_map *map, uint32_t field);
/* What one bit adds to a number, whatever its sign. */
uint64_t form_worth(smv_form form, uint32_t bit);
/* What a cell's `raw` bits are worth, without its sign and with it. */
uint64_t form_unsigned(smv_form form, uint64_t raw);
int64_t field_signed(const smv_map *map, uint32_t field, uint64_t raw);

/* "slot table entry 2, base", "row 1", "frame size, tag" */
void field_put_title(strbuf *words, const smv_map *map, uint32_t field);
/* The same without its table's name. */
void field_put_short_title(strbuf *words, const smv_map *map, uint32_t field);
/* Its width, less the last bytes of a wide number if they are all 0. */
uint32_t field_significant_width(const smv_field *field);
/* The first bit on the left, in groups of eight, and "0..0" for those last bytes. */
void field_put_digits(strbuf *words, const smv_map *map, uint32_t field);

enum { MAX_INDICES = 2 };

/*
 * The indices that lead from the field `from` to the bit that names a location of that role, in
 * the order in which they are followed. Returns how many.
 */
unsigned field_indices_to(const smv_map *map, uint32_t from, smv_role role, uint32_t bit,
                          uint32_t indices[MAX_INDICES]);

#endif
