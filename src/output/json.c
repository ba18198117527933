#include "output/json.h"

#include "output/text.h"

enum { REPLACEMENT = 0xfffd, LAST_ASCII = 0x7f };

void json_finish(json_writer *json)
{
    print_char(json->out, '\n');
    printer_flush(json->out);
}

void json_separate(json_writer *json)
{
    if (json->after_value)
        print_char(json->out, ',');
    print_char(json->out, '\n');
    print_spaces(json->out, json->indent);
    json->indent = 0;
}

static void put_code_unit(printer *out, unsigned unit)
{
    print_text(out, "\\u");
    for (int shift = 12; shift >= 0; shift -= 4)
        print_char(out, "0123456789ABCDEF"[unit >> shift & 0xf]);
}

static void put_escape(printer *out, unsigned code)
{
    static const char letters[] = {['\b'] = 'b', ['\f'] = 'f', ['\n'] = 'n', ['\r'] = 'r',
                                   ['\t'] = 't', ['"'] = '"',  ['\\'] = '\\'};
    if (code < sizeof letters && letters[code]) {
        print_char(out, '\\');
        print_char(out, letters[code]);
    } else if (code <= 0xffff) {
        put_code_unit(out, code);
    } else {
        put_code_unit(out, 0xd800 | (code - 0x10000) >> 10);
        put_code_unit(out, 0xdc00 | (code & 0x3ff));
    }
}

/* Whether a character beyond ASCII is one that text.h would escape. */
static bool needs_ascii(const char *text)
{
    while (*text) {
        text_glyph glyph = text_glyph_at(text, false);
        if (glyph.length > 1 && glyph.escaped)
            return true;
        text += glyph.length;
    }
    return false;
}

static void put_escaped(printer *out, const char *text)
{
    bool ascii = needs_ascii(text);
    while (*text) {
        wchar_t code = (unsigned char)*text;
        unsigned length = code > LAST_ASCII ? text_decode(text, &code) : 1;
        if (code < ' ' || code == '"' || code == '\\' || (ascii && code > LAST_ASCII))
            put_escape(out, (unsigned)code);
        else if (code == REPLACEMENT)
            print_text(out, "\uFFFD");
        else
            print_bytes(out, text, length);
        text += length;
    }
}

void json_quote(printer *out, const char *text)
{
    if (!text) {
        print_text(out, "null");
        return;
    }
    const char *rest = text;
    while (text_is_plain(*rest) && *rest != '"' && *rest != '\\')
        rest++;
    print_char(out, '"');
    print_bytes(out, text, (size_t)(rest - text));
    if (*rest)
        put_escaped(out, rest);
    print_char(out, '"');
}

void json_put_optional(json_writer *json, const char *key, bool known, uint64_t value)
{
    if (known)
        json_put_unsigned(json, key, value);
    else
        json_put_null(json, key);
}

void json_put_hex(json_writer *json, const char *key, uint64_t value)
{
    printer *out = json_begin_string(json, key);
    print_text(out, "0x");
    print_hex(out, value, 0);
    json_end_string(json);
}
