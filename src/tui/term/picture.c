#include "tui/term/picture.h"

#include "tui/term/palette.h"

enum { CELL_WIDTH = 9, CELL_HEIGHT = 18, BASELINE = 14, MARGIN = 8 };
enum { BACKGROUND = 0x16181d, FOREGROUND = 0xdcdcdc };

static void put_character(FILE *out, wchar_t code)
{
    if (code > '~' || code == '<' || code == '>' || code == '&')
        fprintf(out, "&#%u;", (unsigned)code);
    else if (code)
        putc((int)code, out);
}

static void put_box(FILE *out, int x, int y, int width, int height, unsigned colour)
{
    fprintf(out, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#%06x\"/>", x, y, width,
            height, colour);
}

/* Fonts differ in their other characters' widths, so only ASCII is joined into words. */
static int word_length(const cell *cells, int count)
{
    int length = 1;
    while (length < count && cells[length].code > ' ' && cells[length].code <= '~' &&
           cells[0].code <= '~')
        length++;
    return length;
}

static int repeat_length(const cell *cells, int count)
{
    int length = 1;
    while (length < count && cells[length].code == cells[0].code)
        length++;
    return length;
}

static void put_words(FILE *out, const cell *cells, int count, int x, int y)
{
    for (int i = 0, length; i < count; i += length) {
        length = cells[i].code == L'─' ? repeat_length(cells + i, count - i) : 1;
        if (cells[i].code <= ' ')
            continue;
        if (length == 1)
            length = word_length(cells + i, count - i);
        fprintf(out, "<text x=\"%d\" y=\"%d\"", x + i * CELL_WIDTH, y + BASELINE);
        if (length > 1)
            fprintf(out, " textLength=\"%d\"", length * CELL_WIDTH);
        putc('>', out);
        for (const cell *each = cells + i; each < cells + i + length; each++) {
            put_character(out, each->code);
            put_character(out, each->accent);
        }
        fputs("</text>", out);
    }
}

static void put_run(FILE *out, const cell *cells, int count, int x, int y)
{
    style look = cells->look;
    palette_pair colours = palette_of(look, true);
    unsigned colour = colours.fore < 0 ? FOREGROUND : palette_rgb(colours.fore);
    if (look & STYLE_REVERSE) {
        put_box(out, x, y, count * CELL_WIDTH, CELL_HEIGHT,
                colours.back < 0 ? colour : palette_rgb(colours.back));
        colour = colours.back < 0 ? BACKGROUND : colour;
    }
    if (look & STYLE_UNDERLINE)
        put_box(out, x, y + BASELINE + 2, count * CELL_WIDTH, 1, colour);
    if (cells->code == ' ' && repeat_length(cells, count) == count)
        return;
    fprintf(out, "<g fill=\"#%06x\"%s>", colour, look & STYLE_BOLD ? " font-weight=\"bold\"" : "");
    put_words(out, cells, count, x, y);
    fputs("</g>", out);
}

rect picture_size(const canvas *sheet)
{
    return (rect){0, 0, sheet->width * CELL_WIDTH + 2 * MARGIN,
                  sheet->height * CELL_HEIGHT + 2 * MARGIN};
}

void picture_put(FILE *out, const canvas *sheet)
{
    int width = picture_size(sheet).width, height = picture_size(sheet).height;
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" font-size=\"15\" "
            "font-family=\"DejaVu Sans Mono,Menlo,Consolas,monospace\">\n",
            width, height, width, height);
    put_box(out, 0, 0, width, height, BACKGROUND);
    for (int y = 0; y < sheet->height; y++) {
        const cell *line = canvas_cell(sheet, 0, y);
        putc('\n', out);
        for (int x = 0, end = 0; x < sheet->width; x = end) {
            while (end < sheet->width && line[end].look == line[x].look)
                end++;
            put_run(out, line + x, end - x, MARGIN + x * CELL_WIDTH, MARGIN + y * CELL_HEIGHT);
        }
    }
    fputs("\n</svg>\n", out);
}
