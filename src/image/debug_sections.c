#include "image/debug_sections.h"

#include <stdlib.h>

/* Those that lead from an address to a line. The first is the line table. */
static const char *const wanted[] = {".debug_line",   ".debug_line_str", ".debug_info",
                                     ".debug_abbrev", ".debug_str",      ".debug_str_offsets",
                                     ".debug_addr",   ".debug_ranges",   ".debug_rnglists"};

enum { WANTED = COUNT_OF(wanted), NAME_SIZE = 24, MACHO_NAME_END = 14 };

/* Section 0 is empty, 1 holds the names, and the wanted ones follow. */
typedef struct {
    Elf64_Ehdr file;
    Elf64_Shdr sections[WANTED + 2];
    char names[WANTED + 1][NAME_SIZE];
} headers;

static const image_section *find(const image *binary, const char *name)
{
    if (binary->container != SMV_MACHO)
        return image_section_named(binary, name);
    char own[NAME_SIZE] = "__";
    return image_section_named(binary, strncat(own, name + 1, MACHO_NAME_END));
}

/* The others stay where they are mapped, so that a large program costs nothing to open. */
static size_t copied_size(const image *binary, const image_section *section)
{
    return section && (section->compressed || !binary->linked) ? section->bytes.size : 0;
}

static size_t room_for(const image *binary, const image_section *section)
{
    return (copied_size(binary, section) + 7) / 8 * 8;
}

static void write_headers(headers *out, const image *binary)
{
    out->file = (Elf64_Ehdr){
        .e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
        .e_type = ET_EXEC,
        .e_machine = binary->target.arch == SMV_X86_64 ? EM_X86_64 : EM_AARCH64,
        .e_version = EV_CURRENT,
        .e_shoff = offsetof(headers, sections),
        .e_ehsize = sizeof(Elf64_Ehdr),
        .e_shentsize = sizeof(Elf64_Shdr),
        .e_shnum = WANTED + 2,
        .e_shstrndx = 1};
    out->sections[1] = (Elf64_Shdr){
        .sh_type = SHT_STRTAB, .sh_offset = offsetof(headers, names), .sh_size = sizeof out->names};
}

static void write_sections(uint8_t *memory, image *binary, const image_section *const *found)
{
    headers *out = (headers *)memory;
    size_t at = sizeof *out;
    for (uint32_t i = 0; i < WANTED; at += room_for(binary, found[i]), i++) {
        size_t size = copied_size(binary, found[i]);
        memcpy(out->names[i + 1], wanted[i], strlen(wanted[i]));
        out->sections[i + 2] =
            (Elf64_Shdr){.sh_name = (i + 1) * NAME_SIZE,
                         .sh_type = SHT_PROGBITS,
                         .sh_flags = size && found[i]->compressed ? SHF_COMPRESSED : 0,
                         .sh_offset = at,
                         .sh_size = size};
        if (size)
            memcpy(memory + at, found[i]->bytes.data, size);
        if (size && !binary->linked)
            image_relocate(binary, found[i], memory + at);
    }
}

bool debug_sections_open(debug_sections *sections, image *binary)
{
    const image_section *found[WANTED];
    size_t size = sizeof(headers);
    for (uint32_t i = 0; i < WANTED; i++) {
        found[i] = find(binary, wanted[i]);
        /* An object's relocations count in the contents before compression. */
        if (found[i] && found[i]->compressed && !binary->linked)
            return false;
        size += room_for(binary, found[i]);
    }
    sections->memory = found[0] ? calloc(1, size) : NULL;
    if (!sections->memory)
        return false;
    write_headers((headers *)sections->memory, binary);
    write_sections(sections->memory, binary, found);
    elf_version(EV_CURRENT);
    sections->elf = elf_memory((char *)sections->memory, size);
    for (uint32_t i = 0; sections->elf && i < WANTED; i++) {
        if (!found[i] || copied_size(binary, found[i]))
            continue;
        Elf_Data *data = elf_getdata(elf_getscn(sections->elf, i + 2), NULL);
        if (!data)
            return false;
        data->d_buf = (void *)found[i]->bytes.data;
        data->d_size = found[i]->bytes.size;
    }
    return sections->elf;
}

void debug_sections_close(debug_sections *sections)
{
    elf_end(sections->elf);
    free(sections->memory);
}
