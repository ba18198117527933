/* What the two files that put fields into words share. */
#ifndef SMVIEW_FORMATS_LLVM_DESCRIBE_H
#define SMVIEW_FORMATS_LLVM_DESCRIBE_H

#include "base/strbuf.h"
#include "formats/llvm/fields.h"

typedef struct {
    const llvm_map *map;
    const smv_field *field;
    strbuf summary;
    strbuf why;
} llvm_describer;

/* The records' bytes from the field on, or from `back` bytes before it. */
static inline span llvm_bytes_of(const llvm_describer *t, uint32_t back)
{
    return span_from(t->map->records, (t->field->bit - t->map->records_bit) / 8 - back);
}

/* How many bytes into its record or location the field starts, for the kinds that need to know. */
static inline uint32_t llvm_field_start(const smv_field *field)
{
    static const uint8_t starts[LF_KIND_COUNT] = {[LF_PC_OFFSET] = LLVM_PC_AT,
                                                  [LF_LOCATIONS] = LLVM_RECORD_HEAD,
                                                  [LF_SIZE] = LLVM_SIZE_AT,
                                                  [LF_REGISTER] = LLVM_REGISTER_AT,
                                                  [LF_OFFSET] = LLVM_OFFSET_AT};
    return starts[field->kind];
}

/* A location or one of its parts. */
void llvm_tell_location(llvm_describer *t);
/* A live-out or one of its parts. */
void llvm_tell_live_out(llvm_describer *t);

#endif
