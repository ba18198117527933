/* The tree of a map's fields, and each of them in words. */
#ifndef SMVIEW_FORMATS_LLVM_FIELDS_H
#define SMVIEW_FORMATS_LLVM_FIELDS_H

#include "formats/common/fields.h"
#include "formats/llvm/map.h"

typedef enum {
    LF_HEADER,
    LF_VERSION,
    LF_FUNCTION_COUNT,
    LF_CONSTANT_COUNT,
    LF_RECORD_TOTAL,
    LF_FUNCTION,
    LF_ADDRESS,
    LF_STACK_SIZE,
    LF_RECORD_COUNT,
    LF_CONSTANTS,
    LF_CONSTANT,
    LF_RECORDS,
    LF_RECORD,
    LF_ID,
    LF_PC_OFFSET,
    LF_LOCATION_COUNT,
    LF_LOCATIONS,
    LF_LOCATION,
    LF_KIND,
    LF_SIZE,
    LF_REGISTER,
    LF_OFFSET,
    LF_LIVE_OUT_COUNT,
    LF_LIVE_OUTS,
    LF_LIVE_OUT,
    LF_LIVE_REGISTER,
    LF_LIVE_SIZE,
    LF_FLAGS,
    LF_RESERVED,
    LF_RESERVED_WORD,
    LF_ALIGNMENT,
    LF_LIVE_OUT_PADDING,
    LF_TAIL,
    LF_KIND_COUNT,
} llvm_field_kind;

extern const field_kind llvm_kinds[LF_KIND_COUNT];

smv_status llvm_report_fields(const llvm_map *map, const map_sink *sink);
void llvm_describe(const llvm_map *map, const smv_field *field, smv_description *description);

#endif
