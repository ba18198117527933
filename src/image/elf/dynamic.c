/* The loader's tables, found as the loader finds them: this needs no section headers. */
#include <limits.h>

#include "base/error.h"
#include "image/elf/read.h"

/* Two pairs of tags, for REL and for RELA: each an address, then a size. */
enum { ANDROID_FIRST_TAG = DT_LOOS + 2, ANDROID_TAGS = 4 };
/* DT_CREL, which is reserved for a table that released linkers do not write. */
enum { COMPACT_TAG = 0x40000026 };

typedef struct {
    uint64_t value[DT_NUM];
    uint64_t android[ANDROID_TAGS];
    uint64_t gnu_hash;
} dynamic_tags;

/* The table of at most `size` bytes at `address`, or NULL. */
static Elf_Data *table_at(const image *binary, uint64_t address, uint64_t size, Elf_Type type)
{
    const elf_state *state = binary->inner->state;
    span bytes = span_clip(image_bytes_at(binary, address), 0, size);
    if (!address || !bytes.size)
        return NULL;
    Elf_Data *table = elf_getdata_rawchunk(state->elf, bytes.data - binary->inner->file.bytes.data,
                                           bytes.size, type);
    /* The range is inside the file, so a failure means that memory ran out. */
    binary->inner->set->out_of_memory |= !table;
    return table;
}

/* Nothing records the number of symbols but the hash tables. */
static uint64_t count_symbols(const image *binary, const dynamic_tags *tags)
{
    if (tags->value[DT_HASH])
        return span_u32(image_bytes_at(binary, tags->value[DT_HASH]), 4);
    span hash = image_bytes_at(binary, tags->gnu_hash);
    uint64_t first_hashed = span_u32(hash, 4), last = 0;
    uint64_t buckets = 16 + (uint64_t)span_u32(hash, 8) * binary->target.slot_size;
    uint64_t chains = buckets + (uint64_t)span_u32(hash, 0) * 4;
    for (uint64_t at = buckets; at < chains && at < hash.size; at += 4)
        if (span_u32(hash, at) > last)
            last = span_u32(hash, at);
    if (!tags->gnu_hash || last < first_hashed)
        return tags->gnu_hash ? first_hashed : 0;
    /* The low bit marks the end of a chain. */
    for (uint64_t at = chains + (last - first_hashed) * 4;
         at < hash.size && !(span_u32(hash, at) & 1); at += 4)
        last++;
    return last + 1;
}

static bool add_relocations(image *binary, uint64_t address, uint64_t size, Elf_Type type)
{
    const elf_state *state = binary->inner->state;
    Elf_Data *entries = table_at(binary, address, size, type);
    return !entries ||
           ARRAY_PUSH(&binary->inner->relocations, elf_relocation_table(state->elf, entries));
}

/* False when memory runs out. A damaged table is reported later, if a pointer needs it. */
static bool add_packed(image *binary, const uint64_t place[2], elf_packing packing)
{
    if (!place[1])
        return true;
    span packed = span_clip(image_bytes_at(binary, place[0]), 0, place[1]);
    relocation_table table;
    smv_error error;
    smv_status status = elf_unpack_relocations(binary, packed, packing, &table, &error);
    binary->inner->unread_fixups |= status != SMV_OK;
    return status == SMV_OK ? ARRAY_PUSH(&binary->inner->relocations, table)
                            : status != SMV_NO_MEMORY;
}

smv_status elf_read_dynamic(image *binary, const GElf_Phdr *segment, smv_error *error)
{
    elf_state *state = binary->inner->state;
    Elf_Data *entries = table_at(binary, segment->p_vaddr, segment->p_filesz, ELF_T_DYN);
    dynamic_tags tags = {0};
    GElf_Dyn entry;
    for (int i = 0; i < INT_MAX && gelf_getdyn(entries, i, &entry) && entry.d_tag != DT_NULL; i++) {
        if (entry.d_tag == DT_GNU_HASH)
            tags.gnu_hash = entry.d_un.d_ptr;
        else if (entry.d_tag == COMPACT_TAG)
            binary->inner->unread_fixups = true;
        else if (entry.d_tag >= ANDROID_FIRST_TAG && entry.d_tag < ANDROID_FIRST_TAG + ANDROID_TAGS)
            tags.android[entry.d_tag - ANDROID_FIRST_TAG] = entry.d_un.d_val;
        else if (entry.d_tag > 0 && entry.d_tag < DT_NUM)
            tags.value[entry.d_tag] = entry.d_un.d_val;
    }
    const uint64_t *value = tags.value;
    uint64_t size = count_symbols(binary, &tags) * gelf_fsize(state->elf, ELF_T_SYM, 1, EV_CURRENT);
    state->dynamic.entries = table_at(binary, value[DT_SYMTAB], size, ELF_T_SYM);
    state->dynamic.names =
        names_trim(span_clip(image_bytes_at(binary, value[DT_STRTAB]), 0, value[DT_STRSZ]));
    if (value[DT_SONAME])
        image_name_library(binary, names_at(state->dynamic.names, value[DT_SONAME]));
    bool added = add_packed(binary, &tags.android[0], ELF_ANDROID_REL) &&
                 add_packed(binary, &tags.android[2], ELF_ANDROID_RELA) &&
                 add_relocations(binary, value[DT_RELA], value[DT_RELASZ], ELF_T_RELA) &&
                 add_relocations(binary, value[DT_REL], value[DT_RELSZ], ELF_T_REL) &&
                 add_relocations(binary, value[DT_JMPREL], value[DT_PLTRELSZ],
                                 value[DT_PLTREL] == DT_REL ? ELF_T_REL : ELF_T_RELA);
    return added ? SMV_OK : error_no_memory(error);
}
