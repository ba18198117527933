#include "formats/cangjie/names/cursor.h"

enum { FILE_HASH_LENGTH = 13, NOT_A_DIGIT = 62 };

static uint32_t digit_value(char byte)
{
    if (cj_is_digit(byte))
        return (uint32_t)(byte - '0');
    if (byte >= 'A' && byte <= 'Z')
        return (uint32_t)(byte - 'A') + 10;
    if (byte >= 'a' && byte <= 'z')
        return (uint32_t)(byte - 'a') + 36;
    return NOT_A_DIGIT;
}

/* Stays below UINT32_MAX, so that a caller can add one. */
static bool take_digits(struct cj_cursor *cursor, uint32_t base, uint32_t *value)
{
    const char *start = cursor->at;
    uint64_t total = 0;
    for (; digit_value(cj_peek(cursor)) < base; cursor->at++) {
        total = total * base + digit_value(*cursor->at);
        if (total >= UINT32_MAX)
            return false;
    }
    *value = (uint32_t)total;
    return cursor->at != start;
}

bool cj_accept_suffix(struct cj_cursor *cursor, const char *suffix)
{
    size_t length = strlen(suffix);
    if (length > cj_remaining(cursor) || memcmp(cursor->end - length, suffix, length) != 0)
        return false;
    cursor->end -= length;
    return true;
}

bool cj_take_decimal(struct cj_cursor *cursor, uint32_t *value)
{
    return take_digits(cursor, 10, value);
}

bool cj_take_number(struct cj_cursor *cursor, uint32_t *value)
{
    *value = 0;
    if (cj_accept(cursor, '_'))
        return true;
    if (!take_digits(cursor, 62, value))
        return false;
    ++*value;
    return cj_accept(cursor, '_');
}

bool cj_take_identifier(struct cj_cursor *cursor, struct cj_cursor *identifier)
{
    uint32_t length;
    if (cj_peek(cursor) == '0' || !cj_take_decimal(cursor, &length) ||
        length > cj_remaining(cursor))
        return false;
    *identifier = (struct cj_cursor){cursor->at, cursor->at + length};
    cursor->at += length;
    return true;
}

bool cj_take_file(struct cj_cursor *cursor, struct cj_cursor *file)
{
    if (!cj_accept(cursor, 'U'))
        return false;
    *file = (struct cj_cursor){cursor->at, cursor->at};
    bool is_hash = true;
    while (cj_remaining(file) < FILE_HASH_LENGTH) {
        if (cj_accept(cursor, '$'))
            return true;
        if (cj_remaining(cursor) == 0)
            return false;
        is_hash = is_hash && digit_value(*cursor->at) != NOT_A_DIGIT;
        file->end = ++cursor->at;
    }
    return is_hash;
}
