/* The header and load commands of a 64-bit Mach-O program, library or object. */
#include "image/macho/macho.h"

#include <inttypes.h>

#include "base/error.h"

#define MAGIC_64 UINT32_C(0xfeedfacf)
#define MAGIC_32 UINT32_C(0xfeedface)
#define CHAINED_FIXUPS UINT32_C(0x80000034)
#define HOLDS_INSTRUCTIONS UINT32_C(0x80000400)

enum { HEADER_SIZE = 32, SEGMENT_SIZE = 72, SECTION_SIZE = 80 };
enum { SYMBOL_TABLE = 0x2, DYNAMIC_SYMBOLS = 0xb, LIBRARY_ID = 0xd, SEGMENT = 0x19, UUID = 0x1b };
enum { OBJECT_FILE = 1 };

bool macho_recognise(span bytes)
{
    uint32_t magic = span_u32(bytes, 0), swapped = __builtin_bswap32(magic);
    return magic == MAGIC_64 || magic == MAGIC_32 || swapped == MAGIC_64 || swapped == MAGIC_32;
}

static smv_status read_segment(image *binary, span command, uint64_t at, smv_error *error)
{
    macho_state *state = binary->inner->state;
    uint32_t count = span_u32(command, 64);
    if (!span_holds(command, SEGMENT_SIZE, (uint64_t)count * SECTION_SIZE))
        return image_damaged(binary, at, error,
                             "a segment command of %zu bytes cannot hold %" PRIu32 " sections",
                             command.size, count);
    if (span_matches(command, 8, "__TEXT", sizeof "__TEXT"))
        binary->lowest_address = span_u64(command, 24);
    for (uint64_t i = 0; i < count; i++) {
        macho_section section = {
            .header = span_clip(command, SEGMENT_SIZE + i * SECTION_SIZE, SECTION_SIZE)};
        for (unsigned letter = 0; letter < MACHO_NAME_SIZE; letter++)
            section.name[letter] = (char)span_u8(section.header, letter);
        if (!ARRAY_PUSH(&state->sections, section))
            return error_no_memory(error);
    }
    return SMV_OK;
}

static smv_status read_symbol_table(image *binary, span command, smv_error *error)
{
    macho_state *state = binary->inner->state;
    file_part file = binary->inner->file;
    smv_status status = part_take(file, span_u32(command, 8), span_u32(command, 12) * UINT64_C(16),
                                  "symbol table", &state->symbols, error);
    if (status == SMV_OK)
        status = part_take(file, span_u32(command, 16), span_u32(command, 20), "string table",
                           &state->names, error);
    return status;
}

static smv_status read_command(image *binary, span command, uint64_t at, smv_error *error)
{
    macho_state *state = binary->inner->state;
    span file = binary->inner->file.bytes;
    switch (span_u32(command, 0)) {
    case SEGMENT:
        return read_segment(binary, command, at, error);
    case SYMBOL_TABLE:
        return read_symbol_table(binary, command, error);
    case DYNAMIC_SYMBOLS:
        state->indirect_symbols =
            span_clip(file, span_u32(command, 56), span_u32(command, 60) * UINT64_C(4));
        break;
    case LIBRARY_ID:
        image_name_library(binary, span_string(command, span_u32(command, 8)));
        break;
    case UUID:
        binary->build_id = span_clip(command, 8, 16);
        break;
    case CHAINED_FIXUPS:
        macho_find_fixups(binary, span_clip(file, span_u32(command, 8), span_u32(command, 12)));
        break;
    default:
        break;
    }
    return SMV_OK;
}

static smv_status read_commands(image *binary, span header, smv_error *error)
{
    span commands;
    smv_status status = part_take(binary->inner->file, HEADER_SIZE, span_u32(header, 20),
                                  "table of load commands", &commands, error);
    uint64_t at = 0;
    for (uint32_t i = 0; i < span_u32(header, 16) && status == SMV_OK; i++) {
        uint32_t size = span_u32(commands, at + 4);
        if (size < 8 || !span_holds(commands, at, size))
            return image_damaged(binary, HEADER_SIZE + at, error,
                                 "load command %" PRIu32 " has an impossible size, %" PRIu32, i,
                                 size);
        status = read_command(binary, span_clip(commands, at, size), HEADER_SIZE + at, error);
        at += size;
    }
    return status;
}

static smv_status add_sections(image *binary, smv_error *error)
{
    enum { ZERO_FILL = 0x1, LARGE_ZERO_FILL = 0xc, THREAD_ZERO_FILL = 0x12 };
    const macho_state *state = binary->inner->state;
    for (uint32_t i = 0; i < state->sections.count; i++) {
        span header = state->sections.items[i].header;
        unsigned type = macho_section_type(header);
        /* A dSYM keeps the program's section headers, with an offset of 0. */
        uint32_t offset = span_u32(header, 48);
        bool has_contents =
            offset && type != ZERO_FILL && type != LARGE_ZERO_FILL && type != THREAD_ZERO_FILL;
        image_section section = {.name = state->sections.items[i].name,
                                 .address = span_u64(header, 32),
                                 .executable = span_u32(header, 64) & HOLDS_INSTRUCTIONS,
                                 .loaded = true};
        smv_status status = image_add_section(binary, section, offset,
                                              has_contents ? span_u64(header, 40) : 0, error);
        if (status == SMV_OK && !binary->linked)
            status =
                macho_add_relocations(binary, header, binary->sections.items[i].address, error);
        if (status != SMV_OK)
            return status;
    }
    return image_index_sections(binary, error);
}

smv_status macho_read(image *binary, smv_error *error)
{
    binary->container = SMV_MACHO;
    span header;
    smv_status status =
        part_take(binary->inner->file, 0, HEADER_SIZE, "Mach-O header", &header, error);
    if (status != SMV_OK)
        return status;
    uint32_t cpu = span_u32(header, 4);
    const architecture *arch = arch_of_machine(SMV_MACHO, cpu);
    if (span_u32(header, 0) != MAGIC_64 || !arch)
        return image_refuse_machine(SMV_MACHO, error, "Mach-O CPU type 0x%" PRIx32, cpu);
    binary->linked = span_u32(header, 12) != OBJECT_FILE;
    /* Only chained fixups are read, not the older opcodes. */
    binary->inner->unread_fixups = binary->linked;
    binary->target = smv_target_of(arch->id, SMV_OS_APPLE);
    macho_state *state =
        image_begin(binary, binary->linked ? &macho_reader : &macho_object_reader, sizeof *state);
    if (!state)
        return error_no_memory(error);
    status = read_commands(binary, header, error);
    state->names = names_trim(state->names);
    return status == SMV_OK ? add_sections(binary, error) : status;
}
