/* A grid of styled cells. Everything draws here; the terminal and the tests read it. */
#ifndef SMVIEW_TUI_TERM_CANVAS_H
#define SMVIEW_TUI_TERM_CANVAS_H

#include <stdbool.h>
#include <stdint.h>
#include <wchar.h>

#include "smview/types.h"

typedef enum {
    INK_PLAIN,
    INK_FAINT,
    INK_ACCENT,
    INK_BAD,
    INK_GOOD,
    INK_FOUND, /* what a search has found */
    INK_GROUP, /* add an smv_group */
    INK_COUNT = INK_GROUP + SMV_GROUP_COUNT,
} ink;

/* A style is an ink and any of these. */
enum {
    STYLE_INK = 0xff,
    STYLE_BOLD = 1 << 8,
    STYLE_UNDERLINE = 1 << 9,
    STYLE_REVERSE = 1 << 10,
    STYLE_ALTERNATE = 1 << 11, /* the ink's second shade, to tell neighbours apart */
    STYLE_POINTED_AT = STYLE_BOLD | STYLE_UNDERLINE,
};
typedef unsigned style;

typedef struct {
    wchar_t code;   /* 0 in the right half of a wide character */
    wchar_t accent; /* a combining mark, or 0 */
    style look;
} cell;

typedef struct {
    int x, y, width, height;
} rect;

typedef struct {
    int width, height;
    cell *cells;
    int cursor_x, cursor_y; /* where typing goes; cursor_x is -1 to hide it */
} canvas;

/* Makes it blank at this size. All zero is a canvas of no cells. False when memory runs out. */
bool canvas_reset(canvas *sheet, int width, int height);
void canvas_free(canvas *sheet);
/* NULL outside the canvas. */
cell *canvas_cell(const canvas *sheet, int x, int y);
enum { LINE_UP = 1, LINE_DOWN = 2, LINE_LEFT = 4, LINE_RIGHT = 8 };
/* The character from which those lines leave. */
const char *canvas_junction(unsigned lines);
/* Draws the outline of each box, joining lines that meet. */
void canvas_outline(canvas *sheet, const rect *boxes, int count);
/* The cells that `text` would fill. */
int canvas_width(const char *text);

static inline bool rect_holds(rect area, int x, int y)
{
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}

/* Writes along one line of an area. Text is escaped, and ends in "…" if it overruns the area. */
typedef struct {
    canvas *sheet;
    int left, right; /* the first cell, and the one after the last */
    int x, y;
} pen;

/* A line outside the area gives a pen that draws nothing. */
pen pen_at(canvas *sheet, rect area, int line);
static inline int pen_room(const pen *p)
{
    return p->x < p->right ? p->right - p->x : 0;
}
/* Skips forward to a column of the area. */
void pen_skip_to(pen *p, int column);
/* A pen for the next `width` cells, which `p` then skips. */
pen pen_take(pen *p, int width);

void pen_text(pen *p, style look, const char *text);
__attribute__((format(printf, 3, 4))) void pen_format(pen *p, style look, const char *format, ...);
void pen_repeat(pen *p, style look, const char *text, int times);
/* Adds to the style of the whole line; an ink other than INK_PLAIN replaces the one there. */
void pen_restyle(const pen *p, style look);
/* Does that wherever `text` stands in the area, in any case. False if it is nowhere. */
bool canvas_mark(canvas *sheet, rect area, const char *text, style look);

/* The end of the words that fit in `room` cells, or of the characters if one word does not. */
const char *canvas_line_end(const char *text, int room);
/* Breaks `text` at spaces to fill the area. Returns the lines that it took. */
int canvas_paragraph(canvas *sheet, rect area, style look, const char *text);

#endif
