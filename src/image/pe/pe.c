/* Windows programs and DLLs: their headers, exports and imports. */
#include "base/error.h"
#include "image/pe/coff.h"

enum { DOS_HEADER_SIZE = 64, HEADER_OFFSET_AT = 60, SIGNATURE_SIZE = 4 };
enum { EXPORTS, IMPORTS };

bool pe_recognise(span bytes)
{
    /* Text can begin with these letters too, but has no NUL. */
    span start = span_clip(bytes, 0, DOS_HEADER_SIZE);
    return span_matches(start, 0, "MZ", 2) && span_string(start, 0);
}

static span bytes_at(const image *binary, uint32_t relative_address)
{
    return image_bytes_at(binary, binary->lowest_address + relative_address);
}

static const char *name_at(const image *binary, uint32_t relative_address)
{
    enum { LONGEST = 1 << 14 };
    return span_string(span_clip(bytes_at(binary, relative_address), 0, LONGEST), 0);
}

static span directory(const image *binary, unsigned which)
{
    const coff_state *state = binary->inner->state;
    return bytes_at(binary, span_u32(state->directories, which * UINT64_C(8)));
}

static void visit_symbols(image *binary, image_symbol_visitor *visit, void *context)
{
    if (!coff_visit_symbols(binary, visit, context))
        return;
    span exports = directory(binary, EXPORTS);
    span addresses = bytes_at(binary, span_u32(exports, 28));
    span names = bytes_at(binary, span_u32(exports, 32));
    span ordinals = bytes_at(binary, span_u32(exports, 36));
    for (uint64_t i = 0; i < span_u32(exports, 24) && span_holds(names, i * 4, 4); i++) {
        uint64_t ordinal = span_u16(ordinals, i * 2);
        image_symbol symbol = {.name = name_at(binary, span_u32(names, i * 4)),
                               .address =
                                   binary->lowest_address + span_u32(addresses, ordinal * 4)};
        const image_section *section = image_section_at(binary, symbol.address);
        symbol.function = section && section->executable;
        if (section && symbol.name && *symbol.name && !visit(context, &symbol))
            return;
    }
}

static void visit_imports(image *binary, image_symbol_visitor *visit, void *context)
{
    enum { LIBRARY_SIZE = 20, SLOT_SIZE = 8, HINT_SIZE = 2 };
    /* Bounds the work on a file whose libraries all point at one long list. */
    size_t slots_left = binary->inner->file.bytes.size / SLOT_SIZE;
    for (span library = directory(binary, IMPORTS); span_u32(library, 16);
         library = span_from(library, LIBRARY_SIZE)) {
        uint32_t slots = span_u32(library, 16);
        span wanted = bytes_at(binary, span_u32(library, 0) ? span_u32(library, 0) : slots);
        for (uint64_t at = 0; span_u64(wanted, at) && slots_left; at += SLOT_SIZE, slots_left--) {
            bool by_ordinal = span_u64(wanted, at) >> 63;
            image_symbol slot = {.name = name_at(binary, span_u32(wanted, at) + HINT_SIZE),
                                 .address = binary->lowest_address + slots + at};
            if (!by_ordinal && slot.name && !visit(context, &slot))
                return;
        }
    }
}

static smv_status read_optional_header(image *binary, uint64_t offset, uint64_t size,
                                       smv_error *error)
{
    enum { PE32_PLUS = 0x20b, BASE_AT = 24, DIRECTORY_COUNT_AT = 108, DIRECTORIES_AT = 112 };
    coff_state *state = binary->inner->state;
    span header;
    smv_status status =
        part_take(binary->inner->file, offset, size, "optional header", &header, error);
    if (status != SMV_OK)
        return status;
    if (size < DIRECTORIES_AT || span_u16(header, 0) != PE32_PLUS)
        return image_damaged(binary, offset, error,
                             "the optional header is not that of a 64-bit PE file");
    binary->lowest_address = span_u64(header, BASE_AT);
    state->directories =
        span_clip(header, DIRECTORIES_AT, span_u32(header, DIRECTORY_COUNT_AT) * UINT64_C(8));
    return SMV_OK;
}

smv_status pe_read(image *binary, smv_error *error)
{
    static const image_reader reader = {
        .visit_symbols = visit_symbols, .visit_imports = visit_imports, .close = coff_close};
    binary->container = SMV_PE;
    binary->linked = true;
    file_part file = binary->inner->file;
    uint64_t at = span_u32(file.bytes, HEADER_OFFSET_AT);
    span bytes;
    smv_status status = part_take(file, 0, DOS_HEADER_SIZE, "DOS header", &bytes, error);
    if (status == SMV_OK)
        status = part_take(file, at, SIGNATURE_SIZE + COFF_HEADER_SIZE, "PE header", &bytes, error);
    if (status != SMV_OK)
        return status;
    if (!span_matches(bytes, 0, "PE\0", SIGNATURE_SIZE))
        return image_damaged(binary, at, error, "no PE signature where the DOS header points");
    coff_header header = coff_header_at(file.bytes, at + SIGNATURE_SIZE);
    status = coff_read_target(binary, header.machine, error);
    if (status != SMV_OK)
        return status;
    if (!image_begin(binary, &reader, sizeof(coff_state)))
        return error_no_memory(error);
    uint64_t optional_at = at + bytes.size;
    status = read_optional_header(binary, optional_at, header.sections_at - optional_at, error);
    if (status == SMV_OK)
        status = coff_read_tables(binary, &header, error);
    if (status == SMV_OK)
        image_name_library(binary, name_at(binary, span_u32(directory(binary, EXPORTS), 12)));
    return status;
}
