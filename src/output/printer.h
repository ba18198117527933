/*
 * Output that is gathered in a buffer, for a stream or to stay in memory. What is printed once a
 * row goes through here, as a call of fputs() or fprintf() costs several times as much as its
 * bytes. Nothing is escaped: see text.h and json.h.
 */
#ifndef SMVIEW_OUTPUT_PRINTER_H
#define SMVIEW_OUTPUT_PRINTER_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

/* A good size for the buffer of a stream. */
enum { PRINTER_BUFFER = 4096 };

typedef struct {
    char *bytes;
    size_t length;
    size_t capacity;
    FILE *stream; /* NULL for a printer into memory, */
    size_t limit; /* whose buffer grows up to this size */
    bool full;    /* the limit or the memory did not allow some bytes, so `bytes` has gaps */
} printer;

/* Bytes reach the stream when the buffer is full, and at printer_flush(). */
static inline printer printer_to_stream(FILE *stream, char *buffer, size_t capacity)
{
    return (printer){.bytes = buffer, .capacity = capacity, .stream = stream};
}
/* The same with a buffer that lasts to the end of the enclosing block. */
#define PRINTER(stream) printer_to_stream(stream, (char[PRINTER_BUFFER]){0}, PRINTER_BUFFER)
void printer_flush(printer *out);

/* Free `bytes` when done. */
static inline printer printer_to_memory(size_t limit)
{
    return (printer){.limit = limit};
}

/* The slow path of print_bytes(). */
void printer_overflow(printer *out, const char *bytes, size_t count);

static inline void print_bytes(printer *out, const char *bytes, size_t count)
{
    if (count >= out->capacity - out->length) {
        printer_overflow(out, bytes, count);
        return;
    }
    char *end = out->bytes + out->length;
    out->length += count;
    memcpy(end, bytes, count);
}

static inline void print_char(printer *out, char byte)
{
    if (out->length < out->capacity)
        out->bytes[out->length++] = byte;
    else
        printer_overflow(out, &(char){byte}, 1);
}

static inline void print_text(printer *out, const char *text)
{
    print_bytes(out, text, strlen(text));
}

static inline void print_hex_digit(printer *out, unsigned digit)
{
    print_char(out, "0123456789abcdef"[digit]);
}

/* None if `count` is negative. */
static inline void print_spaces(printer *out, long count)
{
    for (; count > 0; count--)
        print_char(out, ' ');
}

/* These two are followed by spaces, up to `width` characters. Hex is in lower case, without "0x".
 */
void print_decimal(printer *out, uint64_t value, long width);
void print_hex(printer *out, uint64_t value, long width);
/* With spaces before it. */
void print_decimal_right(printer *out, uint64_t value, long width);
void print_signed(printer *out, int64_t value);

#endif
