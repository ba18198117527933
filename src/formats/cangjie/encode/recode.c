#include "formats/cangjie/encode/recode.h"

#include "formats/cangjie/encode/numbers.h"
#include "formats/cangjie/map/layout.h"

enum { STEP = 56 }; /* the most that span_bits() reads */

/* The widths that can change. */
typedef struct {
    unsigned pc, last_column;
} row_shape;

static void copy_bits(bit_cursor *cursor, smv_group group, span bytes, uint32_t from, uint32_t to)
{
    for (; from < to; from += STEP) {
        unsigned width = to - from < STEP ? to - from : STEP;
        cursor_put(cursor, group, span_bits(bytes, from, width), width);
    }
}

static uint32_t stored_pc(const cj_layout *layout, unsigned changes, uint32_t row)
{
    uint32_t before = changes & CJ_DELTA_PCS && row ? cj_row_offset(layout, row - 1) : 0;
    return cj_row_offset(layout, row) - before;
}

static bool states_pc_width(unsigned changes)
{
    return changes & (CJ_NARROW_PCS | CJ_DELTA_PCS);
}

static row_shape choose_shape(const cj_layout *layout, unsigned changes)
{
    cj_column last = layout->column_count - 1;
    row_shape shape = {CJ_PC_WIDTH, layout->column_width[last]};
    if (!changes)
        return shape;
    if (states_pc_width(changes)) {
        uint32_t all_bits = 0;
        for (uint32_t row = 0; row < layout->rows.count; row++)
            all_bits |= stored_pc(layout, changes, row);
        shape.pc = cj_width_of(all_bits);
    }
    /* As the compiler sizes every other column. */
    uint32_t entries = layout->tables[cj_table_of(last)].count;
    unsigned needed = cj_width_of(entries + (entries < UINT32_MAX));
    shape.last_column = needed < shape.last_column ? needed : shape.last_column;
    if (!(changes & CJ_PACKED_ROWS))
        shape.last_column +=
            -(shape.pc + layout->column_start[last] - CJ_PC_WIDTH + shape.last_column) % 8;
    return shape;
}

static void put_row_header(bit_cursor *cursor, const cj_layout *layout, unsigned changes,
                           row_shape shape)
{
    cj_put_varint(cursor, SMV_GROUP_ROWS, layout->rows.count);
    if (layout->rows.count) {
        if (states_pc_width(changes))
            cj_put_varint(cursor, SMV_GROUP_ROWS, shape.pc);
        for (cj_column column = 0; column + 1 < layout->column_count; column++)
            cj_put_varint(cursor, SMV_GROUP_ROWS, layout->column_width[column]);
        cj_put_varint(cursor, SMV_GROUP_ROWS, shape.last_column);
    }
    if (!(changes & CJ_PACKED_ROWS))
        cj_put_row_padding(cursor);
}

static void put_rows(bit_cursor *cursor, const cj_layout *layout, unsigned changes, row_shape shape)
{
    cj_column last = layout->column_count - 1;
    span bytes = layout->source->bytes;
    unsigned kept = layout->column_start[last] - CJ_PC_WIDTH;
    unsigned indices = kept + shape.last_column, own = layout->rows.width - CJ_PC_WIDTH;
    for (uint32_t row = 0; row < layout->rows.count; row++) {
        uint32_t start = cj_row_bit(layout, row) + CJ_PC_WIDTH;
        cursor_put(cursor, SMV_GROUP_ROWS, stored_pc(layout, changes, row), shape.pc);
        /* The last column only gains or loses zeros at its top, so most rows take one step. */
        if (own <= STEP && indices <= STEP) {
            cursor_put(cursor, SMV_GROUP_ROWS, span_bits(bytes, start, own), indices);
            continue;
        }
        copy_bits(cursor, SMV_GROUP_ROWS, bytes, start, start + kept);
        cursor_put(cursor, SMV_GROUP_ROWS, cj_row_index(layout, row, last), shape.last_column);
    }
}

static void put_map(bit_cursor *cursor, const cj_layout *layout, unsigned changes)
{
    row_shape shape = choose_shape(layout, changes);
    span bytes = layout->source->bytes;
    const cj_table *last = &layout->tables[CJ_TABLES - 1];
    copy_bits(cursor, SMV_GROUP_HEADER, bytes, 0, layout->row_header_bit);
    put_row_header(cursor, layout, changes, shape);
    if (layout->rows.count) {
        put_rows(cursor, layout, changes, shape);
        copy_bits(cursor, SMV_GROUP_SLOTS, bytes, cj_row_bit(layout, layout->rows.count),
                  last->bit + last->count * last->width);
    }
    cursor_align(cursor, SMV_GROUP_PADDING, 1);
}

void cj_recode(const cj_source *source, format_recoding *ways, unsigned count)
{
    cj_layout layout;
    smv_error ignored;
    bool sound = cj_layout_read(&layout, source, &ignored) == SMV_OK;
    for (unsigned i = 0; sound && i < count; i++)
        put_map(&ways[i].cursor, &layout, ways[i].changes);
}
