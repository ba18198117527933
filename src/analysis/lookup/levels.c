/* The source positions of one PC, innermost first. The next PC reuses their memory. */
#include "analysis/lookup/state.h"
#include "model/file.h"

static uint32_t add_text(smv_lookup *lookup, const char *text)
{
    uint32_t start = lookup->level_text.count;
    size_t size = strlen(text ? text : "") + 1;
    if (!ARRAY_RESERVE(&lookup->level_text, (uint64_t)start + size)) {
        lookup->index.out_of_memory = true;
        return 0;
    }
    memcpy(lookup->level_text.items + start, text ? text : "", size);
    lookup->level_text.count += (uint32_t)size;
    lookup->index.steps += size / 32;
    return start;
}

static void add_recorded(void *context, const smv_position *position)
{
    smv_lookup *lookup = context;
    source_level level = {add_text(lookup, position->function),
                          add_text(lookup, position->file),
                          position->line,
                          position->depth,
                          position->column,
                          position->end_column,
                          position->has_columns};
    if (!lookup->index.out_of_memory)
        LOOKUP_PUSH(lookup, &lookup->levels, level);
}

void levels_add(smv_lookup *lookup, const char *file, uint32_t line)
{
    add_recorded(lookup, &(smv_position){.file = file, .line = line});
}

void levels_clear(smv_lookup *lookup)
{
    lookup->levels.count = lookup->level_text.count = 0;
}

bool levels_are_recorded(const smv_lookup *lookup, uint32_t function)
{
    return file_unit(lookup->file, function)->format->positions;
}

void levels_add_recorded(smv_lookup *lookup, site at)
{
    smv_function_positions(lookup->file, at.function, at.offset, add_recorded, lookup);
}

static void add_dwarf(void *context, const image_position *position)
{
    add_recorded(context, &(smv_position){.function = position->function,
                                          .file = position->at.file,
                                          .line = position->at.line,
                                          .depth = position->depth});
}

void levels_add_dwarf(smv_lookup *lookup, site at)
{
    open_module *module = lookup_module_of(lookup, at.function);
    uint64_t address;
    if (module->binary && smv_function_address(lookup->file, at.function, &address))
        image_visit_positions(module->binary, address + at.offset - 1, add_dwarf, lookup);
}
