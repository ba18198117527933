/* Every kind of field in a Go map, with its names. */
#ifndef SMVIEW_FORMATS_GO_KINDS_H
#define SMVIEW_FORMATS_GO_KINDS_H

#include "formats/common/fields.h"

typedef enum {
    /* The pieces of a map, in the order in which they are joined. */
    GO_RECORD,
    GO_MAP_INDEX,
    GO_ARGUMENTS,
    GO_LOCALS,
    GO_OBJECTS,
    GO_SP_DELTAS,
    GO_UNSAFE_POINTS,
    GO_LINES,
    GO_FILES,
    GO_INLINING,
    GO_PIECE_COUNT,
    /* A function's record, in order. */
    GO_ENTRY = GO_PIECE_COUNT,
    GO_NAME,
    GO_ARGUMENT_BYTES,
    GO_DEFER_RETURN,
    GO_SP_OFFSET,
    GO_FILE_OFFSET,
    GO_LINE_OFFSET,
    GO_PCDATA_COUNT,
    GO_UNIT,
    GO_START_LINE, /* from Go 1.20 on */
    GO_FUNCTION_ID,
    GO_FLAGS,
    GO_RECORD_PADDING,
    GO_FUNCDATA_COUNT,
    GO_PCDATA,
    GO_FUNCDATA,
    GO_PCDATA_OFFSET,
    GO_FUNCDATA_OFFSET,
    /* A pc-value table. */
    GO_PAIR,
    GO_VALUE_DELTA,
    GO_PC_DELTA,
    GO_TABLE_END,
    /* A table of bitmaps. */
    GO_BITMAP_COUNT,
    GO_BITMAP_WIDTH,
    GO_BITMAP,
    GO_BITMAP_BITS,
    GO_BITMAP_PADDING,
    /* The stack objects. */
    GO_OBJECT_COUNT,
    GO_OBJECT,
    GO_OBJECT_OFFSET,
    GO_OBJECT_SIZE,
    GO_OBJECT_POINTER_BYTES,
    GO_OBJECT_MASK,
    GO_KIND_COUNT,
} go_kind;

extern const field_kind go_kinds[GO_KIND_COUNT];

/* In bytes, for a kind whose width is fixed. */
static inline unsigned go_size_of(go_kind kind)
{
    return go_kinds[kind].width / 8U;
}

/* Places in a record's two lists of offsets. */
enum { GO_UNSAFE_PCDATA, GO_MAP_INDEX_PCDATA, GO_INLINING_PCDATA };
enum { GO_ARGUMENTS_FUNCDATA, GO_LOCALS_FUNCDATA, GO_OBJECTS_FUNCDATA, GO_INLINE_TREE_FUNCDATA };

static inline bool go_is_pc_table(go_kind piece)
{
    return piece == GO_MAP_INDEX || piece >= GO_SP_DELTAS;
}

#endif
