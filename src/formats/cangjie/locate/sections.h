/* Where an image keeps its Cangjie tables: in named sections, or where a header says. */
#ifndef SMVIEW_FORMATS_CANGJIE_LOCATE_SECTIONS_H
#define SMVIEW_FORMATS_CANGJIE_LOCATE_SECTIONS_H

#include "image/image.h"

typedef enum {
    CJ_DESCRIPTORS,
    CJ_DICTIONARIES,
    CJ_STRINGS,
    CJ_MAPS,
    CJ_GC_FLAGS,
    CJ_VERSIONS, /* pointers to the compilers' version strings */
    CJ_TABLE_COUNT,
} cj_table_kind;

typedef struct {
    const image_section *section; /* NULL if the table is empty or absent */
    uint64_t address;
    span bytes;
} cj_extent;

typedef struct {
    cj_extent tables[CJ_TABLE_COUNT]; /* of several sections of one name, the first */
    const char *const *section_names; /* by table; NULL where there is a header */
    cj_extent header;
    bool before_1_0;
} cj_sections;

/* SMV_NOT_FOUND unless the image has descriptors. */
smv_status cj_find_sections(const image *binary, cj_sections *layout, smv_error *error);

const char *cj_table_name(cj_table_kind kind);
/* What `section` holds of a table; all zero if nothing. */
cj_extent cj_table_in(const cj_sections *layout, cj_table_kind kind, const image_section *section);

static inline uint64_t cj_file_offset(cj_extent extent)
{
    return extent.section->file_offset + (extent.address - extent.section->address);
}

#endif
