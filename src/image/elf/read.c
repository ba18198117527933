/* ELF headers, sections and segments. */
#include "image/elf/read.h"

#include <errno.h>
#include <inttypes.h>

#include "base/error.h"

bool elf_recognise(span bytes)
{
    return span_matches(bytes, 0, ELFMAG, SELFMAG);
}

/* libelf's error numbers are private, so only errno tells a lack of memory from damage. */
static smv_status refused(const image *binary, uint64_t offset, const char *what, smv_error *error)
{
    if (errno == ENOMEM)
        return error_no_memory(error);
    return image_damaged(binary, offset, error, "inconsistent %s: %s", what, elf_errmsg(-1));
}

static smv_status read_target(image *binary, smv_error *error)
{
    enum { MACHINE_AT = 18 };
    file_part file = binary->inner->file;
    bool wide = span_u8(file.bytes, EI_CLASS) != ELFCLASS32;
    span header;
    smv_status status = part_take(file, 0, wide ? sizeof(Elf64_Ehdr) : sizeof(Elf32_Ehdr),
                                  "ELF header", &header, error);
    if (status != SMV_OK)
        return status;
    if (span_u8(header, EI_DATA) == ELFDATA2MSB)
        return error_set(error, SMV_UNSUPPORTED, "unsupported architecture: big-endian ELF");
    unsigned machine = span_u16(header, MACHINE_AT);
    const architecture *arch = arch_of_machine(SMV_ELF, machine);
    if (!arch || wide != (arch->slot_size == 8))
        return image_refuse_machine(SMV_ELF, error, "%d-bit ELF machine %u", wide ? 64 : 32,
                                    machine);
    binary->target = smv_target_of(arch->id, SMV_OS_OTHER);
    return SMV_OK;
}

/* libelf takes a table of headers that is cut short for none at all. */
static smv_status check_table(const image *binary, uint64_t offset, uint64_t count,
                              size_t entry_size, Elf_Type type, const char *what, smv_error *error)
{
    const elf_state *state = binary->inner->state;
    size_t expected = gelf_fsize(state->elf, type, 1, EV_CURRENT);
    if (count && entry_size != expected)
        return image_damaged(binary, offset, error, "the entries of the %s have %zu bytes, not %zu",
                             what, entry_size, expected);
    span table;
    return part_take(binary->inner->file, offset, count * expected, what, &table, error);
}

static void read_build_id(image *binary, uint64_t offset, uint64_t extent, uint64_t alignment)
{
    span notes = span_clip(binary->inner->file.bytes, offset, extent);
    uint64_t slack = alignment == 8 ? 7 : 3;
    for (uint64_t at = 0; span_holds(notes, at, sizeof(GElf_Nhdr));) {
        uint64_t name = at + sizeof(GElf_Nhdr);
        uint64_t contents = (name + span_u32(notes, at) + slack) & ~slack;
        uint32_t size = span_u32(notes, at + 4);
        if (span_u32(notes, at + 8) == NT_GNU_BUILD_ID && span_matches(notes, name, "GNU", 4))
            binary->build_id = span_clip(notes, contents, size);
        at = (contents + size + slack) & ~slack;
    }
}

static smv_status read_sections(image *binary, const GElf_Ehdr *header, smv_error *error)
{
    const elf_state *state = binary->inner->state;
    size_t count, names_index;
    GElf_Shdr entry;
    if (elf_getshdrnum(state->elf, &count) || elf_getshdrstrndx(state->elf, &names_index) ||
        !gelf_getshdr(elf_getscn(state->elf, names_index), &entry))
        return refused(binary, header->e_shoff, "section header table", error);
    span names;
    smv_status status = part_take(binary->inner->file, entry.sh_offset, entry.sh_size,
                                  "table of section names", &names, error);
    names = names_trim(names);
    /* Section 0 is kept, so that the file's indexes are ours. */
    for (size_t i = 0; i < count && status == SMV_OK; i++) {
        if (!gelf_getshdr(elf_getscn(state->elf, i), &entry))
            return refused(binary, header->e_shoff + i * header->e_shentsize, "section", error);
        /* It means nothing, and tools that add a program header have been seen to overwrite it. */
        if (i == 0)
            entry = (GElf_Shdr){0};
        image_section section = {.name = names_at(names, entry.sh_name),
                                 .address = entry.sh_addr,
                                 .executable = entry.sh_flags & SHF_EXECINSTR,
                                 .loaded = entry.sh_flags & SHF_ALLOC,
                                 .grouped = !binary->linked && entry.sh_flags & SHF_GROUP,
                                 .compressed = entry.sh_flags & SHF_COMPRESSED};
        bool has_contents = entry.sh_type != SHT_NOBITS && entry.sh_type != SHT_NULL;
        status = image_add_section(binary, section, entry.sh_offset,
                                   has_contents ? entry.sh_size : 0, error);
        if (status == SMV_OK && entry.sh_type == SHT_NOTE && binary->inner->set->debug_only)
            read_build_id(binary, entry.sh_offset, entry.sh_size, entry.sh_addralign);
    }
    return status;
}

static smv_status read_segments(image *binary, const GElf_Ehdr *header, GElf_Phdr *dynamic,
                                smv_error *error)
{
    enum { PAGE = 4096, NOTES_READ = 16 };
    const elf_state *state = binary->inner->state;
    bool stand_in = binary->sections.count == 0, first = true;
    unsigned notes = 0;
    size_t count = header->e_phnum;
    if (count == PN_XNUM && elf_getphdrnum(state->elf, &count) != 0)
        return refused(binary, header->e_phoff, "program header table", error);
    smv_status status = check_table(binary, header->e_phoff, count, header->e_phentsize, ELF_T_PHDR,
                                    "program header table", error);
    for (int i = 0; (size_t)i < count && status == SMV_OK; i++) {
        GElf_Phdr segment;
        if (!gelf_getphdr(state->elf, i, &segment))
            return refused(binary, header->e_phoff, "program header table", error);
        if (segment.p_type == PT_DYNAMIC)
            *dynamic = segment;
        if (segment.p_type == PT_NOTE && notes++ < NOTES_READ)
            read_build_id(binary, segment.p_offset, segment.p_filesz, segment.p_align);
        if (segment.p_type != PT_LOAD)
            continue;
        if (first || segment.p_vaddr < binary->lowest_address)
            binary->lowest_address = segment.p_vaddr / PAGE * PAGE;
        first = false;
        image_section section = {.name = "",
                                 .address = segment.p_vaddr,
                                 .executable = segment.p_flags & PF_X,
                                 .loaded = true};
        if (stand_in)
            status = image_add_section(binary, section, segment.p_offset, segment.p_filesz, error);
    }
    return status;
}

enum { SECTION_CREL = 0x40000014 };

/* `entries` is NULL for compact relocations. */
static smv_status attach_relocations(image *binary, const GElf_Shdr *entry, Elf_Data *entries,
                                     smv_error *error)
{
    const elf_state *state = binary->inner->state;
    if (entry->sh_info >= binary->sections.count)
        return image_damaged(binary, entry->sh_offset, error,
                             "relocations are for section %" PRIu32 ", which does not exist",
                             entry->sh_info);
    const image_section *section = &binary->sections.items[entry->sh_info];
    /* Their offsets would count in the contents before compression. */
    if (section->compressed || strncmp(section->name, ".zdebug", strlen(".zdebug")) == 0)
        return SMV_OK;
    relocation_table *table = &binary->inner->relocations.items[entry->sh_info];
    smv_status status = SMV_OK;
    if (entries)
        *table = elf_relocation_table(state->elf, entries);
    else
        status = elf_unpack_relocations(
            binary, span_clip(binary->inner->file.bytes, entry->sh_offset, entry->sh_size),
            ELF_COMPACT, table, error);
    table->base = section->address;
    table->file_offset = entry->sh_offset;
    return status;
}

/* Finds the symbol table and, in an object, each section's relocations. */
static smv_status read_tables(image *binary, smv_error *error)
{
    elf_state *state = binary->inner->state;
    for (uint32_t i = 0; i < binary->sections.count && !binary->linked; i++)
        if (!ARRAY_PUSH(&binary->inner->relocations, (relocation_table){0}))
            return error_no_memory(error);
    smv_status status = SMV_OK;
    GElf_Shdr entry;
    for (Elf_Scn *section = elf_nextscn(state->elf, NULL);
         status == SMV_OK && gelf_getshdr(section, &entry);
         section = elf_nextscn(state->elf, section)) {
        if (!binary->linked && entry.sh_type == SECTION_CREL)
            status = attach_relocations(binary, &entry, NULL, error);
        bool relocations =
            !binary->linked && (entry.sh_type == SHT_REL || entry.sh_type == SHT_RELA);
        if (!relocations && entry.sh_type != SHT_SYMTAB && entry.sh_type != SHT_SYMTAB_SHNDX)
            continue;
        Elf_Data *entries = elf_getdata(section, NULL);
        if (!entries)
            return refused(binary, entry.sh_offset, relocations ? "relocations" : "symbol table",
                           error);
        if (relocations) {
            status = attach_relocations(binary, &entry, entries, error);
        } else if (entry.sh_type == SHT_SYMTAB_SHNDX) {
            state->all.large_indexes = entries;
        } else if (!state->all.entries && entry.sh_link < binary->sections.count) {
            state->all.entries = entries;
            state->all.names = names_trim(binary->sections.items[entry.sh_link].bytes);
        }
    }
    return status;
}

static smv_status read_contents(image *binary, const GElf_Ehdr *header, smv_error *error)
{
    smv_status status = SMV_OK;
    /* A count of 0 means that the first entry holds it. Tools that strip set the offset to 0. */
    bool has_sections = header->e_shoff && (header->e_shnum || header->e_shstrndx);
    if (has_sections)
        status = check_table(binary, header->e_shoff, header->e_shnum ? header->e_shnum : 1,
                             header->e_shentsize, ELF_T_SHDR, "section header table", error);
    if (status == SMV_OK && has_sections)
        status = read_sections(binary, header, error);
    GElf_Phdr dynamic = {0};
    if (status == SMV_OK && binary->linked && !binary->inner->set->debug_only)
        status = read_segments(binary, header, &dynamic, error);
    if (status == SMV_OK)
        status = image_index_sections(binary, error);
    if (status == SMV_OK && has_sections)
        status = read_tables(binary, error);
    if (status == SMV_OK && dynamic.p_filesz)
        status = elf_read_dynamic(binary, &dynamic, error);
    return status;
}

smv_status elf_read(image *binary, smv_error *error)
{
    binary->container = SMV_ELF;
    smv_status status = read_target(binary, error);
    if (status != SMV_OK)
        return status;
    elf_state *state = image_begin(binary, &elf_reader, sizeof *state);
    if (!state)
        return error_no_memory(error);
    span bytes = binary->inner->file.bytes;
    elf_version(EV_CURRENT);
    errno = 0;
    /* libelf writes to its memory only when asked to update or decompress. */
    state->elf = elf_memory((char *)bytes.data, bytes.size);
    GElf_Ehdr header;
    if (!state->elf || !gelf_getehdr(state->elf, &header))
        return refused(binary, 0, "ELF header", error);
    if (header.e_type == ET_CORE)
        return error_set(error, SMV_UNSUPPORTED,
                         "this is a core dump: open the program or library that it came from");
    binary->linked = header.e_type != ET_REL;
    binary->fixed = header.e_type == ET_EXEC;
    return read_contents(binary, &header, error);
}
