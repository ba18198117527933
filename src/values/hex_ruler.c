#include "values/hex_ruler.h"

#include "values/hex_dump.h"

enum { FEWEST_COLUMNS = 4, TITLE_LINES = 4 };

typed hex_take_line(typed *text)
{
    typed line = typed_trimmed(typed_take_until(text, "\r\n"));
    typed_take_while(text, "\r\n \t");
    return line;
}

static typed take_word(typed *line)
{
    typed word = *line;
    for (typed probe = *line; typed_length(probe) && !typed_skip_space(&probe); probe = *line)
        line->at++;
    word.end = line->at;
    typed_skip_space(line);
    return word;
}

/* "0A", "A" or "+A" as a number; UINT32_MAX for any other word. */
static uint32_t column_number(typed word)
{
    typed_skip(&word, "+");
    typed digits = typed_take_while(&word, HEX_DIGITS);
    if (typed_length(word) || !typed_length(digits) || typed_length(digits) > 2)
        return UINT32_MAX;
    uint32_t first = typed_digit(typed_peek(digits, 0));
    return typed_length(digits) == 1 ? first : first << 4 | typed_digit(typed_peek(digits, 1));
}

static bool counts_on(uint32_t before, uint32_t number)
{
    bool in_decimal = (before & 0xf) == 9 && number == before + 7;
    return number == before + 1 || in_decimal || ((before & 0xf) == 0xf && number == 0);
}

static bool is_address(typed word)
{
    typed_skip(&word, "0x");
    return typed_length(typed_take_while(&word, HEX_DIGITS)) &&
           (!typed_length(word) || strchr(":hH`", typed_peek(word, 0)));
}

static uint32_t count_columns(typed line)
{
    /* Emacs labels pairs of bytes. */
    if (typed_begins(line, "87654321") && typed_find(line, "0011 2233 4455") < typed_length(line))
        return 16;
    /* Words such as "Offset(h)" may come before the numbers, and "Decoded text" after them. */
    typed word = take_word(&line);
    for (; typed_length(word) && column_number(word) == UINT32_MAX; word = take_word(&line))
        if (is_address(word))
            return 0;
    uint32_t count = 0;
    for (uint32_t before = 0; column_number(word) != UINT32_MAX; word = take_word(&line)) {
        if (count++ && !counts_on(before, column_number(word)))
            return 0;
        before = column_number(word);
    }
    return count >= FEWEST_COLUMNS ? count : 0;
}

uint32_t hex_ruler_width(typed text)
{
    uint32_t width = count_columns(hex_take_line(&text));
    if (!width)
        return 0;
    typed next = hex_take_line(&text), dashes = next;
    typed_take_while(&dashes, "-=+| \t");
    if (!typed_length(dashes))
        next = hex_take_line(&text);
    return hex_dump_takes(&(hex_dump){.width = width}, next) ? width : 0;
}

bool hex_ruler_follows(typed text)
{
    for (unsigned i = 0; i < TITLE_LINES; i++, hex_take_line(&text))
        if (hex_ruler_width(text))
            return true;
    return false;
}
