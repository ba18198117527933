#include "output/printer.h"

#include <stdlib.h>

#include "base/digits.h"

void printer_flush(printer *out)
{
    if (!out->stream)
        return;
    fwrite(out->bytes, 1, out->length, out->stream);
    out->length = 0;
}

static bool grow(printer *out, size_t count)
{
    if (out->full || count > out->limit - out->length)
        return false;
    size_t capacity = out->length + count + out->length / 2 + PRINTER_BUFFER;
    if (capacity > out->limit)
        capacity = out->limit;
    char *bytes = realloc(out->bytes, capacity);
    if (!bytes)
        return false;
    out->bytes = bytes;
    out->capacity = capacity;
    return true;
}

void printer_overflow(printer *out, const char *bytes, size_t count)
{
    if (!count)
        return;
    printer_flush(out);
    if (count <= out->capacity - out->length || (!out->stream && grow(out, count))) {
        memcpy(out->bytes + out->length, bytes, count);
        out->length += count;
    } else if (out->stream) {
        fwrite(bytes, 1, count, out->stream);
    } else {
        out->full = true;
    }
}

/* Returns how many digits it printed. They go straight into the buffer if it has room for any. */
static inline long print_digits(printer *out, uint64_t value, unsigned radix)
{
    char spare[DIGITS_TEXT];
    bool direct = out->capacity - out->length >= DIGITS_TEXT;
    char *text = direct ? out->bytes + out->length : spare;
    long count = digits_unsigned(text, value, radix) - text;
    if (direct)
        out->length += (size_t)count;
    else
        printer_overflow(out, spare, (size_t)count);
    return count;
}

void print_decimal(printer *out, uint64_t value, long width)
{
    print_spaces(out, width - print_digits(out, value, 10));
}

void print_hex(printer *out, uint64_t value, long width)
{
    print_spaces(out, width - print_digits(out, value, 16));
}

void print_decimal_right(printer *out, uint64_t value, long width)
{
    for (uint64_t rest = value / 10; rest; rest /= 10)
        width--;
    print_spaces(out, width - 1);
    print_decimal(out, value, 0);
}

void print_signed(printer *out, int64_t value)
{
    if (value < 0)
        print_char(out, '-');
    print_decimal(out, value < 0 ? -(uint64_t)value : (uint64_t)value, 0);
}
