/* What the parts of the Mach-O reader share. */
#ifndef SMVIEW_IMAGE_MACHO_MACHO_H
#define SMVIEW_IMAGE_MACHO_MACHO_H

#include "image/reader.h"

enum { MACHO_NAME_SIZE = 16 };

typedef struct {
    span header;
    char name[MACHO_NAME_SIZE + 1];
} macho_section;

typedef struct {
    ARRAY(macho_section) sections;
    span symbols;
    span names;
    span indirect_symbols;
    unsigned pointer_format; /* of chained fixups; 0 without them */
    span fixups;
    span import_names;
    ARRAY(image_symbol) exports; /* sorted by name, once a pointer needs them */
    bool exports_read;
} macho_state;

extern const image_reader macho_reader;
extern const image_reader macho_object_reader;

/* Fills in the symbol of `entry` and what is known of it. False if there is no such symbol. */
bool macho_read_symbol(const image *binary, uint32_t index, relocation *entry);
void macho_visit_symbols(image *binary, image_symbol_visitor *visit, void *context);
bool macho_is_external(const image *binary, uint32_t index);
/* Notes where the chained fixups are, and which format their pointers have. */
void macho_find_fixups(image *binary, span fixups);
bool macho_unpack_pointer(image *binary, uint64_t stored, uint64_t *value);
void macho_close(void *state);
/* Adds the relocations of an object's next section, whose made-up address is `base`. */
smv_status macho_add_relocations(image *binary, span header, uint64_t base, smv_error *error);

/* The address in a section's header, which in an object is not the one that it gets. */
static inline uint64_t macho_stated_address(const image *binary, uint32_t section)
{
    const macho_state *state = binary->inner->state;
    return span_u64(state->sections.items[section].header, 32);
}

static inline unsigned macho_section_type(span header)
{
    return span_u8(header, 64);
}

#endif
