/* Reading text that someone typed or pasted, and pointing at what is wrong with it. */
#ifndef SMVIEW_VALUES_TYPED_H
#define SMVIEW_VALUES_TYPED_H

#include "base/span.h"
#include "smview/error.h"

/* The bytes [at, end) of `whole`. */
typedef struct {
    span whole;
    size_t at;
    size_t end;
} typed;

/* Without a byte-order mark, and without the blank space around it. */
typed typed_over(span input);
typed typed_trimmed(typed text);

static inline size_t typed_length(typed text)
{
    return text.end - text.at;
}

static inline span typed_bytes(typed text)
{
    return span_clip(text.whole, text.at, typed_length(text));
}

/* 0 past the end. */
static inline uint8_t typed_peek(typed text, size_t ahead)
{
    return ahead < typed_length(text) ? span_u8(text.whole, text.at + ahead) : 0;
}

/* Its first `length` bytes, or as many as there are. */
static inline typed typed_first(typed text, size_t length)
{
    text.end = length < typed_length(text) ? text.at + length : text.end;
    return text;
}

/* These compare letters without case. typed_find() gives the length if `word` is not there. */
bool typed_begins(typed text, const char *word);
bool typed_is(typed text, const char *word);
size_t typed_find(typed text, const char *word);

/* These move `text` past what they read. */
bool typed_skip(typed *text, const char *word);
/* Returns how many blanks, no-break spaces among them. */
size_t typed_skip_space(typed *text);
typed typed_take_while(typed *text, const char *set);
/* Stops before the first byte of `set`. */
typed typed_take_until(typed *text, const char *set);

/* The value of a digit up to base 16, or 16. */
unsigned typed_digit(uint8_t character);
/* All of `text` as digits, with _ allowed between them. */
smv_status typed_digits(typed text, unsigned base, uint64_t *number, smv_error *error);
/* All of `text`: a sign, then decimal, 0x or 0b digits. Messages call it `noun`. */
smv_status typed_number(typed text, const char *noun, int64_t least, int64_t most, int64_t *number,
                        smv_error *error);

/* "character 3, 'x': ", then the cause. */
__attribute__((format(printf, 3, 4))) void typed_complain(smv_error *error, typed culprit,
                                                          const char *format, ...);
#define typed_fault(error, culprit, ...) (typed_complain(error, culprit, __VA_ARGS__), SMV_INVALID)

#endif
