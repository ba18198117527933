/* Reading fields through the relocations that apply to them. The file's bytes are never changed. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/search.h"
#include "image/reader.h"

static uint64_t address_of(const image *binary, const relocation_table *table, uint32_t index)
{
    return binary->inner->reader->relocation_address(table, index);
}

static int compare_places(const void *left, const void *right)
{
    const relocation_place *a = left, *b = right;
    return (a->address > b->address) - (a->address < b->address);
}

static bool build_index(const image *binary, relocation_table *table)
{
    uint32_t ascending = 0;
    for (uint64_t previous = 0; ascending < table->count; ascending++) {
        uint64_t address = address_of(binary, table, ascending);
        if (address < previous)
            break;
        previous = address;
    }
    uint32_t left = table->count - ascending;
    if (left) {
        table->rest = calloc(left, sizeof *table->rest);
        if (!table->rest)
            return false;
        for (uint32_t i = ascending; i < table->count; i++)
            table->rest[i - ascending] = (relocation_place){address_of(binary, table, i), i};
        qsort(table->rest, left, sizeof *table->rest, compare_places);
    }
    table->ascending = ascending;
    table->indexed = true;
    return true;
}

static bool index_table(const image *binary, relocation_table *table)
{
    if (table->indexed)
        return true;
    pthread_mutex_lock(&binary->inner->relocations_lock);
    bool indexed = table->indexed || build_index(binary, table);
    pthread_mutex_unlock(&binary->inner->relocations_lock);
    if (!indexed)
        binary->inner->set->out_of_memory = true;
    return indexed;
}

/* The table as two sorted runs: places below `ascending` are the file's own, the others `rest`. */
static relocation_place place_at(const image *binary, const relocation_table *table, uint32_t at)
{
    return at < table->ascending ? (relocation_place){address_of(binary, table, at), at}
                                 : table->rest[at - table->ascending];
}

static bool search_run(const image *binary, const relocation_table *table, uint32_t first,
                       uint32_t end, uint64_t address, unsigned size, relocation_place *found)
{
    uint32_t at;
    SEARCH(at, first, end, place_at(binary, table, at).address < address);
    if (at == end)
        return false;
    *found = place_at(binary, table, at);
    return found->address - address < size;
}

static bool search_table(image *binary, relocation_table *table, uint64_t address, unsigned size,
                         uint64_t *field, relocation *entry)
{
    relocation_place place;
    if (!index_table(binary, table) ||
        !(search_run(binary, table, 0, table->ascending, address, size, &place) ||
          search_run(binary, table, table->ascending, table->count, address, size, &place)))
        return false;
    *field = place.address;
    return binary->inner->reader->relocation(binary, table, place.index, entry);
}

static relocation_table *table_of(const image *object, const image_section *section)
{
    return &object->inner->relocations.items[section - object->sections.items];
}

/* Finds a relocation whose `field` starts in the `size` bytes at `address`. */
static bool search(image *binary, uint64_t address, unsigned size, uint64_t *field,
                   relocation *entry)
{
    if (!binary->linked) {
        const image_section *section = image_section_at(binary, address);
        return section &&
               search_table(binary, table_of(binary, section), address, size, field, entry);
    }
    for (uint32_t i = 0; i < binary->inner->relocations.count; i++)
        if (search_table(binary, &binary->inner->relocations.items[i], address, size, field, entry))
            return true;
    return false;
}

static uint64_t target_of(const relocation *entry)
{
    return entry->symbol.address + (uint64_t)entry->addend;
}

static smv_status check_relocation(image *binary, const image_section *section, uint32_t index,
                                   smv_error *error)
{
    const relocation_table *table = table_of(binary, section);
    uint64_t at = table->file_offset + (uint64_t)index * table->entry_size;
    uint64_t offset = address_of(binary, table, index) - section->address;
    relocation entry;
    if (!binary->inner->reader->relocation(binary, table, index, &entry))
        return image_damaged(binary, at, error,
                             "relocation %" PRIu32 " of %.64s names a symbol that does not exist",
                             index, section->name);
    unsigned size = entry.kind == RELOCATION_POINTER      ? binary->target.slot_size
                    : entry.kind == RELOCATION_RELATIVE32 ? 4
                                                          : 0;
    if (!span_holds(section->bytes, offset, size))
        return image_damaged(binary, at, error,
                             "relocation %" PRIu32 " of %.64s is at 0x%" PRIx64
                             ", outside the section's %zu bytes",
                             index, section->name, offset, section->bytes.size);
    return SMV_OK;
}

smv_status image_check_relocations(image *binary, smv_error *error)
{
    for (uint32_t i = 0; i < binary->sections.count; i++) {
        const image_section *section = &binary->sections.items[i];
        relocation_table *table = table_of(binary, section);
        for (uint32_t index = 0; index < table->count; index++) {
            smv_status status = check_relocation(binary, section, index, error);
            if (status != SMV_OK)
                return status;
        }
        if (!index_table(binary, table))
            return error_no_memory(error);
    }
    return SMV_OK;
}

static bool is_debug_section(const image_section *section)
{
    return strncmp(section->name, ".debug_", strlen(".debug_")) == 0;
}

void image_relocate(image *binary, const image_section *section, uint8_t *copy)
{
    const relocation_table *table = table_of(binary, section);
    for (uint32_t i = 0; i < table->count; i++) {
        relocation entry;
        if (!binary->inner->reader->relocation(binary, table, i, &entry) || !entry.defined)
            continue;
        uint64_t at = address_of(binary, table, i) - section->address, value = target_of(&entry);
        unsigned size = entry.kind == RELOCATION_POINTER ? binary->target.slot_size : 0;
        const image_section *home = image_section_at(binary, entry.symbol.address);
        if (entry.kind == RELOCATION_OFFSET32 && home) {
            value -= home->address;
            size = 4;
        } else if (home && is_debug_section(home)) {
            /* DWARF64's offsets are as wide as pointers, and have their relocations. */
            value -= home->address;
        }
        for (unsigned byte = 0; byte < size && span_holds(section->bytes, at, size); byte++)
            copy[at + byte] = (uint8_t)(value >> byte * 8);
    }
}

bool image_read_relative32(image *binary, uint64_t address, int64_t *value)
{
    span bytes = image_bytes_at(binary, address);
    if (bytes.size < 4)
        return false;
    uint64_t field;
    relocation entry;
    if (binary->linked || !search(binary, address, 1, &field, &entry)) {
        *value = sign_extend(span_u32(bytes, 0), 32);
        return true;
    }
    *value = (int64_t)(target_of(&entry) - address);
    return entry.kind == RELOCATION_RELATIVE32 && entry.defined;
}

bool image_read_pointer(image *binary, uint64_t address, uint64_t *value)
{
    span bytes = image_bytes_at(binary, address);
    if (bytes.size < binary->target.slot_size)
        return false;
    *value = span_number(bytes, 0, binary->target.slot_size);
    if (binary->inner->reader->unpack_pointer)
        return binary->inner->reader->unpack_pointer(binary, *value, value);
    /* What a linker has stored is the result, unless this is where relocations keep addends. */
    if (binary->linked && *value && arch_of(binary->target.arch)->elf.has_addends)
        return true;
    uint64_t field;
    relocation entry;
    if (!search(binary, address, 1, &field, &entry))
        return true;
    *value = target_of(&entry);
    if (binary->target.slot_size == 4)
        *value = (uint32_t)(*value | entry.symbol.thumb);
    return entry.kind == RELOCATION_POINTER && entry.defined;
}

bool image_explain_pointer(image *binary, uint64_t address, strbuf *words)
{
    uint64_t field;
    relocation entry;
    if (!search(binary, address, 1, &field, &entry)) {
        if (binary->linked && !binary->inner->unread_fixups)
            return false;
        strbuf_put(words, span_u64(image_bytes_at(binary, address), 0)
                              ? "the loader binds it to a symbol that is not found in this file"
                              : "no relocation of a known kind fills it in");
    } else if (entry.kind != RELOCATION_POINTER) {
        /* In ELF, 0 is a relocation that was cancelled. */
        if (binary->container == SMV_ELF && !entry.type)
            return false;
        strbuf_add(words, "its relocation is of type %" PRIu32 ", which is not understood",
                   entry.type);
    } else if (!entry.defined) {
        strbuf_add(words, "it is that of %.200s, which this file does not define",
                   *entry.symbol.name ? entry.symbol.name : "a symbol");
    }
    return words->length != 0;
}

void image_visit_relative32(image *binary, const image_section *section, uint64_t low,
                            uint64_t high, image_word_visitor *visit, void *context)
{
    if (binary->linked) {
        span bytes = section->bytes;
        uint64_t start = section->address;
        for (uint64_t at = -start % 4; at + 4 <= bytes.size; at += 4) {
            uint64_t target = start + at + (uint64_t)(int32_t)span_known_number(bytes.data + at, 4);
            if (target - low <= high - low)
                visit(context, start + at, target);
        }
        return;
    }
    const relocation_table *table = table_of(binary, section);
    for (uint32_t i = 0; i < table->count; i++) {
        uint64_t address = address_of(binary, table, i);
        relocation entry;
        if (address % 4 == 0 && binary->inner->reader->relocation(binary, table, i, &entry) &&
            entry.kind == RELOCATION_RELATIVE32 && entry.defined &&
            target_of(&entry) - low <= high - low)
            visit(context, address, target_of(&entry));
    }
}

image_reference image_reference_in(image *binary, uint64_t address, unsigned size)
{
    uint64_t field;
    relocation entry;
    if (binary->linked || !search(binary, address, size, &field, &entry))
        return (image_reference){0};
    if (entry.counts_from_end)
        entry.addend = (int64_t)((uint64_t)entry.addend + (address + size - field));
    /* Assemblers refer to what is local by its section. */
    const image_symbol *local =
        entry.names_section ? image_symbol_at(binary, target_of(&entry)) : NULL;
    image_reference found = {.symbol = *entry.symbol.name ? entry.symbol.name : NULL,
                             .addend = local ? 0 : entry.addend,
                             .through_got = entry.through_got,
                             .relocated = true,
                             .located = entry.defined,
                             .address = target_of(&entry)};
    if (local)
        found.symbol = local->name;
    return found;
}
