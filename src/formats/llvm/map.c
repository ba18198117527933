#include "formats/llvm/map.h"

#include <inttypes.h>

#include "base/error.h"
#include "base/search.h"
#include "base/strbuf.h"
#include "formats/llvm/index.h"

smv_status llvm_map_open(llvm_map *map, const format_unit *unit, const format_function *function,
                         smv_error *error)
{
    const llvm_state *state = unit->state;
    const llvm_function *own = &state->functions.items[function->handle];
    const llvm_table *table = &state->tables.items[own->table];
    *map = (llvm_map){.unit = unit,
                      .code = function,
                      .state = state,
                      .table = table,
                      .function = own,
                      .records = llvm_records(state, own),
                      .records_bit =
                          LLVM_CONSTANTS_BIT + own->constants.count * LLVM_CONSTANT_SIZE * 8,
                      .error = error};
    if (llvm_is_too_large(own))
        return error_set(error, SMV_TOO_LARGE,
                         "it has more than the limit of %d records, or of %d MiB of them",
                         SMV_MAX_ROWS, LLVM_MAX_RECORD_BYTES >> 20);
    return SMV_OK;
}

static smv_status report_piece(const llvm_table *table, uint64_t at, uint64_t size,
                               const map_sink *sink)
{
    return sink->bytes(sink->context, span_clip(table->bytes, at, size), table->address + at,
                       table->file_offset + at);
}

smv_status llvm_report_bytes(const llvm_map *map, const map_sink *sink)
{
    const llvm_table *table = map->table;
    smv_status status = report_piece(table, 0, LLVM_HEADER_SIZE, sink);
    if (status == SMV_OK)
        status =
            report_piece(table, llvm_entry_start(map->function->entry), LLVM_FUNCTION_SIZE, sink);
    for (uint32_t i = 0; status == SMV_OK && i < map->function->constants.count; i++)
        status = report_piece(table, llvm_constant_start(table, llvm_used_constant(map, i)),
                              LLVM_CONSTANT_SIZE, sink);
    if (status == SMV_OK && map->records.size)
        status = report_piece(table, map->function->records_at, map->records.size, sink);
    return status;
}

uint32_t llvm_row_of(const llvm_map *map, uint32_t number, llvm_place place)
{
    if (!map->function->unsorted)
        return number;
    uint32_t row;
    SEARCH(row, 0, map->function->order.count, llvm_is_before(llvm_place_of_row(map, row), place));
    return row;
}

uint32_t llvm_constant_bit(const llvm_map *map, uint32_t index)
{
    if (index >= map->table->constant_count)
        return SMV_NONE;
    uint32_t number;
    SEARCH(number, 0, map->function->constants.count, llvm_used_constant(map, number) < index);
    return LLVM_CONSTANTS_BIT + number * LLVM_CONSTANT_SIZE * 8;
}

int32_t llvm_shift_of(const llvm_map *map, uint32_t at)
{
    const llvm_shift *shifts = map->state->shifts.items;
    uint32_t end = map->function->shifts.first + map->function->shifts.count, found;
    SEARCH(found, map->function->shifts.first, end, shifts[found].at < at);
    return found < end && shifts[found].at == at ? shifts[found].shift : 0;
}

map_place llvm_field_place(const llvm_map *map, uint32_t bit, const char *path)
{
    uint64_t at = bit < map->records_bit
                      ? llvm_entry_start(map->function->entry) + (bit - LLVM_ENTRY_BIT) / 8
                      : map->function->records_at + (bit - map->records_bit) / 8;
    return map_place_at(PLACE_OFFSET, bit, map->table->file_offset + at, "%s", path);
}

smv_status llvm_report_fault(const llvm_map *map)
{
    const llvm_function *function = map->function;
    uint64_t claimed = llvm_entry_field(map, 2), end = function->records_at + map->records.size;
    if (function->fault == LLVM_WHOLE)
        return SMV_OK;
    map_place place = llvm_field_place(map, LLVM_ENTRY_BIT + 128, "function/record_count");
    if (function->fault == LLVM_PAST_COUNT)
        return map_fail(map->error, MAP_DAMAGED, place,
                        "it claims %" PRIu64 " record%s, but of the %" PRIu32
                        " that the header counts, earlier functions leave %" PRIu32,
                        claimed, plural(claimed), map->table->record_count, function->record_count);
    if (function->fault == LLVM_LOST)
        return map_fail(map->error, MAP_DAMAGED, place,
                        "its records cannot be found, as an earlier one at file offset "
                        "0x%" PRIx64 " overruns the section",
                        map->table->file_offset + end);
    llvm_record record;
    llvm_record_at(span_from(map->table->bytes, end), &record);
    return map_fail(map->error, MAP_DAMAGED, place,
                    "record %" PRIu32 " at file offset 0x%" PRIx64 ", with %" PRIu32
                    " locations and %" PRIu32 " live-outs, overruns the %zu bytes left in the "
                    "section",
                    function->record_count, map->table->file_offset + end, record.location_count,
                    record.live_out_count, record.bytes.size);
}
