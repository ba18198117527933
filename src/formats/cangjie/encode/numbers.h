/* The two ways in which a map sizes a number. */
#ifndef SMVIEW_FORMATS_CANGJIE_ENCODE_NUMBERS_H
#define SMVIEW_FORMATS_CANGJIE_ENCODE_NUMBERS_H

#include "base/cursor.h"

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

#endif
