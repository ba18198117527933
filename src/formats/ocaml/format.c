/* Joins the finding of frame tables to their reading, and says what the overview shows. */
#include "formats/ocaml/format.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "arch/arch.h"
#include "base/error.h"
#include "formats/ocaml/conventions.h"
#include "formats/ocaml/map.h"
#include "formats/ocaml/names.h"

static void add_facts(const ml_program *program, smv_part *part)
{
    static const char *const packings[] = {
        [ML_UNDECIDED] = "packed as in 5.1 or as in 5.2, so lines are left out",
        [ML_ONE_LINE] = "packed as in 4.11 to 5.1",
        [ML_LINE_RANGE] = "packed as in 5.2 and later",
    };
    strbuf words = format_add_fact(part, "modules");
    strbuf_add(&words, "%" PRIu32, program->tables.count);
    words = format_add_fact(part, "descriptors");
    strbuf_add(&words, "%" PRIu64 ", %" PRIu64 " with debug locations", program->descriptor_count,
               program->debug_count);
    if (program->debug_count) {
        words = format_add_fact(part, "locations");
        strbuf_add(&words, "%s", packings[program->packing]);
    }
}

/* Each module's table follows its data, so several tables are no one stretch of maps. */
static void add_tables(const ml_program *program, smv_part *part)
{
    const ml_table *first = program->tables.items;
    const ml_table *last = first + program->tables.count - 1;
    const image_section *section = image_section_at(program->binary, first->address);
    while (image_section_at(program->binary, last->address) != section)
        last--;
    part->tables[part->table_count++] =
        (smv_table){.name = program->tables.count == 1 ? "frame table" : "frame tables",
                    .section = section->name,
                    .address = first->address,
                    .file_offset = first->file_offset,
                    .size = last->address + last->bytes.size - first->address,
                    .holds_maps = program->tables.count == 1};
}

static smv_status open_image(format_unit *unit, smv_error *error)
{
    ml_program *program = unit->state = calloc(1, sizeof *program);
    if (!program)
        return error_no_memory(error);
    smv_part *part = &unit->part;
    program->binary = unit->binary;

    smv_status status = ml_find_tables(program, error);
    /* Nobody sees the message if another format has found functions, so spare the search. */
    if (status == SMV_NOT_FOUND && !part->first_function && ml_is_native_program(unit->binary))
        return error_set(error, SMV_NOT_FOUND,
                         "this is a native OCaml program, but stripping has removed the symbols "
                         "that locate its frame tables (caml_frametable and those of the modules)");
    if (status != SMV_OK)
        return status;
    program->abi = ml_abi_of(part->target.arch, error);
    if (!program->abi)
        return error->status;
    program->sp = arch_of(part->target.arch)->stack_pointer;
    if (!ml_find_path_starts(program))
        return error_no_memory(error);
    status = ml_identify_release(program, part, error);
    if (status == SMV_OK)
        status = ml_list_functions(program, unit, error);
    if (status != SMV_OK)
        return status;
    part->has_role[SMV_ROOT] = true;
    part->rows_have_sources = true;
    part->registers = program->abi->registers;
    part->register_count = program->abi->register_count;
    add_facts(program, part);
    add_tables(program, part);
    return SMV_OK;
}

static void close_unit(format_unit *unit)
{
    ml_program *program = unit->state;
    if (!program)
        return;
    free(program->tables.items);
    free(program->modules.items);
    free(program->runs.items);
    free(program->owners.items);
    free(program->path_starts.items);
    free(program);
}

static const ml_program *program_of(const format_unit *unit)
{
    return unit->state;
}

static smv_status read_string(const format_unit *unit, const format_function *function,
                              format_string which, char text[SMV_MAX_NAME], smv_error *error)
{
    const ml_program *program = program_of(unit);
    if (which == FORMAT_NAME)
        return format_copy_string(text, program->owners.items[function->handle].name, error);
    strbuf path = strbuf_over(text, SMV_MAX_NAME);
    if (which == FORMAT_SOURCE)
        ml_add_string(&path, ml_function_file(program, function));
    return SMV_OK;
}

static bool demangle(const format_unit *unit, const char *name, char label[SMV_MAX_NAME],
                     size_t *package_length)
{
    return ml_demangle(program_of(unit), name, label, package_length);
}

static void release_layout(void *layout)
{
    ml_layout_free(layout);
}

static smv_status decode(const format_unit *unit, const format_function *function,
                         const map_sink *sink, smv_error *error)
{
    ml_layout *layout = ml_layout_new(program_of(unit), function);
    if (!layout)
        return error_no_memory(error);
    smv_status status = ml_layout_gather(layout, error);
    sink_effort(sink, layout->steps);
    if (status == SMV_OK)
        status = ml_decode(layout, sink, error);
    if (sink->memo)
        *sink->memo = (map_memo){layout, release_layout};
    else
        ml_layout_free(layout);
    return status;
}

static smv_origin origin(const format_unit *unit, const char *label, size_t package_length)
{
    (void)unit;
    if (format_package_is_in(label, package_length, "Stdlib") ||
        format_package_is_in(label, package_length, "Std_exit") ||
        strncmp(label, "Camlinternal", strlen("Camlinternal")) == 0)
        return SMV_LIBRARY;
    return package_length && strcmp(label + package_length, ".main") == 0 ? SMV_MAIN : SMV_OWN;
}

static bool count_rows(const format_unit *unit, const format_function *function, uint32_t *count)
{
    const ml_program *program = program_of(unit);
    const ml_owner *owner = &program->owners.items[function->handle];
    *count = 0;
    for (uint32_t i = 0; i < owner->run_count; i++)
        *count += program->runs.items[owner->first_run + i].count;
    return true;
}

static smv_status find_row(const format_unit *unit, const format_function *function,
                           uint64_t offset, const map_sink *sink, smv_error *error)
{
    return ml_find_row(program_of(unit), function, offset, sink, error);
}

static void positions(const format_unit *unit, const format_function *function, uint64_t offset,
                      smv_position_visitor visit, void *context)
{
    ml_visit_positions(program_of(unit), function, offset, visit, context);
}

static void describe(const decoded_map *map, const smv_field *field, smv_description *description)
{
    ml_describe(map->memo, field, description);
}

static const char *exemption(const format_unit *unit, const format_function *function,
                             const smv_meaning *meaning)
{
    (void)unit;
    (void)function;
    for (uint32_t i = 0; i < meaning->row_count; i++)
        if (meaning->rows[i].kind == SMV_ROW_CALLBACK)
            return "it is the runtime's own assembly, which switches stacks";
    return NULL;
}

static const format_encoding encodings[] = {
    FORMAT_SHARED_MAPS("none, but no two are identical: a row holds its return address"),
};

const format ocaml_format = {
    .name = "ocaml",
    .title = "OCaml",
    .size_note = "frame_size",
    .open = open_image,
    .close = close_unit,
    .string = read_string,
    .demangle = demangle,
    .lasting_length = ml_lasting_length,
    .origin = origin,
    .decode = decode,
    .count_rows = count_rows,
    .find_row = find_row,
    .positions = positions,
    .describe = describe,
    .encodings = encodings,
    .encoding_count = COUNT_OF(encodings),
    .conventions = &ml_conventions,
    .exemption = exemption,
};
