/* ELF symbols and relocations, read one at a time. */
#include <limits.h>
#include <stdlib.h>

#include "image/elf/read.h"

/* Fills in the symbol of `entry` and what is known of it. False if there is no such symbol. */
static bool read_symbol(const image *binary, const elf_symbols *table, uint64_t index,
                        relocation *entry)
{
    GElf_Sym symbol;
    Elf32_Word large_index;
    if (index > INT_MAX ||
        !gelf_getsymshndx(table->entries, table->large_indexes, (int)index, &symbol, &large_index))
        return false;
    unsigned type = GELF_ST_TYPE(symbol.st_info);
    bool function = type == STT_FUNC || type == STT_GNU_IFUNC;
    bool thumb = function && arch_of(binary->target.arch)->has_thumb && symbol.st_value & 1;
    entry->symbol = (image_symbol){names_at(table->names, symbol.st_name),
                                   symbol.st_value - thumb,
                                   symbol.st_size,
                                   function,
                                   thumb,
                                   GELF_ST_BIND(symbol.st_info) == STB_GLOBAL};
    entry->names_section = type == STT_SECTION;
    entry->defined = symbol.st_shndx != SHN_UNDEF && type != STT_TLS &&
                     (symbol.st_shndx < SHN_LORESERVE || symbol.st_shndx == SHN_XINDEX);
    if (binary->linked || !entry->defined)
        return true;
    uint32_t section = symbol.st_shndx == SHN_XINDEX ? large_index : symbol.st_shndx;
    if (section >= binary->sections.count)
        return false;
    entry->symbol.address += binary->sections.items[section].address;
    if (entry->names_section)
        entry->symbol.name = binary->sections.items[section].name;
    return true;
}

/* "$x", "$d.1" and the like mark kinds of contents on Arm; they name nothing. */
static bool is_mapping_symbol(const char *name)
{
    return name[0] == '$' && name[1] && strchr("atdx", name[1]) && (!name[2] || name[2] == '.');
}

static bool visit_table(const image *binary, const elf_symbols *table, image_symbol_visitor *visit,
                        void *context)
{
    const elf_state *state = binary->inner->state;
    size_t size = table->entries ? table->entries->d_size : 0;
    size_t count = size / gelf_fsize(state->elf, ELF_T_SYM, 1, EV_CURRENT);
    for (size_t i = 1; i < count; i++) {
        relocation entry;
        if (read_symbol(binary, table, i, &entry) && entry.defined && !entry.names_section &&
            *entry.symbol.name &&
            (entry.symbol.function || !is_mapping_symbol(entry.symbol.name)) &&
            !visit(context, &entry.symbol))
            return false;
    }
    return true;
}

static void visit_symbols(image *binary, image_symbol_visitor *visit, void *context)
{
    const elf_state *state = binary->inner->state;
    if (visit_table(binary, &state->all, visit, context))
        visit_table(binary, &state->dynamic, visit, context);
}

relocation_table elf_relocation_table(Elf *elf, Elf_Data *entries)
{
    size_t entry_size = gelf_fsize(elf, entries->d_type, 1, EV_CURRENT);
    size_t count = entries->d_size / entry_size;
    return (relocation_table){.entries = entries,
                              .count = count < INT_MAX ? (uint32_t)count : INT_MAX,
                              .entry_size = (uint32_t)entry_size,
                              .has_addends = entries->d_type == ELF_T_RELA};
}

static GElf_Rela entry_at(const relocation_table *table, uint32_t index)
{
    GElf_Rela entry = {0};
    GElf_Rel plain;
    if (table->unpacked)
        entry = ((const GElf_Rela *)table->entries)[index];
    else if (table->has_addends)
        gelf_getrela(table->entries, (int)index, &entry);
    else if (gelf_getrel(table->entries, (int)index, &plain))
        entry = (GElf_Rela){plain.r_offset, plain.r_info, 0};
    return entry;
}

static uint64_t relocation_address(const relocation_table *table, uint32_t index)
{
    return table->base + entry_at(table, index).r_offset;
}

static bool read_relocation(image *binary, const relocation_table *table, uint32_t index,
                            relocation *entry)
{
    const elf_state *state = binary->inner->state;
    GElf_Rela stored = entry_at(table, index);
    uint64_t type = GELF_R_TYPE(stored.r_info), symbol = GELF_R_SYM(stored.r_info);
    relocation_type about = arch_relocation(arch_of(binary->target.arch)->elf.relocations, type);
    *entry = (relocation){
        .kind = about.kind,
        .type = (uint32_t)type,
        .symbol.name = "",
        .addend = stored.r_addend,
        .defined = true,
        .counts_from_end = about.counts_from_end,
        .through_got = about.through_got,
    };
    if (!table->has_addends && entry->kind != RELOCATION_OTHER) {
        unsigned size = entry->kind == RELOCATION_POINTER ? binary->target.slot_size : 4;
        span field = image_bytes_at(binary, table->base + stored.r_offset);
        entry->addend = sign_extend(span_number(field, 0, size), size * 8);
    }
    return !symbol ||
           read_symbol(binary, binary->linked ? &state->dynamic : &state->all, symbol, entry);
}

static void visit_imports(image *binary, image_symbol_visitor *visit, void *context)
{
    for (uint32_t t = 0; binary->linked && t < binary->inner->relocations.count; t++) {
        const relocation_table *table = &binary->inner->relocations.items[t];
        for (uint32_t i = 0; i < table->count; i++) {
            relocation entry;
            if (!read_relocation(binary, table, i, &entry) || !*entry.symbol.name)
                continue;
            image_symbol slot = {.name = entry.symbol.name,
                                 .address = relocation_address(table, i)};
            if (!visit(context, &slot))
                return;
        }
    }
}

static void close_elf(void *state)
{
    elf_state *tables = state;
    for (uint32_t i = 0; i < tables->unpacked.count; i++)
        free(tables->unpacked.items[i]);
    free(tables->unpacked.items);
    elf_end(tables->elf);
}

const image_reader elf_reader = {
    .visit_symbols = visit_symbols,
    .visit_imports = visit_imports,
    .relocation_address = relocation_address,
    .relocation = read_relocation,
    .close = close_elf,
};
