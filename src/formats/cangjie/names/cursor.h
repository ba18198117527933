/* Reading the pieces of a mangled name. After a failed read the position is unspecified. */
#ifndef SMVIEW_FORMATS_CANGJIE_NAMES_CURSOR_H
#define SMVIEW_FORMATS_CANGJIE_NAMES_CURSOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* The unread bytes [at, end) of a name, or any slice of it. They hold no NUL. */
struct cj_cursor {
    const char *at;
    const char *end;
};

static inline size_t cj_remaining(const struct cj_cursor *cursor)
{
    return (size_t)(cursor->end - cursor->at);
}

/* The byte `distance` ahead, or NUL past the end. */
static inline char cj_peek_ahead(const struct cj_cursor *cursor, size_t distance)
{
    if (distance >= cj_remaining(cursor))
        return '\0';
    return cursor->at[distance];
}

static inline char cj_peek(const struct cj_cursor *cursor)
{
    return cj_peek_ahead(cursor, 0);
}

static inline bool cj_is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static inline bool cj_starts_with(const struct cj_cursor *cursor, const char *prefix)
{
    size_t length = strlen(prefix);
    return length <= cj_remaining(cursor) && memcmp(cursor->at, prefix, length) == 0;
}

/* The cj_accept functions consume what they match and otherwise do not move. */
static inline bool cj_accept(struct cj_cursor *cursor, char byte)
{
    if (cursor->at == cursor->end || *cursor->at != byte)
        return false;
    cursor->at++;
    return true;
}

static inline bool cj_accept_prefix(struct cj_cursor *cursor, const char *prefix)
{
    if (!cj_starts_with(cursor, prefix))
        return false;
    cursor->at += strlen(prefix);
    return true;
}

/* Shortens the cursor from its end. */
bool cj_accept_suffix(struct cj_cursor *cursor, const char *suffix);

/* One or more decimal digits. */
bool cj_take_decimal(struct cj_cursor *cursor, uint32_t *value);

/* A 1.x number: "_" is 0, and base-62 digits (0-9A-Za-z) before the "_" are the value less one. */
bool cj_take_number(struct cj_cursor *cursor, uint32_t *value);

/* A decimal length without a leading zero, and that many bytes. */
bool cj_take_identifier(struct cj_cursor *cursor, struct cj_cursor *identifier);

/* "U" and then a short file name closed by "$", or a 13-character hash of a long one. */
bool cj_take_file(struct cj_cursor *cursor, struct cj_cursor *file);

#endif
