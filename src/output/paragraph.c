#include "output/paragraph.h"

#include "output/text.h"

/* After the words that fit, or after the characters if one word does not. */
static const char *line_end(const char *text, unsigned room)
{
    const char *start = text, *space = NULL;
    for (unsigned used = 0; *text;) {
        text_glyph glyph = text_glyph_at(text, false);
        space = *text == ' ' && text > start ? text : space;
        used += glyph.width;
        if (used > room && text > start)
            return space ? space : text;
        text += glyph.length;
    }
    return text;
}

void paragraph_put(FILE *out, const char *text, unsigned indent, unsigned hang)
{
    do {
        const char *end = line_end(text, PARAGRAPH_WIDTH - indent);
        char line[16 * PARAGRAPH_WIDTH];
        snprintf(line, sizeof line, "%*s%.*s", (int)indent, "", (int)(end - text), text);
        text_put(out, line);
        putc('\n', out);
        for (text = end; *text == ' ';)
            text++;
        indent = hang;
    } while (*text);
}
