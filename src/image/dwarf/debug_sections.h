/*
 * An image's DWARF sections, presented as an ELF file in memory. libdw reads only ELF, applies no
 * relocations, and writes to the headers of sections that it decompresses.
 */
#ifndef SMVIEW_IMAGE_DWARF_DEBUG_SECTIONS_H
#define SMVIEW_IMAGE_DWARF_DEBUG_SECTIONS_H

#include <libelf.h>

#include "image/reader.h"

typedef struct {
    Elf *elf;
    uint8_t *memory;
    const char *obstacle; /* why the DWARF cannot be read, or NULL */
    bool unpacked_badly;  /* the obstacle is damage */
} debug_sections;

typedef enum { DEBUG_LINES, DEBUG_VARIABLES } debug_purpose;

/* The section that ELF calls `name`, compressed or not, or NULL. */
const image_section *debug_section_named(const image *binary, const char *name);

/* False without such DWARF, with an obstacle, or out of memory. Always close `sections`. */
bool debug_sections_open(debug_sections *sections, image *binary, debug_purpose purpose);
void debug_sections_close(debug_sections *sections);

#endif
