#include "formats/llvm/fields.h"

const field_kind llvm_kinds[LF_KIND_COUNT] = {
    [LF_HEADER] = {"header", "table header", SMV_GROUP_HEADER, 0},
    [LF_VERSION] = {"version", "version", GROUP_OF_PARENT, 8},
    [LF_FUNCTION_COUNT] = {"function_count", "functions", GROUP_OF_PARENT, 32},
    [LF_CONSTANT_COUNT] = {"constant_count", "constants", GROUP_OF_PARENT, 32},
    [LF_RECORD_TOTAL] = {"record_count", "records", GROUP_OF_PARENT, 32},
    [LF_FUNCTION] = {"function", "function", SMV_GROUP_PROLOGUE, 0},
    [LF_ADDRESS] = {"address", "address", GROUP_OF_PARENT, 64},
    [LF_STACK_SIZE] = {"stack_size", "stack size", GROUP_OF_PARENT, 64},
    [LF_RECORD_COUNT] = {"record_count", "record count", GROUP_OF_PARENT, 64},
    [LF_CONSTANTS] = {"constants", "constant pool", SMV_GROUP_CONSTANTS, 0},
    [LF_CONSTANT] = {NULL, "constant", GROUP_OF_PARENT, 64},
    [LF_RECORDS] = {"records", "records", SMV_GROUP_ROWS, 0},
    [LF_RECORD] = {NULL, "record", GROUP_OF_PARENT, 0},
    [LF_ID] = {"id", "id", GROUP_OF_PARENT, 64},
    [LF_PC_OFFSET] = {"pc_offset", "pc offset", GROUP_OF_PARENT, 32},
    [LF_FLAGS] = {"flags", "flags", SMV_GROUP_PADDING, 16},
    [LF_LOCATION_COUNT] = {"location_count", "location count", GROUP_OF_PARENT, 16},
    [LF_LOCATIONS] = {"locations", "locations", GROUP_OF_PARENT, 0},
    [LF_LOCATION] = {NULL, "location", GROUP_OF_PARENT, 0},
    [LF_KIND] = {"kind", "kind", GROUP_OF_PARENT, 8},
    [LF_SIZE] = {"size", "size", GROUP_OF_PARENT, 16},
    [LF_REGISTER] = {"register", "register", GROUP_OF_PARENT, 16},
    [LF_OFFSET] = {"offset", "offset", GROUP_OF_PARENT, 32},
    [LF_LIVE_OUT_COUNT] = {"live_out_count", "live-out count", GROUP_OF_PARENT, 16},
    [LF_LIVE_OUTS] = {"live_outs", "live-outs", SMV_GROUP_REGISTERS, 0},
    [LF_LIVE_OUT] = {NULL, "live-out", GROUP_OF_PARENT, 0},
    [LF_LIVE_REGISTER] = {"register", "register", GROUP_OF_PARENT, 16},
    [LF_LIVE_SIZE] = {"size", "size", GROUP_OF_PARENT, 8},
    [LF_RESERVED] = {"reserved", "reserved", SMV_GROUP_PADDING, 8},
    [LF_RESERVED_WORD] = {"reserved_word", "reserved", SMV_GROUP_PADDING, 16},
    [LF_ALIGNMENT] = {"alignment", "alignment", SMV_GROUP_PADDING, 32},
    [LF_LIVE_OUT_PADDING] = {"padding", "padding", SMV_GROUP_PADDING, 16},
    [LF_TAIL] = {"tail", "tail", SMV_GROUP_PADDING, 32},
};

static void add_all(field_writer *out, const llvm_field_kind *kinds, size_t count)
{
    for (size_t i = 0; i < count; i++)
        field_fixed(out, kinds[i]);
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
        return SMV_GROUP_CONSTANTS;
    return location.kind == LLVM_REGISTER ? SMV_GROUP_REGISTERS : SMV_GROUP_SLOTS;
}

static void add_locations(field_writer *out, const llvm_map *map, const llvm_record *record)
{
    static const llvm_field_kind start[] = {LF_KIND, LF_RESERVED, LF_SIZE, LF_REGISTER,
                                            LF_RESERVED_WORD};
    llvm_reading reading = llvm_read_as(record, map->unit->options.records);
    field_begin(out, LF_LOCATIONS);
    for (uint32_t i = 0; out->status == SMV_OK && i < record->location_count; i++) {
        llvm_location location = llvm_location_at(record, i);
        smv_field whole = field_numbered(out, LF_LOCATION, i);
        whole.group = (uint8_t)group_of(record, reading, i);
        field_put_branch(out, whole);
        add_all(out, start, COUNT_OF(start));
        smv_field offset = field_of(out, LF_OFFSET);
        uint32_t target = location.kind == LLVM_CONSTANT_INDEX
                              ? llvm_constant_bit(map, (uint32_t)location.offset)
                              : SMV_NONE;
        if (target != SMV_NONE)
            offset = field_linked(offset, (field_link){target, llvm_kinds[LF_CONSTANT].width});
        field_put_leaf(out, offset, llvm_kinds[LF_OFFSET].width);
        field_end(out);
    }
    field_end(out);
}

static void add_live_outs(field_writer *out, const llvm_record *record)
{
    static const llvm_field_kind parts[] = {LF_LIVE_REGISTER, LF_RESERVED, LF_LIVE_SIZE};
    field_begin(out, LF_LIVE_OUTS);
    for (uint32_t i = 0; i < record->live_out_count; i++) {
        field_put_branch(out, field_numbered(out, LF_LIVE_OUT, i));
        add_all(out, parts, COUNT_OF(parts));
        field_end(out);
    }
    field_end(out);
}

static void add_record(field_writer *out, const llvm_map *map, const llvm_record *record)
{
    static const llvm_field_kind head[] = {LF_ID, LF_PC_OFFSET, LF_FLAGS, LF_LOCATION_COUNT};
    add_all(out, head, COUNT_OF(head));
    if (record->location_count)
        add_locations(out, map, record);
    if (record->location_count % 2)
        field_fixed(out, LF_ALIGNMENT);
    field_fixed(out, LF_LIVE_OUT_PADDING);
    field_fixed(out, LF_LIVE_OUT_COUNT);
    if (record->live_out_count)
        add_live_outs(out, record);
    if (record->live_out_count % 2 == 0)
        field_fixed(out, LF_TAIL);
}

static void add_records(field_writer *out, const llvm_map *map)
{
    field_start_piece(out, map->records);
    field_begin(out, LF_RECORDS);
    for (uint32_t i = 0; out->status == SMV_OK && i < map->function->record_count; i++) {
        uint32_t at = field_bit_in_piece(out) / 8;
        llvm_record record;
        llvm_record_at(span_from(map->records, at), &record);
        smv_field whole = field_numbered(out, LF_RECORD, i);
        whole.row = llvm_row_of(map, i, (llvm_place){llvm_record_pc(&record), at});
        field_put_branch(out, whole);
        add_record(out, map, &record);
        field_end(out);
    }
    field_end(out);
}

static void add_constants(field_writer *out, const llvm_map *map)
{
    field_begin(out, LF_CONSTANTS);
    for (uint32_t i = 0; i < map->function->constants.count; i++) {
        uint32_t index = llvm_used_constant(map, i);
        field_start_piece(out,
                          span_from(map->table->bytes, llvm_constant_start(map->table, index)));
        field_put_leaf(out, field_numbered(out, LF_CONSTANT, index), llvm_kinds[LF_CONSTANT].width);
    }
    field_end(out);
}

smv_status llvm_report_fields(const llvm_map *map, const map_sink *sink)
{
    static const llvm_field_kind header[] = {LF_VERSION,        LF_RESERVED,       LF_RESERVED_WORD,
                                             LF_FUNCTION_COUNT, LF_CONSTANT_COUNT, LF_RECORD_TOTAL};
    static const llvm_field_kind entry[] = {LF_ADDRESS, LF_STACK_SIZE, LF_RECORD_COUNT};
    field_writer out = field_writer_over(sink, llvm_kinds, map->table->bytes);
    field_begin(&out, LF_HEADER);
    add_all(&out, header, COUNT_OF(header));
    field_end(&out);
    field_start_piece(&out, span_from(map->table->bytes, llvm_entry_start(map->function->entry)));
    field_begin(&out, LF_FUNCTION);
    add_all(&out, entry, COUNT_OF(entry));
    field_end(&out);
    if (map->function->constants.count)
        add_constants(&out, map);
    if (map->records.size)
        add_records(&out, map);
    return out.status;
}
