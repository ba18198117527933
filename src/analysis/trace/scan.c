#include "analysis/trace/scan.h"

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

bool slice_equals(slice text, const char *wanted)
{
    return slice_length(text) == strlen(wanted) && slice_starts_with(text, wanted);
}

bool slice_starts_with(slice text, const char *wanted)
{
    size_t length = strlen(wanted);
    return slice_length(text) >= length && (!length || memcmp(text.start, wanted, length) == 0);
}

bool slice_ends_with(slice text, const char *wanted)
{
    size_t length = strlen(wanted);
    return slice_length(text) >= length && memcmp(text.end - length, wanted, length) == 0;
}

slice slice_last_word(slice text)
{
    text = slice_trim(text);
    const char *space = slice_find_last(text, " ");
    return (slice){space ? space + 1 : text.start, text.end};
}

slice slice_base_name(slice path)
{
    const char *start = path.end;
    while (start != path.start && start[-1] != '/' && start[-1] != '\\')
        start--;
    return (slice){start, path.end};
}

const char *slice_find(slice text, const char *wanted)
{
    if (slice_is_empty(text))
        return NULL;
    return memmem(text.start, slice_length(text), wanted, strlen(wanted));
}

const char *slice_find_last(slice text, const char *wanted)
{
    for (size_t length = strlen(wanted); slice_length(text) >= length; text.end--)
        if (text.end[-1] == wanted[length - 1] && memcmp(text.end - length, wanted, length) == 0)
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

/* WinDbg splits an address with a backtick: "00000000`0004a15c". */
static bool has_backtick_after(slice digit)
{
    enum { HALF = 8 };
    return slice_length(digit) >= 2 + HALF && digit.start[1] == '`' &&
           slice_is_hex((slice){digit.start + 2, digit.start + 2 + HALF});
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
        rest.start += radix == 16 && has_backtick_after(rest);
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

bool scan_address(slice *text, uint64_t *address)
{
    enum { ADDRESS_DIGITS = 8 };
    slice rest = *text;
    scanned_number number;
    if (!scan_number(&rest, 16, &number) || (!number.prefixed && number.digits < ADDRESS_DIGITS))
        return false;
    *address = number.value;
    *text = rest;
    return true;
}

bool scan_suffix(slice *text, const char *wanted)
{
    if (!slice_ends_with(*text, wanted))
        return false;
    *text = slice_trim((slice){text->start, text->end - strlen(wanted)});
    return true;
}

/* Matches up to the pattern's next '*'. Returns the rest of the pattern, or NULL. */
static const char *match_piece(slice *text, const char *pattern, slice *kept)
{
    const char *at = text->start;
    for (; *pattern && *pattern != '*'; pattern++) {
        const char *from = at;
        if (*pattern == '{' || *pattern == '}') {
            *(*pattern == '{' ? &kept->start : &kept->end) = at;
            continue;
        }
        if (*pattern == '$' && at == text->end)
            continue;
        if (*pattern == '%' || *pattern == ' ')
            while (at < text->end && (*pattern == ' ' ? *at == ' ' : scan_is_digit(*at)))
                at++;
        else if (at < text->end && *at == *pattern && *at != '$')
            at++;
        if (at == from)
            return NULL;
    }
    text->start = at;
    return pattern;
}

/* match_piece() at the first place that works. A leading '%' or ' ' matches only a whole run. */
static const char *find_piece(slice *text, const char *pattern, bool starts_word, slice *kept)
{
    char first = pattern[strspn(pattern, "{}")];
    bool literal = first && !strchr("%$ *", first);
    for (const char *at = text->start; at <= text->end; at++) {
        if (literal && !(at = memchr(at, first, (size_t)(text->end - at))))
            break;
        if (at > text->start &&
            ((starts_word && scan_is_word(at[-1])) || (first == '%' && scan_is_digit(at[-1])) ||
             (first == ' ' && at[-1] == ' ')))
            continue;
        slice rest = {at, text->end};
        const char *after = match_piece(&rest, pattern, kept);
        if (after) {
            *text = rest;
            return after;
        }
    }
    return NULL;
}

bool scan_pattern(slice text, const char *pattern, slice *kept)
{
    slice found = {0};
    if (slice_is_empty(text))
        return false;
    pattern = *pattern == '^' ? match_piece(&text, pattern + 1, &found)
                              : find_piece(&text, pattern, true, &found);
    while (pattern && *pattern)
        pattern = find_piece(&text, pattern + 1, false, &found);
    if (pattern && kept)
        *kept = found;
    return pattern;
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
    /* Refuse "12:30" and "10.0.0.1:80": a file name has more than digits after its last dot. */
    const char *stem = rest.end;
    while (stem > rest.start && scan_is_digit(stem[-1]))
        stem--;
    if (stem == rest.start || (!scan_is_word(stem[-1]) && stem[-1] != '>') || number.prefixed ||
        number.value == 0 || number.value > UINT32_MAX)
        return false;
    *line = (uint32_t)number.value;
    *text = rest;
    return true;
}

const char *scan_base_name(const char *path)
{
    return slice_base_name(slice_of(path)).start;
}
