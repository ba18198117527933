/*
 * Where an encoder puts its bits. Written once against a cursor, it can be measured, run or
 * compared with existing bytes. Every write names its kind of data: a number below CURSOR_KINDS,
 * of the encoder's choosing. Bits are ordered as span_bits() reads them.
 */
#ifndef SMVIEW_BASE_CURSOR_H
#define SMVIEW_BASE_CURSOR_H

#include "base/span.h"

enum { CURSOR_KINDS = 16 };

typedef struct {
    enum { CURSOR_COUNTING, CURSOR_WRITING, CURSOR_COMPARING } mode;
    uint64_t bit;                   /* the next one */
    uint64_t bits_of[CURSOR_KINDS]; /* so far; they add up to `bit` */
    uint64_t *marks;                /* byte positions, by the encoder's own numbers */
    uint8_t *output;
    span bytes;
    /* The first bit that differed, had no room or held an offset that did not fit. */
    bool failed;
    uint64_t failed_bit;
    unsigned failed_kind;
} bit_cursor;

/* Adds up sizes and fills in `marks`, which may be NULL if the encoder sets none. */
bit_cursor cursor_counting(uint64_t *marks);
/* Emits into `output`, which starts as all zero. `marks` are those that counting left. */
bit_cursor cursor_writing(uint8_t *output, size_t size, uint64_t *marks);
/* Fails at the first bit that `expected` does not have. Bytes after the last write are ignored. */
bit_cursor cursor_comparing(span expected, uint64_t *marks);

/* The low `width` bits of `value`, at most 64. */
void cursor_put(bit_cursor *cursor, unsigned kind, uint64_t value, unsigned width);
/* Takes constant time, except to compare. */
void cursor_put_zeros(bit_cursor *cursor, unsigned kind, uint64_t count);
void cursor_put_bytes(bit_cursor *cursor, unsigned kind, const void *bytes, size_t size);
/* Zeros up to the next multiple of `bytes`. */
void cursor_align(bit_cursor *cursor, unsigned kind, unsigned bytes);

/* Gives this position, which is on a byte, the number `mark`. */
void cursor_mark(bit_cursor *cursor, size_t mark);
/* The signed 32-bit distance in bytes from one mark to another. Either may lie ahead. */
void cursor_put_offset(bit_cursor *cursor, unsigned kind, size_t from, size_t to);

static inline uint64_t cursor_size(const bit_cursor *cursor)
{
    return (cursor->bit + 7) / 8;
}

#endif
