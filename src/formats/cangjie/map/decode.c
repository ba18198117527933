/* From a layout to rows and the locations that they name. */
#include "formats/cangjie/map/decode.h"

#include <inttypes.h>

#include "base/strbuf.h"
#include "formats/cangjie/map/places.h"

enum { BYTES_SHOWN_PAST_FAULT = 8 };

typedef struct {
    const cj_layout *layout;
    const map_sink *sink;
    smv_error *error;
    uint64_t effort;
    uint32_t number;
    uint32_t index[CJ_MAX_COLUMNS];
    uint32_t use_count;
} cj_row_reader;

static smv_status past_table(const cj_row_reader *reader, map_place place, cj_column table,
                             uint64_t index)
{
    return map_fail(reader->error, MAP_BAD_INDEX, place,
                    "index %" PRIu64 " is past the %s, which has %" PRIu32, index,
                    cj_kinds[CJ_TABLE + table].label, reader->layout->tables[table].count);
}

static map_place place_of(const cj_row_reader *reader, cj_column column)
{
    uint32_t bit =
        cj_row_bit(reader->layout, reader->number) + reader->layout->column_start[column];
    return map_place_at(PLACE_BIT, bit, 0, "rows/%" PRIu32 "/%s", reader->number,
                        cj_kinds[CJ_INDEX + column].name);
}

static smv_status read_indices(cj_row_reader *reader)
{
    const cj_layout *layout = reader->layout;
    for (cj_column column = 0; column < layout->column_count; column++) {
        uint64_t index = cj_row_index(layout, reader->number, column);
        if (index > layout->tables[cj_table_of(column)].count)
            return past_table(reader, place_of(reader, column), cj_table_of(column), index);
        reader->index[column] = (uint32_t)index;
    }
    return SMV_OK;
}

static smv_status report_places(cj_row_reader *reader, uint32_t registers, uint32_t slots,
                                smv_use use)
{
    if (!registers && !slots)
        return SMV_OK;
    cj_places places;
    cj_places_begin(&places, reader->layout, registers, slots, &reader->effort, reader->error);
    while (cj_places_next(&places)) {
        if (++reader->use_count > SMV_MAX_ROW_USES)
            return map_fail(reader->error, MAP_TOO_LARGE, place_of(reader, CJ_SLOTS),
                            "the row names more than the limit of %d locations", SMV_MAX_ROW_USES);
        use.at = places.at;
        use.bit = places.bit;
        smv_status status =
            reader->sink->use ? reader->sink->use(reader->sink->context, &use) : SMV_OK;
        if (status != SMV_OK)
            return status;
    }
    return places.status;
}

static smv_status report_derived_entry(cj_row_reader *reader, uint32_t entry, smv_location root)
{
    const cj_layout *layout = reader->layout;
    uint32_t bit = cj_entry_bit(&layout->tables[CJ_DERIVED], entry);
    uint32_t index[2];
    for (cj_column table = CJ_REGISTERS; table <= CJ_SLOTS; table++) {
        uint64_t value = span_bits(layout->source->bytes, bit, layout->column_width[table]);
        if (value > layout->tables[table].count) {
            map_place place = map_place_at(PLACE_BIT, bit, 0, "derived_table/%" PRIu32 "/%s", entry,
                                           cj_kinds[CJ_INDEX + table].name);
            return past_table(reader, place, table, value);
        }
        index[table] = (uint32_t)value;
        bit += layout->column_width[table];
    }
    return report_places(reader, index[CJ_REGISTERS], index[CJ_SLOTS],
                         (smv_use){.base = root, .role = SMV_DERIVED});
}

static smv_status report_derived(cj_row_reader *reader)
{
    uint64_t entry = reader->index[CJ_DERIVED];
    uint32_t count = reader->layout->tables[CJ_DERIVED].count;
    uint32_t root_count = reader->use_count;
    cj_places roots;
    cj_places_begin(&roots, reader->layout, reader->index[CJ_REGISTERS], reader->index[CJ_SLOTS],
                    &reader->effort, reader->error);
    for (; cj_places_next(&roots); entry++) {
        if (entry > count)
            return map_fail(reader->error, MAP_TOO_FEW_DERIVED, place_of(reader, CJ_DERIVED),
                            "the derived table runs out: %" PRIu32 " root%s from entry %" PRIu32
                            ", and it has %" PRIu32,
                            root_count, plural(root_count), reader->index[CJ_DERIVED], count);
        smv_status status = report_derived_entry(reader, (uint32_t)entry, roots.at);
        if (status != SMV_OK)
            return status;
    }
    return roots.status;
}

static smv_status report_row(cj_row_reader *reader, uint32_t number)
{
    const cj_layout *layout = reader->layout;
    const uint32_t *index = reader->index;
    reader->number = number;
    reader->use_count = 0;
    smv_status status = read_indices(reader);
    if (status == SMV_OK)
        status = report_places(reader, index[CJ_REGISTERS], index[CJ_SLOTS],
                               (smv_use){.role = SMV_ROOT});
    if (status == SMV_OK && index[CJ_DERIVED])
        status = report_derived(reader);
    if (status == SMV_OK)
        status = report_places(reader, index[CJ_STACK_REGISTERS], index[CJ_STACK_SLOTS],
                               (smv_use){.role = SMV_STACK_POINTER});
    if (status != SMV_OK || !reader->sink->row)
        return status;

    smv_row row = {.offset = cj_row_offset(layout, number),
                   .use_count = reader->use_count,
                   .bit = cj_row_bit(layout, number),
                   .width = layout->rows.width,
                   .ignored = true};
    for (cj_column column = 0; column < CJ_MAX_COLUMNS; column++)
        row.ignored &= index[column] == 0;
    const cj_table *lines = &layout->tables[CJ_LINES];
    if (index[CJ_LINES])
        row.line = (uint32_t)span_bits(layout->source->bytes, cj_entry_bit(lines, index[CJ_LINES]),
                                       lines->width);
    return reader->sink->row(reader->sink->context, &row);
}

smv_status cj_decode(const cj_source *source, const map_sink *sink, smv_error *error)
{
    cj_layout layout;
    bool sound = cj_layout_read(&layout, source, error) == SMV_OK;
    smv_status status = SMV_OK;
    if (sink->bytes) {
        span own =
            span_clip(source->bytes, 0, layout.end / 8 + (sound ? 0 : BYTES_SHOWN_PAST_FAULT));
        status = sink->bytes(sink->context, own, source->address, source->file_offset);
    }
    if (status == SMV_OK)
        status = cj_layout_report(&layout, sink, error);
    cj_row_reader reader = {.layout = &layout, .sink = sink, .error = error};
    for (uint32_t row = 0; status == SMV_OK && row < layout.rows.count; row++)
        status = report_row(&reader, row);
    sink_effort(sink, reader.effort);
    return status;
}

bool cj_count_rows(const cj_source *source, uint32_t *count)
{
    cj_layout layout;
    smv_error ignored;
    bool sound = cj_layout_read(&layout, source, &ignored) == SMV_OK;
    *count = sound ? layout.rows.count : 0;
    return sound;
}

uint32_t cj_measure(const cj_source *source)
{
    cj_layout layout;
    smv_error ignored;
    return cj_layout_read(&layout, source, &ignored) == SMV_OK ? layout.end / 8 : 0;
}

smv_status cj_decode_row(const cj_layout *layout, uint32_t number, const map_sink *sink,
                         smv_error *error)
{
    cj_row_reader reader = {.layout = layout, .sink = sink, .error = error};
    return report_row(&reader, number);
}
