#include "formats/ocaml/debug.h"

#include <inttypes.h>

static const ml_bit_field undecided_fields[] = {
    {ML_INLINED, 1}, {ML_RAISE, 1}, {ML_NAME_OFFSET, 24}, {ML_POSITION, 38}, {0}};
static const ml_bit_field one_line_fields[] = {{ML_INLINED, 1},
                                               {ML_RAISE, 1},
                                               {ML_NAME_OFFSET, 24},
                                               {ML_END_COLUMN, 10},
                                               {ML_START_COLUMN, 8},
                                               {ML_LINE, 20},
                                               {0}};
static const ml_bit_field range_fields[] = {{ML_INLINED, 1},      {ML_RAISE, 1},
                                            {ML_NAME_OFFSET, 24}, {ML_LAST_LINE_OFFSET, 9},
                                            {ML_END_COLUMN, 7},   {ML_START_COLUMN, 6},
                                            {ML_MORE_LINES, 3},   {ML_LINE, 12},
                                            {ML_EXTENDED, 1},     {0}};
static const ml_bit_field extended_fields[] = {{ML_INLINED, 1},
                                               {ML_RAISE, 1},
                                               {ML_NAME_OFFSET, 24},
                                               {ML_MORE_LINES, 18},
                                               {ML_LINE, 19},
                                               {ML_EXTENDED, 1},
                                               {0}};

const ml_bit_field *ml_location_fields(ml_packing packing, uint64_t word)
{
    if (packing == ML_LINE_RANGE)
        return word >> 63 ? extended_fields : range_fields;
    return packing == ML_ONE_LINE ? one_line_fields : undecided_fields;
}

uint32_t ml_location_field(ml_packing packing, uint64_t word, ml_kind kind)
{
    for (const ml_bit_field *field = ml_location_fields(packing, word); field->width; field++) {
        if (field->kind == kind)
            return (uint32_t)(word & ((UINT64_C(1) << field->width) - 1));
        word >>= field->width;
    }
    return 0;
}

const char *ml_location_at(const ml_program *program, const ml_table *table, uint64_t position,
                           ml_location *location)
{
    if (!span_holds(table->bytes, position, ML_LOCATION_SIZE))
        return "is past the end of its frame table";
    ml_packing packing = program->packing;
    uint64_t word = span_u64(table->bytes, position);
    uint32_t line = ml_location_field(packing, word, ML_LINE);
    *location = (ml_location){
        .position = (uint32_t)position,
        .inlined = ml_location_field(packing, word, ML_INLINED),
        .raises = ml_location_field(packing, word, ML_RAISE),
        .extended = ml_location_field(packing, word, ML_EXTENDED),
        .line = line,
        .end_line = line + ml_location_field(packing, word, ML_MORE_LINES),
        .start_column = ml_location_field(packing, word, ML_START_COLUMN),
        .end_column = ml_location_field(packing, word, ML_END_COLUMN),
        .name_position = (uint32_t)position + ml_location_field(packing, word, ML_NAME_OFFSET) * 4,
    };
    uint64_t record = location->name_position;
    if (record < position + ML_LOCATION_SIZE)
        return "has a name that lies inside it";
    location->name = ml_string_at(program, table, record + ml_name_text_at(location->extended));
    if (!location->name.printed)
        return "has a name that is past the end of its frame table, or too long";
    if (location->extended) {
        location->start_column = span_u16(table->bytes, record + 4);
        location->end_column = span_u16(table->bytes, record + 6);
    }
    uint64_t file = record + (uint64_t)sign_extend(span_u32(table->bytes, record), 32);
    location->file_position = (uint32_t)file;
    location->file = ml_string_at(program, table, file);
    return location->file.printed ? NULL
                                  : "has a file name that is outside its frame table, or too long";
}

ml_chain ml_chain_of(const ml_program *program, const ml_descriptor *descriptor, uint32_t index)
{
    return (ml_chain){.program = program,
                      .table = descriptor->table,
                      .position = ml_debug_target(descriptor, index)};
}

bool ml_chain_next(ml_chain *chain)
{
    if (!chain->position || chain->fault)
        return false;
    chain->fault =
        chain->length == ML_MAX_INLINING
            ? "is inlined deeper than the limit of 1024 calls"
            : ml_location_at(chain->program, chain->table, chain->position, &chain->location);
    if (chain->fault)
        return false;
    chain->length++;
    chain->position = chain->location.inlined ? chain->position + ML_LOCATION_SIZE : 0;
    return true;
}

void ml_add_location(strbuf *words, const ml_location *location)
{
    ml_add_string(words, location->name);
    strbuf_put(words, " (");
    ml_add_string(words, location->file);
    if (location->line) {
        strbuf_add(words, ":%" PRIu32 ":%" PRIu32 "-", location->line, location->start_column);
        if (location->end_line != location->line)
            strbuf_add(words, "%" PRIu32 ":", location->end_line);
        strbuf_add(words, "%" PRIu32, location->end_column);
    }
    strbuf_add(words, ")");
}

void ml_add_chain(strbuf *words, ml_chain *chain)
{
    if (!chain->position)
        strbuf_add(words, "unknown");
    while (ml_chain_next(chain)) {
        ml_add_location(words, &chain->location);
        if (chain->location.inlined)
            strbuf_add(words, " inlined in ");
    }
    if (chain->fault)
        strbuf_add(words, "(damaged)");
}
