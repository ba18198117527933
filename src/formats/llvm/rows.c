#include "formats/llvm/rows.h"

#include <inttypes.h>
#include <stdio.h>

#include "formats/llvm/uses.h"

smv_status llvm_report_frame(const llvm_map *map, const map_sink *sink)
{
    uint64_t size = llvm_entry_field(map, 1);
    smv_frame frame = {.base = map->function->base, .dynamic = size == UINT64_MAX};
    if (!frame.dynamic && size > UINT32_MAX)
        return map_fail(map->error, MAP_DAMAGED,
                        llvm_field_place(map, LLVM_ENTRY_BIT + 64, "function/stack_size"),
                        "a frame of %" PRIu64 " bytes is past the limit of 4 GiB", size);
    frame.size = frame.dynamic ? 0 : (uint32_t)size;
    /* The row that names an unknown register reports it. */
    if (!smv_register_name(map->unit->part.target.arch, frame.base))
        frame.base = 0;
    return sink->frame ? sink->frame(sink->context, &frame) : SMV_OK;
}

/*
 * The field `at` bytes into the record: `leaf` of an entry of `list`, or without a list the record
 * itself. Only a failure needs a record's number, so it is counted here.
 */
static map_place place_of(const llvm_row *row, uint32_t at, const char *list, uint32_t index,
                          const char *leaf)
{
    char path[SMV_PATH_TEXT];
    uint32_t number = 0;
    llvm_record record;
    for (span rest = row->map->records;
         rest.data != row->record.bytes.data && llvm_record_at(rest, &record); number++)
        rest = span_from(rest, record.bytes.size);
    if (list)
        snprintf(path, SMV_PATH_TEXT, "records/%" PRIu32 "/%s/%" PRIu32 "/%s", number, list, index,
                 leaf);
    else
        snprintf(path, SMV_PATH_TEXT, "records/%" PRIu32, number);
    return llvm_field_place(row->map, row->bit + at * 8, path);
}

static bool is_register(const llvm_row *row, uint16_t reg)
{
    return reg < LLVM_REGISTER_LIMIT && row->map->state->has_register[reg];
}

static smv_status bad_register(const llvm_row *row, map_place place, uint16_t reg)
{
    return map_fail(row->map->error, MAP_BAD_REGISTER, place,
                    "DWARF register %u is none that this target has", reg);
}

static smv_status verify_location(const llvm_row *row, uint32_t index)
{
    llvm_location location = llvm_location_at(&row->record, index);
    uint32_t at = llvm_location_start(index), pool = row->map->table->constant_count;
    if (llvm_has_register(location))
        return is_register(row, location.reg)
                   ? SMV_OK
                   : bad_register(
                         row, place_of(row, at + LLVM_REGISTER_AT, "locations", index, "register"),
                         location.reg);
    if (location.kind != LLVM_CONSTANT && location.kind != LLVM_CONSTANT_INDEX)
        return map_fail(row->map->error, MAP_DAMAGED, place_of(row, at, "locations", index, "kind"),
                        "%u is no kind of location; they go from 1 to 5", location.kind);
    if (location.kind == LLVM_CONSTANT_INDEX && (uint32_t)location.offset >= pool)
        return map_fail(row->map->error, MAP_BAD_INDEX,
                        place_of(row, at + LLVM_OFFSET_AT, "locations", index, "offset"),
                        "index %" PRIu32 " is past the %" PRIu32 " constants of the pool",
                        (uint32_t)location.offset, pool);
    return SMV_OK;
}

static smv_status verify(const llvm_row *row)
{
    const llvm_record *record = &row->record;
    if (row->reading.objection && row->map->unit->options.records == SMV_RECORDS_STATEPOINT)
        return map_fail(row->map->error, MAP_DAMAGED, place_of(row, 0, NULL, 0, NULL),
                        "it cannot be read as a statepoint: %s", row->reading.objection);
    smv_status status = SMV_OK;
    for (uint32_t i = row->reading.statepoint ? LLVM_FIRST_DEOPT : 0;
         status == SMV_OK && i < record->location_count; i++)
        status = verify_location(row, i);
    for (uint32_t i = 0; status == SMV_OK && i < record->live_out_count; i++) {
        uint16_t reg = llvm_live_out_at(record, i).reg;
        uint32_t at = record->live_outs_at + i * LLVM_LIVE_OUT_SIZE;
        if (!is_register(row, reg))
            status = bad_register(row, place_of(row, at, "live_outs", i, "register"), reg);
    }
    return status;
}

static smv_status report_notes(const llvm_row *row, const map_sink *sink)
{
    enum { EXACT_IN_JSON = 53 };
    static const char *const leading[] = {"calling_convention", "flags"};
    char hex[sizeof "0x" + 16];
    smv_note id = {.name = "id", .number = llvm_record_id(&row->record)};
    if (id.number >> EXACT_IN_JSON) {
        snprintf(hex, sizeof hex, "0x%" PRIx64, id.number);
        id.text = hex;
    }
    smv_status status = sink->note(sink->context, &id);
    if (status == SMV_OK && !row->reading.statepoint)
        return sink->note(sink->context, &(smv_note){.name = "record", .text = "stackmap"});
    for (uint32_t i = 0; status == SMV_OK && i < COUNT_OF(leading); i++) {
        uint32_t value = (uint32_t)llvm_location_at(&row->record, i).offset;
        if (value)
            status = sink->note(sink->context, &(smv_note){.name = leading[i], .number = value});
    }
    return status;
}

/* A statepoint is at the end of its call, the other records at the start of their code. */
static uint64_t instruction_of(const llvm_map *map, uint64_t offset, bool statepoint)
{
    return map->code->address + offset - statepoint;
}

/* What reading a function's rows carries from one to the next. */
typedef struct {
    bool wants_lines;
    const char *own_file;
    uint64_t effort;
} row_context;

static void find_line(const llvm_row *row, const char *own_file, smv_row *result)
{
    const llvm_map *map = row->map;
    uint64_t address = instruction_of(map, result->offset, row->reading.statepoint);
    image_line found;
    if (!image_line_at(map->unit->binary, address, &found))
        return;
    result->line = found.line;
    result->inlined = true; /* only a walk of the DWARF could say that it is not */
    if (found.line && (!own_file || (found.file != own_file && strcmp(found.file, own_file) != 0)))
        result->source = found.file;
}

static smv_status report_row(const llvm_map *map, const llvm_record *record, row_context *context,
                             const map_sink *sink)
{
    uint32_t at = (uint32_t)(record->bytes.data - map->records.data);
    llvm_row row = {map,
                    *record,
                    llvm_read_as(record, map->unit->options.records),
                    map->records_bit + at * 8,
                    llvm_shift_of(map, at),
                    &context->effort};
    smv_row result = {.offset = llvm_record_pc(record),
                      .bit = row.bit,
                      .shift =
                          map->function->base == map->state->arch->stack_pointer ? row.shift : 0,
                      .width = (uint32_t)record->bytes.size * 8};
    smv_status status = verify(&row);
    if (status == SMV_OK)
        status = llvm_report_uses(&row, sink, &result.use_count);
    if (status == SMV_OK && sink->note)
        status = report_notes(&row, sink);
    if (status != SMV_OK || !sink->row)
        return status;
    if (context->wants_lines)
        find_line(&row, context->own_file, &result);
    return sink->row(sink->context, &result);
}

smv_status llvm_report_rows(const llvm_map *map, const map_sink *sink)
{
    row_context context = {.wants_lines = sink->row && map->state->has_lines && map->code->located};
    image_line start;
    if (context.wants_lines && image_line_at(map->unit->binary, map->code->address, &start))
        context.own_file = start.file;
    smv_status status = SMV_OK;
    uint64_t at = 0;
    for (uint32_t i = 0; status == SMV_OK && i < map->function->record_count; i++) {
        llvm_record record;
        if (map->function->unsorted)
            at = llvm_place_of_row(map, i).at;
        llvm_record_at(span_from(map->records, at), &record);
        status = report_row(map, &record, &context, sink);
        at += record.bytes.size;
    }
    sink_effort(sink, context.effort);
    return status;
}

smv_status llvm_report_row_at(const llvm_map *map, uint64_t offset, const map_sink *sink)
{
    /* Records differ in size and nothing indexes them, so there is only the walk. */
    llvm_record record;
    for (span rest = map->records; llvm_record_at(rest, &record);
         rest = span_from(rest, record.bytes.size))
        if (llvm_record_pc(&record) == offset)
            return report_row(map, &record, &(row_context){0}, sink);
    return map->function->fault ? llvm_report_fault(map) : SMV_NOT_FOUND;
}

typedef struct {
    smv_position_visitor visit;
    void *context;
} position_receiver;

static void pass_position(void *context, const image_position *position)
{
    const position_receiver *receiver = context;
    receiver->visit(receiver->context, &(smv_position){.function = position->function,
                                                       .file = position->at.file,
                                                       .line = position->at.line,
                                                       .depth = position->depth});
}

static bool has_record(const llvm_map *map, uint64_t offset, bool statepoint)
{
    /* Most functions have one kind of record, which saves the walk. */
    if (map->function->has_statepoints != map->function->has_plain_records)
        return statepoint == map->function->has_statepoints;
    llvm_record record;
    for (span rest = map->records; llvm_record_at(rest, &record);
         rest = span_from(rest, record.bytes.size))
        if (llvm_record_pc(&record) == offset &&
            llvm_read_as(&record, map->unit->options.records).statepoint == statepoint)
            return true;
    return false;
}

void llvm_report_positions(const llvm_map *map, uint64_t offset, smv_position_visitor visit,
                           void *context)
{
    position_receiver receiver = {visit, context};
    for (int statepoint = 1; statepoint >= 0 && map->code->located; statepoint--)
        if (has_record(map, offset, statepoint))
            image_visit_positions(map->unit->binary, instruction_of(map, offset, statepoint),
                                  pass_position, &receiver);
}
