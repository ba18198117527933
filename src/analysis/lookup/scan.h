/* Taking a line of text apart, whatever the locale. */
#ifndef SMVIEW_ANALYSIS_LOOKUP_SCAN_H
#define SMVIEW_ANALYSIS_LOOKUP_SCAN_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *start;
    const char *end;
} slice;

typedef struct {
    uint64_t value;
    size_t digits;
    bool prefixed; /* with 0x */
} scanned_number;

static inline char scan_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool scan_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool scan_is_letter(char c)
{
    return scan_lower(c) >= 'a' && scan_lower(c) <= 'z';
}

static inline bool scan_is_hex(char c)
{
    return scan_is_digit(c) || (scan_lower(c) >= 'a' && scan_lower(c) <= 'f');
}

/* Whether `c` can be part of an identifier, in any script. */
static inline bool scan_is_word(char c)
{
    return scan_is_digit(c) || scan_is_letter(c) || c == '_' || c == '$' || c & 0x80;
}

static inline slice slice_of(const char *text)
{
    return (slice){text, text + strlen(text)};
}

static inline size_t slice_length(slice text)
{
    return (size_t)(text.end - text.start);
}

slice slice_trim(slice text);
/* The first or last place where `wanted` starts, or NULL. */
const char *slice_find(slice text, const char *wanted);
const char *slice_find_last(slice text, const char *wanted);
bool slice_is_hex(slice text);

/* Each of these takes something off the front, after any spaces, or is false and takes nothing. */
bool scan_literal(slice *text, const char *wanted); /* lower case; it matches either */
bool scan_number(slice *text, unsigned radix, scanned_number *number); /* 0x overrides `radix` */
bool scan_token(slice *text, slice *token);                            /* up to a space */

/* The same off the end. */
bool scan_last_group(slice *text, slice *inside);           /* "(…)", nesting */
bool scan_last_offset(slice *text, scanned_number *offset); /* "+ 92", "+0x5c" */
bool scan_last_line(slice *text, uint32_t *line);           /* ":12" or ":12:5", after a file */

/* Whether `text` is one number and nothing else. */
bool scan_only_number(slice text, unsigned radix, scanned_number *number);
/* What follows the last slash or backslash. */
const char *scan_base_name(const char *path);

#endif
