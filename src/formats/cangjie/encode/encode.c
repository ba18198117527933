#include "formats/cangjie/encode/encode.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/error.h"
#include "formats/cangjie/encode/numbers.h"
#include "formats/cangjie/encode/slots.h"
#include "formats/cangjie/map/abi.h"
#include "smview/build.h"

enum { REGISTERS, SLOTS, LINE, DERIVED, STACK_REGISTERS, STACK_SLOTS, MOST_COLUMNS };

typedef struct {
    unsigned count;
    unsigned widths[MOST_COLUMNS];
} row_columns;

static row_columns choose_columns(const cj_tables *tables)
{
    unsigned registers = cj_width_of(byte_pool_count(&tables->registers) + 1);
    unsigned slots = cj_width_of(byte_pool_count(&tables->slots) + 1);
    row_columns columns = {
        tables->stack_pointer_columns ? MOST_COLUMNS : STACK_REGISTERS,
        {registers, slots, cj_width_of(byte_pool_count(&tables->lines) + 1),
         cj_width_of(tables->derived.count + 1), registers, slots},
    };
    unsigned total = 0;
    for (unsigned i = 0; i < columns.count; i++)
        total += columns.widths[i];
    columns.widths[columns.count - 1] += (8 - total % 8) % 8;
    return columns;
}

static void put_prologue(bit_cursor *cursor, const cj_tables *tables)
{
    cj_put_varint(cursor, SMV_GROUP_PROLOGUE, tables->saved_mask);
    for (unsigned bit = 0; bit < COUNT_OF(tables->saved_distances); bit++)
        if (tables->saved_mask >> bit & 1)
            cj_put_varint(cursor, SMV_GROUP_PROLOGUE, tables->saved_distances[bit]);
}

static void put_rows(bit_cursor *cursor, const cj_tables *tables, const row_columns *columns)
{
    cj_put_varint(cursor, SMV_GROUP_ROWS, tables->rows.count);
    for (unsigned i = 0; tables->rows.count && i < columns->count; i++)
        cj_put_varint(cursor, SMV_GROUP_ROWS, columns->widths[i]);
    cj_put_row_padding(cursor);

    for (uint32_t r = 0; r < tables->rows.count; r++) {
        const cj_table_row *row = &tables->rows.items[r];
        const uint32_t indexes[MOST_COLUMNS] = {
            [REGISTERS] = row->roots.registers,
            [SLOTS] = row->roots.slots,
            [LINE] = row->line,
            [DERIVED] = row->derived,
            [STACK_REGISTERS] = row->stack_pointers.registers,
            [STACK_SLOTS] = row->stack_pointers.slots,
        };
        cursor_put(cursor, SMV_GROUP_ROWS, row->pc, 32);
        for (unsigned i = 0; i < columns->count; i++)
            cursor_put(cursor, SMV_GROUP_ROWS, indexes[i], columns->widths[i]);
    }
}

static void put_word_table(bit_cursor *cursor, smv_group group, const byte_pool *words)
{
    uint32_t count = byte_pool_count(words);
    uint32_t all_bits = 0;
    for (uint32_t number = 1; number <= count; number++)
        all_bits |= span_u32(byte_pool_value(words, number), 0);
    unsigned width = cj_width_of(all_bits);
    cj_put_varint(cursor, group, count);
    cj_put_varint(cursor, group, width);
    for (uint32_t number = 1; number <= count; number++)
        cursor_put(cursor, group, span_u32(byte_pool_value(words, number), 0), width);
}

static void put_derived(bit_cursor *cursor, const cj_tables *tables, const row_columns *columns)
{
    cj_put_varint(cursor, SMV_GROUP_DERIVED, tables->derived.count);
    for (uint32_t i = 0; i < tables->derived.count; i++) {
        cj_place_indexes entry = tables->derived.items[i];
        cursor_put(cursor, SMV_GROUP_DERIVED, entry.registers, columns->widths[REGISTERS]);
        cursor_put(cursor, SMV_GROUP_DERIVED, entry.slots, columns->widths[SLOTS]);
    }
}

/* The kinds of data are the smv_group values. */
static void put_map(bit_cursor *cursor, const cj_tables *tables)
{
    cj_slot_shape shape = cj_choose_slot_shape(tables);
    row_columns columns = choose_columns(tables);
    cj_put_varint(cursor, SMV_GROUP_HEADER, tables->frame_size);
    cj_put_varint(cursor, SMV_GROUP_HEADER, shape.run_length);
    put_prologue(cursor, tables);
    put_rows(cursor, tables, &columns);
    if (!tables->rows.count)
        return;
    put_word_table(cursor, SMV_GROUP_REGISTERS, &tables->registers);
    cj_put_slot_table(cursor, tables, shape);
    put_word_table(cursor, SMV_GROUP_LINES, &tables->lines);
    put_derived(cursor, tables, &columns);
    cursor_align(cursor, SMV_GROUP_PADDING, 1);
}

static smv_status write_map(const cj_tables *tables, uint8_t **bytes, size_t *size,
                            smv_error *error)
{
    bit_cursor counter = cursor_counting(NULL);
    put_map(&counter, tables);
    if (cursor_size(&counter) > SMV_MAX_BUILT_MAP)
        return error_set(error, SMV_TOO_LARGE,
                         "safepoints: the map would take %" PRIu64 " bytes, %" PRIu64
                         " of them for slots; the limit is %d MiB",
                         cursor_size(&counter), counter.bits_of[SMV_GROUP_SLOTS] / 8,
                         SMV_MAX_BUILT_MAP >> 20);
    *size = (size_t)cursor_size(&counter);
    *bytes = calloc(*size, 1);
    if (!*bytes)
        return error_no_memory(error);
    bit_cursor writer = cursor_writing(*bytes, *size, NULL);
    put_map(&writer, tables);
    return SMV_OK;
}

smv_status smv_encode_map(const smv_meaning *meaning, smv_target target, bool stack_pointer_columns,
                          uint8_t **bytes, size_t *size, smv_error *error)
{
    cj_tables tables = {.target = target, .stack_pointer_columns = stack_pointer_columns};
    *bytes = NULL;
    smv_status status = cj_check_target(target, error);
    if (status == SMV_OK)
        status = cj_tables_fill(&tables, meaning, error);
    if (status == SMV_OK)
        status = write_map(&tables, bytes, size, error);
    cj_tables_free(&tables);
    return status;
}

static smv_status compare_map(const cj_tables *tables, span bytes, smv_error *error)
{
    static const char *const parts[SMV_GROUP_COUNT] = {
        "header",     "prologue",   "rows",          "register table",
        "slot table", "line table", "derived table", "padding",
    };
    bit_cursor comparer = cursor_comparing(bytes, NULL);
    put_map(&comparer, tables);
    if (!comparer.failed)
        return SMV_OK;
    error_format(error, SMV_DAMAGED,
                 "bit %" PRIu64 " differs from the compiler's encoding of the %s",
                 comparer.failed_bit, parts[comparer.failed_kind]);
    error->bit = (uint32_t)comparer.failed_bit;
    return SMV_DAMAGED;
}

smv_status cj_compare(const cj_source *source, const smv_meaning *meaning, smv_error *error)
{
    cj_tables tables = {.target = source->target,
                        .stack_pointer_columns = source->stack_pointer_columns};
    smv_status status = cj_tables_fill(&tables, meaning, error);
    if (status == SMV_OK) {
        status = compare_map(&tables, source->bytes, error);
    } else if (status == SMV_INVALID) {
        error->status = SMV_DAMAGED;
        status = error_prefix(error, "the compiler would not write this map");
    }
    cj_tables_free(&tables);
    return status;
}
