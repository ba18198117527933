#include "formats/cangjie/locate/descriptors.h"

#include <inttypes.h>

#include "base/error.h"
#include "base/search.h"

enum { DESCRIPTOR_SIZE = 28, MACHO_DESCRIPTOR_SIZE = 32, EXCEPTION_TABLE_AT = 24 };

/* Mach-O ends a descriptor with a 64-bit address, but 0.5x wrote a null one as 32 bits. */
static unsigned descriptor_size(const image *binary, span rest)
{
    if (binary->container != SMV_MACHO)
        return DESCRIPTOR_SIZE;
    bool short_null = span_u32(rest, EXCEPTION_TABLE_AT) == 0 &&
                      (span_u32(rest, DESCRIPTOR_SIZE) > 1 || rest.size == DESCRIPTOR_SIZE);
    return short_null ? DESCRIPTOR_SIZE : MACHO_DESCRIPTOR_SIZE;
}

static bool has_map(image *binary, uint64_t descriptor, span bytes)
{
    int64_t offset = span_u32(bytes, CJ_MAP_FIELD);
    /* A relocation that cannot be applied is a map that cannot be read. */
    return (!binary->linked && !image_read_relative32(binary, descriptor, &offset)) || offset != 0;
}

static smv_status list_table(format_unit *unit, cj_extent table, smv_error *error)
{
    if (!ARRAY_RESERVE(&unit->functions,
                       unit->functions.count + table.bytes.size / DESCRIPTOR_SIZE))
        return error_no_memory(error);
    for (uint64_t at = 0; at < table.bytes.size;) {
        span rest = span_from(table.bytes, at);
        unsigned size = descriptor_size(unit->binary, rest);
        if (rest.size < size) {
            error_format(&unit->inconsistency, SMV_DAMAGED,
                         "file offset 0x%" PRIx64 ": the last descriptor has %zu of its %u bytes",
                         cj_file_offset(table) + at, rest.size, size);
            break;
        }
        unit->functions.items[unit->functions.count++] =
            (format_function){.handle = table.address + at,
                              .size = span_u32(table.bytes, at + CJ_SIZE_FIELD),
                              .has_map = has_map(unit->binary, table.address + at, rest)};
        at += size;
    }
    return SMV_OK;
}

smv_status cj_list_functions(format_unit *unit, const cj_sections *layout, smv_error *error)
{
    for (uint32_t i = 0; i < unit->binary->sections.count; i++) {
        cj_extent table = cj_table_in(layout, CJ_DESCRIPTORS, &unit->binary->sections.items[i]);
        smv_status status = list_table(unit, table, error);
        if (status != SMV_OK)
            return status;
    }
    if (unit->functions.count)
        return SMV_OK;
    return error_set(error, SMV_DAMAGED, "file offset 0x%" PRIx64 ": truncated descriptor",
                     cj_file_offset(layout->tables[CJ_DESCRIPTORS]));
}

format_function *cj_function_of(const format_unit *unit, uint64_t address)
{
    format_function *functions = unit->functions.items;
    uint32_t at, count = unit->functions.count;
    /* Most files have one table of equal descriptors, which needs no search. */
    uint64_t guess = (address - functions[0].handle) / DESCRIPTOR_SIZE;
    if (guess < count && functions[guess].handle == address)
        return &functions[guess];
    SEARCH(at, 0, count, functions[at].handle < address);
    return at < count && functions[at].handle == address ? &functions[at] : NULL;
}

smv_status cj_field_damaged(const image *binary, uint64_t descriptor, cj_descriptor_field field,
                            const char *cause, smv_error *error)
{
    static const char *const names[] = {"map", "size", "name", "directory", "file", "dictionary"};
    const image_section *section = image_section_at(binary, descriptor);
    cj_extent place = {.section = section, .address = descriptor + field};
    return error_set(error, SMV_DAMAGED, "file offset 0x%" PRIx64 ": the descriptor's %s %s",
                     section ? cj_file_offset(place) : 0, names[field / 4], cause);
}

smv_status cj_follow(image *binary, uint64_t descriptor, cj_descriptor_field field,
                     uint64_t *address, smv_error *error)
{
    int64_t offset;
    *address = 0;
    if (!image_read_relative32(binary, descriptor + field, &offset))
        return cj_field_damaged(binary, descriptor, field,
                                "has a relocation that cannot be applied", error);
    if (offset)
        *address = descriptor + (uint64_t)offset;
    return SMV_OK;
}

uint64_t cj_exception_table(const format_unit *unit, const format_function *function)
{
    enum { FILLER = 0x55555555 };
    image *binary = unit->binary;
    uint64_t field = function->handle + EXCEPTION_TABLE_AT, address = 0;
    int64_t offset;
    if (binary->container != SMV_MACHO)
        address =
            image_read_relative32(binary, field, &offset) && offset ? field + (uint64_t)offset : 0;
    else if (descriptor_size(binary, image_bytes_at(binary, function->handle)) == DESCRIPTOR_SIZE ||
             !image_read_pointer(binary, field, &address))
        return 0;
    return span_u32(image_bytes_at(binary, address), 0) == FILLER ? 0 : address;
}
