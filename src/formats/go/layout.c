#include "formats/go/layout.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/error.h"
#include "base/strbuf.h"

/* With pieces this small, every bit of a map has a 32-bit number. */
enum { MOST_PIECE_BYTES = 1 << 24 };

map_place go_place(const go_layout *layout, go_kind piece, uint64_t byte, const char *step)
{
    const go_piece *holder = &layout->pieces[piece];
    return map_place_at(PLACE_OFFSET_LAST, holder->bit + (uint32_t)byte * 8,
                        holder->place.file_offset + byte, "%s%s%s", go_kinds[piece].name,
                        *step ? "/" : "", step);
}

map_place go_value_place(const go_layout *layout, go_kind piece, const go_pairs *pairs)
{
    char step[32] = "";
    if (pairs->count)
        snprintf(step, sizeof step, "%" PRIu32 "/%s", pairs->count - 1,
                 go_kinds[GO_VALUE_DELTA].name);
    return go_place(layout, piece, pairs->at, step);
}

go_pairs go_layout_pairs(const go_layout *layout, go_kind piece)
{
    return go_pairs_of(layout->pieces[piece].place.bytes, layout->record.module->quantum);
}

go_kind go_piece_at(const go_layout *layout, uint32_t bit)
{
    for (go_kind kind = GO_PIECE_COUNT - 1; kind > GO_RECORD; kind--)
        if (layout->pieces[kind].place.bytes.size && layout->pieces[kind].bit <= bit)
            return kind;
    return GO_RECORD;
}

static uint64_t entry_size(const go_layout *layout, go_kind piece)
{
    return piece == GO_OBJECTS ? go_size_of(GO_OBJECT)
                               : ((uint64_t)layout->pieces[piece].width + 7) / 8;
}

uint32_t go_entry_byte(const go_layout *layout, go_kind piece, uint32_t entry)
{
    return (uint32_t)(GO_LIST_HEADER + entry * entry_size(layout, piece));
}

static void keep(go_piece *piece, uint64_t size)
{
    piece->place = go_within(piece->place, 0, size);
}

static smv_status too_large(const go_layout *layout, go_kind kind, smv_error *error)
{
    return map_fail(error, MAP_TOO_LARGE, go_place(layout, kind, 0, ""),
                    "it has more than the limit of %d bytes", MOST_PIECE_BYTES);
}

static smv_status read_record(go_layout *layout, smv_error *error)
{
    const go_record *record = &layout->record;
    go_piece *piece = &layout->pieces[GO_RECORD];
    go_extent table = record->module->tables[GO_FUNCTIONS];
    uint64_t fixed = go_record_offset(record, GO_PCDATA);
    if (record->place.bytes.size < fixed)
        return error_set(error, SMV_DAMAGED,
                         "its record at file offset 0x%" PRIx64
                         " overruns the table, which ends at 0x%" PRIx64,
                         record->place.file_offset, table.file_offset + table.bytes.size);
    uint64_t funcdata = go_record_offset(record, GO_FUNCDATA);
    uint64_t size = funcdata + (uint64_t)go_record_field(record, GO_FUNCDATA_COUNT) *
                                   go_size_of(GO_FUNCDATA_OFFSET);
    piece->place = go_within(record->place, 0, fixed);
    if (size > record->place.bytes.size) {
        go_kind count = funcdata > record->place.bytes.size ? GO_PCDATA_COUNT : GO_FUNCDATA_COUNT;
        return map_fail(
            error, MAP_DAMAGED,
            go_place(layout, GO_RECORD, go_record_offset(record, count), go_kinds[count].name),
            "%" PRIu32 " offsets overrun the table of records", go_record_field(record, count));
    }
    if (size > MOST_PIECE_BYTES)
        return too_large(layout, GO_RECORD, error);
    piece->place = go_within(record->place, 0, size);
    return SMV_OK;
}

static smv_status check_pair(go_layout *layout, go_kind kind, const go_pairs *pairs,
                             smv_error *error)
{
    /* Only the last pair may cover nothing, which keeps the work within the size of the code. */
    if (pairs->end > layout->size || pairs->count > pairs->end + 1) {
        char step[32];
        snprintf(step, sizeof step, "%" PRIu32 "/%s", pairs->count - 1, go_kinds[GO_PC_DELTA].name);
        uint32_t byte = pairs->at + go_varint_at(pairs->table, pairs->at).size;
        return pairs->end > layout->size
                   ? map_fail(error, MAP_DAMAGED, go_place(layout, kind, byte, step),
                              "the range ends at +0x%" PRIx64 ", and the function at +0x%" PRIx64,
                              pairs->end, layout->size)
                   : map_fail(error, MAP_DAMAGED, go_place(layout, kind, byte, step),
                              "too many ranges are empty");
    }
    if (kind == GO_SP_DELTAS && pairs->value > (int32_t)layout->frame_size)
        layout->frame_size = (uint32_t)pairs->value;
    return SMV_OK;
}

static smv_status read_pairs(go_layout *layout, go_kind kind, smv_error *error)
{
    go_piece *piece = &layout->pieces[kind];
    go_pairs pairs = go_layout_pairs(layout, kind);
    smv_status status = SMV_OK;
    while (status == SMV_OK && go_pairs_next(&pairs))
        status = pairs.next < MOST_PIECE_BYTES ? check_pair(layout, kind, &pairs, error)
                                               : too_large(layout, kind, error);
    if (status == SMV_OK && pairs.broken)
        status = map_fail(error, MAP_DAMAGED, go_place(layout, kind, pairs.next, ""),
                          "a varint is longer than five bytes, or overruns the pc tables");
    piece->count = pairs.count;
    keep(piece, pairs.next + (status == SMV_OK ? go_size_of(GO_TABLE_END) : 0U));
    if (kind == GO_SP_DELTAS)
        layout->code = span_clip(layout->code, 0, pairs.end);
    return status;
}

static smv_status read_list(go_layout *layout, go_kind kind, smv_error *error)
{
    go_piece *piece = &layout->pieces[kind];
    span bytes = piece->place.bytes;
    bool objects = kind == GO_OBJECTS;
    uint64_t count = objects ? span_u64(bytes, 0) : span_u32(bytes, 0);
    piece->width = objects ? 0 : span_u32(bytes, go_size_of(GO_BITMAP_COUNT));
    keep(piece, GO_LIST_HEADER);
    uint64_t each = entry_size(layout, kind), room = bytes.size - GO_LIST_HEADER;
    if (each && count > room / each)
        return map_fail(
            error, MAP_DAMAGED, go_place(layout, kind, 0, go_kinds[GO_BITMAP_COUNT].name),
            "%" PRIu64 " × %" PRIu64 " byte%s overrun the %" PRIu64 " left in the section", count,
            each, plural(each), room);
    if (each > MOST_PIECE_BYTES || count * each > MOST_PIECE_BYTES)
        return too_large(layout, kind, error);
    piece->count = (uint32_t)count;
    piece->place.bytes = span_clip(bytes, 0, go_entry_byte(layout, kind, piece->count));
    return SMV_OK;
}

static smv_status blame_pointer(const go_layout *layout, go_kind kind, smv_error *error)
{
    const go_record *record = &layout->record;
    uint64_t at = go_piece_pointer(record, kind);
    go_kind field = GO_FUNCDATA;
    while (go_record_offset(record, field) > at)
        field--;
    char step[32];
    strbuf words = STRBUF(step);
    strbuf_add(&words, "%s", go_kinds[field].name);
    if (field >= GO_PCDATA)
        strbuf_add(&words, "/%" PRIu64,
                   (at - go_record_offset(record, field)) / go_size_of(GO_PCDATA_OFFSET));
    return map_fail(error, MAP_DAMAGED, go_place(layout, GO_RECORD, at, step),
                    "offset 0x%" PRIx32 " of the %s is outside the %s",
                    span_u32(record->place.bytes, at), go_kinds[kind].label,
                    go_is_pc_table(kind) ? "pc tables" : "funcdata's section");
}

static smv_status read_piece(go_layout *layout, go_kind kind, smv_error *error)
{
    if (kind == GO_RECORD)
        return read_record(layout, error);
    if (!go_piece_pointer(&layout->record, kind))
        return SMV_OK;
    go_extent start = go_piece_start(&layout->record, kind);
    if (start.bytes.size < (go_is_pc_table(kind) ? 1 : GO_LIST_HEADER))
        return blame_pointer(layout, kind, error);
    layout->pieces[kind].place = start;
    return go_is_pc_table(kind) ? read_pairs(layout, kind, error) : read_list(layout, kind, error);
}

smv_status go_layout_read(go_layout *layout, const go_module *module,
                          const format_function *function, smv_error *error)
{
    smv_arch arch = module->binary->target.arch;
    *layout = (go_layout){.record = go_record_of(module, function),
                          .arch = arch,
                          .sp = arch_of(arch)->stack_pointer,
                          .code = image_bytes_at(module->binary, function->address),
                          .size = function->size};
    if (layout->code.size < layout->size)
        return error_set(error, SMV_DAMAGED,
                         "the file has %zu of its %" PRIu64 " bytes of code at 0x%" PRIx64
                         ", and only the code says where the calls are",
                         layout->code.size, layout->size, function->address);
    uint32_t bit = 0;
    for (go_kind kind = GO_RECORD; kind < GO_PIECE_COUNT; kind++) {
        go_piece *piece = &layout->pieces[kind];
        piece->bit = bit;
        smv_status status = read_piece(layout, kind, error);
        if (status != SMV_OK)
            return status;
        piece->whole = true;
        bit += (uint32_t)piece->place.bytes.size * 8;
    }
    return SMV_OK;
}
