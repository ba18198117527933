#include "formats/go/record.h"

#include <stdio.h>

enum { OFFSET_SIZE = 4 };

go_record go_record_of(const go_module *module, const format_function *function)
{
    return (go_record){module,
                       go_within(module->tables[GO_FUNCTIONS], function->handle, UINT64_MAX)};
}

static uint64_t fixed_offset(const go_record *record, go_kind field)
{
    uint64_t at = 0;
    for (go_kind kind = GO_ENTRY; kind < field; kind++)
        if (kind != GO_START_LINE || record->module->release >= GO_1_20)
            at += go_size_of(kind);
    return at;
}

uint32_t go_record_field(const go_record *record, go_kind field)
{
    return (uint32_t)span_number(record->place.bytes, fixed_offset(record, field),
                                 go_size_of(field));
}

uint64_t go_record_offset(const go_record *record, go_kind field)
{
    uint64_t skipped = field == GO_FUNCDATA ? go_record_field(record, GO_PCDATA_COUNT) : 0;
    return fixed_offset(record, field) + skipped * OFFSET_SIZE;
}

static uint64_t list_pointer(const go_record *record, go_kind list, uint32_t index)
{
    if (index >= go_record_field(record, list == GO_PCDATA ? GO_PCDATA_COUNT : GO_FUNCDATA_COUNT))
        return 0;
    uint64_t at = go_record_offset(record, list) + (uint64_t)index * OFFSET_SIZE;
    return span_u32(record->place.bytes, at) == (list == GO_PCDATA ? 0 : GO_NO_FUNCDATA) ? 0 : at;
}

uint64_t go_piece_pointer(const go_record *record, go_kind piece)
{
    static const struct {
        go_kind field;
        uint32_t index;
    } pointers[GO_PIECE_COUNT] = {
        [GO_MAP_INDEX] = {GO_PCDATA, GO_MAP_INDEX_PCDATA},
        [GO_ARGUMENTS] = {GO_FUNCDATA, GO_ARGUMENTS_FUNCDATA},
        [GO_LOCALS] = {GO_FUNCDATA, GO_LOCALS_FUNCDATA},
        [GO_OBJECTS] = {GO_FUNCDATA, GO_OBJECTS_FUNCDATA},
        [GO_SP_DELTAS] = {GO_SP_OFFSET, 0},
        [GO_UNSAFE_POINTS] = {GO_PCDATA, GO_UNSAFE_PCDATA},
        [GO_LINES] = {GO_LINE_OFFSET, 0},
        [GO_FILES] = {GO_FILE_OFFSET, 0},
        [GO_INLINING] = {GO_PCDATA, GO_INLINING_PCDATA},
    };
    go_kind field = pointers[piece].field;
    if (field >= GO_PCDATA)
        return list_pointer(record, field, pointers[piece].index);
    return go_record_field(record, field) ? go_record_offset(record, field) : 0;
}

static go_extent follow(const go_record *record, uint64_t pointer, go_extent base)
{
    return pointer ? go_within(base, span_u32(record->place.bytes, pointer), UINT64_MAX)
                   : (go_extent){0};
}

go_extent go_piece_start(const go_record *record, go_kind piece)
{
    const go_module *module = record->module;
    return follow(record, go_piece_pointer(record, piece),
                  go_is_pc_table(piece) ? module->tables[GO_PC_TABLES] : module->funcdata);
}

/* From the string whose offset is at `at` in `holder` to the end of its table. */
static span string_in(const go_module *module, go_table table, span holder, uint64_t at)
{
    return span_holds(holder, at, OFFSET_SIZE)
               ? span_from(module->tables[table].bytes, span_u32(holder, at))
               : (span){NULL, 0};
}

static bool continues_character(span text, uint64_t at)
{
    return (span_u8(text, at) & 0xc0) == 0x80;
}

/* A name can spell out a whole type. Its two ends still say which function it is. */
static const char *fit_name(span bytes, char room[SMV_MAX_NAME])
{
    enum { KEPT = SMV_MAX_NAME / 4, MOST_SEARCHED = 16 * SMV_MAX_NAME };
    const char *name = span_string(span_clip(bytes, 0, SMV_MAX_NAME), 0);
    if (name || bytes.size < SMV_MAX_NAME)
        return name;
    name = span_string(span_clip(bytes, 0, MOST_SEARCHED), 0);
    size_t head = KEPT, tail = name ? strlen(name) - KEPT : 0;
    while (head && continues_character(bytes, head))
        head--;
    while (name && continues_character(bytes, tail))
        tail++;
    snprintf(room, SMV_MAX_NAME, "%.*s…%s", (int)head, (const char *)bytes.data,
             name ? name + tail : "");
    return room;
}

static span own_name(const go_record *record)
{
    return string_in(record->module, GO_NAMES, record->place.bytes, fixed_offset(record, GO_NAME));
}

const char *go_function_name(const go_record *record, char room[SMV_MAX_NAME])
{
    return fit_name(own_name(record), room);
}

bool go_is_called(const go_record *record, const char *name)
{
    return span_matches(own_name(record), 0, name, strlen(name) + 1);
}

const char *go_file_name(const go_record *record, int32_t number)
{
    uint64_t entry = (uint64_t)go_record_field(record, GO_UNIT) + (uint32_t)number;
    span path = string_in(record->module, GO_FILE_NAMES, record->module->tables[GO_UNITS].bytes,
                          entry * OFFSET_SIZE);
    return number < 0 ? NULL : span_string(span_clip(path, 0, SMV_MAX_NAME), 0);
}

go_inlined_call go_inlined_call_at(const go_record *record, int32_t entry, char room[SMV_MAX_NAME])
{
    if (entry < 0)
        return (go_inlined_call){0};
    bool old = record->module->release < GO_1_20;
    uint64_t entry_size = old ? 20 : 16, name_at = (uint32_t)entry * entry_size + (old ? 12 : 4);
    go_extent tree = follow(record, list_pointer(record, GO_FUNCDATA, GO_INLINE_TREE_FUNCDATA),
                            record->module->funcdata);
    return (go_inlined_call){
        .name = fit_name(string_in(record->module, GO_NAMES, tree.bytes, name_at), room),
        .parent_pc = span_u32(tree.bytes, name_at + OFFSET_SIZE)};
}

/* A pair of sound code takes at most ten bytes and covers at least one. */
go_pairs go_record_pairs(const go_record *record, go_kind piece, uint64_t size)
{
    enum { LONGEST_PAIR = 10 };
    return go_pairs_of(span_clip(go_piece_start(record, piece).bytes, 0, size * LONGEST_PAIR),
                       record->module->quantum);
}

/* A function without a prologue can start with inlined code. */
int32_t go_own_file(const go_record *record, uint64_t size)
{
    go_pairs inlining = go_record_pairs(record, GO_INLINING, size);
    go_pairs files = go_record_pairs(record, GO_FILES, size);
    while (go_pairs_next(&inlining))
        if (inlining.value < 0)
            return go_pairs_value(&files, inlining.start);
    return go_pairs_value(&files, 0);
}
