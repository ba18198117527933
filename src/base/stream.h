/* Numbers read one after another from a span. Past its end they are 0, and `cut_short` is set. */
#ifndef SMVIEW_BASE_STREAM_H
#define SMVIEW_BASE_STREAM_H

#include "base/span.h"

typedef struct {
    span rest;
    bool cut_short;
} number_stream;

/* A little-endian number of up to 8 bytes. */
static inline uint64_t stream_fixed(number_stream *in, unsigned size)
{
    uint64_t number = span_number(in->rest, 0, size);
    in->cut_short |= in->rest.size < size;
    in->rest = span_from(in->rest, size);
    return number;
}

/* A negative number comes in two's complement, so adding it subtracts. */
static inline uint64_t stream_leb128(number_stream *in, bool is_signed)
{
    uint64_t number = 0;
    unsigned width = 0;
    for (bool more = true; more; width += width < 64 ? 7 : 0) {
        uint64_t byte = stream_fixed(in, 1);
        number |= width < 64 ? (byte & 0x7f) << width : 0;
        more = byte & 0x80;
    }
    return is_signed && width < 64 ? (uint64_t)sign_extend(number, width) : number;
}

#endif
