/* Source lines from the DWARF of an image of any container. Nothing is read until asked for. */
#ifndef SMVIEW_IMAGE_DWARF_LINES_H
#define SMVIEW_IMAGE_DWARF_LINES_H

#include "image/image.h"

/* The strings last as long as the image. */
typedef struct {
    const char *file;      /* relative to the directory if it is inside it */
    const char *directory; /* that of the compilation; "" if unknown */
    uint32_t line;         /* 0 for code that belongs to no line */
} image_line;

/* Why the image's lines cannot be read. NULL if they can, if it has none, or without libdw. */
const char *image_lines_obstacle(image *binary);
/*
 * Where the image's lines are, if it has no DWARF line table that this build would read: "in a
 * separate debug file". NULL if nothing shows that it has any.
 */
const char *image_lines_elsewhere(image *binary);
/* False if image_line_at() is false for every address. It reads no line table. */
bool image_has_lines(image *binary);
/* False if no DWARF that can be read covers the instruction that holds `address`. */
bool image_line_at(image *binary, uint64_t address, image_line *found);

/* One of the frames that a debugger lists for an instruction. */
typedef struct {
    const char *function; /* the linkage name, or else the plain one; NULL if not recorded */
    image_line at;        /* its file is "" if not recorded */
    uint32_t depth;       /* 0 for the innermost; one more for the call that it was inlined at */
} image_position;

/*
 * Calls `visit` with the line of the instruction at `address`, then with each call site that it was
 * inlined at, innermost first. It makes no call where image_line_at() is false.
 * `visit` must not ask the image for lines.
 */
typedef void image_position_visitor(void *context, const image_position *position);
void image_visit_positions(image *binary, uint64_t address, image_position_visitor *visit,
                           void *context);

#endif
