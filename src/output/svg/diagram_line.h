/* One line of a diagram: its bytes, the boxes of its fields, their headings and their notes. */
#ifndef SMVIEW_OUTPUT_SVG_DIAGRAM_LINE_H
#define SMVIEW_OUTPUT_SVG_DIAGRAM_LINE_H

#include <stdio.h>

#include "smview/map.h"

enum { DIAGRAM_LINE_BITS = 64, DIAGRAM_MARGIN = 32, DIAGRAM_GUTTER = 56 };
enum { DIAGRAM_INK = 0x1f2328, DIAGRAM_FAINT = 0x6e7781, DIAGRAM_WHITE = 0xffffff };

typedef struct {
    FILE *out;
    const smv_map *map;
    const unsigned *colours;
    uint64_t first_bit; /* the number that the map's bit 0 is given */
    int cell;           /* the width of a bit */
    int width;          /* of the figure */
    int y;              /* where the next thing goes */
} drawing;

/* `percent` of `colour`, and the rest of `other`. */
unsigned diagram_mix(unsigned colour, unsigned percent, unsigned other);
void diagram_put_box(const drawing *d, int x, int y, int width, int height, unsigned fill,
                     unsigned edge);
/* Draws bits [from, to), which are whole bytes, and moves `y` past them. */
void diagram_put_bits(drawing *d, uint32_t from, uint32_t to);

#endif
