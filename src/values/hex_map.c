/* A bare map in hex: finds how to read its bytes, then leaves them to the map's own format. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/error.h"
#include "formats/registry.h"
#include "values/hex.h"

typedef struct {
    format_unit unit;
    smv_error fault; /* SMV_OK if the reading is sound */
    size_t size;
    uint32_t rows;
} map_reading;

typedef struct {
    packed_value value;
    map_reading readings[2]; /* without and with stack-pointer columns */
    const format_unit *chosen;
} hex_map;

static smv_status note_size(void *context, span bytes, uint64_t address, uint64_t file_offset)
{
    (void)address, (void)file_offset;
    ((map_reading *)context)->size = bytes.size;
    return SMV_OK;
}

static smv_status try_reading(const format_unit *outer, hex_map *map, bool columns,
                              smv_error *error)
{
    const format *kind;
    if (format_for_bare_maps(outer->options.raw_format, &kind, error) != SMV_OK)
        return error->status;
    map_reading *tried = &map->readings[columns];
    format_unit *unit = &tried->unit;
    *unit = (format_unit){.format = kind, .options = outer->options, .part = outer->part};
    unit->options.raw_stack_pointers = columns;
    unit->part.format = kind->name;
    unit->part.title = kind->title;
    unit->part.has_target = true;
    unit->part.editable = kind->encode;
    unit->part.bit_packed = kind->bit_packed;
    smv_status status = kind->open_raw(unit, value_bytes(&map->value), &unit->options, error);
    if (status != SMV_OK)
        return status;
    map_sink sink = {.context = tried, .bytes = note_size};
    tried->fault.status = kind->decode(unit, unit->functions.items, &sink, &tried->fault);
    kind->count_rows(unit, unit->functions.items, &tried->rows);
    return SMV_OK;
}

typedef enum { DAMAGED, LEAVES_BYTES, EXACT } fit;

static fit fit_of(const hex_map *map, bool columns)
{
    const map_reading *tried = &map->readings[columns];
    if (tried->fault.status != SMV_OK)
        return DAMAGED;
    return tried->size == map->value.bytes.count ? EXACT : LEAVES_BYTES;
}

static smv_status choose(const hex_map *map, bool *columns, const char **why, smv_error *error)
{
    fit without = fit_of(map, false);
    fit with = fit_of(map, true);
    *columns = with >= without;
    if (with != without) {
        *why = fit_of(map, *columns) == EXACT ? "the only reading that fits the bytes exactly"
                                              : "the only reading that is sound";
    } else if (with == DAMAGED) {
        *columns = map->readings[true].fault.bit >= map->readings[false].fault.bit;
        *why = "a guess: neither reading is sound, and this one gets at least as far";
    } else if (map->readings[true].rows == 0) {
        *why = "no matter: a map without rows reads the same either way";
    } else {
        return error_set(error, SMV_INVALID,
                         "it is ambiguous: the bytes make a sound map both with and without "
                         "stack-pointer columns; give --stack-pointers=yes or no");
    }
    return SMV_OK;
}

static smv_status open_hex(format_unit *unit, span input, const smv_options *options,
                           smv_error *error)
{
    hex_map *map = value_begin(unit, sizeof *map);
    if (!map)
        return error_no_memory(error);
    smv_target *target = &unit->part.target;
    if (!target->slot_size)
        *target = smv_target_of(target->arch, target->os);
    unit->options.raw_target = *target;
    packed_value *value = &map->value;
    bool columns = options->raw_stack_pointers;
    const char *why = "as given";
    smv_status status = hex_read(input, value, error);
    for (int each = 0; status == SMV_OK && each < 2; each++)
        status = try_reading(unit, map, each, error);
    if (status == SMV_OK && !options->raw)
        status = choose(map, &columns, &why, error);
    if (status != SMV_OK)
        return status;

    const map_reading *chosen = &map->readings[columns];
    map->chosen = &chosen->unit;
    unit->part = chosen->unit.part;
    value->name = value_text(value, "map %s stack-pointer columns", columns ? "with" : "without");
    value_find_text(value, "arch", "architecture", smv_arch_name(target->arch));
    value_find_number(value, "slot_size", "slot size", target->slot_size);
    value_find_flag(value, "stack_pointer_columns", "stack-pointer columns", columns);
    value_find_text(value, "reading", "why", why);
    if (fit_of(map, columns) == LEAVES_BYTES)
        value_find_number(value, "bytes_after_map", "bytes left over after the map",
                          (int64_t)(value->bytes.count - chosen->size));
    return value_finish(unit, error);
}

static void close_hex(format_unit *unit)
{
    hex_map *map = unit->state;
    for (size_t i = 0; map && i < COUNT_OF(map->readings); i++) {
        format_unit *inner = &map->readings[i].unit;
        if (inner->format)
            inner->format->close(inner);
        free(inner->functions.items);
    }
    value_close(unit);
}

static const format_unit *inner_of(const format_unit *unit)
{
    return ((const hex_map *)unit->state)->chosen;
}

static smv_status decode(const format_unit *unit, const format_function *function,
                         const map_sink *sink, smv_error *error)
{
    return inner_of(unit)->format->decode(inner_of(unit), function, sink, error);
}

static bool count_rows(const format_unit *unit, const format_function *function, uint32_t *count)
{
    return inner_of(unit)->format->count_rows(inner_of(unit), function, count);
}

static smv_status find_row(const format_unit *unit, const format_function *function,
                           uint64_t offset, const map_sink *sink, smv_error *error)
{
    return inner_of(unit)->format->find_row(inner_of(unit), function, offset, sink, error);
}

static void describe(const decoded_map *map, const smv_field *field, smv_description *description)
{
    decoded_map inner = *map;
    inner.unit = inner_of(map->unit);
    inner.unit->format->describe(&inner, field, description);
}

const format hex_map_format = {
    .name = "map",
    .title = "Map",
    .open_raw = open_hex,
    .close = close_hex,
    .string = value_string,
    .decode = decode,
    .count_rows = count_rows,
    .find_row = find_row,
    .describe = describe,
};
