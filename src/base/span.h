/* The bounded reader: all input is read through these. A read past the end fails, or gives zeros.
 */
#ifndef SMVIEW_BASE_SPAN_H
#define SMVIEW_BASE_SPAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const uint8_t *data;
    size_t size;
} span;

static inline bool span_holds(span bytes, uint64_t offset, uint64_t size)
{
    return offset <= bytes.size && size <= bytes.size - offset;
}

/* As much of `size` bytes from `offset` as there is. */
static inline span span_clip(span bytes, uint64_t offset, uint64_t size)
{
    if (offset >= bytes.size)
        return (span){NULL, 0};
    size_t left = bytes.size - (size_t)offset;
    return (span){bytes.data + offset, size < left ? (size_t)size : left};
}

static inline span span_from(span bytes, uint64_t offset)
{
    return span_clip(bytes, offset, UINT64_MAX);
}

static inline bool span_matches(span bytes, uint64_t offset, const void *expected, size_t size)
{
    return bytes.data && span_holds(bytes, offset, size) &&
           memcmp(bytes.data + offset, expected, size) == 0;
}

/* NULL unless a NUL ends the string inside the span. */
static inline const char *span_string(span bytes, uint64_t offset)
{
    span rest = span_from(bytes, offset);
    return rest.size && memchr(rest.data, 0, rest.size) ? (const char *)rest.data : NULL;
}

/* Unchecked, for a hot loop that has made sure of the extent of all its reads beforehand. */
static inline uint64_t span_known_number(const uint8_t *at, size_t size)
{
    uint64_t value = 0;
    memcpy(&value, at, size);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    value = __builtin_bswap64(value);
#endif
    return value;
}

/* A little-endian number of up to 8 bytes. Check span_holds() where the end matters. */
static inline uint64_t span_number(span bytes, uint64_t offset, unsigned size)
{
    if (!bytes.data || offset >= bytes.size)
        return 0;
    if (size <= bytes.size - offset)
        return span_known_number(bytes.data + offset, size);
    return span_known_number(bytes.data + offset, (size_t)(bytes.size - offset));
}

static inline uint8_t span_u8(span bytes, uint64_t offset)
{
    return (uint8_t)span_number(bytes, offset, 1);
}

static inline uint16_t span_u16(span bytes, uint64_t offset)
{
    return (uint16_t)span_number(bytes, offset, 2);
}

static inline uint32_t span_u32(span bytes, uint64_t offset)
{
    return (uint32_t)span_number(bytes, offset, 4);
}

static inline uint64_t span_u64(span bytes, uint64_t offset)
{
    return span_number(bytes, offset, 8);
}

/* `width` bits, at most 56, least significant first; bit n is bit n % 8 of byte n / 8. */
static inline uint64_t span_bits(span bytes, uint64_t bit, unsigned width)
{
    return (span_u64(bytes, bit / 8) >> bit % 8) & ((UINT64_C(1) << width) - 1);
}

/* The low `width` bits of `value`, 1 to 64 of them, as two's complement. */
static inline int64_t sign_extend(uint64_t value, unsigned width)
{
    uint64_t sign = UINT64_C(1) << (width - 1);
    return (int64_t)(((value & (sign | (sign - 1))) ^ sign) - sign);
}

#endif
