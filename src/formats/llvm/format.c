/* Joins the finding of tables to the reading of one function's records. */
#include "formats/llvm/format.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "formats/llvm/conventions.h"
#include "formats/llvm/fields.h"
#include "formats/llvm/rows.h"

static smv_status open_image(format_unit *unit, smv_error *error)
{
    llvm_state *state = unit->state = calloc(1, sizeof *state);
    if (!state)
        return error_no_memory(error);
    return llvm_find_tables(unit, state, error);
}

static void close_unit(format_unit *unit)
{
    llvm_state *state = unit->state;
    if (!state)
        return;
    free(state->tables.items);
    free(state->functions.items);
    free(state->constants.items);
    free(state->order.items);
    free(state->shifts.items);
    free(state);
}

static const char *string_of(const format_unit *unit, const format_function *function,
                             format_string which)
{
    if (!function->located)
        return "";
    if (which == FORMAT_NAME) {
        const image_symbol *symbol = image_symbol_at(unit->binary, function->address);
        return symbol ? symbol->name : "";
    }
    image_line start;
    if (!((const llvm_state *)unit->state)->has_lines ||
        !image_line_at(unit->binary, function->address, &start))
        return "";
    return which == FORMAT_SOURCE ? start.file : start.directory;
}

static smv_status read_string(const format_unit *unit, const format_function *function,
                              format_string which, char text[SMV_MAX_NAME], smv_error *error)
{
    char cause[sizeof error->message];
    strbuf words = STRBUF(cause);
    if (which == FORMAT_NAME && !function->located && llvm_explain_address(unit, function, &words))
        return error_set(error, SMV_UNSUPPORTED, "its address and name cannot be read: %s", cause);
    return format_copy_string(text, string_of(unit, function, which), error);
}

/* Any language can be behind these maps, so only what Mach-O adds is taken off. */
static bool demangle(const format_unit *unit, const char *name, char label[SMV_MAX_NAME],
                     size_t *package_length)
{
    if (unit->part.container != SMV_MACHO || name[0] != '_' || !name[1])
        return false;
    snprintf(label, SMV_MAX_NAME, "%s", name + 1);
    *package_length = 0;
    return true;
}

static smv_status decode(const format_unit *unit, const format_function *function,
                         const map_sink *sink, smv_error *error)
{
    llvm_map map;
    smv_status status = llvm_map_open(&map, unit, function, error);
    if (status == SMV_OK && sink->bytes)
        status = llvm_report_bytes(&map, sink);
    if (status == SMV_OK && sink->field)
        status = llvm_report_fields(&map, sink);
    if (status == SMV_OK)
        status = llvm_report_frame(&map, sink);
    if (status == SMV_OK)
        status = llvm_report_rows(&map, sink);
    return status == SMV_OK ? llvm_report_fault(&map) : status;
}

static bool count_rows(const format_unit *unit, const format_function *function, uint32_t *count)
{
    const llvm_state *state = unit->state;
    const llvm_function *own = &state->functions.items[function->handle];
    *count = own->record_count;
    return own->fault == LLVM_WHOLE;
}

static smv_status find_row(const format_unit *unit, const format_function *function,
                           uint64_t offset, const map_sink *sink, smv_error *error)
{
    llvm_map map;
    smv_status status = llvm_map_open(&map, unit, function, error);
    return status == SMV_OK ? llvm_report_row_at(&map, offset, sink) : status;
}

static void positions(const format_unit *unit, const format_function *function, uint64_t offset,
                      smv_position_visitor visit, void *context)
{
    llvm_map map;
    smv_error error;
    if (llvm_map_open(&map, unit, function, &error) == SMV_OK)
        llvm_report_positions(&map, offset, visit, context);
}

static void describe(const decoded_map *decoded, const smv_field *field,
                     smv_description *description)
{
    llvm_map map;
    smv_error error;
    if (llvm_map_open(&map, decoded->unit, decoded->function, &error) == SMV_OK)
        llvm_describe(&map, field, description);
}

static bool is_shareable(const smv_field *piece)
{
    return piece->kind == LF_RECORDS;
}

static const char *exemption(const format_unit *unit, const format_function *function,
                             const smv_meaning *meaning)
{
    enum { FAST_CALLS = 8 }; /* the same as C's on these machines */
    (void)function;
    for (uint32_t i = 0; i < meaning->use_count; i++)
        if (meaning->uses[i].role <= SMV_DERIVED && meaning->uses[i].at.place <= SMV_IN_SLOT &&
            meaning->uses[i].size && meaning->uses[i].size < unit->part.target.slot_size)
            return "its references are smaller than a word";
    for (uint32_t r = 0; r < meaning->row_count; r++) {
        const smv_row *row = &meaning->rows[r];
        for (uint32_t i = 0; i < row->note_count; i++) {
            const char *name = meaning->notes[row->first_note + i].name;
            if (strcmp(name, "record") == 0)
                return "it has stackmap or patchpoint records, which do not say what is a "
                       "reference";
            if (strcmp(name, "calling_convention") == 0 &&
                meaning->notes[row->first_note + i].number != FAST_CALLS)
                return "it makes a call in a convention other than that of C";
        }
    }
    return NULL;
}

static const format_encoding encodings[] = {
    FORMAT_SHARED_MAPS("an offset to follow, in place of the upper half of a record count"),
};

const format llvm_format = {
    .name = "llvm",
    .title = "LLVM",
    .optional_roles =
        1 << SMV_ROOT | 1 << SMV_DERIVED | 1 << SMV_DEOPT | 1 << SMV_VALUE | 1 << SMV_LIVE_OUT,
    .lines_in_dwarf = true,
    .open = open_image,
    .close = close_unit,
    .string = read_string,
    .demangle = demangle,
    .decode = decode,
    .count_rows = count_rows,
    .find_row = find_row,
    .positions = positions,
    .describe = describe,
    .encodings = encodings,
    .encoding_count = COUNT_OF(encodings),
    .is_shareable = is_shareable,
    .conventions = &llvm_conventions,
    .exemption = exemption,
};
