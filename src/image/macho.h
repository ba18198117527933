/* What the parts of the Mach-O reader share. */
#ifndef SMVIEW_IMAGE_MACHO_H
#define SMVIEW_IMAGE_MACHO_H

#include "image/reader.h"

enum { MACHO_X86_64 = 0x1000007, MACHO_ARM64 = 0x100000c, MACHO_NAME_SIZE = 16 };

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
} macho_state;

extern const image_reader macho_reader;

static inline unsigned macho_section_type(span header)
{
    return span_u8(header, 64);
}

#endif
