#include "formats/go/fields.h"

#include "arch/code.h"
#include "formats/go/frame.h"

typedef struct {
    const go_layout *layout;
    const map_sink *sink;
    smv_status status;
    go_kind piece;
    uint32_t bit; /* of the next field, in the piece */
    uint32_t number;
    uint32_t row;
} record_walk;

typedef struct {
    uint32_t bit;
    uint32_t width;
} link_to;

static const link_to no_link;

static smv_field field_of(const record_walk *w, go_kind kind, link_to link)
{
    bool padding = kind == GO_RECORD_PADDING || kind == GO_BITMAP_PADDING;
    return (smv_field){.name = go_kinds[kind].name,
                       .number = w->number,
                       .bit = w->layout->pieces[w->piece].bit + w->bit,
                       .link_bit = link.bit,
                       .link_width = link.width,
                       .row = w->row,
                       .kind = (uint16_t)kind,
                       .group = padding ? SMV_GROUP_PADDING : go_kinds[w->piece].group};
}

static void open_branch(record_walk *w, go_kind kind, link_to link)
{
    smv_field field = field_of(w, kind, link);
    if (w->status == SMV_OK)
        w->status = w->sink->field(w->sink->context, &field);
}

static void end_branch(record_walk *w)
{
    if (w->status == SMV_OK)
        w->sink->end_branch(w->sink->context);
}

/* Every leaf but a bitmap's padding starts on a byte, and that ends on one. */
static void report_leaf(record_walk *w, go_kind kind, uint32_t width, link_to link)
{
    smv_field field = field_of(w, kind, link);
    field.leaf = true;
    field.width = width;
    field.value = span_u64(w->layout->pieces[w->piece].place.bytes, w->bit / 8) >> w->bit % 8;
    if (width < 64)
        field.value &= (UINT64_C(1) << width) - 1;
    if (w->status == SMV_OK && width)
        w->status = w->sink->field(w->sink->context, &field);
    w->bit += width;
}

static void report_fixed(record_walk *w, go_kind kind)
{
    link_to link = no_link;
    for (go_kind target = GO_MAP_INDEX; w->piece == GO_RECORD && target < GO_PIECE_COUNT;
         target++) {
        const go_piece *piece = &w->layout->pieces[target];
        if (piece->place.bytes.size && go_piece_pointer(&w->layout->record, target) == w->bit / 8)
            link = (link_to){piece->bit, (uint32_t)piece->place.bytes.size * 8};
    }
    report_leaf(w, kind, go_kinds[kind].size * 8U, link);
}

static void report_offsets(record_walk *w, go_kind list, go_kind entry, go_kind counted_by)
{
    uint32_t count = go_record_field(&w->layout->record, counted_by);
    if (!count || !w->layout->pieces[GO_RECORD].whole)
        return;
    open_branch(w, list, no_link);
    for (; w->number < count && w->status == SMV_OK; w->number++)
        report_fixed(w, entry);
    w->number = 0;
    end_branch(w);
}

static void report_record(record_walk *w)
{
    for (go_kind kind = GO_ENTRY; kind < GO_PCDATA; kind++)
        if (kind != GO_START_LINE || w->layout->record.module->release >= GO_1_20)
            report_fixed(w, kind);
    report_offsets(w, GO_PCDATA, GO_PCDATA_OFFSET, GO_PCDATA_COUNT);
    report_offsets(w, GO_FUNCDATA, GO_FUNCDATA_OFFSET, GO_FUNCDATA_COUNT);
}

static link_to bitmap_link(const record_walk *w, go_kind kind, int32_t index)
{
    const go_piece *piece = &w->layout->pieces[kind];
    uint32_t bitmap = go_bitmap_of(index);
    if (w->piece != GO_MAP_INDEX || bitmap >= piece->count || !piece->width)
        return no_link;
    return (link_to){piece->bit + go_entry_byte(w->layout, kind, bitmap) * 8,
                     (piece->width + 7) / 8 * 8};
}

/* One index selects two bitmaps and a field has one link, so the pair takes the second. */
static void report_pair(record_walk *w, const go_pairs *pairs)
{
    link_to locals = bitmap_link(w, GO_LOCALS, pairs->value);
    link_to arguments = bitmap_link(w, GO_ARGUMENTS, pairs->value);
    uint32_t split = go_varint_at(pairs->table, pairs->at).size;
    open_branch(w, GO_PAIR, locals.width ? arguments : no_link);
    report_leaf(w, GO_VALUE_DELTA, split * 8, locals.width ? locals : arguments);
    report_leaf(w, GO_PC_DELTA, (pairs->next - pairs->at - split) * 8, no_link);
    end_branch(w);
}

static void report_pairs(record_walk *w)
{
    const go_layout *layout = w->layout;
    /* A damaged layout has no rows. */
    span code = layout->pieces[GO_PIECE_COUNT - 1].whole ? layout->code : (span){NULL, 0};
    uint64_t back = w->piece == GO_SP_DELTAS ? 0 : 1;
    uint64_t call = code_next_return(layout->arch, code, 0);
    uint32_t row = 0;
    for (go_pairs pairs = go_layout_pairs(layout, w->piece);
         w->status == SMV_OK && go_pairs_next(&pairs); w->number++) {
        uint32_t first = row;
        for (; call && (call - back < pairs.end || pairs.end == code.size); row++)
            call = code_next_return(layout->arch, code, call);
        w->row = row == first + 1 ? first : SMV_NONE;
        report_pair(w, &pairs);
    }
    w->row = SMV_NONE;
    w->number = 0;
    if (layout->pieces[w->piece].whole)
        report_fixed(w, GO_TABLE_END);
}

static void report_bitmaps(record_walk *w)
{
    const go_piece *piece = &w->layout->pieces[w->piece];
    report_fixed(w, GO_BITMAP_COUNT);
    report_fixed(w, GO_BITMAP_WIDTH);
    for (; piece->width && w->number < piece->count && w->status == SMV_OK; w->number++) {
        open_branch(w, GO_BITMAP, no_link);
        report_leaf(w, GO_BITMAP_BITS, piece->width, no_link);
        report_leaf(w, GO_BITMAP_PADDING, (0 - piece->width) % 8, no_link);
        end_branch(w);
    }
}

static void report_objects(record_walk *w)
{
    report_fixed(w, GO_OBJECT_COUNT);
    for (; w->number < w->layout->pieces[GO_OBJECTS].count && w->status == SMV_OK; w->number++) {
        open_branch(w, GO_OBJECT, no_link);
        for (go_kind kind = GO_OBJECT_OFFSET; kind <= GO_OBJECT_MASK; kind++)
            report_fixed(w, kind);
        end_branch(w);
    }
}

smv_status go_report_fields(const go_layout *layout, const map_sink *sink)
{
    smv_status status = SMV_OK;
    for (go_kind kind = GO_RECORD; kind < GO_PIECE_COUNT && status == SMV_OK; kind++) {
        if (!layout->pieces[kind].place.bytes.size)
            continue;
        record_walk w = {.layout = layout, .sink = sink, .piece = kind, .row = SMV_NONE};
        open_branch(&w, kind, no_link);
        if (kind == GO_RECORD)
            report_record(&w);
        else if (go_is_pc_table(kind))
            report_pairs(&w);
        else if (kind == GO_OBJECTS)
            report_objects(&w);
        else
            report_bitmaps(&w);
        end_branch(&w);
        status = w.status;
    }
    return status;
}
