#include "formats/cangjie/map/fields.h"

#include "formats/cangjie/map/places.h"

void cj_field_varint(field_writer *out, smv_field whole)
{
    cj_varint varint = cj_varint_at(out->piece, out->bit);
    if (varint.width == CJ_TAG_WIDTH) {
        field_put_leaf(out, whole, CJ_TAG_WIDTH);
        return;
    }
    whole.value = varint.value;
    whole.compound = true;
    field_put_branch(out, whole);
    field_fixed(out, CJ_VARINT_TAG);
    field_leaf(out, CJ_VARINT_VALUE, varint.width - CJ_TAG_WIDTH);
    field_end(out);
}

/* An index, pointing at as many of `entries` entries as its table has. */
static void report_index(cj_fields *fields, cj_kind kind, cj_column column, uint32_t entries)
{
    const cj_layout *layout = fields->layout;
    const cj_table *table = &layout->tables[cj_table_of(column)];
    uint32_t width = layout->column_width[column];
    uint64_t index = span_bits(layout->source->bytes, fields->out.bit, width);
    field_link link = {0};
    if (cj_has_entry(layout, cj_table_of(column), index)) {
        uint32_t left = table->count - (uint32_t)index + 1;
        link = (field_link){cj_entry_bit(table, (uint32_t)index),
                            (entries < left ? entries : left) * table->width};
    }
    field_put_leaf(&fields->out, field_linked(field_of(&fields->out, kind), link), width);
}

void cj_field_rows(cj_fields *fields, uint32_t count)
{
    const cj_layout *layout = fields->layout;
    field_writer *out = &fields->out;
    for (uint32_t row = 0; row < count && out->status == SMV_OK; row++) {
        smv_field whole = field_numbered(out, CJ_ROW, row);
        whole.row = row;
        field_put_branch(out, whole);
        field_fixed(out, CJ_PC_OFFSET);
        for (cj_column column = 0; column < layout->column_count; column++) {
            uint32_t entries = 1;
            if (column == CJ_DERIVED && cj_row_index(layout, row, column))
                entries = cj_root_count(layout, row, &fields->effort);
            report_index(fields, CJ_INDEX + column, column, entries);
        }
        field_end(out);
    }
}

static void report_tokens(field_writer *out, uint32_t end)
{
    field_begin(out, CJ_SLOT_BITMAP);
    uint64_t first_group = 0;
    for (uint32_t number = 0; out->bit < end && out->status == SMV_OK; number++) {
        cj_token token = cj_token_at(out->piece, out->bit, end);
        if (token.kind == CJ_END || token.kind == CJ_CUT_SHORT) {
            field_leaf(out, CJ_TOKEN_PADDING, token.width);
            break;
        }
        smv_field whole = field_numbered(out, CJ_TOKEN, number);
        whole.value = first_group;
        field_put_branch(out, whole);
        field_fixed(out, CJ_TOKEN_KIND);
        if (token.kind == CJ_LITERAL) {
            field_leaf(out, CJ_TOKEN_LITERAL, token.width - 1);
        } else {
            field_fixed(out, CJ_TOKEN_FILL);
            cj_field_varint(out, field_of(out, CJ_TOKEN_COUNT));
        }
        field_end(out);
        first_group += token.groups;
    }
    field_end(out);
}

static void report_entry(cj_fields *fields, cj_column table, uint32_t index)
{
    const cj_layout *layout = fields->layout;
    field_writer *out = &fields->out;
    uint32_t width = layout->tables[table].width;
    smv_field entry = field_numbered(out, CJ_ENTRY + table, index);
    if (table == CJ_REGISTERS || table == CJ_LINES) {
        field_put_leaf(out, entry, width);
        return;
    }
    field_put_branch(out, entry);
    if (table == CJ_DERIVED) {
        report_index(fields, CJ_DERIVED_REGISTERS, CJ_REGISTERS, 1);
        report_index(fields, CJ_DERIVED_SLOTS, CJ_SLOTS, 1);
    } else {
        uint32_t bitmap_width = width - layout->base_width;
        field_leaf(out, CJ_SLOT_BASE, layout->base_width);
        if (layout->run_length && bitmap_width)
            report_tokens(out, out->bit + bitmap_width);
        else
            field_leaf(out, CJ_SLOT_BITMAP, bitmap_width);
    }
    field_end(out);
}

void cj_field_entries(cj_fields *fields, cj_column table, uint32_t count)
{
    for (uint32_t i = 0;
         fields->layout->tables[table].width && i < count && fields->out.status == SMV_OK; i++)
        report_entry(fields, table, i + 1);
}
