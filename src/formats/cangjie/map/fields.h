/* Reporting what a layout has found as fields. */
#ifndef SMVIEW_FORMATS_CANGJIE_MAP_FIELDS_H
#define SMVIEW_FORMATS_CANGJIE_MAP_FIELDS_H

#include "formats/cangjie/map/layout.h"

typedef struct {
    field_writer out;
    const cj_layout *layout; /* already read, so that an index can point ahead at its entry */
    uint64_t effort;
} cj_fields;

/* Writes the varint at the next bit as `whole`: one leaf, or a branch with a tag and a value. */
void cj_field_varint(field_writer *out, smv_field whole);

/* The first `count` rows, or entries of a table. */
void cj_field_rows(cj_fields *fields, uint32_t count);
void cj_field_entries(cj_fields *fields, cj_column table, uint32_t count);

#endif
