#include "image/pe/coff.h"

#include <stdlib.h>

#include "base/error.h"
#include "smview/types.h"

enum { SECTION_SIZE = 40, RELOCATION_SIZE = 10 };
enum {
    HOLDS_CODE = 0x20,
    UNINITIALISED = 0x80,
    MANY_RELOCATIONS = 0x1000000,
    EXECUTABLE = 0x20000000,
};

coff_header coff_header_at(span bytes, uint64_t offset)
{
    span header = span_from(bytes, offset);
    return (coff_header){.machine = span_u16(header, 0),
                         .section_count = span_u16(header, 2),
                         .symbols_at = span_u32(header, 8),
                         .symbol_count = span_u32(header, 12),
                         .sections_at = offset + COFF_HEADER_SIZE + span_u16(header, 16)};
}

smv_status coff_read_target(image *binary, unsigned machine, smv_error *error)
{
    const architecture *arch = arch_of_machine(SMV_COFF, machine);
    if (!arch)
        return image_refuse_machine(SMV_COFF, error, "%s machine 0x%x",
                                    smv_container_title(binary->container), machine);
    binary->target = smv_target_of(arch->id, SMV_OS_WINDOWS);
    return SMV_OK;
}

#define WEAK_PREFIX ".weak."
#define WEAK_SUFFIX ".default"

static smv_status find_symbols(image *binary, const coff_header *header, smv_error *error)
{
    coff_state *state = binary->inner->state;
    file_part file = binary->inner->file;
    state->symbol_size = header->big ? 20 : 18;
    if (!header->symbols_at)
        return SMV_OK;
    uint64_t size = (uint64_t)header->symbol_count * state->symbol_size;
    smv_status status =
        part_take(file, header->symbols_at, size, "symbol table", &state->symbols, error);
    if (status != SMV_OK)
        return status;
    uint64_t names_at = header->symbols_at + size;
    status = part_take(file, names_at, span_u32(file.bytes, names_at), "string table",
                       &state->names, error);
    state->names = names_trim(state->names);
    state->symbol_names = calloc((size_t)header->symbol_count + 1, sizeof(coff_short_name));
    if (!state->symbol_names)
        return error_no_memory(error);
    span names = state->names;
    if (binary->linked && names.size &&
        memmem(names.data, names.size, WEAK_PREFIX, strlen(WEAK_PREFIX))) {
        state->cut_names = malloc(names.size);
        if (!state->cut_names)
            return error_no_memory(error);
        memcpy(state->cut_names, names.data, names.size);
    }
    return status;
}

/* The linker keeps a weak `w` only as the symbol that it defaults to, ".weak.w.default.other". */
static const char *long_name(const coff_state *state, uint32_t offset)
{
    const char *name = names_at(state->names, offset);
    if (!state->cut_names || strncmp(name, WEAK_PREFIX, strlen(WEAK_PREFIX)) != 0)
        return name;
    const char *own = name + strlen(WEAK_PREFIX);
    const char *end = memmem(own, strnlen(own, SMV_MAX_NAME), WEAK_SUFFIX, strlen(WEAK_SUFFIX));
    if (!end)
        return name;
    char *cut = state->cut_names + offset + strlen(WEAK_PREFIX);
    cut[end - own] = '\0';
    return cut;
}

static const char *short_name(span entry, coff_short_name copy)
{
    for (unsigned i = 0; i < COFF_SHORT_NAME; i++)
        copy[i] = (char)span_u8(entry, i);
    return copy;
}

/* A long name is "/" and a decimal offset into the strings, or "//" and one in base 64. */
static const char *section_name(const coff_state *state, span entry, uint32_t index)
{
    static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const char *name = short_name(entry, state->section_names[index]);
    if (name[0] != '/')
        return name;
    uint64_t offset = strtoul(name + 1, NULL, 10);
    for (const char *digit = name + 2; name[1] == '/' && *digit && strchr(base64, *digit); digit++)
        offset = offset * 64 + (uint64_t)(strchr(base64, *digit) - base64);
    return offset < state->names.size ? names_at(state->names, offset) : name;
}

static smv_status add_relocations(image *binary, span entry, uint64_t base, smv_error *error)
{
    uint64_t offset = span_u32(entry, 24);
    uint32_t count = span_u16(entry, 32);
    /* The first entry then holds the count, itself included. */
    if (span_u32(entry, 36) & MANY_RELOCATIONS && count == UINT16_MAX) {
        count = span_u32(binary->inner->file.bytes, offset) - 1;
        offset += RELOCATION_SIZE;
    }
    relocation_table table = {.base = base - span_u32(entry, 12),
                              .file_offset = offset,
                              .count = count,
                              .entry_size = RELOCATION_SIZE};
    smv_status status = image_claim(binary, offset, (uint64_t)count * RELOCATION_SIZE,
                                    "relocation table", &table.bytes, error);
    if (status == SMV_OK && !ARRAY_PUSH(&binary->inner->relocations, table))
        return error_no_memory(error);
    return status;
}

static smv_status add_section(image *binary, span entry, uint32_t index, smv_error *error)
{
    uint32_t used = span_u32(entry, 8), size = span_u32(entry, 16), offset = span_u32(entry, 20);
    uint32_t flags = span_u32(entry, 36);
    /* A linked file pads its sections. */
    if (binary->linked && used && used < size)
        size = used;
    if (!offset || (!binary->linked && flags & UNINITIALISED))
        size = 0;
    image_section section = {.name = section_name(binary->inner->state, entry, index),
                             .address = binary->lowest_address + span_u32(entry, 12),
                             .executable = flags & (HOLDS_CODE | EXECUTABLE),
                             .loaded = true};
    smv_status status = image_add_section(binary, section, offset, size, error);
    if (status != SMV_OK || binary->linked)
        return status;
    return add_relocations(binary, entry, binary->sections.items[index].address, error);
}

smv_status coff_read_tables(image *binary, const coff_header *header, smv_error *error)
{
    coff_state *state = binary->inner->state;
    span table;
    smv_status status =
        part_take(binary->inner->file, header->sections_at,
                  (uint64_t)header->section_count * SECTION_SIZE, "section table", &table, error);
    if (status == SMV_OK)
        status = find_symbols(binary, header, error);
    if (status != SMV_OK)
        return status;
    state->section_names = calloc((size_t)header->section_count + 1, sizeof(coff_short_name));
    if (!state->section_names)
        return error_no_memory(error);
    for (uint32_t i = 0; i < header->section_count && status == SMV_OK; i++)
        status = add_section(binary, span_from(table, (uint64_t)i * SECTION_SIZE), i, error);
    return status == SMV_OK ? image_index_sections(binary, error) : status;
}

static bool read_own_symbol(const image *binary, uint32_t index, relocation *entry)
{
    enum { STATIC = 3, FUNCTION_TYPE = 0x20, LAST_SMALL_SECTION = 0xfeff };
    const coff_state *state = binary->inner->state;
    unsigned size = state->symbol_size;
    span symbol = span_clip(state->symbols, (uint64_t)index * size, size);
    if (symbol.size < size)
        return false;
    /* The fields after the section's number are at the same distance from either size's end. */
    uint64_t section = span_number(symbol, 12, size - 16);
    bool function = (span_u16(symbol, size - 4) & 0xf0) == FUNCTION_TYPE;
    entry->symbol = (image_symbol){
        .name = span_u32(symbol, 0) ? short_name(symbol, state->symbol_names[index])
                                    : long_name(state, span_u32(symbol, 4)),
        .address = span_u32(symbol, 8),
        .function = function,
    };
    entry->names_section =
        !function && span_u8(symbol, size - 2) == STATIC && span_u8(symbol, size - 1);
    entry->defined = section && section <= (size == 18 ? LAST_SMALL_SECTION : INT32_MAX);
    if (!entry->defined)
        return true;
    if (section > binary->sections.count)
        return false;
    entry->symbol.address += binary->sections.items[section - 1].address;
    return true;
}

bool coff_read_symbol(const image *binary, uint32_t index, relocation *entry)
{
    enum { WEAK_EXTERNAL = 105, ALIASES_FOLLOWED = 8 };
    const coff_state *state = binary->inner->state;
    if (!read_own_symbol(binary, index, entry))
        return false;
    /* A weak external has no place. The record after it names the symbol that it defaults to. */
    relocation other = *entry;
    for (unsigned i = 0; i < ALIASES_FOLLOWED && !other.defined; i++) {
        uint64_t end = ((uint64_t)index + 1) * state->symbol_size;
        if (span_u8(state->symbols, end - 2) != WEAK_EXTERNAL || !span_u8(state->symbols, end - 1))
            return true;
        index = span_u32(state->symbols, end);
        if (!read_own_symbol(binary, index, &other))
            return false;
    }
    entry->defined = other.defined;
    entry->symbol.address = other.symbol.address;
    entry->symbol.function |= other.symbol.function;
    return true;
}

bool coff_visit_symbols(image *binary, image_symbol_visitor *visit, void *context)
{
    const coff_state *state = binary->inner->state;
    uint64_t count = state->symbols.size / state->symbol_size;
    /* A symbol's last byte counts the auxiliary records after it. */
    for (uint64_t i = 0; i < count;
         i += 1U + span_u8(state->symbols, (i + 1) * state->symbol_size - 1)) {
        relocation entry;
        if (coff_read_symbol(binary, (uint32_t)i, &entry) && entry.defined &&
            !entry.names_section && *entry.symbol.name && !visit(context, &entry.symbol))
            return false;
    }
    return true;
}

void coff_close(void *state)
{
    coff_state *tables = state;
    free(tables->section_names);
    free(tables->symbol_names);
    free(tables->cut_names);
}
