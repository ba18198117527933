#include "formats/common/fields.h"

field_writer field_writer_over(const map_sink *sink, const field_kind *kinds, span bytes)
{
    return (field_writer){.sink = sink, .kinds = kinds, .piece = bytes, .parents[0].row = SMV_NONE};
}

void field_start_piece(field_writer *w, span piece)
{
    w->piece = piece;
    w->piece_bit = w->bit;
}

smv_field field_of(const field_writer *w, unsigned kind)
{
    const field_kind *about = &w->kinds[kind];
    const field_parent *parent =
        &w->parents[w->depth < FIELD_MAX_DEPTH ? w->depth : FIELD_MAX_DEPTH];
    return (smv_field){.name = about->name,
                       .number = parent->number,
                       .row = parent->row,
                       .kind = (uint16_t)kind,
                       .group = about->group == GROUP_OF_PARENT ? parent->group : about->group};
}

smv_field field_numbered(const field_writer *w, unsigned kind, uint32_t number)
{
    smv_field field = field_of(w, kind);
    field.number = number;
    return field;
}

smv_field field_linked(smv_field field, field_link link)
{
    field.link_bit = link.bit;
    field.link_width = link.width;
    return field;
}

uint64_t field_value_at(span bytes, uint32_t bit, uint32_t width)
{
    uint64_t low = span_bits(bytes, bit, width < 32 ? width : 32);
    return width > 32 ? low | span_bits(bytes, bit + 32, width < 64 ? width - 32 : 32) << 32 : low;
}

static void report(field_writer *w, smv_field *field)
{
    field->bit = w->bit;
    if (w->status == SMV_OK)
        w->status = w->sink->field(w->sink->context, field);
}

void field_put_leaf(field_writer *w, smv_field field, uint32_t width)
{
    if (!width)
        return;
    field.leaf = true;
    field.width = width;
    field.value = field_value_at(w->piece, field_bit_in_piece(w), width);
    report(w, &field);
    w->bit += width;
}

void field_put_branch(field_writer *w, smv_field field)
{
    report(w, &field);
    if (++w->depth <= FIELD_MAX_DEPTH)
        w->parents[w->depth] = (field_parent){field.number, field.row, field.group};
}

void field_leaf(field_writer *w, unsigned kind, uint32_t width)
{
    field_put_leaf(w, field_of(w, kind), width);
}

void field_fixed(field_writer *w, unsigned kind)
{
    field_leaf(w, kind, w->kinds[kind].width);
}

void field_begin(field_writer *w, unsigned kind)
{
    field_put_branch(w, field_of(w, kind));
}

void field_end(field_writer *w)
{
    w->depth--;
    if (w->status == SMV_OK)
        w->sink->end_branch(w->sink->context);
}
