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
    const char *obstacle; /* why the file's lines cannot be read, or NULL */
} debug_sections;

/* False without a line table, with an obstacle, or out of memory. Always close `sections`. */
bool debug_sections_open(debug_sections *sections, image *binary);
void debug_sections_close(debug_sections *sections);

#endif
