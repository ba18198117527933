#include "formats/go/rows.h"

#include <inttypes.h>

#include "arch/code.h"
#include "base/error.h"
#include "formats/go/frame.h"
#include "formats/go/objects.h"

/* Words of bitmaps and names read for one function. Empty ones count: they cost time. */
enum { MOST_EFFORT = 4 * SMV_MAX_MAP_USES };

typedef struct {
    const go_layout *layout;
    const map_sink *sink;
    smv_error *error;
    smv_status status;
    go_pairs tables[GO_PIECE_COUNT]; /* each at the newest row */
    int32_t own_file;
    bool stub;
    bool alone; /* the row is all that is asked for, so it lists the stack objects */
    uint64_t effort;
    smv_row row;
    int32_t index;
    int32_t delta;
} go_row_reader;

static go_row_reader reader_of(const go_layout *layout, const map_sink *sink, smv_error *error)
{
    go_row_reader reader = {.layout = layout,
                            .sink = sink,
                            .error = error,
                            .own_file = go_own_file(&layout->record, layout->size),
                            .stub = go_is_reflect_stub(&layout->record)};
    for (go_kind kind = GO_MAP_INDEX; kind < GO_PIECE_COUNT; kind++)
        if (go_is_pc_table(kind))
            reader.tables[kind] = go_layout_pairs(layout, kind);
    return reader;
}

static void report_note(go_row_reader *r, smv_note note)
{
    if (r->status == SMV_OK && r->sink->note)
        r->status = r->sink->note(r->sink->context, &note);
}

static void report_use(go_row_reader *r, int64_t offset, smv_use use)
{
    use.at = (smv_location){(int32_t)offset, r->layout->sp, SMV_IN_SLOT, r->row.shift};
    r->row.use_count++;
    if (offset > INT32_MAX)
        r->status = map_fail(r->error, MAP_DAMAGED,
                             go_value_place(r->layout, GO_SP_DELTAS, &r->tables[GO_SP_DELTAS]),
                             "a slot would be %" PRId64 " bytes up the stack", offset);
    else if (r->sink->use)
        r->status = r->sink->use(r->sink->context, &use);
}

static bool afford(go_row_reader *r, uint64_t effort)
{
    r->effort += effort;
    if (r->status == SMV_OK && r->effort > MOST_EFFORT) {
        r->status = error_set(r->error, SMV_TOO_LARGE,
                              "its rows read more than the limit of %d words", MOST_EFFORT);
        r->error->fault = SMV_FAULT_TOTAL;
    }
    return r->status == SMV_OK;
}

static void report_roots(go_row_reader *r, go_kind kind)
{
    const go_layout *layout = r->layout;
    const go_piece *piece = &layout->pieces[kind];
    if (!go_is_scanned(layout, kind, r->delta) || !afford(r, piece->width / 64))
        return;
    /* Normal for assembly that runs only where the collector cannot look. */
    if (!piece->count) {
        report_note(r, (smv_note){.name = "missing", .text = go_kinds[kind].name, .listed = true});
        return;
    }
    if (kind == GO_LOCALS && !piece->width)
        return;
    uint32_t bitmap = go_bitmap_of(r->index);
    int64_t first = go_first_slot(layout, kind, r->delta);
    if (bitmap >= piece->count) {
        r->status = map_fail(r->error, MAP_BAD_INDEX,
                             go_value_place(layout, GO_MAP_INDEX, &r->tables[GO_MAP_INDEX]),
                             "index %" PRId32 " is past the %s, of which there are %" PRIu32,
                             r->index, go_kinds[kind].label, piece->count);
    } else if (first < 0) {
        r->status = map_fail(
            r->error, MAP_DAMAGED,
            go_place(layout, kind, go_size_of(GO_BITMAP_COUNT), go_kinds[GO_BITMAP_WIDTH].name),
            "%" PRIu32 " words do not fit in the %" PRId32 " bytes of the frame at +0x%" PRIx64,
            piece->width, r->delta, r->row.offset);
    }
    for (uint32_t bit = 0; r->status == SMV_OK; bit++) {
        bit = go_next_pointer(layout, kind, bitmap, bit);
        if (bit == piece->width)
            break;
        report_use(r, first + (int64_t)bit * GO_WORD,
                   (smv_use){.role = SMV_ROOT,
                             .bit = piece->bit + go_entry_byte(layout, kind, bitmap) * 8 + bit});
    }
}

static void report_objects_in_row(go_row_reader *r)
{
    for (uint32_t i = 0; r->status == SMV_OK && i < go_object_count(r->layout); i++) {
        smv_use use;
        r->status = go_object_use(r->layout, i, &use, r->error);
        /* Below the stack pointer, the prologue has yet to make room for it. */
        if (r->status != SMV_OK || use.at.offset < r->row.shift)
            continue;
        use.at.offset -= r->row.shift;
        use.at.shift = r->row.shift;
        r->row.use_count++;
        if (r->sink->use)
            r->status = r->sink->use(r->sink->context, &use);
    }
}

static void report_notes(go_row_reader *r, bool indexed)
{
    const go_pairs *index = &r->tables[GO_MAP_INDEX];
    uint64_t call = r->row.offset - 1;
    char room[SMV_MAX_NAME];
    int32_t state = go_pairs_value(&r->tables[GO_UNSAFE_POINTS], call);
    const char *inlined =
        go_inlined_call_at(&r->layout->record, go_pairs_value(&r->tables[GO_INLINING], call), room)
            .name;
    report_note(r,
                (smv_note){.name = "bitmap", .number = go_bitmap_of(r->index), .positional = true});
    report_note(r, (smv_note){.name = "range",
                              .number = indexed ? index->start : index->end,
                              .end = indexed ? index->end : r->layout->code.size,
                              .positional = true});
    report_note(r, (smv_note){.name = "preemption", .text = go_unsafe_state(state)});
    if ((uint32_t)r->delta != r->layout->frame_size)
        report_note(r, (smv_note){.name = "sp_delta", .number = (uint32_t)r->delta});
    if (inlined && afford(r, strlen(inlined) / GO_WORD))
        report_note(r, (smv_note){.name = "inlined", .text = inlined});
    if (r->stub)
        report_note(r, (smv_note){.name = "arguments", .text = "mapped at run time"});
}

static void find_source(go_row_reader *r)
{
    uint64_t call = r->row.offset - 1;
    int32_t line = go_pairs_value(&r->tables[GO_LINES], call);
    int32_t file = go_pairs_value(&r->tables[GO_FILES], call);
    r->row.line = line > 0 ? (uint32_t)line : 0;
    r->row.inlined = go_pairs_value(&r->tables[GO_INLINING], call) >= 0;
    if (file == r->own_file || file == -1)
        return;
    r->row.source = go_file_name(&r->layout->record, file);
    if (!r->row.source) {
        r->status = map_fail(r->error, MAP_BAD_INDEX,
                             go_value_place(r->layout, GO_FILES, &r->tables[GO_FILES]),
                             "file %" PRId32 " is past the files that have a name", file);
    } else {
        afford(r, strlen(r->row.source) / GO_WORD);
    }
}

/* The runtime reads the sp delta at the return address, and all else one byte back, in the call. */
static smv_status report_row(go_row_reader *r, uint64_t offset)
{
    const go_layout *layout = r->layout;
    go_pairs *deltas = &r->tables[GO_SP_DELTAS];
    bool indexed = go_pairs_seek(&r->tables[GO_MAP_INDEX], offset - 1);
    r->index = indexed ? r->tables[GO_MAP_INDEX].value : -1;
    go_pairs_seek(deltas, offset < layout->code.size ? offset : offset - 1);
    r->delta = deltas->value;
    if (r->delta < 0)
        return map_fail(r->error, MAP_DAMAGED, go_value_place(layout, GO_SP_DELTAS, deltas),
                        "the frame at the call has %" PRId32 " bytes", r->delta);

    go_kind own = indexed ? GO_MAP_INDEX : GO_SP_DELTAS;
    const go_pairs *pair = &r->tables[own];
    r->row = (smv_row){.offset = offset,
                       .bit = layout->pieces[own].bit + pair->at * 8,
                       .width = (pair->next - pair->at) * 8,
                       .shift = (int32_t)layout->frame_size - r->delta};
    find_source(r);
    if (r->sink->note)
        report_notes(r, indexed);
    report_roots(r, GO_LOCALS);
    report_roots(r, GO_ARGUMENTS);
    if (r->alone)
        report_objects_in_row(r);
    return r->status == SMV_OK && r->sink->row ? r->sink->row(r->sink->context, &r->row)
                                               : r->status;
}

smv_status go_report_rows(const go_layout *layout, const map_sink *sink, smv_error *error)
{
    go_row_reader reader = reader_of(layout, sink, error);
    smv_status status = SMV_OK;
    for (uint32_t i = 0; status == SMV_OK && sink->function_use && i < go_object_count(layout);
         i++) {
        smv_use use;
        status = go_object_use(layout, i, &use, error);
        if (status == SMV_OK)
            status = sink->function_use(sink->context, &use);
    }
    uint32_t count = 0;
    for (uint64_t at = 0;
         status == SMV_OK && (at = code_next_return(layout->arch, layout->code, at));) {
        if (++count > SMV_MAX_ROWS)
            return error_set(error, SMV_TOO_LARGE, "it has more than the limit of %d calls",
                             SMV_MAX_ROWS);
        status = report_row(&reader, at);
    }
    sink_effort(sink, reader.effort + layout->code.size);
    return status;
}

smv_status go_report_row_at(const go_layout *layout, uint64_t offset, const map_sink *sink,
                            smv_error *error)
{
    uint64_t at = 0;
    do
        at = code_next_return(layout->arch, layout->code, at);
    while (at && at < offset);
    if (!at || at != offset)
        return SMV_NOT_FOUND;
    go_row_reader reader = reader_of(layout, sink, error);
    reader.alone = true;
    return report_row(&reader, offset);
}

uint32_t go_count_rows(const go_layout *layout)
{
    uint32_t count = 0;
    for (uint64_t at = 0; (at = code_next_return(layout->arch, layout->code, at));)
        count++;
    return count;
}
