/* Stands in for lines.c in a build without libdw, where no address has a line. */
#include "image/dwarf/lines.h"

#include <stdlib.h>

struct image_lines {
    char unused;
};

image_lines *image_lines_new(image *binary)
{
    (void)binary;
    return calloc(1, sizeof(image_lines));
}

void image_lines_free(image_lines *lines)
{
    free(lines);
}

const char *image_lines_obstacle(image_lines *lines)
{
    (void)lines;
    return NULL;
}

bool image_line_at(image_lines *lines, uint64_t address, image_line *found)
{
    (void)lines, (void)address, (void)found;
    return false;
}

void image_visit_positions(image_lines *lines, uint64_t address, image_position_visitor *visit,
                           void *context)
{
    (void)lines, (void)address, (void)visit, (void)context;
}
