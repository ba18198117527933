/* The kinds of field in an OCaml map. */
#ifndef SMVIEW_FORMATS_OCAML_KINDS_H
#define SMVIEW_FORMATS_OCAML_KINDS_H

#include "formats/common/fields.h"

typedef enum {
    ML_ROWS,
    ML_ROW,
    ML_RETURN_ADDRESS,
    ML_HAS_DEBUG,
    ML_HAS_ALLOCS,
    ML_FRAME_SIZE,
    ML_SENTINEL,
    ML_LIVE_COUNT,
    ML_LIVE_LIST,
    ML_LIVE,
    ML_ALLOC_COUNT,
    ML_ALLOC_LIST,
    ML_ALLOC,
    ML_DEBUG_LIST,
    ML_DEBUG_OFFSET,
    ML_PADDING,
    ML_REMAINS,

    ML_LOCATIONS,
    ML_LOCATION,
    ML_INLINED,
    ML_RAISE,
    ML_NAME_OFFSET,
    ML_LAST_LINE_OFFSET,
    ML_END_COLUMN,
    ML_START_COLUMN,
    ML_MORE_LINES,
    ML_LINE,
    ML_EXTENDED,
    ML_POSITION,

    ML_NAMES,
    ML_NAME,
    ML_FILE_OFFSET,
    ML_WIDE_START,
    ML_WIDE_END,
    ML_WIDE_END_OFFSET,
    ML_NAME_TEXT,

    ML_FILES,
    ML_FILE,
    ML_KIND_COUNT,
} ml_kind;

extern const field_kind ml_kinds[ML_KIND_COUNT];

#endif
