/* What an open file says of itself and of its functions, without decoding a whole map. */
#include "model/file.h"

#include <inttypes.h>

#include "base/error.h"
#include "base/search.h"

uint32_t smv_part_count(const smv_file *file)
{
    return file->units.count;
}

const smv_part *smv_part_at(const smv_file *file, uint32_t part)
{
    return &file->units.items[part]->part;
}

uint32_t smv_module_count(const smv_file *file)
{
    return file->modules.count;
}

const smv_module *smv_module_at(const smv_file *file, uint32_t module)
{
    return &file->modules.items[module]->about;
}

uint32_t smv_function_module(const smv_file *file, uint32_t function)
{
    uint32_t next;
    SEARCH(next, 1, file->modules.count, smv_module_at(file, next)->first_function <= function);
    return next - 1;
}

const file_module *file_module_of(const smv_file *file, uint32_t function)
{
    return file->modules.items[smv_function_module(file, function)];
}

uint32_t smv_problem_count(const smv_file *file)
{
    uint32_t count = file->problems.count;
    for (uint32_t i = 0; i < file->modules.count; i++)
        count += file->modules.items[i]->images.problems.count;
    return count;
}

/* The module that has the problem, or NULL for the file itself, and its number there. */
static const file_module *find_problem(const smv_file *file, uint32_t *problem)
{
    for (uint32_t i = 0; i < file->modules.count; i++) {
        const file_module *module = file->modules.items[i];
        if (*problem < module->images.problems.count)
            return module;
        *problem -= module->images.problems.count;
    }
    return NULL;
}

const smv_error *smv_problem_at(const smv_file *file, uint32_t problem)
{
    const file_module *module = find_problem(file, &problem);
    return module ? &module->images.problems.items[problem] : &file->problems.items[problem].error;
}

smv_problem_place smv_problem_place_of(const smv_file *file, uint32_t problem)
{
    const file_module *module = find_problem(file, &problem);
    return module ? module_place(&module->source) : file->problems.items[problem].place;
}

/* The module that the file itself is, or NULL for a package of several or a file without maps. */
static const smv_module *own_module(const smv_file *file)
{
    bool several = file->modules.count > 1 && !smv_module_at(file, 1)->added;
    return several || smv_module_at(file, 0)->added ? NULL : smv_module_at(file, 0);
}

const uint8_t *smv_build_id(const smv_file *file, size_t *size)
{
    const smv_module *own = own_module(file);
    *size = own ? own->build_id_size : 0;
    return own ? own->build_id : NULL;
}

uint64_t smv_lowest_address(const smv_file *file)
{
    const smv_module *own = own_module(file);
    return own ? own->lowest_address : 0;
}

void file_fail(smv_file *file, const smv_error *error)
{
    if (!file->failed)
        file->failure = *error;
    file->failed = true;
}

const smv_error *smv_file_failure(const smv_file *file)
{
    if (file->failed)
        return &file->failure;
    for (uint32_t i = 0; i < file->modules.count; i++)
        if (file->modules.items[i]->images.out_of_memory)
            return &error_out_of_memory;
    return NULL;
}

smv_status smv_file_afford(const smv_file *file, uint64_t effort, smv_error *error)
{
    if (effort <= SMV_FREE_EFFORT + file->size * SMV_EFFORT_PER_BYTE)
        return SMV_OK;
    return error_set(error, SMV_TOO_LARGE,
                     "the functions so far, written out, pass the limit of %d times the file",
                     SMV_EFFORT_PER_BYTE);
}

uint32_t smv_function_count(const smv_file *file)
{
    return file->function_count;
}

format_unit *file_unit(const smv_file *file, uint32_t function)
{
    uint32_t next;
    SEARCH(next, 1, file->units.count, file->units.items[next]->part.first_function <= function);
    return file->units.items[next - 1];
}

static const format_function *record_of(const smv_file *file, uint32_t function)
{
    return unit_function(file_unit(file, function), function);
}

const smv_part *smv_function_part(const smv_file *file, uint32_t function)
{
    return &file_unit(file, function)->part;
}

bool smv_function_address(const smv_file *file, uint32_t function, uint64_t *address)
{
    const format_unit *unit = file_unit(file, function);
    const format_function *record = unit_function(unit, function);
    bool known = unit->part.linked && record->located;
    *address = known ? record->address : 0;
    return known;
}

uint64_t smv_function_recorded_size(const smv_file *file, uint32_t function)
{
    return record_of(file, function)->size;
}

uint64_t smv_function_size(const smv_file *file, uint32_t function)
{
    const format_function *record = record_of(file, function);
    return record->size_known ? record->size : 0;
}

bool smv_function_has_map(const smv_file *file, uint32_t function)
{
    return record_of(file, function)->has_map;
}

bool smv_function_row_count(const smv_file *file, uint32_t function, uint32_t *count)
{
    const format_unit *unit = file_unit(file, function);
    const format_function *record = unit_function(unit, function);
    *count = 0;
    return !record->has_map || !unit->format->count_rows ||
           unit->format->count_rows(unit, record, count);
}

void smv_function_positions(const smv_file *file, uint32_t function, uint64_t offset,
                            smv_position_visitor visit, void *context)
{
    const format_unit *unit = file_unit(file, function);
    const format_function *record = unit_function(unit, function);
    if (unit->format->positions && record->has_map)
        unit->format->positions(unit, record, offset, visit, context);
}

typedef struct {
    smv_row *row;
    smv_use *next;
    uint32_t room;
} found_row;

static smv_status keep_use(void *context, const smv_use *use)
{
    found_row *found = context;
    if (found->room) {
        found->room--;
        *found->next++ = *use;
    }
    return SMV_OK;
}

static smv_status keep_row(void *context, const smv_row *row)
{
    found_row *found = context;
    *found->row = *row;
    found->row->source = NULL;
    return SMV_OK;
}

smv_status smv_function_find_row(const smv_file *file, uint32_t function, uint64_t offset,
                                 smv_row *row, smv_use *uses, uint32_t capacity, smv_error *error)
{
    const format_unit *unit = file_unit(file, function);
    const format_function *record = unit_function(unit, function);
    found_row found = {row, uses, capacity};
    map_sink sink = {.context = &found, .use = keep_use, .row = keep_row};
    smv_status status = record->has_map && unit->format->find_row
                            ? unit->format->find_row(unit, record, offset, &sink, error)
                            : SMV_NOT_FOUND;
    if (status == SMV_NOT_FOUND)
        error_format(error, status, "no row at +0x%" PRIx64, offset);
    return status;
}
