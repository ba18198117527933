/* Text in a diagram: cleaned, escaped, and measured without knowing the font. */
#ifndef SMVIEW_OUTPUT_SVG_DIAGRAM_TEXT_H
#define SMVIEW_OUTPUT_SVG_DIAGRAM_TEXT_H

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    int size; /* in pixels */
    bool bold;
    unsigned colour;
    const char *anchor; /* "middle" or "end"; NULL for the start */
} lettering;

/* As the content of an element. */
void diagram_put_escaped(FILE *out, const char *text, size_t length);
/* A little more than common sans-serif fonts take. */
int diagram_text_width(lettering font, const char *text);
/* One line with its baseline at `y`, ending in "…" if it is wider than `room`. */
void diagram_put_line(FILE *out, lettering font, int x, int y, int room, const char *text);

/* Lines are this far apart. */
static inline int diagram_leading(lettering font)
{
    return font.size + 2;
}

/* How many lines `text` takes when broken at spaces; INT_MAX if a word is wider than `room`. */
int diagram_count_lines(lettering font, int room, const char *text);
/* Writes those lines, the first with its baseline at `y`. */
void diagram_put_lines(FILE *out, lettering font, int x, int y, int room, const char *text);

#endif
