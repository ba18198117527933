/* Every kind of field in a Cangjie map, declared once. */
#ifndef SMVIEW_FORMATS_CANGJIE_MAP_KINDS_H
#define SMVIEW_FORMATS_CANGJIE_MAP_KINDS_H

#include "formats/common/fields.h"

enum { CJ_PC_WIDTH = 32, CJ_TAG_WIDTH = 4 };

/* The columns of a row after its PC offset. The first four also number the tables they index. */
typedef enum {
    CJ_REGISTERS,
    CJ_SLOTS,
    CJ_LINES,
    CJ_DERIVED,
    CJ_STACK_REGISTERS,
    CJ_STACK_SLOTS,
    CJ_MAX_COLUMNS,
    CJ_TABLES = CJ_STACK_REGISTERS,
} cj_column;

static inline cj_column cj_table_of(cj_column column)
{
    return column < CJ_TABLES ? column : column - CJ_TABLES;
}

typedef enum {
    CJ_VARINT_TAG,
    CJ_VARINT_VALUE,
    CJ_HEADER,
    CJ_FRAME_SIZE,
    CJ_SLOT_FORMAT,
    CJ_PROLOGUE,
    CJ_SAVED_MASK,
    CJ_SAVED_DISTANCE, /* its number is its bit in the mask */
    CJ_ROW_HEADER,
    CJ_ROW_COUNT,
    CJ_PADDING_WIDTH,
    CJ_PADDING,
    CJ_ROWS,
    CJ_ROW,
    CJ_PC_OFFSET,
    CJ_MASK_WIDTH,
    CJ_BASE_WIDTH,
    CJ_BITMAP_WIDTH,
    CJ_LINE_WIDTH,
    CJ_SLOT_BASE,
    CJ_SLOT_BITMAP,
    CJ_TOKEN,
    CJ_TOKEN_KIND,
    CJ_TOKEN_LITERAL,
    CJ_TOKEN_FILL,
    CJ_TOKEN_COUNT,
    CJ_TOKEN_PADDING,
    CJ_DERIVED_REGISTERS,
    CJ_DERIVED_SLOTS,
    CJ_TAIL,
    /* Add a cj_column to each of these. */
    CJ_COLUMN_WIDTH,
    CJ_INDEX = CJ_COLUMN_WIDTH + CJ_MAX_COLUMNS,
    CJ_TABLE = CJ_INDEX + CJ_MAX_COLUMNS,
    CJ_TABLE_COUNT = CJ_TABLE + CJ_TABLES,
    CJ_ENTRY = CJ_TABLE_COUNT + CJ_TABLES,
    CJ_KIND_COUNT = CJ_ENTRY + CJ_TABLES,
} cj_kind;

extern const field_kind cj_kinds[CJ_KIND_COUNT];

#endif
