#include "formats/cangjie/map/layout.h"

#include <inttypes.h>
#include <stdarg.h>

#include "formats/cangjie/map/fields.h"

enum {
    MAX_BYTES = 1 << 28,  /* keeps every bit number, and the sum of two, within 32 bits */
    MAX_INDEX_WIDTH = 39, /* 32 bits, and 7 to fill the row's last byte */
};

/* After a fault every read gives 0 and reports nothing, so that callers need not check each. */
typedef struct {
    cj_layout *layout;
    span bytes;
    uint32_t bit;
    uint32_t limit;
    cj_kind part;      /* the branch being read */
    cj_kind last;      /* the varint just read, */
    uint32_t last_bit; /* and where */
    const map_sink *sink;
    cj_fields *fields;
    smv_status status;
    smv_error *error;
} layout_walk;

/* Blames the varint that was read last, unless an earlier fault has stopped the walk. */
__attribute__((format(printf, 3, 4))) static void reject(layout_walk *w, map_failure failure,
                                                         const char *format, ...)
{
    if (w->status != SMV_OK)
        return;
    map_place place = map_place_at(PLACE_BIT, w->last_bit, 0, "%s/%s", cj_kinds[w->part].name,
                                   cj_kinds[w->last].name);
    va_list arguments;
    va_start(arguments, format);
    w->status = map_vfail(w->error, failure, place, format, arguments);
    va_end(arguments);
}

static bool reporting(const layout_walk *w)
{
    return w->fields && w->status == SMV_OK;
}

static void begin(layout_walk *w, cj_kind part)
{
    w->part = part;
    if (reporting(w))
        field_begin(&w->fields->out, part);
}

static void end(layout_walk *w)
{
    if (reporting(w))
        field_end(&w->fields->out);
}

/* `name` and `number` tell the saved registers' distances apart; other varints have no name. */
static uint32_t named_varint(layout_walk *w, cj_kind kind, const char *name, uint32_t number)
{
    cj_varint varint = cj_varint_at(w->bytes, w->bit);
    w->last = kind;
    w->last_bit = w->bit;
    if (varint.width > w->limit - w->bit)
        reject(w, MAP_DAMAGED, "the data ends inside this number");
    if (w->status != SMV_OK)
        return 0;
    if (w->fields) {
        smv_field whole = field_numbered(&w->fields->out, kind, number);
        whole.name = name ? name : whole.name;
        cj_field_varint(&w->fields->out, whole);
    }
    w->bit += varint.width;
    return varint.value;
}

static uint32_t varint(layout_walk *w, cj_kind kind)
{
    return named_varint(w, kind, NULL, 0);
}

static uint32_t width_up_to(layout_walk *w, cj_kind kind, uint32_t most)
{
    uint32_t width = varint(w, kind);
    if (width <= most)
        return width;
    reject(w, MAP_DAMAGED, "a width of %" PRIu32 " bits is more than the %" PRIu32 " possible",
           width, most);
    return 0;
}

static void zeros(layout_walk *w, cj_kind kind, uint32_t width)
{
    if (w->status != SMV_OK)
        return;
    if (w->fields)
        field_leaf(&w->fields->out, kind, width);
    w->bit += width;
}

static void read_header(layout_walk *w)
{
    cj_layout *layout = w->layout;
    begin(w, CJ_HEADER);
    layout->frame_size = varint(w, CJ_FRAME_SIZE);
    bool has_frame = w->status == SMV_OK;
    layout->run_length = varint(w, CJ_SLOT_FORMAT) != 0;
    if (has_frame && w->sink && w->sink->frame) {
        smv_frame frame = {.size = layout->frame_size, .base = layout->abi->frame_base};
        frame.has_alias = layout->source->has_alias;
        frame.alias = frame.has_alias ? layout->abi->alias : 0;
        frame.alias_bias = frame.has_alias ? frame.size : 0;
        frame.encoding = layout->run_length ? "run-length" : NULL;
        smv_status status = w->sink->frame(w->sink->context, &frame);
        if (w->status == SMV_OK)
            w->status = status;
    }
    end(w);
}

static void read_saved(layout_walk *w, unsigned position)
{
    const cj_layout *layout = w->layout;
    smv_register reg = layout->abi->saved[position];
    const char *name = w->fields ? smv_register_name(layout->source->target.arch, reg) : NULL;
    int64_t offset =
        cj_saved_offset(layout, reg, named_varint(w, CJ_SAVED_DISTANCE, name, position));
    if (offset < INT32_MIN || offset > INT32_MAX)
        reject(w, MAP_DAMAGED, "a saved register lies more than 2 GiB from the frame base");
    if (w->status == SMV_OK && w->sink && w->sink->saved) {
        smv_saved saved = {
            reg, {(int32_t)offset, layout->abi->frame_base, SMV_IN_SLOT, 0}, w->last_bit};
        w->status = w->sink->saved(w->sink->context, &saved);
    }
}

static void read_prologue(layout_walk *w)
{
    unsigned known = w->layout->abi->saved_count;
    begin(w, CJ_PROLOGUE);
    uint32_t mask = varint(w, CJ_SAVED_MASK);
    if (mask >> known)
        reject(w, MAP_BAD_REGISTER, "bit %d is set, but this target saves only %u registers",
               31 - __builtin_clz(mask), known);
    for (; mask && w->status == SMV_OK; mask &= mask - 1)
        read_saved(w, (unsigned)__builtin_ctz(mask));
    end(w);
}

static void read_row_header(layout_walk *w)
{
    cj_layout *layout = w->layout;
    layout->row_header_bit = (uint16_t)w->bit; /* at most 35 varints come before it */
    begin(w, CJ_ROW_HEADER);
    uint32_t count = varint(w, CJ_ROW_COUNT);
    if (count > SMV_MAX_ROWS)
        reject(w, MAP_TOO_LARGE, "%" PRIu32 " rows are more than the limit of %d", count,
               SMV_MAX_ROWS);
    uint32_t width = CJ_PC_WIDTH;
    for (unsigned column = 0; count && column < layout->column_count; column++) {
        layout->column_start[column] = width;
        layout->column_width[column] = width_up_to(w, CJ_COLUMN_WIDTH + column, MAX_INDEX_WIDTH);
        width += layout->column_width[column];
    }
    if (width % 8)
        reject(w, MAP_DAMAGED,
               "%u columns make a row of %" PRIu32 " bits, which is not whole bytes",
               layout->column_count, width);
    uint32_t padding = varint(w, CJ_PADDING_WIDTH);
    if (padding > 7 || (w->bit + padding) % 8)
        reject(w, MAP_DAMAGED, "%" PRIu32 " bits of padding do not end at the next byte", padding);
    zeros(w, CJ_PADDING, padding);
    end(w);
    if (w->status == SMV_OK)
        layout->rows = (cj_table){w->bit, count, width};
}

/* How many of a table's entries lie inside the source. */
static uint32_t entries_present(const layout_walk *w, const cj_table *table)
{
    uint32_t left = w->limit - w->bit;
    return (uint64_t)table->count * table->width <= left ? table->count : left / table->width;
}

static void step_over(layout_walk *w, const cj_table *table, uint32_t present,
                      uint32_t first_number)
{
    w->bit += present * table->width;
    if (present < table->count) {
        map_place place = map_place_at(PLACE_BIT, w->bit, 0, "%s/%" PRIu32, cj_kinds[w->part].name,
                                       first_number + present);
        w->status = map_fail(w->error, MAP_DAMAGED, place,
                             "the data ends after %" PRIu32 " of its %" PRIu32
                             " entries of %" PRIu32 " bits",
                             present, table->count, table->width);
    }
    end(w);
}

static void read_rows(layout_walk *w)
{
    const cj_table *rows = &w->layout->rows;
    uint32_t present = entries_present(w, rows);
    begin(w, CJ_ROWS);
    if (w->fields)
        cj_field_rows(w->fields, present);
    step_over(w, rows, present, 0);
}

static uint32_t read_entry_width(layout_walk *w, cj_column table)
{
    cj_layout *layout = w->layout;
    if (table == CJ_REGISTERS)
        return width_up_to(w, CJ_MASK_WIDTH, CJ_MAX_VALUE_WIDTH);
    if (table == CJ_LINES)
        return width_up_to(w, CJ_LINE_WIDTH, CJ_MAX_VALUE_WIDTH);
    if (table == CJ_DERIVED)
        return layout->column_width[CJ_REGISTERS] + layout->column_width[CJ_SLOTS];
    uint32_t base = varint(w, CJ_BASE_WIDTH);
    if (base != 8 && base != 16 && base != 32)
        reject(w, MAP_DAMAGED, "a base offset has 8, 16 or 32 bits, not %" PRIu32, base);
    else
        layout->base_width = base;
    return base + width_up_to(w, CJ_BITMAP_WIDTH, MAX_BYTES);
}

static void read_table(layout_walk *w, cj_column which)
{
    begin(w, CJ_TABLE + which);
    uint32_t count = varint(w, CJ_TABLE_COUNT + which);
    uint32_t width = read_entry_width(w, which);
    if (w->status != SMV_OK)
        return;
    cj_table *table = &w->layout->tables[which];
    *table = (cj_table){w->bit, count, width};
    uint32_t present = entries_present(w, table);
    if (w->fields)
        cj_field_entries(w->fields, which, present);
    step_over(w, table, present, 1);
}

static smv_status read_map(cj_layout *layout, const cj_source *source, const map_sink *sink,
                           cj_fields *fields, smv_error *error)
{
    *layout = (cj_layout){
        .source = source,
        .abi = source->abi,
        .column_count = source->stack_pointer_columns ? CJ_MAX_COLUMNS : CJ_TABLES,
    };
    layout_walk w = {.layout = layout, .sink = sink, .fields = fields, .error = error};
    w.bytes = span_clip(source->bytes, 0, MAX_BYTES);
    w.limit = (uint32_t)w.bytes.size * 8;

    read_header(&w);
    read_prologue(&w);
    read_row_header(&w);
    if (layout->rows.count) {
        read_rows(&w);
        for (cj_column table = 0; table < CJ_TABLES; table++)
            read_table(&w, table);
        zeros(&w, CJ_TAIL, -w.bit % 8);
    }
    layout->end = w.bit;
    layout->whole = w.status == SMV_OK;
    return w.status;
}

smv_status cj_layout_read(cj_layout *layout, const cj_source *source, smv_error *error)
{
    return read_map(layout, source, NULL, NULL, error);
}

smv_status cj_layout_report(const cj_layout *layout, const map_sink *sink, smv_error *error)
{
    cj_layout again;
    cj_fields fields = {field_writer_over(sink, cj_kinds, layout->source->bytes), layout, 0};
    smv_status status = read_map(&again, layout->source, sink, sink->field ? &fields : NULL, error);
    sink_effort(sink, fields.effort);
    return fields.out.status != SMV_OK ? fields.out.status : status;
}
