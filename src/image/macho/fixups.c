/* Chained fixups: a pointer shares its word with flags and a link to the next one. */
#include <stdlib.h>

#include "image/macho/macho.h"

/* Each segment with fixups names a format, but a linker uses one throughout. */
static unsigned pointer_format(span fixups)
{
    enum { SEGMENTS_READ = 256 };
    span starts = span_from(fixups, span_u32(fixups, 4));
    for (uint64_t i = 0; i < span_u32(starts, 0) && i < SEGMENTS_READ; i++) {
        uint64_t segment = span_u32(starts, 4 + i * 4);
        if (segment)
            return span_u16(starts, segment + 6);
    }
    return 0;
}

void macho_find_fixups(image *binary, span fixups)
{
    macho_state *state = binary->inner->state;
    state->fixups = fixups;
    state->pointer_format = pointer_format(fixups);
    state->import_names = names_trim(span_from(fixups, span_u32(fixups, 12)));
}

static uint64_t low_bits(uint64_t value, unsigned count)
{
    return value & ((UINT64_C(1) << count) - 1);
}

static int compare_names(const void *left, const void *right)
{
    enum { LONGEST = 1 << 14 };
    const image_symbol *a = left, *b = right;
    return a->name == b->name ? 0 : strncmp(a->name, b->name, LONGEST);
}

static const image_symbol *export_named(image *binary, const char *name)
{
    macho_state *state = binary->inner->state;
    if (!state->exports_read) {
        state->exports.count = 0;
        relocation entry;
        for (uint32_t i = 0; macho_read_symbol(binary, i, &entry); i++) {
            if (entry.defined && macho_is_external(binary, i) &&
                !ARRAY_PUSH(&state->exports, entry.symbol)) {
                binary->inner->set->out_of_memory = true;
                return NULL;
            }
        }
        if (state->exports.count)
            qsort(state->exports.items, state->exports.count, sizeof(image_symbol), compare_names);
        state->exports_read = true;
    }
    if (!state->exports.count)
        return NULL;
    return bsearch(&(image_symbol){.name = name}, state->exports.items, state->exports.count,
                   sizeof(image_symbol), compare_names);
}

/* Resolves a bind to the file's own symbol, as for a weak definition. False for a real import. */
static bool follow_bind(image *binary, uint64_t ordinal, uint64_t addend, uint64_t *value)
{
    enum { PLAIN = 1, WITH_ADDEND = 2, WIDE = 3 };
    enum { SELF = 0, FLAT_LOOKUP = -2, WEAK_LOOKUP = -3 };
    const macho_state *state = binary->inner->state;
    uint32_t format = span_u32(state->fixups, 20);
    if (format < PLAIN || format > WIDE || ordinal >= span_u32(state->fixups, 16))
        return false;
    span import = span_from(state->fixups, span_u32(state->fixups, 8) + (ordinal << (format + 1)));
    int64_t library = sign_extend(span_u16(import, 0), format == WIDE ? 16 : 8);
    if (!import.size || (library != SELF && library != FLAT_LOOKUP && library != WEAK_LOOKUP))
        return false;
    uint32_t name = format == WIDE ? span_u32(import, 4) : span_u32(import, 0) >> 9;
    const image_symbol *own = export_named(binary, names_at(state->import_names, name));
    if (!own)
        return false;
    if (format == WITH_ADDEND)
        addend += (uint64_t)sign_extend(span_u32(import, 4), 32);
    *value = own->address + addend + (format == WIDE ? span_u64(import, 8) : 0);
    return true;
}

bool macho_unpack_pointer(image *binary, uint64_t stored, uint64_t *value)
{
    enum { ARM64E = 1, ADDRESS = 2, OFFSET = 6, ARM64E_OFFSET = 9, ARM64E_OFFSET_24 = 12 };
    const macho_state *state = binary->inner->state;
    unsigned format = stored ? state->pointer_format : 0;
    uint64_t base = format == ARM64E || format == ADDRESS ? 0 : binary->lowest_address;
    bool top = stored >> 63;
    switch (format) {
    case 0:
        *value = stored;
        return true;
    case ADDRESS:
    case OFFSET:
        if (top)
            return follow_bind(binary, low_bits(stored, 24), low_bits(stored >> 24, 8), value);
        *value = base + low_bits(stored, 36);
        return true;
    case ARM64E:
    case ARM64E_OFFSET:
    case ARM64E_OFFSET_24:
        /* Here the top bit marks an authenticated pointer, and the next one a bind. */
        if (stored >> 62 & 1)
            return follow_bind(binary, low_bits(stored, format == ARM64E_OFFSET_24 ? 24 : 16),
                               top ? 0 : (uint64_t)sign_extend(stored >> 32, 19), value);
        *value = top ? binary->lowest_address + low_bits(stored, 32) : base + low_bits(stored, 43);
        return true;
    default:
        return false;
    }
}
