#include "values/value.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"

void *value_begin(format_unit *unit, size_t size)
{
    unit->part.has_target = false;
    return unit->state = calloc(1, size);
}

smv_status value_finish(format_unit *unit, smv_error *error)
{
    const packed_value *value = unit->state;
    format_function whole = {.size = value->bytes.count, .has_map = true};
    if (value->out_of_memory || (!unit->functions.count && !ARRAY_PUSH(&unit->functions, whole)))
        return error_no_memory(error);
    return SMV_OK;
}

void value_append(packed_value *value, span bytes)
{
    if (!ARRAY_RESERVE(&value->bytes, (uint64_t)value->bytes.count + bytes.size)) {
        value->out_of_memory = true;
    } else if (bytes.size) {
        memcpy(value->bytes.items + value->bytes.count, bytes.data, bytes.size);
        value->bytes.count += (uint32_t)bytes.size;
    }
}

void value_append_number(packed_value *value, uint64_t number, unsigned size)
{
    for (unsigned i = 0; i < size; i++)
        value->out_of_memory |= !ARRAY_PUSH(&value->bytes, (uint8_t)(number >> 8 * i));
}

const char *value_text(packed_value *value, const char *pattern, ...)
{
    smv_description room;
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(room.explanation, sizeof room.explanation, pattern, arguments);
    va_end(arguments);
    const char *kept = arena_copy(&value->text, room.explanation, strlen(room.explanation));
    value->out_of_memory |= !kept;
    return kept ? kept : "";
}

static void add_property(packed_value *value, smv_property property)
{
    value->out_of_memory |= !ARRAY_PUSH(&value->properties, property);
}

void value_find_text(packed_value *value, const char *key, const char *label, const char *text)
{
    add_property(value, (smv_property){SMV_PROPERTY_TEXT, key, label, text, 0});
}

void value_find_number(packed_value *value, const char *key, const char *label, int64_t number)
{
    add_property(value, (smv_property){SMV_PROPERTY_NUMBER, key, label, NULL, number});
}

void value_find_flag(packed_value *value, const char *key, const char *label, bool flag)
{
    add_property(value, (smv_property){SMV_PROPERTY_FLAG, key, label, NULL, flag});
}

void value_find_list(packed_value *value, const char *key, const char *label)
{
    add_property(value, (smv_property){SMV_PROPERTY_LIST, key, label, NULL, 0});
}

void value_find_item(packed_value *value, const char *text)
{
    add_property(value, (smv_property){.form = SMV_PROPERTY_ITEM, .text = text});
}

/* A field's kind is the number of its node, so there can be only so many. */
static void add_node(packed_value *value, uint32_t width, value_field field)
{
    value_node node = {.field = field, .width = width};
    value->out_of_memory |= value->nodes.count > UINT16_MAX || !ARRAY_PUSH(&value->nodes, node);
    value->next_bit += width;
}

void value_leaf(packed_value *value, uint32_t width, value_field field)
{
    if (width)
        add_node(value, width, field);
}

void value_branch(packed_value *value, value_field field)
{
    add_node(value, 0, field);
}

void value_end_branch(packed_value *value)
{
    value->out_of_memory |= !ARRAY_PUSH(&value->nodes, (value_node){.ends_branch = true});
}

void value_close(format_unit *unit)
{
    packed_value *value = unit->state;
    if (!value)
        return;
    free(value->bytes.items);
    free(value->properties.items);
    free(value->nodes.items);
    arena_free(&value->text);
    free(value);
}

smv_status value_string(const format_unit *unit, const format_function *function,
                        format_string which, char text[SMV_MAX_NAME], smv_error *error)
{
    (void)function, (void)error;
    const packed_value *value = unit->state;
    snprintf(text, SMV_MAX_NAME, "%s", which == FORMAT_NAME ? value->name : "");
    return SMV_OK;
}

smv_status value_decode(const format_unit *unit, const format_function *function,
                        const map_sink *sink, smv_error *error)
{
    (void)function, (void)error;
    const packed_value *value = unit->state;
    smv_status status = sink->bytes ? sink->bytes(sink->context, value_bytes(value), 0, 0) : SMV_OK;
    if (status != SMV_OK || !sink->field)
        return status;
    field_writer out = field_writer_over(sink, NULL, value_bytes(value));
    for (uint32_t i = 0; i < value->nodes.count; i++) {
        const value_node *node = &value->nodes.items[i];
        smv_field field = {.name = node->field.name,
                           .number = node->field.number,
                           .row = SMV_NONE,
                           .kind = (uint16_t)i,
                           .group = (uint8_t)node->field.group};
        if (node->ends_branch)
            field_end(&out);
        else if (node->width)
            field_put_leaf(&out, field, node->width);
        else
            field_put_branch(&out, field);
    }
    return out.status;
}

static void copy_words(strbuf words, const char *text)
{
    strbuf_add(&words, "%s", text);
}

void value_describe(const decoded_map *map, const smv_field *field, smv_description *description)
{
    const packed_value *value = map->unit->state;
    const value_field *node = &value->nodes.items[field->kind].field;
    copy_words(STRBUF(description->label), node->label);
    copy_words(STRBUF(description->summary), node->summary);
    copy_words(STRBUF(description->explanation), node->explanation);
}
