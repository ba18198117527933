/* Mach-O symbols and imports. */
#include <stdlib.h>

#include "image/macho/macho.h"

enum { SYMBOL_SIZE = 16, EXTERNAL = 1 };

bool macho_read_symbol(const image *binary, uint32_t index, relocation *entry)
{
    enum { DEBUG_AND_TYPE = 0xee, IN_SECTION = 0xe, WEAK_DEFINITION = 0x80 };
    const macho_state *state = binary->inner->state;
    span stored = span_from(state->symbols, (uint64_t)index * SYMBOL_SIZE);
    uint32_t number = span_u8(stored, 5);
    entry->symbol = (image_symbol){.name = names_at(state->names, span_u32(stored, 0))};
    entry->defined = (span_u8(stored, 4) & DEBUG_AND_TYPE) == IN_SECTION && number &&
                     number <= binary->sections.count;
    if (entry->defined) {
        const image_section *section = &binary->sections.items[number - 1];
        entry->symbol.address =
            span_u64(stored, 8) - macho_stated_address(binary, number - 1) + section->address;
        entry->symbol.function = section->executable;
        entry->symbol.strong =
            span_u8(stored, 4) & EXTERNAL && !(span_u16(stored, 6) & WEAK_DEFINITION);
    }
    return stored.size != 0;
}

bool macho_is_external(const image *binary, uint32_t index)
{
    const macho_state *state = binary->inner->state;
    return span_u8(state->symbols, (uint64_t)index * SYMBOL_SIZE + 4) & EXTERNAL;
}

void macho_visit_symbols(image *binary, image_symbol_visitor *visit, void *context)
{
    relocation entry;
    for (uint32_t i = 0; macho_read_symbol(binary, i, &entry); i++)
        if (entry.defined && *entry.symbol.name && !visit(context, &entry.symbol))
            return;
}

/* The size of each stub or import pointer in the section, or 0 if it holds neither. */
static uint32_t slot_size(span header)
{
    enum { POINTERS = 6, LAZY_POINTERS = 7, STUBS = 8 };
    unsigned type = macho_section_type(header);
    if (type == STUBS)
        return span_u32(header, 72);
    return type == POINTERS || type == LAZY_POINTERS ? 8 : 0;
}

static void visit_imports(image *binary, image_symbol_visitor *visit, void *context)
{
    const macho_state *state = binary->inner->state;
    for (uint32_t i = 0; i < state->sections.count; i++) {
        const image_section *section = &binary->sections.items[i];
        span header = state->sections.items[i].header;
        span indexes = span_from(state->indirect_symbols, span_u32(header, 68) * UINT64_C(4));
        uint32_t size = slot_size(header);
        for (uint64_t at = 0; size && at < section->bytes.size && indexes.size; at += size) {
            /* A local slot has an index far past the table. */
            span entry = span_from(state->symbols, (uint64_t)span_u32(indexes, 0) * SYMBOL_SIZE);
            image_symbol slot = {.name = names_at(state->names, span_u32(entry, 0)),
                                 .address = section->address + at};
            if (entry.size && *slot.name && !visit(context, &slot))
                return;
            indexes = span_from(indexes, 4);
        }
    }
}

void macho_close(void *state)
{
    macho_state *tables = state;
    free(tables->sections.items);
    free(tables->exports.items);
}

const image_reader macho_reader = {
    .visit_symbols = macho_visit_symbols,
    .visit_imports = visit_imports,
    .unpack_pointer = macho_unpack_pointer,
    .close = macho_close,
};
