/* Where the parts of one map lie, found by reading its headers and stepping over its tables. */
#ifndef SMVIEW_FORMATS_CANGJIE_MAP_LAYOUT_H
#define SMVIEW_FORMATS_CANGJIE_MAP_LAYOUT_H

#include "formats/cangjie/map/abi.h"
#include "formats/cangjie/map/decode.h"
#include "formats/cangjie/map/kinds.h"
#include "formats/common/failure.h"

enum { CJ_LARGEST_PLAIN_TAG = 11, CJ_MAX_VALUE_WIDTH = 32 };

typedef struct {
    uint32_t bit; /* of the first entry */
    uint32_t count;
    uint32_t width; /* of each */
} cj_table;

/* After a failure, what lies past the fault is 0. */
typedef struct {
    const cj_source *source;
    const cj_abi *abi;
    bool whole; /* every table lies inside the source */
    bool run_length;
    uint16_t row_header_bit;
    uint32_t frame_size;
    unsigned column_count;
    uint32_t column_width[CJ_MAX_COLUMNS];
    uint32_t column_start[CJ_MAX_COLUMNS]; /* in a row */
    cj_table rows;
    cj_table tables[CJ_TABLES];
    uint32_t base_width;
    uint32_t end; /* of the map, or of what could be read */
} cj_layout;

typedef struct {
    uint32_t value;
    uint32_t width; /* with the tag */
} cj_varint;

/* The varint in the low bits of `word`. */
static inline cj_varint cj_varint_in(uint64_t word)
{
    uint32_t tag = word & 15;
    if (tag <= CJ_LARGEST_PLAIN_TAG)
        return (cj_varint){tag, CJ_TAG_WIDTH};
    uint32_t width = 8 * (tag - CJ_LARGEST_PLAIN_TAG);
    return (cj_varint){(uint32_t)(word >> CJ_TAG_WIDTH & ((UINT64_C(1) << width) - 1)),
                       CJ_TAG_WIDTH + width};
}

static inline cj_varint cj_varint_at(span bytes, uint32_t bit)
{
    return cj_varint_in(span_u64(bytes, bit / 8) >> bit % 8);
}

/* Entries count from 1. */
static inline uint32_t cj_entry_bit(const cj_table *table, uint32_t index)
{
    return table->bit + (index - 1) * table->width;
}

/* Rows count from 0. */
static inline uint32_t cj_row_bit(const cj_layout *layout, uint32_t row)
{
    return layout->rows.bit + row * layout->rows.width;
}

static inline uint32_t cj_row_offset(const cj_layout *layout, uint32_t row)
{
    return span_u32(layout->source->bytes, cj_row_bit(layout, row) / 8);
}

/* 0 in a column that the map lacks. */
static inline uint64_t cj_row_index(const cj_layout *layout, uint32_t row, cj_column column)
{
    return span_bits(layout->source->bytes, cj_row_bit(layout, row) + layout->column_start[column],
                     layout->column_width[column]);
}

/* The slot in which the prologue saves a register at `distance`, as an offset from the base. */
static inline int64_t cj_saved_offset(const cj_layout *layout, smv_register reg, uint32_t distance)
{
    return (int64_t)distance * layout->source->target.slot_size * cj_saved_side(layout->abi, reg);
}

smv_status cj_layout_read(cj_layout *layout, const cj_source *source, smv_error *error);

/* Reads the map again, up to the same fault, and reports its frame, saves and fields. */
smv_status cj_layout_report(const cj_layout *layout, const map_sink *sink, smv_error *error);

/* Reports one row of a whole layout, and its uses. */
smv_status cj_decode_row(const cj_layout *layout, uint32_t number, const map_sink *sink,
                         smv_error *error);

#endif
