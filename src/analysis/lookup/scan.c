#include "analysis/lookup/scan.h"

static slice skip_spaces(slice text)
{
    while (text.start < text.end && *text.start == ' ')
        text.start++;
    return text;
}

slice slice_trim(slice text)
{
    text = skip_spaces(text);
    while (text.start < text.end && text.end[-1] == ' ')
        text.end--;
    return text;
}

const char *slice_find(slice text, const char *wanted)
{
    for (size_t length = strlen(wanted); slice_length(text) >= length; text.start++)
        if (*text.start == *wanted && memcmp(text.start, wanted, length) == 0)
            return text.start;
    return NULL;
}

const char *slice_find_last(slice text, const char *wanted)
{
    for (size_t length = strlen(wanted); slice_length(text) >= length; text.end--)
        if (memcmp(text.end - length, wanted, length) == 0)
            return text.end - length;
    return NULL;
}

bool slice_is_hex(slice text)
{
    for (const char *at = text.start; at < text.end; at++)
        if (!scan_is_hex(*at))
            return false;
    return text.start < text.end;
}

bool scan_literal(slice *text, const char *wanted)
{
    slice rest = skip_spaces(*text);
    for (; *wanted; wanted++, rest.start++)
        if (rest.start == rest.end || scan_lower(*rest.start) != *wanted)
            return false;
    *text = rest;
    return true;
}

bool scan_number(slice *text, unsigned radix, scanned_number *number)
{
    slice rest = skip_spaces(*text);
    scanned_number read = {.prefixed = scan_literal(&rest, "0x")};
    if (read.prefixed)
        radix = 16;
    for (; rest.start < rest.end && scan_is_word(*rest.start); rest.start++, read.digits++) {
        char c = scan_lower(*rest.start);
        unsigned digit = (unsigned)(scan_is_digit(c) ? c - '0' : c - 'a' + 10);
        if (!scan_is_hex(c) || digit >= radix || read.value > (UINT64_MAX - digit) / radix)
            return false;
        read.value = read.value * radix + digit;
    }
    if (read.digits == 0)
        return false;
    *number = read;
    *text = rest;
    return true;
}

bool scan_token(slice *text, slice *token)
{
    slice rest = skip_spaces(*text);
    if (rest.start == rest.end)
        return false;
    const char *space = slice_find(rest, " ");
    *token = (slice){rest.start, space ? space : rest.end};
    text->start = token->end;
    return true;
}

bool scan_only_number(slice text, unsigned radix, scanned_number *number)
{
    text = slice_trim(text);
    return scan_number(&text, radix, number) && text.start == text.end;
}

bool scan_last_group(slice *text, slice *inside)
{
    slice rest = slice_trim(*text);
    if (rest.start == rest.end || rest.end[-1] != ')')
        return false;
    size_t depth = 0;
    for (const char *at = rest.end; at > rest.start;) {
        depth += *--at == ')';
        if (*at == '(' && --depth == 0) {
            *inside = slice_trim((slice){at + 1, rest.end - 1});
            *text = slice_trim((slice){rest.start, at});
            return true;
        }
    }
    return false;
}

static bool scan_last_number(slice *text, const char *mark, scanned_number *number)
{
    const char *at = slice_find_last(*text, mark);
    if (!at || !scan_only_number((slice){at + 1, text->end}, 10, number))
        return false;
    *text = slice_trim((slice){text->start, at});
    return true;
}

bool scan_last_offset(slice *text, scanned_number *offset)
{
    return scan_last_number(text, "+", offset);
}

bool scan_last_line(slice *text, uint32_t *line)
{
    slice rest = *text;
    scanned_number number;
    if (!scan_last_number(&rest, ":", &number))
        return false;
    scanned_number before_column;
    if (scan_last_number(&rest, ":", &before_column))
        number = before_column;
    /* A time of day and an IP address with a port end in digits; a file name rarely does. */
    const char *stem = rest.end;
    while (stem > rest.start && scan_is_digit(stem[-1]))
        stem--;
    if (stem == rest.start || !scan_is_word(stem[-1]) || number.prefixed || number.value == 0 ||
        number.value > UINT32_MAX)
        return false;
    *line = (uint32_t)number.value;
    *text = rest;
    return true;
}

const char *scan_base_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\')
        name--;
    return name;
}
