/* Joins the finding of maps (locate/) to their reading (map/), names and writing. */
#include "formats/cangjie/format.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "formats/cangjie/conventions.h"
#include "formats/cangjie/encode/encode.h"
#include "formats/cangjie/encode/recode.h"
#include "formats/cangjie/locate/code.h"
#include "formats/cangjie/locate/dictionary.h"
#include "formats/cangjie/locate/overview.h"
#include "formats/cangjie/map/abi.h"
#include "formats/cangjie/map/decode.h"
#include "formats/cangjie/names/demangle.h"
#include "smview/build.h"

typedef struct {
    cj_sections layout;
    cj_dictionaries dictionaries;
    cj_source shared; /* what all maps have in common, with the bytes of a bare one */
} cangjie_state;

static cj_source shared_by_maps(const smv_part *part)
{
    return (cj_source){.target = part->target,
                       .abi = cj_abi_of(part->target),
                       .stack_pointer_columns = part->has_role[SMV_STACK_POINTER]};
}

static smv_status open_image(format_unit *unit, smv_error *error)
{
    cj_sections layout;
    smv_status status = cj_find_sections(unit->binary, &layout, error);
    /* Their tables are tied together by pairs of relocations, which src/image does not read. */
    if (status == SMV_OK && unit->part.container == SMV_MACHO && !unit->part.linked)
        return error_set(error, SMV_UNSUPPORTED,
                         "Mach-O object files are not supported for Cangjie: open the linked "
                         "program or library");
    if (status == SMV_OK)
        status = cj_check_target(unit->part.target, error);
    if (status == SMV_OK)
        status = cj_describe_image(unit, &layout, error);
    if (status == SMV_OK)
        status = cj_list_functions(unit, &layout, error);
    if (status != SMV_OK)
        return status;
    cangjie_state *state = unit->state = calloc(1, sizeof *state);
    if (!state)
        return error_no_memory(error);
    state->layout = layout;
    state->shared = shared_by_maps(&unit->part);
    state->shared.has_alias = state->shared.abi->has_alias && !layout.before_1_0;
    return cj_locate_code(unit, error);
}

static smv_status open_raw(format_unit *unit, span bytes, const smv_options *options,
                           smv_error *error)
{
    if (cj_check_target(unit->part.target, error) != SMV_OK)
        return error->status;
    cangjie_state *state = unit->state = calloc(1, sizeof *state);
    if (!state || !ARRAY_PUSH(&unit->functions, (format_function){.has_map = true}))
        return error_no_memory(error);
    cj_describe_rows(&unit->part, options->raw_stack_pointers);
    state->shared = shared_by_maps(&unit->part);
    state->shared.bytes = bytes;
    return SMV_OK;
}

static void close_unit(format_unit *unit)
{
    cangjie_state *state = unit->state;
    if (state)
        cj_dictionaries_free(&state->dictionaries);
    free(state);
}

static smv_status read_string(const format_unit *unit, const format_function *function,
                              format_string which, char text[SMV_MAX_NAME], smv_error *error)
{
    static const cj_descriptor_field fields[] = {[FORMAT_NAME] = CJ_NAME_FIELD,
                                                 [FORMAT_SOURCE] = CJ_FILE_FIELD,
                                                 [FORMAT_DIRECTORY] = CJ_DIRECTORY_FIELD};
    if (!unit->binary) {
        snprintf(text, SMV_MAX_NAME, "%s", which == FORMAT_NAME ? "map" : "");
        return SMV_OK;
    }
    cangjie_state *state = unit->state;
    smv_status status = cj_read_string(&state->dictionaries, unit->binary, function->handle,
                                       fields[which], text, error);
    /* Code built without full stack traces records no names. */
    if (status == SMV_OK && which == FORMAT_NAME && !*text && function->located) {
        const image_symbol *symbol = image_symbol_at(unit->binary, function->address);
        snprintf(text, SMV_MAX_NAME, "%.*s", SMV_MAX_NAME - 1, symbol ? symbol->name : "");
    }
    return status;
}

static bool demangle(const format_unit *unit, const char *name, char label[SMV_MAX_NAME],
                     size_t *package_length)
{
    bool extra_underscore = unit->part.container == SMV_MACHO && name[0] == '_';
    return cj_demangle(name + extra_underscore, label, SMV_MAX_NAME, package_length);
}

/* False unless `address` lies in a table of maps. */
static bool source_at(const format_unit *unit, uint64_t address, cj_source *source)
{
    const cangjie_state *state = unit->state;
    *source = state->shared;
    if (!unit->binary) {
        source->bytes = span_from(state->shared.bytes, address);
        return true;
    }
    /* Most files have only the one table. */
    cj_extent table = state->layout.tables[CJ_MAPS];
    if (address - table.address >= table.bytes.size)
        table = cj_table_in(&state->layout, CJ_MAPS, image_section_at(unit->binary, address));
    source->bytes = span_from(table.bytes, address - table.address);
    if (!source->bytes.size)
        return false;
    source->address = address;
    source->file_offset = cj_file_offset(table) + (address - table.address);
    return true;
}

static smv_status source_of(const format_unit *unit, const format_function *function,
                            cj_source *source, smv_error *error)
{
    const cj_extent *table = &((const cangjie_state *)unit->state)->layout.tables[CJ_DESCRIPTORS];
    uint64_t field = function->handle + CJ_MAP_FIELD - table->address, address = 0;
    smv_status status = SMV_OK;
    /* With no relocation to apply, this spares the search for the descriptor's section. */
    if (unit->part.linked && span_holds(table->bytes, field, sizeof(int32_t)))
        address = function->handle + (uint64_t)(int32_t)span_u32(table->bytes, field);
    else if (unit->binary)
        status = cj_follow(unit->binary, function->handle, CJ_MAP_FIELD, &address, error);
    if (status == SMV_OK && !source_at(unit, address, source))
        return cj_field_damaged(unit->binary, function->handle, CJ_MAP_FIELD,
                                "lies outside the table of maps", error);
    return status;
}

static smv_status decode(const format_unit *unit, const format_function *function,
                         const map_sink *sink, smv_error *error)
{
    cj_source source;
    smv_status status = source_of(unit, function, &source, error);
    return status == SMV_OK ? cj_decode(&source, sink, error) : status;
}

static smv_origin origin(const format_unit *unit, const char *label, size_t package_length)
{
    static const char *const libraries[] = {"std", "stdx", "ohos"};
    (void)unit;
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        if (format_package_is_in(label, package_length, libraries[i]))
            return SMV_LIBRARY;
    /* A closure or a wrapper of main has more after its parameters. */
    const char *name = label + package_length;
    return package_length && strncmp(name, ".main(", strlen(".main(")) == 0 &&
                   strchr(name, ')') == name + strlen(name) - 1
               ? SMV_MAIN
               : SMV_OWN;
}

static bool count_rows(const format_unit *unit, const format_function *function, uint32_t *count)
{
    cj_source source;
    smv_error error;
    return source_of(unit, function, &source, &error) == SMV_OK && cj_count_rows(&source, count);
}

/* Inlining all of source_of() takes a few per cent off a lookup. */
__attribute__((flatten)) static smv_status find_row(const format_unit *unit,
                                                    const format_function *function,
                                                    uint64_t offset, const map_sink *sink,
                                                    smv_error *error)
{
    cj_source source;
    smv_status status = source_of(unit, function, &source, error);
    return status == SMV_OK ? cj_find_row(&source, offset, sink, error) : status;
}

static void describe(const decoded_map *map, const smv_field *field, smv_description *description)
{
    cj_source source;
    smv_error error;
    if (source_of(map->unit, map->function, &source, &error) == SMV_OK)
        cj_describe(&source, field, description);
}

static smv_status compare_encoding(const format_unit *unit, const format_function *function,
                                   const smv_meaning *meaning, smv_error *error)
{
    cj_source source;
    smv_status status = source_of(unit, function, &source, error);
    return status == SMV_OK ? cj_compare(&source, meaning, error) : status;
}

static smv_status encode(const smv_part *like, const smv_meaning *meaning, uint8_t **bytes,
                         size_t *size, smv_error *error)
{
    return smv_encode_map(meaning, like->target, like->has_role[SMV_STACK_POINTER], bytes, size,
                          error);
}

static uint32_t measure(const format_unit *unit, uint64_t address)
{
    cj_source source;
    return source_at(unit, address, &source) ? cj_measure(&source) : 0;
}

static void recode(const format_unit *unit, const format_function *function, format_recoding *ways,
                   unsigned count)
{
    cj_source source;
    smv_error error;
    if (source_of(unit, function, &source, &error) == SMV_OK)
        cj_recode(&source, ways, count);
}

static const format_encoding encodings[] = {
    {"unchanged", "unchanged, written again", "", 0, false},
    {"narrow_pcs", "narrower PC offsets", "one more width to read for each map", CJ_NARROW_PCS,
     false},
    {"delta_pcs", "delta PC offsets",
     "no binary search: the runtime adds up the rows from the first", CJ_DELTA_PCS, false},
    {"packed_rows", "rows not widened to bytes", "a shift for each PC offset that the search reads",
     CJ_PACKED_ROWS, false},
    FORMAT_SHARED_MAPS("none, as descriptors already point at their maps"),
    {"all_searchable", "all but deltas", "one more width and the shifts; binary search still works",
     CJ_NARROW_PCS | CJ_PACKED_ROWS, true},
    {"all", "all together", "one more width, the shifts, and no binary search",
     CJ_DELTA_PCS | CJ_PACKED_ROWS, true},
};

const format cangjie_format = {
    .name = "cangjie",
    .title = "Cangjie",
    .lists_saves = true,
    .bit_packed = true,
    .has_call_slots = true,
    .open = open_image,
    .open_raw = open_raw,
    .close = close_unit,
    .string = read_string,
    .demangle = demangle,
    .origin = origin,
    .decode = decode,
    .count_rows = count_rows,
    .find_row = find_row,
    .describe = describe,
    .encode = encode,
    .compare_encoding = compare_encoding,
    .measure = measure,
    .encodings = encodings,
    .encoding_count = COUNT_OF(encodings),
    .recode = recode,
    .conventions = &cj_conventions,
    .exception_table = cj_exception_table,
};
