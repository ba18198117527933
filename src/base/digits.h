/* Numbers as text, for the paths where printf would take most of the time. */
#ifndef SMVIEW_BASE_DIGITS_H
#define SMVIEW_BASE_DIGITS_H

#include <stdint.h>

/* Room for any number here, with its sign and NUL. */
enum { DIGITS_TEXT = 22 };

/* Like stpcpy(), each writes a string at `text` and returns its end. `radix` is 10 or 16. */
static inline char *digits_unsigned(char *text, uint64_t value, unsigned radix)
{
    char *end = text + 1;
    for (uint64_t power = 1; power <= value / radix; power *= radix)
        end++;
    *end = '\0';
    for (char *digit = end; digit > text; value /= radix)
        *--digit = "0123456789abcdef"[value % radix];
    return end;
}

static inline char *digits_signed(char *text, int64_t value)
{
    if (value < 0)
        *text++ = '-';
    return digits_unsigned(text, value < 0 ? -(uint64_t)value : (uint64_t)value, 10);
}

#endif
