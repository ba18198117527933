#include "formats/cangjie/map/fields.h"

#include "formats/cangjie/map/places.h"

static smv_field field_of(const cj_fields *fields, cj_kind kind, uint32_t bit)
{
    return (smv_field){.name = cj_kinds[kind].name,
                       .number = fields->number,
                       .bit = bit,
                       .row = fields->row,
                       .kind = (uint16_t)kind,
                       .group = (uint8_t)cj_kinds[kind].group};
}

static void report(cj_fields *fields, const smv_field *field)
{
    if (fields->status == SMV_OK)
        fields->status = fields->sink->field(fields->sink->context, field);
}

static void report_leaf(cj_fields *fields, smv_field field, uint32_t width)
{
    if (width == 0)
        return;
    span bytes = fields->layout->source->bytes;
    field.leaf = true;
    field.width = width;
    field.value = span_bits(bytes, field.bit, width < 32 ? width : 32);
    if (width > 32)
        field.value |= span_bits(bytes, field.bit + 32, width < 64 ? width - 32 : 32) << 32;
    report(fields, &field);
}

void cj_field_branch(cj_fields *fields, cj_kind kind, uint32_t bit)
{
    smv_field field = field_of(fields, kind, bit);
    report(fields, &field);
}

void cj_field_end_branch(cj_fields *fields)
{
    if (fields->status == SMV_OK)
        fields->sink->end_branch(fields->sink->context);
}

void cj_field_leaf(cj_fields *fields, cj_kind kind, uint32_t bit, uint32_t width)
{
    report_leaf(fields, field_of(fields, kind, bit), width);
}

void cj_field_varint(cj_fields *fields, cj_kind kind, const char *name, uint32_t bit)
{
    cj_varint varint = cj_varint_at(fields->layout->source->bytes, bit);
    smv_field whole = field_of(fields, kind, bit);
    if (name)
        whole.name = name;
    if (varint.width == CJ_TAG_WIDTH) {
        report_leaf(fields, whole, CJ_TAG_WIDTH);
        return;
    }
    whole.value = varint.value;
    whole.compound = true;
    smv_field tag = field_of(fields, CJ_VARINT_TAG, bit);
    smv_field value = field_of(fields, CJ_VARINT_VALUE, bit + CJ_TAG_WIDTH);
    tag.group = value.group = whole.group;
    report(fields, &whole);
    report_leaf(fields, tag, CJ_TAG_WIDTH);
    report_leaf(fields, value, varint.width - CJ_TAG_WIDTH);
    cj_field_end_branch(fields);
}

/* An index, pointing at as many of `entries` entries as its table has. */
static void report_index(cj_fields *fields, cj_kind kind, uint32_t bit, cj_column column,
                         uint32_t entries)
{
    const cj_layout *layout = fields->layout;
    const cj_table *table = &layout->tables[cj_table_of(column)];
    uint32_t width = layout->column_width[column];
    uint64_t index = span_bits(layout->source->bytes, bit, width);
    smv_field field = field_of(fields, kind, bit);
    if (cj_has_entry(layout, cj_table_of(column), index)) {
        uint32_t left = table->count - (uint32_t)index + 1;
        field.link_bit = cj_entry_bit(table, (uint32_t)index);
        field.link_width = (entries < left ? entries : left) * table->width;
    }
    report_leaf(fields, field, width);
}

void cj_field_rows(cj_fields *fields, uint32_t count)
{
    const cj_layout *layout = fields->layout;
    for (uint32_t row = 0; row < count && fields->status == SMV_OK; row++) {
        uint32_t bit = cj_row_bit(layout, row);
        fields->number = fields->row = row;
        cj_field_branch(fields, CJ_ROW, bit);
        cj_field_leaf(fields, CJ_PC_OFFSET, bit, CJ_PC_WIDTH);
        for (cj_column column = 0; column < layout->column_count; column++) {
            uint32_t entries = 1;
            if (column == CJ_DERIVED && cj_row_index(layout, row, column))
                entries = cj_root_count(layout, row, &fields->effort);
            report_index(fields, CJ_INDEX + column, bit + layout->column_start[column], column,
                         entries);
        }
        cj_field_end_branch(fields);
    }
    fields->row = SMV_NONE;
}

static void report_tokens(cj_fields *fields, uint32_t bit, uint32_t end)
{
    cj_field_branch(fields, CJ_SLOT_BITMAP, bit);
    uint64_t first_group = 0;
    for (uint32_t number = 0; bit < end && fields->status == SMV_OK; number++) {
        cj_token token = cj_token_at(fields->layout->source->bytes, bit, end);
        if (token.kind == CJ_END || token.kind == CJ_CUT_SHORT) {
            cj_field_leaf(fields, CJ_TOKEN_PADDING, bit, token.width);
            break;
        }
        smv_field whole = field_of(fields, CJ_TOKEN, bit);
        whole.number = number;
        whole.value = first_group;
        report(fields, &whole);
        cj_field_leaf(fields, CJ_TOKEN_KIND, bit, 1);
        if (token.kind == CJ_LITERAL) {
            cj_field_leaf(fields, CJ_TOKEN_LITERAL, bit + 1, token.width - 1);
        } else {
            cj_field_leaf(fields, CJ_TOKEN_FILL, bit + 1, 1);
            cj_field_varint(fields, CJ_TOKEN_COUNT, NULL, bit + 2);
        }
        cj_field_end_branch(fields);
        bit += token.width;
        first_group += token.groups;
    }
    cj_field_end_branch(fields);
}

static void report_entry(cj_fields *fields, cj_column table, uint32_t bit)
{
    const cj_layout *layout = fields->layout;
    uint32_t width = layout->tables[table].width;
    if (table == CJ_REGISTERS || table == CJ_LINES) {
        cj_field_leaf(fields, CJ_ENTRY + table, bit, width);
        return;
    }
    cj_field_branch(fields, CJ_ENTRY + table, bit);
    if (table == CJ_DERIVED) {
        report_index(fields, CJ_DERIVED_REGISTERS, bit, CJ_REGISTERS, 1);
        report_index(fields, CJ_DERIVED_SLOTS, bit + layout->column_width[CJ_REGISTERS], CJ_SLOTS,
                     1);
    } else {
        uint32_t bitmap = bit + layout->base_width;
        cj_field_leaf(fields, CJ_SLOT_BASE, bit, layout->base_width);
        if (layout->run_length && bitmap < bit + width)
            report_tokens(fields, bitmap, bit + width);
        else
            cj_field_leaf(fields, CJ_SLOT_BITMAP, bitmap, width - layout->base_width);
    }
    cj_field_end_branch(fields);
}

void cj_field_entries(cj_fields *fields, cj_column table, uint32_t count)
{
    const cj_table *entries = &fields->layout->tables[table];
    for (uint32_t i = 0; entries->width && i < count && fields->status == SMV_OK; i++) {
        fields->number = i + 1;
        report_entry(fields, table, cj_entry_bit(entries, i + 1));
    }
}
