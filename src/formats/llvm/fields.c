#include "formats/llvm/fields.h"

const llvm_field_info llvm_fields[LF_KIND_COUNT] = {
    [LF_HEADER] = {"header", "table header", 0, 0},
    [LF_VERSION] = {"version", "version", 1, 0},
    [LF_FUNCTION_COUNT] = {"function_count", "functions", 4, 0},
    [LF_CONSTANT_COUNT] = {"constant_count", "constants", 4, 0},
    [LF_RECORD_TOTAL] = {"record_count", "records", 4, 0},
    [LF_FUNCTION] = {"function", "function", 0, 0},
    [LF_ADDRESS] = {"address", "address", 8, 0},
    [LF_STACK_SIZE] = {"stack_size", "stack size", 8, 0},
    [LF_RECORD_COUNT] = {"record_count", "record count", 8, 0},
    [LF_CONSTANTS] = {"constants", "constant pool", 0, 0},
    [LF_CONSTANT] = {NULL, "constant", 8, 0},
    [LF_RECORDS] = {"records", "records", 0, 0},
    [LF_RECORD] = {NULL, "record", 0, 0},
    [LF_ID] = {"id", "id", 8, 0},
    [LF_PC_OFFSET] = {"pc_offset", "pc offset", 4, 8},
    [LF_FLAGS] = {"flags", "flags", 2, 12},
    [LF_LOCATION_COUNT] = {"location_count", "location count", 2, 14},
    [LF_LOCATIONS] = {"locations", "locations", 0, LLVM_RECORD_HEAD},
    [LF_LOCATION] = {NULL, "location", 0, 0},
    [LF_KIND] = {"kind", "kind", 1, 0},
    [LF_SIZE] = {"size", "size", 2, 2},
    [LF_REGISTER] = {"register", "register", 2, 4},
    [LF_OFFSET] = {"offset", "offset", 4, 8},
    [LF_LIVE_OUT_COUNT] = {"live_out_count", "live-out count", 2, 0},
    [LF_LIVE_OUTS] = {"live_outs", "live-outs", 0, 0},
    [LF_LIVE_OUT] = {NULL, "live-out", 0, 0},
    [LF_LIVE_REGISTER] = {"register", "register", 2, 0},
    [LF_LIVE_SIZE] = {"size", "size", 1, 0},
    [LF_RESERVED] = {"reserved", "reserved", 1, 0},
    [LF_RESERVED_WORD] = {"reserved_word", "reserved", 2, 0},
    [LF_ALIGNMENT] = {"alignment", "alignment", 4, 0},
    [LF_LIVE_OUT_PADDING] = {"padding", "padding", 2, 0},
    [LF_TAIL] = {"tail", "tail", 4, 0},
};

typedef struct {
    const llvm_map *map;
    const map_sink *sink;
    span rest;      /* of the piece, from the next field on */
    smv_field next; /* its bit, number, row, group and link */
    smv_status status;
} record_walker;

static void add(record_walker *w, llvm_field_kind kind)
{
    unsigned size = llvm_fields[kind].size;
    smv_field field = w->next;
    field.name = llvm_fields[kind].name;
    field.kind = (uint16_t)kind;
    field.leaf = size != 0;
    field.width = size * 8;
    field.value = span_number(w->rest, 0, size);
    if (kind >= LF_FLAGS)
        field.group = SMV_GROUP_PADDING;
    if (w->status == SMV_OK)
        w->status = w->sink->field(w->sink->context, &field);
    w->rest = span_from(w->rest, size);
    w->next.bit += field.width;
    w->next.link_bit = w->next.link_width = 0;
}

static void end(record_walker *w)
{
    if (w->status == SMV_OK && w->sink->end_branch)
        w->sink->end_branch(w->sink->context);
}

static void add_all(record_walker *w, const llvm_field_kind *kinds, size_t count)
{
    for (size_t i = 0; i < count; i++)
        add(w, kinds[i]);
}

static smv_group group_of(const llvm_record *record, llvm_reading reading, uint32_t index)
{
    llvm_location location = llvm_location_at(record, index);
    llvm_purpose purpose = llvm_purpose_of(record, reading, index);
    if (purpose == LLVM_LEADING)
        return SMV_GROUP_HEADER;
    if (purpose == LLVM_DERIVED)
        return SMV_GROUP_DERIVED;
    if (!llvm_has_register(location))
        return SMV_GROUP_LINES;
    return location.kind == LLVM_REGISTER ? SMV_GROUP_REGISTERS : SMV_GROUP_SLOTS;
}

static void add_locations(record_walker *w, const llvm_record *record)
{
    static const llvm_field_kind start[] = {LF_LOCATION, LF_KIND,     LF_RESERVED,
                                            LF_SIZE,     LF_REGISTER, LF_RESERVED_WORD};
    llvm_reading reading = llvm_read_as(record, w->map->unit->options.records);
    smv_field outer = w->next;
    add(w, LF_LOCATIONS);
    for (uint32_t i = 0; w->status == SMV_OK && i < record->location_count; i++) {
        llvm_location location = llvm_location_at(record, i);
        w->next.number = i;
        w->next.group = (uint8_t)group_of(record, reading, i);
        add_all(w, start, COUNT_OF(start));
        uint32_t target = location.kind == LLVM_CONSTANT_INDEX
                              ? llvm_constant_bit(w->map, (uint32_t)location.offset)
                              : SMV_NONE;
        if (target != SMV_NONE) {
            w->next.link_bit = target;
            w->next.link_width = LLVM_CONSTANT_SIZE * 8;
        }
        add(w, LF_OFFSET);
        end(w);
    }
    end(w);
    w->next.number = outer.number;
    w->next.group = outer.group;
}

static void add_live_outs(record_walker *w, const llvm_record *record)
{
    static const llvm_field_kind entry[] = {LF_LIVE_OUT, LF_LIVE_REGISTER, LF_RESERVED,
                                            LF_LIVE_SIZE};
    uint32_t number = w->next.number;
    w->next.group = SMV_GROUP_REGISTERS;
    add(w, LF_LIVE_OUTS);
    for (w->next.number = 0; w->next.number < record->live_out_count; w->next.number++) {
        add_all(w, entry, COUNT_OF(entry));
        end(w);
    }
    end(w);
    w->next.number = number;
}

static void add_record(record_walker *w, const llvm_record *record)
{
    static const llvm_field_kind head[] = {LF_RECORD, LF_ID, LF_PC_OFFSET, LF_FLAGS,
                                           LF_LOCATION_COUNT};
    w->next.group = SMV_GROUP_ROWS;
    add_all(w, head, COUNT_OF(head));
    if (record->location_count)
        add_locations(w, record);
    if (record->location_count % 2)
        add(w, LF_ALIGNMENT);
    add(w, LF_LIVE_OUT_PADDING);
    add(w, LF_LIVE_OUT_COUNT);
    if (record->live_out_count)
        add_live_outs(w, record);
    if (record->live_out_count % 2 == 0)
        add(w, LF_TAIL);
    end(w);
}

static void add_records(record_walker *w)
{
    const llvm_map *map = w->map;
    w->rest = map->records;
    w->next = (smv_field){.bit = map->records_bit, .row = SMV_NONE, .group = SMV_GROUP_ROWS};
    add(w, LF_RECORDS);
    llvm_record record;
    for (; w->status == SMV_OK && llvm_record_at(w->rest, &record); w->next.number++) {
        llvm_place place = {llvm_record_pc(&record), (w->next.bit - map->records_bit) / 8};
        w->next.row = llvm_row_of(map, w->next.number, place);
        add_record(w, &record);
    }
    end(w);
}

static void add_constants(record_walker *w)
{
    const llvm_map *map = w->map;
    w->next.group = SMV_GROUP_LINES;
    add(w, LF_CONSTANTS);
    for (uint32_t i = 0; i < map->function->constants.count; i++) {
        w->next.number = llvm_used_constant(map, i);
        w->rest = span_from(map->table->bytes, llvm_constant_start(map->table, w->next.number));
        add(w, LF_CONSTANT);
    }
    end(w);
}

smv_status llvm_report_fields(const llvm_map *map, const map_sink *sink)
{
    static const llvm_field_kind header[] = {LF_HEADER,        LF_VERSION,        LF_RESERVED,
                                             LF_RESERVED_WORD, LF_FUNCTION_COUNT, LF_CONSTANT_COUNT,
                                             LF_RECORD_TOTAL};
    static const llvm_field_kind entry[] = {LF_FUNCTION, LF_ADDRESS, LF_STACK_SIZE,
                                            LF_RECORD_COUNT};
    record_walker w = {
        map, sink, map->table->bytes, {.row = SMV_NONE, .group = SMV_GROUP_HEADER}, SMV_OK};
    add_all(&w, header, COUNT_OF(header));
    end(&w);
    w.rest = span_from(map->table->bytes, llvm_entry_start(map->function->entry));
    w.next.group = SMV_GROUP_PROLOGUE;
    add_all(&w, entry, COUNT_OF(entry));
    end(&w);
    if (map->function->constants.count)
        add_constants(&w);
    if (map->records.size)
        add_records(&w);
    return w.status;
}
