/* The relocations of a Mach-O object. Their addends are in the fields that they apply to. */
#include "base/error.h"
#include "image/macho/macho.h"

enum { ENTRY_SIZE = 8 };

static uint64_t relocation_address(const relocation_table *table, uint32_t index)
{
    return table->base + span_u32(table->bytes, (uint64_t)index * ENTRY_SIZE);
}

static bool read_section(const image *binary, uint32_t number, relocation *entry)
{
    if (number == 0 || number > binary->sections.count)
        return number == 0;
    const image_section *section = &binary->sections.items[number - 1];
    entry->symbol = (image_symbol){.name = section->name, .address = section->address};
    entry->defined = entry->names_section = true;
    entry->addend = (int64_t)((uint64_t)entry->addend - macho_stated_address(binary, number - 1));
    return true;
}

static bool read_relocation(image *binary, const relocation_table *table, uint32_t index,
                            relocation *entry)
{
    enum { UNSIGNED = 0, FOUR_BYTES = 2, EIGHT_BYTES = 3 };
    span stored = span_from(table->bytes, (uint64_t)index * ENTRY_SIZE);
    span field = image_bytes_at(binary, relocation_address(table, index));
    uint32_t word = span_u32(stored, 4), number = word & 0xffffff;
    unsigned type = word >> 28, length = word >> 25 & 3;
    bool relative = word >> 24 & 1, external = word >> 27 & 1;
    const arch_macho *arch = &arch_of(binary->target.arch)->macho;
    *entry = (relocation){.type = type,
                          .symbol.name = "",
                          .through_got = arch_relocation(arch->relocations, type).through_got};
    if (arch->addend_type && type == arch->addend_type)
        return true;
    if (type == UNSIGNED && length == EIGHT_BYTES) {
        entry->kind = RELOCATION_POINTER;
        entry->addend = (int64_t)span_u64(field, 0);
    } else if (arch->has_relative32 && relative && length == FOUR_BYTES) {
        /* Against a section, the field already leads to its target from where it was assembled. */
        uint32_t own = (uint32_t)(table - binary->inner->relocations.items);
        uint64_t from_field = macho_stated_address(binary, own) + span_u32(stored, 0);
        entry->kind = RELOCATION_RELATIVE32;
        entry->counts_from_end = true;
        entry->addend = (int64_t)((uint64_t)sign_extend(span_u32(field, 0), 32) +
                                  (external ? (uint64_t)-4 : from_field));
    }
    return external ? macho_read_symbol(binary, number, entry)
                    : read_section(binary, number, entry);
}

smv_status macho_add_relocations(image *binary, span header, uint64_t base, smv_error *error)
{
    relocation_table table = {.base = base,
                              .file_offset = span_u32(header, 56),
                              .count = span_u32(header, 60),
                              .entry_size = ENTRY_SIZE};
    smv_status status = image_claim(binary, table.file_offset, (uint64_t)table.count * ENTRY_SIZE,
                                    "relocation table", &table.bytes, error);
    if (status == SMV_OK && !ARRAY_PUSH(&binary->inner->relocations, table))
        return error_no_memory(error);
    return status;
}

const image_reader macho_object_reader = {
    .visit_symbols = macho_visit_symbols,
    .relocation_address = relocation_address,
    .relocation = read_relocation,
    .close = macho_close,
};
