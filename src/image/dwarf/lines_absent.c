/* Stands in for lines.c in a build without libdw, where no address has a line. */
#include "image/dwarf/lines.h"

#include "image/reader.h"

void image_lines_free(struct image_lines *lines)
{
    (void)lines;
}

const char *image_lines_obstacle(image *binary)
{
    (void)binary;
    return NULL;
}

bool image_has_lines(image *binary)
{
    (void)binary;
    return false;
}

bool image_line_at(image *binary, uint64_t address, image_line *found)
{
    (void)binary, (void)address, (void)found;
    return false;
}

void image_visit_positions(image *binary, uint64_t address, image_position_visitor *visit,
                           void *context)
{
    (void)binary, (void)address, (void)visit, (void)context;
}
