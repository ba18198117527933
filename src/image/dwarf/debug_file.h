/*
 * The separate file that holds the DWARF of a linked image. It is looked for on the local disk
 * alone, in the places that doc/guide/variables.md lists.
 */
#ifndef SMVIEW_IMAGE_DWARF_DEBUG_FILE_H
#define SMVIEW_IMAGE_DWARF_DEBUG_FILE_H

#include "image/reader.h"

typedef struct debug_file {
    span bytes;
    image_set images;  /* empty unless a file of the same build was found */
    smv_error refusal; /* if none was, why the first that is there is not used; else SMV_OK */
} debug_file;

/* Looks for it the first time. NULL for an image with DWARF of its own, and without memory. */
const debug_file *debug_file_of(image *binary);
/* The image to read the DWARF from: that of the debug file, or else `binary`. */
image *debug_file_holder(image *binary);
/* False if there is no file in any of those places. This takes no lock, and reads no file. */
bool debug_file_may_exist(const image *binary);

#endif
