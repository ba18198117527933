#include "formats/llvm/tables.h"

#include <inttypes.h>

#include "base/error.h"
#include "base/strbuf.h"
#include "formats/llvm/copies.h"
#include "formats/llvm/index.h"
#include "formats/llvm/pushes.h"
#include "formats/llvm/search.h"

typedef struct {
    format_unit *unit;
    llvm_state *state;
    const image_section *section;
    uint64_t statepoints;
    uint64_t plain_records;
    uint64_t constants;
} survey;

static bool holds_tables(const image_section *section)
{
    /* A linked PE file has eight bytes for a name. */
    static const char *const names[] = {".llvm_stackmaps", "__llvm_stackmaps", ".llvm_st"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(section->name, names[i]) == 0)
            return section->bytes.size != 0;
    return false;
}

static void note_record(survey *s, llvm_function *function, const llvm_record *record)
{
    bool *has_role = s->unit->part.has_role;
    llvm_reading reading = llvm_read_as(record, s->unit->options.records);
    ++*(reading.statepoint ? &s->statepoints : &s->plain_records);
    function->has_statepoints |= reading.statepoint;
    function->has_plain_records |= !reading.statepoint;
    has_role[SMV_ROOT] |= reading.statepoint;
    has_role[SMV_DEOPT] |= reading.first_pair > LLVM_FIRST_DEOPT;
    has_role[SMV_VALUE] |= !reading.statepoint;
    has_role[SMV_LIVE_OUT] |= record->live_out_count != 0;
    for (uint32_t i = reading.statepoint ? LLVM_FIRST_DEOPT : 0; i < record->location_count; i++) {
        llvm_location location = llvm_location_at(record, i);
        function->pooled |= location.kind == LLVM_CONSTANT_INDEX;
        if (location.kind == LLVM_DIRECT || location.kind == LLVM_INDIRECT)
            function->base = location.reg;
        if (!has_role[SMV_DERIVED] && llvm_purpose_of(record, reading, i) == LLVM_DERIVED)
            has_role[SMV_DERIVED] = !llvm_same_place(location, llvm_location_at(record, i - 1));
    }
}

/* `left` counts down the table's records. */
static void walk_records(survey *s, const llvm_table *table, llvm_function *function,
                         uint32_t *left)
{
    uint64_t claimed = span_u64(table->bytes, llvm_entry_start(function->entry) + 16);
    for (; function->record_count < claimed; --*left) {
        llvm_record record;
        span rest = span_from(table->bytes, function->records_at + function->records_size);
        if (!*left || !llvm_record_at(rest, &record)) {
            function->fault = *left ? LLVM_OVERRUN : LLVM_PAST_COUNT;
            return;
        }
        note_record(s, function, &record);
        function->unsorted |= llvm_record_pc(&record) < function->last_pc;
        if (llvm_record_pc(&record) > function->last_pc)
            function->last_pc = llvm_record_pc(&record);
        function->records_size += record.bytes.size;
        function->record_count++;
    }
}

static format_function locate(const survey *s, const llvm_table *table, uint32_t entry)
{
    image *binary = s->unit->binary;
    format_function function = {.handle = s->state->functions.count, .has_map = true};
    uint64_t at = llvm_entry_start(entry);
    function.address = span_u64(table->bytes, at);
    /* A linker leaves 0 for a function that it discarded. */
    function.located = (!s->section->loaded ||
                        image_read_pointer(binary, table->address + at, &function.address)) &&
                       function.address;
    const image_symbol *symbol =
        function.located ? image_symbol_at(binary, function.address) : NULL;
    function.size = symbol ? symbol->size : 0;
    function.size_known =
        function.size && function.size <= image_bytes_at(binary, function.address).size;
    return function;
}

bool llvm_explain_address(const format_unit *unit, const format_function *function, strbuf *words)
{
    const llvm_state *state = unit->state;
    const llvm_function *own = &state->functions.items[function->handle];
    const llvm_table *table = &state->tables.items[own->table];
    return image_explain_pointer(unit->binary, table->address + llvm_entry_start(own->entry),
                                 words);
}

static smv_status read_header(llvm_table *table, smv_error *error)
{
    unsigned version = span_u8(table->bytes, 0);
    if (version != LLVM_VERSION)
        return error_set(error, SMV_UNSUPPORTED,
                         "file offset 0x%" PRIx64 ": LLVM stack map version %u is not supported, "
                         "only version %d",
                         table->file_offset, version, LLVM_VERSION);
    table->function_count = span_u32(table->bytes, 4);
    table->constant_count = span_u32(table->bytes, 8);
    table->record_count = span_u32(table->bytes, 12);
    uint64_t size = llvm_constant_start(table, table->constant_count);
    if (size > table->bytes.size)
        return error_set(error, SMV_DAMAGED,
                         "file offset 0x%" PRIx64 ": an LLVM stack map header with %" PRIu32
                         " function%s and %" PRIu32 " constant%s needs %" PRIu64
                         " bytes, but the section has %zu left",
                         table->file_offset, table->function_count, plural(table->function_count),
                         table->constant_count, plural(table->constant_count), size,
                         table->bytes.size);
    return SMV_OK;
}

/* Sets `size` to that of the table, or to all that is left if an overrun hides its end. */
static smv_status add_table(survey *s, llvm_table table, uint64_t *size, smv_error *error)
{
    smv_status status = read_header(&table, error);
    if (status != SMV_OK)
        return status;
    if (!ARRAY_PUSH(&s->state->tables, table))
        return error_no_memory(error);
    s->constants += table.constant_count;
    uint64_t at = llvm_constant_start(&table, table.constant_count);
    uint32_t left = table.record_count;
    bool lost = false;
    for (uint32_t entry = 0; entry < table.function_count; entry++) {
        llvm_function function = {.records_at = at,
                                  .table = s->state->tables.count - 1,
                                  .entry = entry,
                                  .base = s->state->arch->stack_pointer,
                                  .fault = lost ? LLVM_LOST : LLVM_WHOLE};
        if (!lost)
            walk_records(s, &table, &function, &left);
        lost |= function.fault == LLVM_OVERRUN;
        at += function.records_size;
        if (!ARRAY_PUSH(&s->unit->functions, locate(s, &table, entry)) ||
            !ARRAY_PUSH(&s->state->functions, function))
            return error_no_memory(error);
    }
    *size = lost ? table.bytes.size : at;
    if (left && !lost)
        return error_set(error, SMV_DAMAGED,
                         "file offset 0x%" PRIx64 ": the LLVM stack map header counts %" PRIu32
                         " record%s, but its functions have %" PRIu32,
                         table.file_offset + 12, table.record_count, plural(table.record_count),
                         table.record_count - left);
    return SMV_OK;
}

static smv_status add_section(survey *s, smv_error *error)
{
    const image_section *section = s->section;
    smv_part *part = &s->unit->part;
    if (part->table_count < SMV_MAX_TABLES)
        part->tables[part->table_count++] =
            (smv_table){"stack maps",         section->name,       section->address,
                        section->file_offset, section->bytes.size, true};
    smv_status status = SMV_OK;
    for (uint64_t at = 0, size; status == SMV_OK && at < section->bytes.size; at += size) {
        llvm_table table = {.bytes = span_from(section->bytes, at),
                            .address = section->address + at,
                            .file_offset = section->file_offset + at};
        /* Linkers may put zeros between tables. */
        size = 8;
        if (span_u64(table.bytes, 0))
            status = add_table(s, table, &size, error);
    }
    return status;
}

static void describe_copies(const survey *s, llvm_copies copies)
{
    smv_part *part = &s->unit->part;
    if (copies.dropped) {
        strbuf words = format_add_fact(part, "left out");
        strbuf_add(&words,
                   "the records of %" PRIu32 " function%s that the linker discarded or merged",
                   copies.dropped, plural(copies.dropped));
    }
    if (copies.undecided) {
        s->unit->doubts |= 1U << part->fact_count;
        strbuf words = format_add_fact(part, "copies");
        strbuf_add(&words,
                   "cannot be told apart: %" PRIu32
                   " function%s listed more than once, with different "
                   "records that all fit the code",
                   copies.undecided, copies.undecided == 1 ? " is" : "s are");
    }
}

static void describe_lines(const survey *s)
{
    smv_part *part = &s->unit->part;
    const char *obstacle = image_lines_obstacle(s->unit->binary);
    const char *elsewhere = image_lines_elsewhere(s->unit->binary);
    if (!obstacle && !elsewhere)
        return;
    s->unit->doubts |= obstacle ? 1U << part->fact_count : 0;
    strbuf words = format_add_fact(part, "lines");
    strbuf_add(&words, "cannot be read: %s%s", obstacle ? "" : "they are ",
               obstacle ? obstacle : elsewhere);
}

static void describe_part(const survey *s)
{
    static const char *const choices[] = {[SMV_RECORDS_AUTO] = "told apart by their shape",
                                          [SMV_RECORDS_STATEPOINT] = "as --records asks",
                                          [SMV_RECORDS_STACKMAP] = "as --records asks"};
    smv_part *part = &s->unit->part;
    part->rows_share_offsets = part->rows_have_sources = true;

    uint32_t tables = s->state->tables.count;
    strbuf words = format_add_fact(part, "layout");
    strbuf_add(&words, "version %d, %" PRIu32 " table%s, %" PRIu64 " pooled constant%s",
               LLVM_VERSION, tables, plural(tables), s->constants, plural(s->constants));
    words = format_add_fact(part, "records");
    strbuf_add(&words, "%" PRIu64 " statepoint%s, %" PRIu64 " plain, %s", s->statepoints,
               plural(s->statepoints), s->plain_records, choices[s->unit->options.records]);
}

smv_status llvm_find_tables(format_unit *unit, llvm_state *state, smv_error *error)
{
    image *binary = unit->binary;
    survey s = {.unit = unit, .state = state};
    image_section found;
    smv_error refusal;
    state->arch = llvm_architecture(binary->target.arch, &refusal);
    for (uint32_t i = 0; i < binary->sections.count; i++) {
        s.section = &binary->sections.items[i];
        bool segment = binary->linked && s.section->loaded && !*s.section->name && state->arch;
        if (segment && llvm_search_segment(binary, s.section, &found))
            s.section = &found;
        else if (!holds_tables(s.section))
            continue;
        if (!state->arch) {
            *error = refusal;
            return refusal.status;
        }
        smv_status status = add_section(&s, error);
        if (status == SMV_OK)
            continue;
        if (status == SMV_NO_MEMORY || !unit->functions.count)
            return status;
        /* The tables before the damage are still worth showing. */
        if (!image_add_problem(binary, error))
            return error_no_memory(error);
    }
    if (!unit->functions.count)
        return SMV_NOT_FOUND;
    llvm_copies copies = {0};
    smv_status status = llvm_drop_copies(unit, &copies, error);
    if (status == SMV_OK)
        status = llvm_index_records(unit, error);
    if (status == SMV_OK)
        status = llvm_find_pushes(unit, error);
    if (status != SMV_OK)
        return status;
    for (unsigned reg = 0; reg < LLVM_REGISTER_LIMIT; reg++)
        state->has_register[reg] = smv_register_name(binary->target.arch, (smv_register)reg);
    state->has_lines = image_has_lines(binary);
    describe_part(&s);
    describe_copies(&s, copies);
    describe_lines(&s);
    return SMV_OK;
}
