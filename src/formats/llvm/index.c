#include "formats/llvm/index.h"

#include <stdlib.h>

#include "base/error.h"

static int compare_indices(const void *left, const void *right)
{
    const uint32_t *a = left, *b = right;
    return (*a > *b) - (*a < *b);
}

static int compare_places(const void *left, const void *right)
{
    const llvm_place *a = left, *b = right;
    return llvm_is_before(*b, *a) - llvm_is_before(*a, *b);
}

static bool list_constants(llvm_state *state, llvm_function *function)
{
    uint32_t first = state->constants.count;
    uint32_t pool = state->tables.items[function->table].constant_count;
    llvm_record record;
    for (span rest = llvm_records(state, function); llvm_record_at(rest, &record);
         rest = span_from(rest, record.bytes.size)) {
        for (uint32_t i = 0; i < record.location_count; i++) {
            llvm_location location = llvm_location_at(&record, i);
            if (location.kind == LLVM_CONSTANT_INDEX && (uint32_t)location.offset < pool &&
                !ARRAY_PUSH(&state->constants, (uint32_t)location.offset))
                return false;
        }
    }
    uint32_t count = state->constants.count - first, kept = 1;
    if (!count)
        return true;
    uint32_t *indices = state->constants.items + first;
    qsort(indices, count, sizeof *indices, compare_indices);
    for (uint32_t i = 1; i < count; i++)
        if (indices[i] != indices[kept - 1])
            indices[kept++] = indices[i];
    state->constants.count = first + kept;
    function->constants = (llvm_share){first, kept};
    return true;
}

static bool sort_records(llvm_state *state, llvm_function *function)
{
    span records = llvm_records(state, function);
    function->order = (llvm_share){state->order.count, function->record_count};
    llvm_record record;
    for (uint32_t at = 0; llvm_record_at(span_from(records, at), &record);
         at += (uint32_t)record.bytes.size)
        if (!ARRAY_PUSH(&state->order, (llvm_place){llvm_record_pc(&record), at}))
            return false;
    qsort(state->order.items + function->order.first, function->order.count, sizeof(llvm_place),
          compare_places);
    return true;
}

smv_status llvm_index_records(format_unit *unit, smv_error *error)
{
    llvm_state *state = unit->state;
    for (uint32_t i = 0; i < state->functions.count; i++) {
        llvm_function *function = &state->functions.items[i];
        if (function->dropped || llvm_is_too_large(function))
            continue;
        if ((function->pooled && !list_constants(state, function)) ||
            (function->unsorted && !sort_records(state, function)))
            return error_no_memory(error);
    }
    return SMV_OK;
}
