#include "formats/llvm/map.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/strbuf.h"
#include "formats/llvm/pushes.h"

static int compare_indices(const void *left, const void *right)
{
    const uint32_t *a = left, *b = right;
    return (*a > *b) - (*a < *b);
}

static int compare_places(const void *left, const void *right)
{
    const llvm_place *a = left, *b = right;
    return a->pc != b->pc ? compare_indices(&a->pc, &b->pc) : compare_indices(&a->at, &b->at);
}

static bool collect_constants(const llvm_map *map, const llvm_record *record)
{
    for (uint32_t i = 0; i < record->location_count; i++) {
        llvm_location location = llvm_location_at(record, i);
        if (location.kind == LLVM_CONSTANT_INDEX &&
            (uint32_t)location.offset < map->table->constant_count &&
            !ARRAY_PUSH(&map->state->constants, (uint32_t)location.offset))
            return false;
    }
    return true;
}

static void sort_constants(llvm_state *state)
{
    uint32_t *indices = state->constants.items, kept = 1;
    qsort(indices, state->constants.count, sizeof *indices, compare_indices);
    for (uint32_t i = 1; i < state->constants.count; i++)
        if (indices[i] != indices[kept - 1])
            indices[kept++] = indices[i];
    state->constants.count = kept;
}

static smv_status prepare(const llvm_map *map)
{
    llvm_state *state = map->state;
    const llvm_function *function = map->function;
    state->prepared = NULL;
    state->constants.count = state->order.count = 0;
    llvm_record record;
    for (uint32_t at = 0; (function->pooled || function->unsorted) &&
                          llvm_record_at(span_from(map->records, at), &record);
         at += (uint32_t)record.bytes.size) {
        if (function->pooled && !collect_constants(map, &record))
            return error_no_memory(map->error);
        if (function->unsorted &&
            !ARRAY_PUSH(&state->order, (llvm_place){llvm_record_pc(&record), at}))
            return error_no_memory(map->error);
    }
    if (state->constants.count)
        sort_constants(state);
    if (state->order.count)
        qsort(state->order.items, state->order.count, sizeof(llvm_place), compare_places);
    smv_status status = llvm_find_pushes(map);
    state->prepared = status == SMV_OK ? function : NULL;
    return status;
}

smv_status llvm_map_open(llvm_map *map, const format_unit *unit, const format_function *function,
                         smv_error *error)
{
    enum { MAX_RECORD_BYTES = 1 << 27 };
    llvm_state *state = unit->state;
    const llvm_function *own = &state->functions.items[function->handle];
    const llvm_table *table = &state->tables.items[own->table];
    *map = (llvm_map){.unit = unit,
                      .code = function,
                      .state = state,
                      .table = table,
                      .function = own,
                      .records = llvm_records(state, own),
                      .error = error};
    if (own->record_count > SMV_MAX_ROWS || own->records_size > MAX_RECORD_BYTES)
        return error_set(error, SMV_TOO_LARGE,
                         "it has more than the limit of %d records, or of %d MiB of them",
                         SMV_MAX_ROWS, MAX_RECORD_BYTES >> 20);
    smv_status status = state->prepared == own ? SMV_OK : prepare(map);
    if (status != SMV_OK)
        return status;
    map->records_bit = LLVM_CONSTANTS_BIT + state->constants.count * LLVM_CONSTANT_SIZE * 8;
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
    for (uint32_t i = 0; status == SMV_OK && i < map->state->constants.count; i++)
        status = report_piece(table, llvm_constant_start(table, map->state->constants.items[i]),
                              LLVM_CONSTANT_SIZE, sink);
    if (status == SMV_OK && map->records.size)
        status = report_piece(table, map->function->records_at, map->records.size, sink);
    return status;
}

uint32_t llvm_row_of(const llvm_map *map, uint32_t number, llvm_place place)
{
    if (!map->function->unsorted)
        return number;
    const llvm_place *order = map->state->order.items;
    const llvm_place *found =
        bsearch(&place, order, map->state->order.count, sizeof place, compare_places);
    return (uint32_t)(found - order);
}

uint32_t llvm_constant_bit(const llvm_map *map, uint32_t index)
{
    if (index >= map->table->constant_count)
        return SMV_NONE;
    const uint32_t *used = map->state->constants.items;
    const uint32_t *found =
        bsearch(&index, used, map->state->constants.count, sizeof index, compare_indices);
    return LLVM_CONSTANTS_BIT + (uint32_t)(found - used) * LLVM_CONSTANT_SIZE * 8;
}

smv_status llvm_damaged(const llvm_map *map, uint32_t bit, const char *path, const char *pattern,
                        ...)
{
    uint64_t at = bit < map->records_bit
                      ? llvm_entry_start(map->function->entry) + (bit - LLVM_ENTRY_BIT) / 8
                      : map->function->records_at + (bit - map->records_bit) / 8;
    smv_error *error = map->error;
    char cause[sizeof error->message];
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(cause, sizeof cause, pattern, arguments);
    va_end(arguments);
    error_format(error, SMV_DAMAGED, "%s at file offset 0x%" PRIx64 ": %s", path,
                 map->table->file_offset + at, cause);
    snprintf(error->path, sizeof error->path, "%s", path);
    error->bit = bit;
    return SMV_DAMAGED;
}

smv_status llvm_report_fault(const llvm_map *map)
{
    static const char path[] = "function/record_count";
    enum { BIT = LLVM_ENTRY_BIT + 128 };
    const llvm_function *function = map->function;
    uint64_t claimed = llvm_entry_field(map, 2), end = function->records_at + map->records.size;
    if (function->fault == LLVM_WHOLE)
        return SMV_OK;
    if (function->fault == LLVM_PAST_COUNT)
        return llvm_damaged(map, BIT, path,
                            "it claims %" PRIu64 " record%s, but of the %" PRIu32
                            " that the header counts, earlier functions leave %" PRIu32,
                            claimed, plural(claimed), map->table->record_count,
                            function->record_count);
    if (function->fault == LLVM_LOST)
        return llvm_damaged(map, BIT, path,
                            "its records cannot be found, as an earlier one at file offset "
                            "0x%" PRIx64 " overruns the section",
                            map->table->file_offset + end);
    llvm_record record;
    llvm_record_at(span_from(map->table->bytes, end), &record);
    return llvm_damaged(map, BIT, path,
                        "record %" PRIu32 " at file offset 0x%" PRIx64 ", with %" PRIu32
                        " locations and %" PRIu32 " live-outs, overruns the %zu bytes left in the "
                        "section",
                        function->record_count, map->table->file_offset + end,
                        record.location_count, record.live_out_count, record.bytes.size);
}
