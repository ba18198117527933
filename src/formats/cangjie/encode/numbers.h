/* The ways in which a map sizes its numbers and its padding. */
#ifndef SMVIEW_FORMATS_CANGJIE_ENCODE_NUMBERS_H
#define SMVIEW_FORMATS_CANGJIE_ENCODE_NUMBERS_H

#include "base/cursor.h"
#include "smview/types.h"

/* No field is narrower than one bit. */
static inline unsigned cj_width_of(uint32_t value)
{
    return value ? 32 - (unsigned)__builtin_clz(value) : 1;
}

/* In its shortest form. */
static inline void cj_put_varint(bit_cursor *cursor, unsigned kind, uint32_t value)
{
    enum { LARGEST_IN_TAG = 11 };
    unsigned bytes = value <= LARGEST_IN_TAG ? 0 : (cj_width_of(value) + 7) / 8;
    cursor_put(cursor, kind, bytes ? LARGEST_IN_TAG + bytes : value, 4);
    cursor_put(cursor, kind, value, bytes * 8);
}

/* The padding before the rows, and its length, which takes four bits itself. */
static inline void cj_put_row_padding(bit_cursor *cursor)
{
    cj_put_varint(cursor, SMV_GROUP_ROWS, (uint32_t)(8 - (cursor->bit + 4) % 8) % 8);
    cursor_align(cursor, SMV_GROUP_PADDING, 1);
}

#endif
