/* Taking a line of text apart, whatever the locale. */
#ifndef SMVIEW_ANALYSIS_TRACE_SCAN_H
#define SMVIEW_ANALYSIS_TRACE_SCAN_H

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

static inline bool slice_is_empty(slice text)
{
    return text.start == text.end;
}

slice slice_trim(slice text);
bool slice_equals(slice text, const char *wanted);
bool slice_starts_with(slice text, const char *wanted);
bool slice_ends_with(slice text, const char *wanted);
/* What follows the last space. */
slice slice_last_word(slice text);
/* What follows the last slash or backslash. */
slice slice_base_name(slice path);
/* The first or last place where `wanted` starts, or NULL. */
const char *slice_find(slice text, const char *wanted);
const char *slice_find_last(slice text, const char *wanted);
bool slice_is_hex(slice text);

/* Each skips spaces and takes something off the front, or returns false and takes nothing. */
bool scan_literal(slice *text, const char *wanted); /* give lower case; any case matches */
bool scan_number(slice *text, unsigned radix, scanned_number *number); /* 0x overrides `radix` */
bool scan_token(slice *text, slice *token);                            /* up to a space */
/* Hex with 0x, or with at least 8 digits, so that "12" and "face" are not taken for addresses. */
bool scan_address(slice *text, uint64_t *address);

/* Each takes something off the end, or returns false and takes nothing. */
bool scan_suffix(slice *text, const char *wanted);
bool scan_last_group(slice *text, slice *inside);           /* "(…)", which may hold others */
bool scan_last_offset(slice *text, scanned_number *offset); /* "+ 92", "+0x5c" */
bool scan_last_line(slice *text, uint32_t *line);           /* ":12" or ":12:5", after a file */

/*
 * Whether `pattern` matches in `text`, starting at the start of a word. In a pattern:
 *
 *   %      one or more digits
 *   space  one or more spaces
 *   *      any text: the shortest that lets the pattern match up to the next '*'
 *   ^ $    the start and the end of `text`
 *   { }    the part that `kept` receives, unless that is NULL
 */
bool scan_pattern(slice text, const char *pattern, slice *kept);

/* Whether `text` is one number and nothing else. */
bool scan_only_number(slice text, unsigned radix, scanned_number *number);
/* What follows the last slash or backslash. */
const char *scan_base_name(const char *path);

#endif
