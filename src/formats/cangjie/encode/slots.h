/* The slot table, with plain or run-length bitmaps. */
#ifndef SMVIEW_FORMATS_CANGJIE_ENCODE_SLOTS_H
#define SMVIEW_FORMATS_CANGJIE_ENCODE_SLOTS_H

#include "base/cursor.h"
#include "formats/cangjie/encode/tables.h"

typedef struct {
    unsigned base_width;
    uint32_t bitmap_width;
    bool run_length;
} cj_slot_shape;

cj_slot_shape cj_choose_slot_shape(const cj_tables *tables);
void cj_put_slot_table(bit_cursor *cursor, const cj_tables *tables, cj_slot_shape shape);

#endif
