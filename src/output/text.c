#include "output/text.h"

#include <langinfo.h>
#include <locale.h>
#include <stdint.h>
#include <string.h>

#include "base/array.h"

enum { REPLACEMENT = 0xfffd, LAST_CODE = 0x10ffff };

static bool unicode;

void text_start(void)
{
    setlocale(LC_CTYPE, "");
    unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    /* Names are UTF-8 whatever the terminal shows. */
    if (!unicode)
        setlocale(LC_CTYPE, "C.UTF-8");
}

void text_use_unicode(void)
{
    unicode = true;
}

bool text_is_unicode(void)
{
    return unicode;
}

unsigned text_decode(const char *text, wchar_t *code)
{
    mbstate_t state = {0};
    size_t length = mbrtowc(code, text, strnlen(text, 4), &state);
    if (length >= 1 && length <= 4 && (uint32_t)*code <= LAST_CODE)
        return (unsigned)length;
    *code = REPLACEMENT;
    return 1;
}

static const char *look_alike(wchar_t code)
{
    static const struct {
        wchar_t code;
        const char *ascii;
    } table[] = {
        {L'→', "->"}, {L'←', "<-"}, {L'↑', "^"}, {L'↓', "v"}, {L'×', "x"}, {L'–', "-"}, {L'−', "-"},
        {L'·', "."},  {L'…', "~"},  {L'▶', ">"}, {L'▸', "+"}, {L'▾', "-"}, {L'●', "*"}, {L'○', "o"},
        {L'◆', "#"},  {L'◇', "%"},  {L'•', "*"}, {L'█', "#"}, {L'─', "-"}, {L'│', "|"}, {L'┃', "#"},
        {L'┌', "+"},  {L'┐', "+"},  {L'└', "+"}, {L'┘', "+"}, {L'├', "+"}, {L'┤', "+"}, {L'┬', "+"},
        {L'┴', "+"},  {L'┼', "+"},  {L'■', "O"}, {L'▫', "d"}, {L'▪', "="}, {L'»', ">"}, {L'▲', "^"},
        {L'▼', "v"},  {L'‹', "<"},  {L'›', ">"}, {L'░', "."}, {L'╵', "|"}, {L'═', "="}, {L'◀', "<"},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (table[i].code == code)
            return table[i].ascii;
    return NULL;
}

/* These print as nothing, and some reorder the text around them. */
static bool is_invisible(wchar_t code)
{
    return (code >= 0x200b && code <= 0x200f) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2060 && code <= 0x206f) || code == 0xfeff || code == 0x61c;
}

text_glyph text_glyph_at(const char *text, bool ascii_only)
{
    unsigned char first = (unsigned char)*text;
    if (text_is_plain(*text))
        return (text_glyph){.code = first, .width = 1, .length = 1};
    wchar_t code;
    text_glyph glyph = {.length = text_decode(text, &code), .escaped = true};
    const char *stand_in = unicode ? NULL : look_alike(code);
    int width = wcwidth(code);
    if (glyph.length == 1) {
        snprintf(glyph.ascii, sizeof glyph.ascii, "\\x%02x", first);
    } else if (stand_in) {
        snprintf(glyph.ascii, sizeof glyph.ascii, "%s", stand_in);
        glyph.escaped = false;
    } else if (ascii_only || width < 0 || is_invisible(code)) {
        snprintf(glyph.ascii, sizeof glyph.ascii, code > 0xffff ? "\\U%08x" : "\\u%04x",
                 (unsigned)code);
    } else {
        return (text_glyph){.code = code, .width = (unsigned)width, .length = glyph.length};
    }
    glyph.width = (unsigned)strlen(glyph.ascii);
    return glyph;
}

void text_print(printer *out, const char *text)
{
    while (*text) {
        const char *plain = text;
        while (text_is_plain(*text))
            text++;
        print_bytes(out, plain, (size_t)(text - plain));
        if (!*text)
            break;
        text_glyph glyph = text_glyph_at(text, false);
        if (glyph.code)
            print_bytes(out, text, glyph.length);
        else
            print_text(out, glyph.ascii);
        text += glyph.length;
    }
}

void text_put(FILE *stream, const char *text)
{
    char buffer[PRINTER_BUFFER];
    printer out = printer_to_stream(stream, buffer, sizeof buffer);
    text_print(&out, text);
    printer_flush(&out);
}

size_t text_width(const char *text)
{
    size_t width = 0;
    for (; text_is_plain(*text); text++)
        width++;
    while (*text) {
        text_glyph glyph = text_glyph_at(text, false);
        width += glyph.width;
        text += glyph.length;
    }
    return width;
}

void text_put_padded(FILE *stream, const char *text, size_t width)
{
    text_put(stream, text);
    for (size_t used = text_width(text); used < width; used++)
        putc(' ', stream);
}
