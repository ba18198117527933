#include "base/cursor.h"

bit_cursor cursor_counting(uint64_t *marks)
{
    return (bit_cursor){.mode = CURSOR_COUNTING, .marks = marks};
}

bit_cursor cursor_writing(uint8_t *output, size_t size, uint64_t *marks)
{
    return (bit_cursor){
        .mode = CURSOR_WRITING, .marks = marks, .output = output, .bytes = {output, size}};
}

bit_cursor cursor_comparing(span expected, uint64_t *marks)
{
    return (bit_cursor){.mode = CURSOR_COMPARING, .marks = marks, .bytes = expected};
}

static bool touches_bytes(const bit_cursor *cursor)
{
    return cursor->mode != CURSOR_COUNTING && !cursor->failed;
}

static void fail_at(bit_cursor *cursor, unsigned kind, uint64_t bit)
{
    cursor->failed = true;
    cursor->failed_bit = bit;
    cursor->failed_kind = kind;
}

/* Writes or compares byte by byte; `value` goes on as zeros past its 64 bits. */
static void apply(bit_cursor *cursor, unsigned kind, uint64_t value, uint64_t width)
{
    for (uint64_t bit = cursor->bit, end = bit + width; bit < end;) {
        if (bit / 8 >= cursor->bytes.size) {
            fail_at(cursor, kind, bit);
            return;
        }
        unsigned shift = (unsigned)(bit % 8);
        unsigned step = end - bit < 8 - shift ? (unsigned)(end - bit) : 8 - shift;
        unsigned mask = ((1U << step) - 1) << shift;
        unsigned part = (unsigned)(value << shift) & mask;
        if (cursor->mode == CURSOR_WRITING)
            cursor->output[bit / 8] |= (uint8_t)part;
        unsigned difference = (cursor->bytes.data[bit / 8] & mask) ^ part;
        if (difference) {
            fail_at(cursor, kind, bit - shift + (unsigned)__builtin_ctz(difference));
            return;
        }
        value >>= step;
        bit += step;
    }
}

static void advance(bit_cursor *cursor, unsigned kind, uint64_t width)
{
    cursor->bit += width;
    cursor->bits_of[kind] += width;
}

void cursor_put(bit_cursor *cursor, unsigned kind, uint64_t value, unsigned width)
{
    if (touches_bytes(cursor))
        apply(cursor, kind, value, width);
    advance(cursor, kind, width);
}

void cursor_put_zeros(bit_cursor *cursor, unsigned kind, uint64_t count)
{
    bool already_there =
        cursor->mode == CURSOR_WRITING && (cursor->bit + count + 7) / 8 <= cursor->bytes.size;
    if (touches_bytes(cursor) && !already_there)
        apply(cursor, kind, 0, count);
    advance(cursor, kind, count);
}

void cursor_put_bytes(bit_cursor *cursor, unsigned kind, const void *bytes, size_t size)
{
    size_t done = 0;
    for (; done < size && touches_bytes(cursor); done++)
        cursor_put(cursor, kind, ((const uint8_t *)bytes)[done], 8);
    advance(cursor, kind, (uint64_t)(size - done) * 8);
}

void cursor_align(bit_cursor *cursor, unsigned kind, unsigned bytes)
{
    uint64_t unit = (uint64_t)bytes * 8;
    cursor_put_zeros(cursor, kind, (unit - cursor->bit % unit) % unit);
}

void cursor_mark(bit_cursor *cursor, size_t mark)
{
    if (cursor->mode == CURSOR_COUNTING)
        cursor->marks[mark] = cursor->bit / 8;
}

void cursor_put_offset(bit_cursor *cursor, unsigned kind, size_t from, size_t to)
{
    int64_t distance = 0;
    if (touches_bytes(cursor))
        distance = (int64_t)(cursor->marks[to] - cursor->marks[from]);
    if (distance < INT32_MIN || distance > INT32_MAX)
        fail_at(cursor, kind, cursor->bit);
    cursor_put(cursor, kind, (uint64_t)distance, 32);
}
