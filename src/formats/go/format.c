/* Joins the finding of Go's tables to their reading. */
#include "formats/go/format.h"
#include "formats/go/kinds.h"

#include <stdlib.h>

#include "base/error.h"
#include "formats/go/conventions.h"
#include "formats/go/describe.h"
#include "formats/go/fields.h"
#include "formats/go/names.h"
#include "formats/go/positions.h"
#include "formats/go/rows.h"

/* Measuring a function's tables means reading them, so that is not redone for each field. */
typedef struct {
    go_layout layout;
    go_bookmark bookmark;
} go_memo;

static const go_module *module_of(const format_unit *unit)
{
    return unit->state;
}

static smv_status open_image(format_unit *unit, smv_error *error)
{
    go_module *module = unit->state = calloc(1, sizeof *module);
    if (!module)
        return error_no_memory(error);
    return go_open_module(unit, module, error);
}

static void close_unit(format_unit *unit)
{
    free(unit->state);
}

static smv_status read_string(const format_unit *unit, const format_function *function,
                              format_string which, char text[SMV_MAX_NAME], smv_error *error)
{
    return go_read_string(module_of(unit), function, which, text, error);
}

static bool demangle(const format_unit *unit, const char *name, char label[SMV_MAX_NAME],
                     size_t *package_length)
{
    (void)unit;
    go_label(name, label, package_length);
    return true;
}

static smv_origin origin(const format_unit *unit, const char *label, size_t package_length)
{
    if (format_package_is_in(label, package_length, "main"))
        return strcmp(label, "main.main") == 0 ? SMV_MAIN : SMV_OWN;
    const char *own = module_of(unit)->main_module;
    if (*own)
        return format_package_is_in(label, package_length, own) ? SMV_OWN : SMV_LIBRARY;
    /* The standard library's paths are those that start with no host name. */
    return strcspn(label, ".") < strcspn(label, "/") && strcspn(label, "/") < package_length
               ? SMV_OWN
               : SMV_LIBRARY;
}

/* The write barrier has an entry for each register or count, which the compiler picks freely. */
static size_t lasting_length(const char *label)
{
    static const char barrier[] = "runtime.gcWriteBarrier";
    return strncmp(label, barrier, strlen(barrier)) == 0 ? strlen(barrier) : strlen(label);
}

static smv_status decode(const format_unit *unit, const format_function *function,
                         const map_sink *sink, smv_error *error)
{
    go_layout layout;
    smv_status read = go_layout_read(&layout, module_of(unit), function, error);
    if (sink->memo) {
        go_memo *memo = malloc(sizeof *memo);
        if (!memo)
            return error_no_memory(error);
        *memo = (go_memo){.layout = layout};
        *sink->memo = (map_memo){memo, free};
    }
    smv_status status = SMV_OK;
    for (go_kind kind = 0; sink->bytes && kind < GO_PIECE_COUNT && status == SMV_OK; kind++) {
        go_extent place = layout.pieces[kind].place;
        if (place.bytes.size)
            status = sink->bytes(sink->context, place.bytes, place.address, place.file_offset);
    }
    if (status == SMV_OK && sink->frame && layout.pieces[GO_SP_DELTAS].whole)
        status =
            sink->frame(sink->context, &(smv_frame){.size = layout.frame_size, .base = layout.sp});
    if (status == SMV_OK && sink->field)
        status = go_report_fields(&layout, sink);
    if (status != SMV_OK)
        return status;
    return read == SMV_OK ? go_report_rows(&layout, sink, error) : read;
}

static bool count_rows(const format_unit *unit, const format_function *function, uint32_t *count)
{
    go_layout layout;
    smv_error ignored;
    bool sound = go_layout_read(&layout, module_of(unit), function, &ignored) == SMV_OK;
    *count = sound ? go_count_rows(&layout) : 0;
    return sound;
}

static smv_status find_row(const format_unit *unit, const format_function *function,
                           uint64_t offset, const map_sink *sink, smv_error *error)
{
    go_layout layout;
    smv_status status = go_layout_read(&layout, module_of(unit), function, error);
    return status == SMV_OK ? go_report_row_at(&layout, offset, sink, error) : status;
}

static void positions(const format_unit *unit, const format_function *function, uint64_t offset,
                      smv_position_visitor visit, void *context)
{
    go_visit_positions(module_of(unit), function, offset, visit, context);
}

static void describe(const decoded_map *map, const smv_field *field, smv_description *description)
{
    go_memo *memo = map->memo;
    go_describe(&memo->layout, &memo->bookmark, map->meaning, field, description);
}

/* A function's record has its address and name, and points at all the other pieces. */
static bool is_shareable(const smv_field *piece)
{
    return piece->kind != GO_RECORD;
}

static bool is_assembly(const go_record *record)
{
    enum { ASSEMBLY = 4 };
    return go_record_field(record, GO_FLAGS) & ASSEMBLY;
}

static const char *exemption(const format_unit *unit, const format_function *function,
                             const smv_meaning *meaning)
{
    static const char *const packages[] = {"runtime.", "runtime/internal/", "internal/runtime/"};
    (void)meaning;
    go_record record = go_record_of(module_of(unit), function);
    char room[SMV_MAX_NAME];
    const char *name = go_function_name(&record, room);
    for (size_t i = 0; name && i < COUNT_OF(packages); i++)
        if (strncmp(name, packages[i], strlen(packages[i])) == 0)
            return "it is part of the runtime, which hides pointers in integers on purpose";
    return is_assembly(&record)
               ? "it is written in assembly, which need not keep the compiler's conventions"
               : NULL;
}

/* Assembly that takes its arguments in registers declares more than its callers make room for. */
static bool argument_bytes(const format_unit *unit, const format_function *function,
                           uint32_t *bytes)
{
    go_record record = go_record_of(module_of(unit), function);
    *bytes = go_record_field(&record, GO_ARGUMENT_BYTES);
    return *bytes <= INT32_MAX && !is_assembly(&record);
}

static const format_encoding encodings[] = {
    FORMAT_SHARED_MAPS("none, but the linker already shares most identical pieces"),
};

const format go_format = {
    .name = "go",
    .title = "Go",
    .size_note = "sp_delta",
    .prints_frame_top = true,
    .open = open_image,
    .close = close_unit,
    .string = read_string,
    .demangle = demangle,
    .origin = origin,
    .lasting_length = lasting_length,
    .decode = decode,
    .count_rows = count_rows,
    .find_row = find_row,
    .positions = positions,
    .describe = describe,
    .encodings = encodings,
    .encoding_count = COUNT_OF(encodings),
    .is_shareable = is_shareable,
    .conventions = &go_conventions,
    .exemption = exemption,
    .argument_bytes = argument_bytes,
};
