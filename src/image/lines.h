/* Source lines from the DWARF in an image of any container. Nothing is read until asked for. */
#ifndef SMVIEW_IMAGE_LINES_H
#define SMVIEW_IMAGE_LINES_H

#include "image/image.h"

typedef struct image_lines image_lines;

/* The strings last until image_lines_free(). */
typedef struct {
    const char *file;      /* relative to the directory if it is inside it */
    const char *directory; /* that of the compilation; "" if unknown */
    uint32_t line;         /* 0 for code that belongs to no line */
} image_line;

/* NULL when memory runs out. */
image_lines *image_lines_new(image *binary);
void image_lines_free(image_lines *lines);
/* False if no DWARF that can be read covers the instruction that holds `address`. */
bool image_line_at(image_lines *lines, uint64_t address, image_line *found);

#endif
