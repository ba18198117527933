/* Reporting what a layout has found as fields. */
#ifndef SMVIEW_FORMATS_CANGJIE_MAP_FIELDS_H
#define SMVIEW_FORMATS_CANGJIE_MAP_FIELDS_H

#include "formats/cangjie/map/layout.h"

/* Once the sink has asked to stop, `status` says why and nothing more is reported. */
typedef struct {
    const cj_layout *layout; /* already read, so that an index can point ahead at its entry */
    const map_sink *sink;    /* has `field` and `end_branch` */
    smv_status status;
    uint32_t number;
    uint32_t row;
    uint64_t effort;
} cj_fields;

void cj_field_branch(cj_fields *fields, cj_kind kind, uint32_t bit);
void cj_field_end_branch(cj_fields *fields);
/* Reports nothing for a width of 0. */
void cj_field_leaf(cj_fields *fields, cj_kind kind, uint32_t bit, uint32_t width);
/* `name` replaces that of the kind, unless it is NULL. */
void cj_field_varint(cj_fields *fields, cj_kind kind, const char *name, uint32_t bit);

/* The first `count` rows, or entries of a table. */
void cj_field_rows(cj_fields *fields, uint32_t count);
void cj_field_entries(cj_fields *fields, cj_column table, uint32_t count);

#endif
