/*
 * What the kinds share: a value's bytes and properties and, for the small kinds, its fields with
 * their words, all written when it is opened.
 */
#ifndef SMVIEW_VALUES_VALUE_H
#define SMVIEW_VALUES_VALUE_H

#include "base/arena.h"
#include "base/strbuf.h"
#include "formats/common/fields.h"
#include "formats/common/format.h"
#include "smview/explain.h"

extern const format varint_format, hex_map_format, frame_word_format, layout_format, spirv_format;

typedef ARRAY(uint8_t) byte_array;

/* A field to add. The texts must last as long as the value. */
typedef struct {
    const char *name; /* NULL to go by `number` */
    const char *label;
    smv_group group; /* SMV_GROUP_PLAIN + n, or SMV_GROUP_PADDING */
    const char *summary;
    const char *explanation;
    uint32_t number;
} value_field;

typedef struct {
    value_field field;
    uint32_t width;   /* 0 for a branch */
    bool ends_branch; /* it is no field */
} value_node;

/* The state of a unit of any kind begins with this. */
typedef struct {
    byte_array bytes;
    ARRAY(smv_property) properties;
    ARRAY(value_node) nodes;
    uint32_t next_bit;
    const char *name; /* of its one function */
    arena text;
    bool out_of_memory; /* memory ran out; value_finish() reports it */
} packed_value;

/* Gives `unit` a zeroed state of `size` bytes. NULL when memory runs out. */
void *value_begin(format_unit *unit, size_t size);
/* Gives `unit` its one function, unless it has some. */
smv_status value_finish(format_unit *unit, smv_error *error);

static inline span value_bytes(const packed_value *value)
{
    return (span){value->bytes.items, value->bytes.count};
}

void value_append(packed_value *value, span bytes);
/* The low `size` bytes of `number`, least significant first. */
void value_append_number(packed_value *value, uint64_t number, unsigned size);
/* Text that lasts as long as the value, cut to the length of an explanation. */
__attribute__((format(printf, 2, 3))) const char *value_text(packed_value *value,
                                                             const char *pattern, ...);

/* Properties keep the pointers that they are given. */
void value_find_text(packed_value *value, const char *key, const char *label, const char *text);
void value_find_number(packed_value *value, const char *key, const char *label, int64_t number);
void value_find_flag(packed_value *value, const char *key, const char *label, bool flag);
void value_find_list(packed_value *value, const char *key, const char *label);
void value_find_item(packed_value *value, const char *text);

/* Each starts where the last leaf ended. A leaf of no bits is left out. */
void value_leaf(packed_value *value, uint32_t width, value_field field);
void value_branch(packed_value *value, value_field field);
void value_end_branch(packed_value *value);

/* Operations for a format whose fields were added as above. */
void value_close(format_unit *unit);
smv_status value_string(const format_unit *unit, const format_function *function,
                        format_string which, char text[SMV_MAX_NAME], smv_error *error);
smv_status value_decode(const format_unit *unit, const format_function *function,
                        const map_sink *sink, smv_error *error);
void value_describe(const decoded_map *map, const smv_field *field, smv_description *description);

#define VALUE_FORMAT(kind, heading, opener)                                                        \
    {                                                                                              \
        .name = (kind), .title = (heading), .open_raw = (opener), .close = value_close,            \
        .string = value_string, .decode = value_decode, .describe = value_describe                 \
    }

#endif
