/*
 * Untrusted bytes as text that a terminal cannot act on: controls, direction overrides and bytes
 * that are not UTF-8 become \x1b or \u202e. Outside UTF-8 locales, arrows and the like become
 * ASCII.
 */
#ifndef SMVIEW_OUTPUT_TEXT_H
#define SMVIEW_OUTPUT_TEXT_H

#include <stdbool.h>
#include <stdio.h>
#include <wchar.h>

#include "output/printer.h"

/* Takes the user's locale. Call it before anything else here. */
void text_start(void);
/* For output that is UTF-8 whatever the terminal shows. */
void text_use_unicode(void);
/* Whether the terminal shows UTF-8. */
bool text_is_unicode(void);

/* Printable ASCII, which stands for itself. */
static inline bool text_is_plain(char byte)
{
    return byte >= ' ' && byte <= '~';
}

/* One character of the input, as it is to be shown. */
typedef struct {
    wchar_t code; /* the character itself, or 0 if `ascii` stands in for it */
    char ascii[12];
    bool escaped;    /* `ascii` is an escape, not a look-alike */
    unsigned width;  /* in cells; 0 for a combining mark */
    unsigned length; /* of the input that it takes */
} text_glyph;

/* The first character of `text`, which is not empty. `ascii_only` escapes all other scripts too. */
text_glyph text_glyph_at(const char *text, bool ascii_only);
/* The first character's code and length; U+FFFD and 1 for a byte that starts none. */
unsigned text_decode(const char *text, wchar_t *code);

/* Each prints `text`, escaped. */
void text_print(printer *out, const char *text);
void text_put(FILE *stream, const char *text);
/* The cells that text_put() fills. */
size_t text_width(const char *text);
/* text_put(), then spaces up to `width` cells. */
void text_put_padded(FILE *stream, const char *text, size_t width);

#endif
