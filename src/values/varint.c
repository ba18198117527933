/* A number as a Cangjie map stores it: a 4-bit tag that is the value, or says how long that is. */
#include <inttypes.h>

#include "base/error.h"
#include "values/typed.h"
#include "values/value.h"

enum { TAG_WIDTH = 4, LARGEST_IN_TAG = 11 };

static void add_tag(packed_value *value, uint32_t number, unsigned size)
{
    value_field tag = {.name = "tag", .label = "tag", .group = SMV_GROUP_PLAIN};
    if (size) {
        tag.summary = value_text(value, "%u → the value is in the next %u bits",
                                 LARGEST_IN_TAG + size, 8 * size);
        tag.explanation =
            value_text(value,
                       "tag: bits 0–3 = %s. Tags 12, 13, 14 and 15 announce 8, 16, 24 "
                       "and 32 bits; the compiler takes the shortest that holds %" PRIu32,
                       tag.summary, number);
    } else {
        tag.summary = value_text(value, "%" PRIu32 " → the value itself", number);
        tag.explanation = value_text(
            value, "tag: bits 0–3 = %s. A tag of 0 to 11 is the value, so nothing follows it",
            tag.summary);
    }
    value_leaf(value, TAG_WIDTH, tag);
}

static void add_payload(packed_value *value, uint32_t number, unsigned size)
{
    char sum[400];
    strbuf terms = STRBUF(sum);
    for (unsigned bit = 0; bit < 32; bit++)
        if (number >> bit & 1)
            strbuf_add(&terms, "%s%" PRIu32, terms.length ? " + " : "", UINT32_C(1) << bit);
    const char *why = value_text(value, "value: bits 4–%u, least significant first: %s = %" PRIu32,
                                 TAG_WIDTH + 8 * size - 1, sum, number);
    const char *summary = value_text(value, "%" PRIu32 " = 0x%" PRIx32, number, number);
    value_leaf(value, 8 * size,
               (value_field){"value", "value", SMV_GROUP_PLAIN + 4, summary, why, 0});
}

static smv_status open_varint(format_unit *unit, span input, const smv_options *options,
                              smv_error *error)
{
    (void)options;
    int64_t given;
    if (typed_number(typed_over(input), "a varint", 0, UINT32_MAX, &given, error) != SMV_OK)
        return SMV_INVALID;
    packed_value *value = value_begin(unit, sizeof *value);
    if (!value)
        return error_no_memory(error);
    uint32_t number = (uint32_t)given;
    unsigned size = 0;
    while (number > LARGEST_IN_TAG && given >> 8 * size)
        size++;
    value_append_number(
        value, size ? (uint64_t)number << TAG_WIDTH | (LARGEST_IN_TAG + size) : number, size + 1);
    value->name = value_text(value, "%" PRIu32, number);
    add_tag(value, number, size);
    add_payload(value, number, size);

    char hex[16];
    strbuf bytes = STRBUF(hex);
    for (uint32_t i = 0; i < value->bytes.count; i++)
        strbuf_add(&bytes, "%s%02x", i ? " " : "", value->bytes.items[i]);
    value_find_number(value, "value", "value", number);
    value_find_number(value, "bits", "length in bits", TAG_WIDTH + 8 * size);
    value_find_text(value, "bytes", "bytes, filled up with zeros", value_text(value, "%s", hex));
    return value_finish(unit, error);
}

const format varint_format = VALUE_FORMAT("varint", "Cangjie varint", open_varint);
