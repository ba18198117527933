/* Descriptors as rows: their roots, their line, and notes for the rest. */
#include <inttypes.h>
#include <stdio.h>

#include "formats/common/failure.h"
#include "formats/ocaml/map.h"

typedef struct {
    const ml_program *program;
    const map_sink *sink;
    smv_error *error;
    ml_string file; /* the function's own */
    uint32_t frame_size;
    ml_descriptor descriptor;
    uint32_t number;
    smv_row row;
} descriptor_reader;

/* The field `at` bytes into the descriptor, or entry `index` of that list. */
static map_place place_of(const descriptor_reader *r, ml_kind kind, uint32_t index, uint32_t at)
{
    char entry[16] = "";
    if (index != SMV_NONE)
        snprintf(entry, sizeof entry, "/%" PRIu32, index);
    return map_place_at(PLACE_BIT_AND_OFFSET, r->row.bit + at * 8,
                        r->descriptor.table->file_offset + r->descriptor.position + at,
                        "rows/%" PRIu32 "/%s%s", r->number, ml_kinds[kind].name, entry);
}

static smv_status report_fault(const descriptor_reader *r)
{
    const ml_descriptor *d = &r->descriptor;
    const ml_table *table = d->table;
    char where[160];
    snprintf(where, sizeof where,
             "the frame table at file offset 0x%" PRIx64 ", which counts %" PRIu64
             " descriptors in %zu bytes",
             table->file_offset, span_u64(table->bytes, 0), table->bytes.size);
    switch (d->fault) {
    case ML_CUT_SHORT:
        return map_fail(r->error, MAP_DAMAGED, place_of(r, ML_REMAINS, SMV_NONE, 0),
                        "no room for another descriptor in %s", where);
    case ML_NOT_CODE:
        return map_fail(r->error, MAP_DAMAGED, place_of(r, ML_RETURN_ADDRESS, SMV_NONE, 0),
                        "0x%" PRIx64 " is no address in code, so reading stops in %s",
                        d->return_address, where);
    case ML_UNKNOWN_FLAG:
        return map_fail(r->error, MAP_UNSUPPORTED,
                        place_of(r, ML_FRAME_SIZE, SMV_NONE, ML_FRAME_AT),
                        "frame word 0x%x has the unknown flag 0x%x, so reading stops in %s",
                        span_u16(d->bytes, ML_FRAME_AT), ML_SPARE_FLAG, where);
    default:
        return map_fail(r->error, MAP_DAMAGED,
                        place_of(r, ML_LIVE_COUNT, SMV_NONE, ML_LIVE_COUNT_AT),
                        "a descriptor of %" PRIu32 " bytes, with %u live offsets, overruns %s",
                        d->end, span_u16(d->bytes, ML_LIVE_COUNT_AT), where);
    }
}

static smv_status check_registers(const descriptor_reader *r)
{
    smv_location at;
    for (uint32_t i = 0; i < r->descriptor.live_count; i++) {
        uint16_t live = ml_live(&r->descriptor, i);
        if (!ml_live_location(r->program, live, &at))
            return map_fail(
                r->error, MAP_BAD_REGISTER, place_of(r, ML_LIVE_LIST, i, ML_LIVE_AT + i * 2),
                "%u names register %u, and this target has no such register", live, live / 2U);
    }
    return SMV_OK;
}

/* As in a backtrace, a row's line is the innermost of the first location that it has. */
static smv_status find_line(descriptor_reader *r, ml_location *first)
{
    const ml_descriptor *d = &r->descriptor;
    uint32_t locations = 0;
    for (uint32_t i = 0; i < d->debug_count; i++) {
        ml_chain chain = ml_chain_of(r->program, d, i);
        for (; ml_chain_next(&chain); locations++)
            if (!first->file.printed)
                *first = chain.location;
        if (chain.fault)
            return map_fail(r->error, MAP_DAMAGED,
                            place_of(r, ML_DEBUG_LIST, i, d->debug_at + i * 4),
                            "the location at file offset 0x%" PRIx64 " %s",
                            d->table->file_offset + chain.position, chain.fault);
    }
    r->row.line = first->line;
    r->row.inlined = locations > 1;
    return SMV_OK;
}

static smv_row_kind kind_of(const ml_descriptor *d, bool raises)
{
    if (d->callback)
        return SMV_ROW_CALLBACK;
    return d->allocates && !d->alloc_count ? SMV_ROW_POLL : raises ? SMV_ROW_RAISE : SMV_ROW_CALL;
}

static smv_status report_notes(const descriptor_reader *r)
{
    const ml_descriptor *d = &r->descriptor;
    const map_sink *sink = r->sink;
    smv_status status = SMV_OK;
    if (!d->callback && d->frame_size != r->frame_size)
        status =
            sink->note(sink->context, &(smv_note){.name = "frame_size", .number = d->frame_size});
    for (uint32_t i = 0; status == SMV_OK && i < d->alloc_count; i++) {
        smv_note note = {.name = "allocations", .number = ml_alloc_words(d, i), .listed = true};
        status = sink->note(sink->context, &note);
    }
    for (uint32_t i = 0; status == SMV_OK && i < d->debug_count; i++) {
        char text[SMV_MAX_NAME];
        strbuf words = STRBUF(text);
        ml_chain chain = ml_chain_of(r->program, d, i);
        ml_add_chain(&words, &chain);
        smv_note note = {.name = "debug", .text = text, .listed = true, .positional = true};
        status = sink->note(sink->context, &note);
    }
    return status;
}

static smv_status report_row(descriptor_reader *r, const ml_piece *piece)
{
    const map_sink *sink = r->sink;
    r->descriptor = ml_descriptor_at(r->program, piece->table, piece->position);
    r->row = (smv_row){.offset = piece->offset,
                       .use_count = r->descriptor.live_count,
                       .bit = piece->bit,
                       .width = piece->size * 8};
    if (!r->descriptor.callback)
        r->row.shift = (int32_t)r->frame_size - (int32_t)r->descriptor.frame_size;
    ml_location first = {0};
    smv_status status = r->descriptor.fault ? report_fault(r) : check_registers(r);
    if (status == SMV_OK)
        status = find_line(r, &first);
    char source[SMV_MAX_NAME];
    if (first.line && r->file.printed && !ml_same_string(first.file, r->file)) {
        strbuf path = STRBUF(source);
        ml_add_string(&path, first.file);
        r->row.source = source;
    }
    r->row.kind = (uint8_t)kind_of(&r->descriptor, first.raises);
    if (status == SMV_OK && sink->note)
        status = report_notes(r);
    for (uint32_t i = 0; status == SMV_OK && sink->use && i < r->descriptor.live_count; i++) {
        smv_use use = {.bit = piece->bit + (ML_LIVE_AT + i * 2) * 8, .role = SMV_ROOT};
        ml_live_location(r->program, ml_live(&r->descriptor, i), &use.at);
        use.at.shift = use.at.place == SMV_IN_SLOT ? r->row.shift : 0;
        status = sink->use(sink->context, &use);
    }
    if (status == SMV_OK && sink->row)
        status = sink->row(sink->context, &r->row);
    r->row.source = NULL;
    return status;
}

static smv_status report_bytes(const ml_layout *layout, const map_sink *sink)
{
    smv_status status = SMV_OK;
    for (const ml_pieces *list = layout->lists; list < layout->lists + ML_LISTS; list++) {
        for (uint32_t i = 0; status == SMV_OK && i < list->count; i++) {
            const ml_piece *piece = &list->items[i];
            const ml_table *table = &layout->program->tables.items[piece->table];
            status =
                sink->bytes(sink->context, ml_piece_bytes(layout, piece),
                            table->address + piece->position, table->file_offset + piece->position);
        }
    }
    return status;
}

smv_status ml_decode(const ml_layout *layout, const map_sink *sink, smv_error *error)
{
    smv_status status = sink->bytes ? report_bytes(layout, sink) : SMV_OK;
    if (status == SMV_OK && sink->field)
        status = ml_report_fields(layout, sink);
    if (status == SMV_OK && sink->frame && layout->has_frame) {
        smv_frame frame = {.size = layout->frame_size, .base = layout->program->sp};
        status = sink->frame(sink->context, &frame);
    }
    descriptor_reader r = {.program = layout->program,
                           .sink = sink,
                           .error = error,
                           .file = ml_function_file(layout->program, layout->function),
                           .frame_size = layout->frame_size};
    const ml_pieces *rows = &layout->lists[ML_ROW_PIECES];
    for (; status == SMV_OK && r.number < rows->count; r.number++)
        status = report_row(&r, &rows->items[r.number]);
    return status;
}

/* The runtime hashes every descriptor when it starts. One function's are few enough to walk. */
smv_status ml_find_row(const ml_program *program, const format_function *function, uint64_t offset,
                       const map_sink *sink, smv_error *error)
{
    descriptor_reader r = {
        .program = program, .sink = sink, .error = error, .frame_size = UINT16_MAX};
    ml_piece found = {.offset = offset};
    ml_function_walk rows = ml_walk_function(program, function);
    while (ml_function_walk_next(&rows)) {
        const ml_descriptor *d = &rows.walk.descriptor;
        uint32_t size = (uint32_t)d->bytes.size;
        if (!d->fault && !d->callback && d->frame_size < r.frame_size)
            r.frame_size = d->frame_size;
        if (rows.offset < offset) {
            r.number++;
            found.bit += size * 8;
        } else if (rows.offset == offset && !found.size) {
            found.table = rows.walk.table;
            found.position = d->position;
            found.size = size;
        }
    }
    return found.size ? report_row(&r, &found) : SMV_NOT_FOUND;
}

/* The first sound descriptor of the function that returns to `offset`. */
static bool find_descriptor(const ml_program *program, const format_function *function,
                            uint64_t offset, ml_descriptor *found)
{
    const ml_owner *owner = &program->owners.items[function->handle];
    uint64_t address = function->address + offset;
    for (uint32_t i = 0; i < owner->run_count; i++) {
        const ml_run *run = &program->runs.items[owner->first_run + i];
        if (address < run->lowest || address > run->highest)
            continue;
        for (ml_walk walk = ml_walk_run(program, run); ml_walk_next(&walk);) {
            *found = walk.descriptor;
            if (!found->fault && found->return_address == address)
                return true;
        }
    }
    return false;
}

void ml_visit_positions(const ml_program *program, const format_function *function, uint64_t offset,
                        smv_position_visitor visit, void *context)
{
    ml_descriptor d;
    if (!find_descriptor(program, function, offset, &d))
        return;
    for (uint32_t i = 0; i < d.debug_count; i++)
        for (ml_chain chain = ml_chain_of(program, &d, i); ml_chain_next(&chain);)
            visit(context, &(smv_position){.function = chain.location.name.printed,
                                           .file = chain.location.file.printed,
                                           .line = chain.location.line,
                                           .depth = chain.length - 1,
                                           .has_columns = chain.location.line != 0,
                                           .column = chain.location.start_column,
                                           .end_column = chain.location.end_column});
}
