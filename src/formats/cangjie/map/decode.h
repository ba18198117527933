/* Reading one Cangjie map. The contracts are those of the same operations in format.h. */
#ifndef SMVIEW_FORMATS_CANGJIE_MAP_DECODE_H
#define SMVIEW_FORMATS_CANGJIE_MAP_DECODE_H

#include "formats/cangjie/map/abi.h"
#include "formats/common/sink.h"

/* A map, and all that reading it depends on. */
typedef struct {
    span bytes; /* from its first byte to the end of the table that holds it */
    uint64_t address;
    uint64_t file_offset;
    smv_target target;
    const cj_abi *abi; /* the target's */
    bool stack_pointer_columns;
    bool has_alias; /* from 1.0 on, the frame size says how far below the base the ABI's alias is */
} cj_source;

smv_status cj_decode(const cj_source *source, const map_sink *sink, smv_error *error);
bool cj_count_rows(const cj_source *source, uint32_t *count);
/* `sink` has `use` and `row`. */
smv_status cj_find_row(const cj_source *source, uint64_t offset, const map_sink *sink,
                       smv_error *error);
void cj_describe(const cj_source *source, const smv_field *field, smv_description *description);
uint32_t cj_measure(const cj_source *source);

#endif
