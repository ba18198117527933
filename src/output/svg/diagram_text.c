#include "output/svg/diagram_text.h"

#include <limits.h>
#include <string.h>

#include "output/text.h"

void diagram_put_escaped(FILE *out, const char *text, size_t length)
{
    for (const char *end = text + length; text < end;) {
        text_glyph glyph = text_glyph_at(text, false);
        if (glyph.escaped)
            fputs(glyph.ascii, out);
        else if (strchr("<>&", *text))
            fputs(*text == '<' ? "&lt;" : *text == '>' ? "&gt;" : "&amp;", out);
        else
            fwrite(text, 1, glyph.length, out);
        text += glyph.length;
    }
}

/* In hundredths of the font's size. */
static int glyph_width(const char *text, text_glyph glyph)
{
    if (glyph.escaped)
        return 58 * (int)glyph.width;
    if (glyph.length > 1)
        return 100;
    if (strchr(" .,:;'|!iljtfrI[]()/-", *text))
        return 33;
    return strchr("mwMW%@", *text) ? 90 : *text >= 'A' && *text <= 'Z' ? 72 : 58;
}

/* How many bytes fit in `room`, and in `used` how wide they are. */
static size_t fitting(lettering font, const char *text, int room, int *used)
{
    long long sum = 0;
    size_t length = 0;
    int scale = font.size * (font.bold ? 110 : 100);
    while (text[length]) {
        text_glyph glyph = text_glyph_at(text + length, false);
        long long next = sum + (long long)glyph_width(text + length, glyph) * scale;
        if (next / 10000 > room)
            break;
        sum = next;
        length += glyph.length;
    }
    *used = (int)(sum / 10000);
    return length;
}

int diagram_text_width(lettering font, const char *text)
{
    int used;
    fitting(font, text, INT_MAX, &used);
    return used;
}

static void put_text(FILE *out, lettering font, int x, int y, const char *text, size_t length,
                     const char *ending)
{
    fprintf(out, "<text x=\"%d\" y=\"%d\" font-size=\"%d\" fill=\"#%06x\"%s", x, y, font.size,
            font.colour, font.bold ? " font-weight=\"bold\"" : "");
    if (font.anchor)
        fprintf(out, " text-anchor=\"%s\"", font.anchor);
    putc('>', out);
    diagram_put_escaped(out, text, length);
    fprintf(out, "%s</text>\n", ending);
}

void diagram_put_line(FILE *out, lettering font, int x, int y, int room, const char *text)
{
    int used;
    size_t length = fitting(font, text, room, &used);
    if (text[length])
        length = fitting(font, text, room - font.size, &used);
    put_text(out, font, x, y, text, length, text[length] ? "…" : "");
}

/* The whole words that fit; but a number and its arrow stand alone if their meaning does not. */
static size_t line_length(lettering font, int room, const char *text)
{
    int used;
    size_t length = fitting(font, text, room, &used);
    while (length && text[length] && text[length] != ' ')
        length--;
    size_t number = strcspn(text, " ");
    size_t pointing = number + strlen(" →");
    bool has_arrow = strncmp(text + number, " → ", strlen(" → ")) == 0;
    return text[length] && has_arrow && pointing < length ? pointing : length;
}

int diagram_count_lines(lettering font, int room, const char *text)
{
    int count = 0;
    for (size_t length; *text; text += length + strspn(text + length, " "), count++) {
        length = line_length(font, room, text);
        if (!length)
            return INT_MAX;
    }
    return count;
}

void diagram_put_lines(FILE *out, lettering font, int x, int y, int room, const char *text)
{
    for (size_t length; (length = line_length(font, room, text)); y += diagram_leading(font)) {
        put_text(out, font, x, y, text, length, "");
        text += length + strspn(text + length, " ");
    }
}
