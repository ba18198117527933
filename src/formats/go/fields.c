#include "formats/go/fields.h"

#include "arch/code.h"
#include "formats/go/frame.h"

typedef struct {
    field_writer out;
    const go_layout *layout;
    go_kind piece;
} go_writer;

/* A field of the record, which points at a piece if it holds that piece's offset. */
static void report_in_record(go_writer *w, smv_field field)
{
    uint32_t at = field_bit_in_piece(&w->out) / 8;
    for (go_kind target = GO_MAP_INDEX; target < GO_PIECE_COUNT; target++) {
        const go_piece *piece = &w->layout->pieces[target];
        if (piece->place.bytes.size && go_piece_pointer(&w->layout->record, target) == at)
            field = field_linked(field,
                                 (field_link){piece->bit, (uint32_t)piece->place.bytes.size * 8});
    }
    field_put_leaf(&w->out, field, go_kinds[field.kind].width);
}

static void report_offsets(go_writer *w, go_kind list, go_kind entry, go_kind counted_by)
{
    uint32_t count = go_record_field(&w->layout->record, counted_by);
    if (!count || !w->layout->pieces[GO_RECORD].whole)
        return;
    field_begin(&w->out, list);
    for (uint32_t i = 0; i < count && w->out.status == SMV_OK; i++)
        report_in_record(w, field_numbered(&w->out, entry, i));
    field_end(&w->out);
}

static void report_record(go_writer *w)
{
    for (go_kind kind = GO_ENTRY; kind < GO_PCDATA; kind++)
        if (kind != GO_START_LINE || w->layout->record.module->release >= GO_1_20)
            report_in_record(w, field_of(&w->out, kind));
    report_offsets(w, GO_PCDATA, GO_PCDATA_OFFSET, GO_PCDATA_COUNT);
    report_offsets(w, GO_FUNCDATA, GO_FUNCDATA_OFFSET, GO_FUNCDATA_COUNT);
}

static field_link bitmap_link(const go_writer *w, go_kind kind, int32_t index)
{
    const go_piece *piece = &w->layout->pieces[kind];
    uint32_t bitmap = go_bitmap_of(index);
    if (w->piece != GO_MAP_INDEX || bitmap >= piece->count || !piece->width)
        return (field_link){0};
    return (field_link){piece->bit + go_entry_byte(w->layout, kind, bitmap) * 8,
                        (piece->width + 7) / 8 * 8};
}

/* One index selects two bitmaps and a field has one link, so the pair takes the second. */
static void report_pair(go_writer *w, const go_pairs *pairs, uint32_t row)
{
    field_writer *out = &w->out;
    field_link locals = bitmap_link(w, GO_LOCALS, pairs->value);
    field_link arguments = bitmap_link(w, GO_ARGUMENTS, pairs->value);
    uint32_t split = go_varint_at(pairs->table, pairs->at).size;
    smv_field pair = field_numbered(out, GO_PAIR, pairs->count - 1);
    pair.row = row;
    field_put_branch(out, locals.width ? field_linked(pair, arguments) : pair);
    field_put_leaf(out,
                   field_linked(field_of(out, GO_VALUE_DELTA), locals.width ? locals : arguments),
                   split * 8);
    field_leaf(out, GO_PC_DELTA, (pairs->next - pairs->at - split) * 8);
    field_end(out);
}

static void report_pairs(go_writer *w)
{
    const go_layout *layout = w->layout;
    /* A damaged layout has no rows. */
    span code = layout->pieces[GO_PIECE_COUNT - 1].whole ? layout->code : (span){NULL, 0};
    uint64_t back = w->piece == GO_SP_DELTAS ? 0 : 1;
    uint64_t call = code_next_return(layout->arch, code, 0);
    uint32_t row = 0;
    for (go_pairs pairs = go_layout_pairs(layout, w->piece);
         w->out.status == SMV_OK && go_pairs_next(&pairs);) {
        uint32_t first = row;
        for (; call && (call - back < pairs.end || pairs.end == code.size); row++)
            call = code_next_return(layout->arch, code, call);
        report_pair(w, &pairs, row == first + 1 ? first : SMV_NONE);
    }
    if (layout->pieces[w->piece].whole)
        field_fixed(&w->out, GO_TABLE_END);
}

static void report_bitmaps(field_writer *out, const go_piece *piece)
{
    field_fixed(out, GO_BITMAP_COUNT);
    field_fixed(out, GO_BITMAP_WIDTH);
    for (uint32_t i = 0; piece->width && i < piece->count && out->status == SMV_OK; i++) {
        field_put_branch(out, field_numbered(out, GO_BITMAP, i));
        field_leaf(out, GO_BITMAP_BITS, piece->width);
        field_leaf(out, GO_BITMAP_PADDING, (0 - piece->width) % 8);
        field_end(out);
    }
}

static void report_objects(field_writer *out, const go_piece *piece)
{
    field_fixed(out, GO_OBJECT_COUNT);
    for (uint32_t i = 0; i < piece->count && out->status == SMV_OK; i++) {
        field_put_branch(out, field_numbered(out, GO_OBJECT, i));
        for (go_kind kind = GO_OBJECT_OFFSET; kind <= GO_OBJECT_MASK; kind++)
            field_fixed(out, kind);
        field_end(out);
    }
}

smv_status go_report_fields(const go_layout *layout, const map_sink *sink)
{
    go_writer w = {field_writer_over(sink, go_kinds, (span){NULL, 0}), layout, GO_RECORD};
    for (; w.piece < GO_PIECE_COUNT && w.out.status == SMV_OK; w.piece++) {
        const go_piece *piece = &layout->pieces[w.piece];
        if (!piece->place.bytes.size)
            continue;
        field_start_piece(&w.out, piece->place.bytes);
        field_begin(&w.out, w.piece);
        if (w.piece == GO_RECORD)
            report_record(&w);
        else if (go_is_pc_table(w.piece))
            report_pairs(&w);
        else if (w.piece == GO_OBJECTS)
            report_objects(&w.out, piece);
        else
            report_bitmaps(&w.out, piece);
        field_end(&w.out);
    }
    return w.out.status;
}
