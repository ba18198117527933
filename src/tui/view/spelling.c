#include "tui/view/spelling.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE = 0x1000, LEAST_ADDRESS = 0x10000 };

typedef enum { ONE_NAME, BOTH_NAMES, OPERANDS } text_kind;

static void add_number(strbuf *words, uint64_t value, bool hex)
{
    strbuf_add(words, hex && value ? "0x%" PRIx64 : "%" PRIu64, value);
}

/* In code, such a number is an address or a mask rather than a place in a frame or an object. */
static bool stays_hex(uint64_t value, text_kind kind)
{
    return kind == OPERANDS && value >= LEAST_ADDRESS;
}

spelled spell_offset(speller how, uint64_t offset)
{
    spelled result;
    snprintf(result.text, sizeof result.text,
             how.radix == RADIX_DECIMAL ? "+%" PRIu64 : "+0x%" PRIx64, offset);
    return result;
}

static bool starts_hex(const char *text)
{
    return text[0] == '0' && text[1] == 'x' && isxdigit((unsigned char)text[2]);
}

static uint64_t take_number(const char **text)
{
    char *end;
    uint64_t value = strtoull(*text, &end, starts_hex(*text) ? 16 : 10);
    *text = end;
    return value;
}

/* Whether `text` is at the "[" of memory that a register locates, and which register that is. */
static bool starts_slot(speller how, const char *text, smv_register *base)
{
    char name[8];
    size_t length = *text == '[' ? strcspn(text + 1, " +-,]") : sizeof name;
    if (length >= sizeof name)
        return false;
    snprintf(name, sizeof name, "%.*s", (int)length, text + 1);
    return strchr(text, ']') && smv_register_parse(how.arch, name, base);
}

/* Returns what follows its "]". */
static const char *add_slot(speller how, const char *text, text_kind kind, strbuf *words)
{
    for (bool closed = false; !closed && *text;) {
        size_t gap = strspn(text, " ,#");
        const char *sign = text + gap;
        bool has_sign = *sign == '+' || *sign == '-';
        const char *digits = has_sign ? sign + 1 + (sign[1] == ' ') : sign;
        if (isdigit((unsigned char)*digits) && (has_sign || (*text == ',' && gap == 3))) {
            uint64_t value = take_number(&digits);
            strbuf_put(words, *sign == '-' ? "-" : "+");
            add_number(words, value, how.radix == RADIX_HEX || stays_hex(value, kind));
            text = digits;
        } else if (has_sign) {
            strbuf_add(words, "%c", *sign);
            text = digits;
        } else {
            closed = *text == ']';
            strbuf_add(words, "%c", *text++);
        }
    }
    return text;
}

/* Whether it is at an offset, "+0x2a", or at a range of them, "0x2a-0x45". */
static bool starts_offset(const char *text)
{
    if (*text == '+' || !starts_hex(text))
        return *text == '+' && starts_hex(text + 1);
    take_number(&text);
    return *text == '-' && starts_hex(text + 1);
}

/* Returns what follows. */
static const char *add_decimal_offset(const char *text, strbuf *words)
{
    if (*text == '+')
        strbuf_add(words, "%c", *text++);
    add_number(words, take_number(&text), false);
    int dash = *text == '-' ? 1 : strncmp(text, "–", strlen("–")) == 0 ? (int)strlen("–") : 0;
    if (dash && starts_hex(text + dash)) {
        strbuf_add(words, "%.*s", dash, text);
        text += dash;
        add_number(words, take_number(&text), false);
    }
    return text;
}

static void respell(speller how, const char *text, text_kind kind, strbuf *words)
{
    static const char pointer[] = " ptr ";
    for (const char *start = text; *text && !words->full;) {
        smv_register base = 0;
        size_t plain = strcspn(text, kind == OPERANDS ? "[0 " : "[+0");
        strbuf_add(words, "%.*s", (int)plain, text);
        text += plain;
        if (starts_slot(how, text, &base) || (kind == OPERANDS && *text == '[')) {
            const char *end = text + strcspn(text, "]");
            bool has_alias = how.frame && how.frame->has_alias && *end && end[1] == '=' &&
                             end[2] == '[' && base == how.frame->base;
            text = has_alias && kind == ONE_NAME ? end + 2 : add_slot(how, text, kind, words);
        } else if (how.radix == RADIX_DECIMAL && starts_offset(text)) {
            text = add_decimal_offset(text, words);
        } else if (how.radix == RADIX_DECIMAL && kind == OPERANDS && starts_hex(text) &&
                   (text == start || !isalnum((unsigned char)text[-1]))) {
            uint64_t value = take_number(&text);
            add_number(words, value, stays_hex(value, kind) || value % PAGE == 0);
        } else if (strncmp(text, pointer, strlen(pointer)) == 0) {
            strbuf_put(words, " ");
            text += strlen(pointer);
        } else if (*text) {
            strbuf_add(words, "%c", *text++);
        }
    }
}

void spell_text(speller how, const char *text, strbuf *words)
{
    respell(how, text, ONE_NAME, words);
}

void spell_derivation(speller how, const char *text, strbuf *words)
{
    respell(how, text, BOTH_NAMES, words);
}

void spell_operands(speller how, const char *text, size_t length, strbuf *words)
{
    char piece[256];
    snprintf(piece, sizeof piece, "%.*s", (int)length, text);
    respell(how, piece, OPERANDS, words);
}

spelled spell_use(speller how, const smv_use *use)
{
    char text[WORDS_USE];
    spelled result;
    strbuf words = STRBUF(result.text);
    spell_text(how, words_use(how.arch, how.frame ? how.frame : &(smv_frame){0}, use, text),
               &words);
    return result;
}

spelled spell_location(speller how, smv_location location)
{
    return spell_use(how, &(smv_use){.at = location, .constant = location.offset});
}
