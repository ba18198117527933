/*
 * Short pieces of our own text, straight into a stream's buffer. For what is printed once a row,
 * where a call of fputs() or fprintf() costs several times as much as its bytes.
 */
#ifndef SMVIEW_OUTPUT_OUT_H
#define SMVIEW_OUTPUT_OUT_H

#include <stdio.h>

#include "base/digits.h"

static inline void out_text(FILE *out, const char *text)
{
    for (; *text; text++)
        putc_unlocked(*text, out);
}

/* Spaces follow it, up to `width` characters. */
static inline void out_unsigned(FILE *out, uint64_t value, unsigned radix, long width)
{
    char text[DIGITS_TEXT];
    width -= digits_unsigned(text, value, radix) - text;
    out_text(out, text);
    for (; width > 0; width--)
        putc_unlocked(' ', out);
}

static inline void out_signed(FILE *out, int64_t value)
{
    char text[DIGITS_TEXT];
    digits_signed(text, value);
    out_text(out, text);
}

#endif
