/* COFF objects: their two kinds of header, and their relocations. */
#include "base/error.h"
#include "image/pe/coff.h"

enum { BIG_HEADER_SIZE = 56 };

static bool is_big(span bytes)
{
    static const uint8_t class_id[] = {0xc7, 0xa1, 0xba, 0xd1, 0xee, 0xba, 0xa9, 0x4b,
                                       0xaf, 0x20, 0xfa, 0xf6, 0x6a, 0xa4, 0xdc, 0xb8};
    return span_u32(bytes, 0) == 0xffff0000 && span_matches(bytes, 12, class_id, sizeof class_id);
}

bool coff_recognise(span bytes)
{
    enum { PE32 = 0x10b, PE32_PLUS = 0x20b };
    /* The 32-bit machines are not read, but deserve a message that says so. */
    enum { I386 = 0x14c, ARMNT = 0x1c4 };
    unsigned machine = span_u16(bytes, 0);
    bool known = arch_of_machine(SMV_COFF, machine) || machine == I386 || machine == ARMNT;
    /* An object needs no optional header, but Go's linker writes one. */
    unsigned optional_size = span_u16(bytes, 16), magic = span_u16(bytes, COFF_HEADER_SIZE);
    return (known && (!optional_size || magic == PE32 || magic == PE32_PLUS)) || is_big(bytes);
}

static void visit_symbols(image *binary, image_symbol_visitor *visit, void *context)
{
    coff_visit_symbols(binary, visit, context);
}

static uint64_t relocation_address(const relocation_table *table, uint32_t index)
{
    return table->base + span_u32(table->bytes, (uint64_t)index * table->entry_size);
}

static bool read_relocation(image *binary, const relocation_table *table, uint32_t index,
                            relocation *entry)
{
    span stored = span_from(table->bytes, (uint64_t)index * table->entry_size);
    span field = image_bytes_at(binary, relocation_address(table, index));
    uint32_t number = span_u16(stored, 8);
    relocation_type type = arch_relocation(arch_of(binary->target.arch)->coff.relocations, number);
    *entry =
        (relocation){.kind = type.kind, .type = number, .counts_from_end = type.counts_from_end};
    if (type.kind == RELOCATION_POINTER)
        entry->addend = (int64_t)span_u64(field, 0);
    else if (type.kind == RELOCATION_OFFSET32)
        entry->addend = span_u32(field, 0);
    else if (type.kind == RELOCATION_RELATIVE32) /* from the field's end, or further on */
        entry->addend = sign_extend(span_u32(field, 0), 32) - 4 - type.bytes_after;
    return coff_read_symbol(binary, span_u32(stored, 4), entry);
}

smv_status coff_read(image *binary, smv_error *error)
{
    static const image_reader reader = {.visit_symbols = visit_symbols,
                                        .relocation_address = relocation_address,
                                        .relocation = read_relocation,
                                        .close = coff_close};
    binary->container = SMV_COFF;
    file_part file = binary->inner->file;
    bool big = is_big(file.bytes);
    span bytes;
    smv_status status =
        part_take(file, 0, big ? BIG_HEADER_SIZE : COFF_HEADER_SIZE, "COFF header", &bytes, error);
    if (status != SMV_OK)
        return status;
    coff_header header = coff_header_at(bytes, 0);
    if (big)
        header = (coff_header){.machine = span_u16(bytes, 6),
                               .sections_at = BIG_HEADER_SIZE,
                               .section_count = span_u32(bytes, 44),
                               .symbols_at = span_u32(bytes, 48),
                               .symbol_count = span_u32(bytes, 52),
                               .big = true};
    status = coff_read_target(binary, header.machine, error);
    if (status != SMV_OK)
        return status;
    if (!image_begin(binary, &reader, sizeof(coff_state)))
        return error_no_memory(error);
    return coff_read_tables(binary, &header, error);
}
