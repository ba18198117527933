#include "tui/term/canvas.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <wctype.h>

#include "output/text.h"

bool canvas_reset(canvas *sheet, int width, int height)
{
    size_t count = (size_t)width * (size_t)height;
    cell *cells = realloc(sheet->cells, (count + 1) * sizeof *cells);
    if (!cells)
        return false;
    *sheet = (canvas){width, height, cells, -1, 0};
    for (size_t i = 0; i < count; i++)
        cells[i] = (cell){.code = ' '};
    return true;
}

void canvas_free(canvas *sheet)
{
    free(sheet->cells);
    *sheet = (canvas){0};
}

cell *canvas_cell(const canvas *sheet, int x, int y)
{
    if (!rect_holds((rect){0, 0, sheet->width, sheet->height}, x, y))
        return NULL;
    return &sheet->cells[(size_t)y * (size_t)sheet->width + (size_t)x];
}

const char *canvas_junction(unsigned lines)
{
    static const char *const shapes[] = {" ", "│", "│", "│", "─", "┘", "┐", "┤",
                                         "─", "└", "┌", "├", "─", "┴", "┬", "┼"};
    return shapes[lines];
}

static unsigned lines_through(rect box, int x, int y)
{
    int right = box.x + box.width - 1;
    int bottom = box.y + box.height - 1;
    unsigned lines = 0;
    if (rect_holds(box, x, y) && (x == box.x || x == right))
        lines |= (y > box.y ? LINE_UP : 0U) | (y < bottom ? LINE_DOWN : 0U);
    if (rect_holds(box, x, y) && (y == box.y || y == bottom))
        lines |= (x > box.x ? LINE_LEFT : 0U) | (x < right ? LINE_RIGHT : 0U);
    return lines;
}

void canvas_outline(canvas *sheet, const rect *boxes, int count)
{
    for (const rect *box = boxes; box < boxes + count; box++) {
        for (int y = 0; y < box->height; y++) {
            bool edge = y == 0 || y == box->height - 1 || box->width < 2;
            for (int x = 0; x < box->width; x += edge ? 1 : box->width - 1) {
                unsigned lines = 0;
                for (int i = 0; i < count; i++)
                    lines |= lines_through(boxes[i], box->x + x, box->y + y);
                pen p = pen_at(sheet, *box, y);
                pen_skip_to(&p, x);
                pen_text(&p, INK_FAINT, canvas_junction(lines));
            }
        }
    }
}

static text_glyph glyph_at(const char *text)
{
    return text_glyph_at(text, !text_is_unicode());
}

int canvas_width(const char *text)
{
    int width = 0;
    while (*text) {
        text_glyph glyph = glyph_at(text);
        width += (int)glyph.width;
        text += glyph.length;
    }
    return width;
}

pen pen_at(canvas *sheet, rect area, int line)
{
    int y = area.y + line;
    int right = area.x + area.width < sheet->width ? area.x + area.width : sheet->width;
    if (line < 0 || line >= area.height || !canvas_cell(sheet, area.x, y) || right < area.x)
        right = area.x;
    return (pen){sheet, area.x, right, area.x, y};
}

void pen_skip_to(pen *p, int column)
{
    if (p->x < p->left + column)
        p->x = p->left + column;
}

pen pen_take(pen *p, int width)
{
    int room = pen_room(p);
    pen part = {p->sheet, p->x, p->x + (width < 0 ? 0 : width < room ? width : room), p->x, p->y};
    p->x += width < 0 ? 0 : width;
    return part;
}

/* Writing over half of a wide character blanks the other half. */
static void set_cell(const pen *p, int x, wchar_t code, style look)
{
    cell *here = canvas_cell(p->sheet, x, p->y);
    cell *after = canvas_cell(p->sheet, x + 1, p->y);
    if (!here)
        return;
    if (code && !here->code)
        here[-1].code = ' ';
    if (after && !after->code)
        after->code = ' ';
    *here = (cell){code, 0, look};
}

static void put_glyph(pen *p, style look, const text_glyph *glyph)
{
    if (!glyph->code) {
        for (const char *c = glyph->ascii; *c; c++)
            set_cell(p, p->x++, *c, look);
    } else if (glyph->width) {
        set_cell(p, p->x++, glyph->code, look);
        if (glyph->width == 2)
            set_cell(p, p->x++, 0, look);
    } else if (p->x > p->left) {
        cell *before = canvas_cell(p->sheet, p->x - 1, p->y);
        (before->code ? before : before - 1)->accent = glyph->code;
    }
}

/* Puts what fits of the text before `end`, and returns the rest. */
static const char *put_some(pen *p, style look, const char *text, const char *end)
{
    while (text < end && p->x <= p->right) {
        text_glyph glyph = glyph_at(text);
        if ((int)glyph.width > pen_room(p))
            break;
        put_glyph(p, look, &glyph);
        text += glyph.length;
    }
    return text;
}

void pen_text(pen *p, style look, const char *text)
{
    const char *rest = put_some(p, look, text, text + strlen(text));
    if (!rest[strspn(rest, " ")] || p->right == p->left)
        return;
    p->x = p->x < p->right ? p->x : p->right - 1;
    text_glyph ellipsis = glyph_at("…");
    put_glyph(p, look, &ellipsis);
    p->x = p->right + 1;
}

void pen_format(pen *p, style look, const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    pen_text(p, look, text);
}

void pen_repeat(pen *p, style look, const char *text, int times)
{
    for (; times > 0 && pen_room(p); times--)
        pen_text(p, look, text);
}

void pen_restyle(const pen *p, style look)
{
    style replaced = look & STYLE_INK ? STYLE_INK | STYLE_ALTERNATE : 0U;
    for (int x = p->left; x < p->right; x++) {
        cell *here = canvas_cell(p->sheet, x, p->y);
        here->look = (here->look & ~replaced) | look;
    }
}

/* The cell after `text` if that starts at a cell, in any case; otherwise 0. */
static int match_end(const canvas *sheet, int x, int y, int right, const char *text)
{
    while (*text) {
        text_glyph glyph = glyph_at(text);
        const cell *here = x < right ? canvas_cell(sheet, x, y) : NULL;
        if (!here || !glyph.code || towlower((wint_t)here->code) != towlower((wint_t)glyph.code))
            return 0;
        x += (int)glyph.width;
        text += glyph.length;
    }
    return x;
}

bool canvas_mark(canvas *sheet, rect area, const char *text, style look)
{
    bool any = false;
    for (int y = area.y; *text && y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            int end = match_end(sheet, x, y, area.x + area.width, text);
            if (!end)
                continue;
            pen found = pen_at(sheet, (rect){x, y, end - x, 1}, 0);
            pen_restyle(&found, look);
            any = true;
        }
    }
    return any;
}

const char *canvas_line_end(const char *text, int room)
{
    const char *space = NULL;
    while (*text) {
        text_glyph glyph = glyph_at(text);
        if (*text == ' ')
            space = text;
        room -= (int)glyph.width;
        if (room < 0)
            return space ? space : text;
        text += glyph.length;
    }
    return text;
}

int canvas_paragraph(canvas *sheet, rect area, style look, const char *text)
{
    int line = 0;
    for (; *text && line < area.height; line++) {
        pen p = pen_at(sheet, area, line);
        const char *end = canvas_line_end(text, area.width);
        if (line + 1 == area.height)
            pen_text(&p, look, text);
        else
            put_some(&p, look, text, end);
        text = end + strspn(end, " ");
    }
    return line;
}
