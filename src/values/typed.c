#include "values/typed.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/error.h"
#include "base/strbuf.h"

enum { LONGEST_QUOTE = 32 };

static const char blanks[] = " \t\r\n\f\v";
static const char no_break_space[] = "\u00a0";

static bool is_in(const char *set, uint8_t character)
{
    return character && strchr(set, character);
}

static bool continues_character(uint8_t byte)
{
    return (byte & 0xc0) == 0x80;
}

static uint8_t lower(uint8_t character)
{
    return character >= 'A' && character <= 'Z' ? character | 0x20 : character;
}

typed typed_over(span input)
{
    typed text = {input, 0, input.size};
    typed_skip(&text, "\ufeff");
    return typed_trimmed(text);
}

typed typed_trimmed(typed text)
{
    typed_skip_space(&text);
    while (typed_length(text)) {
        if (is_in(blanks, span_u8(text.whole, text.end - 1)))
            text.end--;
        else if (typed_length(text) > 1 &&
                 span_matches(text.whole, text.end - 2, no_break_space, 2))
            text.end -= 2;
        else
            break;
    }
    return text;
}

bool typed_begins(typed text, const char *word)
{
    for (size_t i = 0; word[i]; i++)
        if (lower(typed_peek(text, i)) != lower((uint8_t)word[i]))
            return false;
    return true;
}

bool typed_is(typed text, const char *word)
{
    return typed_length(text) == strlen(word) && typed_begins(text, word);
}

size_t typed_find(typed text, const char *word)
{
    size_t start = text.at;
    while (text.at < text.end && !typed_begins(text, word))
        text.at++;
    return text.at - start;
}

bool typed_skip(typed *text, const char *word)
{
    bool there = typed_begins(*text, word);
    text->at += there ? strlen(word) : 0;
    return there;
}

size_t typed_skip_space(typed *text)
{
    size_t count = typed_length(typed_take_while(text, blanks));
    while (typed_skip(text, no_break_space))
        count += 1 + typed_length(typed_take_while(text, blanks));
    return count;
}

static typed take(typed *text, const char *set, bool inside)
{
    typed taken = *text;
    while (text->at < text->end && is_in(set, typed_peek(*text, 0)) == inside)
        text->at++;
    taken.end = text->at;
    return taken;
}

typed typed_take_while(typed *text, const char *set)
{
    return take(text, set, true);
}

typed typed_take_until(typed *text, const char *set)
{
    return take(text, set, false);
}

unsigned typed_digit(uint8_t character)
{
    uint8_t letter = lower(character);
    if (letter >= '0' && letter <= '9')
        return letter - (unsigned)'0';
    return letter >= 'a' && letter <= 'f' ? letter - (unsigned)'a' + 10 : 16;
}

smv_status typed_digits(typed text, unsigned base, uint64_t *number, smv_error *error)
{
    const char *name = base == 16 ? "hex" : base == 10 ? "decimal" : base == 8 ? "octal" : "binary";
    *number = 0;
    if (!typed_length(text))
        return typed_fault(error, text, "expected a %s number", name);
    for (typed rest = text; rest.at < rest.end; rest.at++) {
        unsigned digit = typed_digit(typed_peek(rest, 0));
        if (typed_peek(rest, 0) == '_' && rest.at > text.at && typed_peek(rest, 1))
            continue;
        if (digit >= base)
            return typed_fault(error, typed_first(rest, 1), "not a %s digit%s", name,
                               base == 10 && digit < 16 ? "; hex begins with 0x" : "");
        *number = *number > (UINT64_MAX - digit) / base ? UINT64_MAX : *number * base + digit;
    }
    return SMV_OK;
}

smv_status typed_number(typed text, const char *noun, int64_t least, int64_t most, int64_t *number,
                        smv_error *error)
{
    typed digits = text;
    bool negative = typed_skip(&digits, "-") || typed_skip(&digits, "−");
    if (!negative)
        typed_skip(&digits, "+");
    unsigned base = typed_skip(&digits, "0x") ? 16 : typed_skip(&digits, "0b") ? 2 : 10;
    uint64_t magnitude;
    if (typed_digits(digits, base, &magnitude, error) != SMV_OK)
        return SMV_INVALID;
    *number = (int64_t)(magnitude & INT64_MAX) * (negative ? -1 : 1);
    if (magnitude > INT64_MAX || *number < least || *number > most)
        return typed_fault(error, text, "out of range: %s is from %" PRId64 " to %" PRId64, noun,
                           least, most);
    return SMV_OK;
}

static void add_position(strbuf *words, typed culprit)
{
    size_t line = 1;
    size_t character = 1;
    for (size_t at = span_matches(culprit.whole, 0, "\ufeff", 3) ? 3 : 0; at < culprit.at; at++) {
        uint8_t byte = span_u8(culprit.whole, at);
        line += byte == '\n';
        character = byte == '\n' ? 1 : character + !continues_character(byte);
    }
    typed all = typed_over(culprit.whole);
    if (line > 1 || typed_find(all, "\n") < typed_length(all))
        strbuf_add(words, "line %zu, ", line);
    strbuf_add(words, "character %zu", character);
}

void typed_complain(smv_error *error, typed culprit, const char *format, ...)
{
    char cause[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (culprit.whole.size && memchr(culprit.whole.data, 0, culprit.whole.size)) {
        error_format(error, SMV_INVALID, "it holds NUL bytes: give text in UTF-8, not %s",
                     "UTF-16 or binary data");
        return;
    }
    *error = (smv_error){.status = SMV_INVALID, .path = "input", .bit = (uint32_t)culprit.at * 8};
    strbuf words = STRBUF(error->message);
    add_position(&words, culprit);
    typed quote = typed_first(culprit, LONGEST_QUOTE);
    for (int i = 0; i < 3 && continues_character(span_u8(quote.whole, quote.end)); i++)
        quote.end++;
    if (typed_length(culprit))
        strbuf_add(&words, ", '%.*s%s'", (int)typed_length(quote), typed_bytes(quote).data,
                   quote.end < culprit.end ? "…" : "");
    strbuf_add(&words, ": %s", cause);
}
