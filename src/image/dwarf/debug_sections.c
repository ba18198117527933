#include "image/dwarf/debug_sections.h"

#include <stdlib.h>

enum { WANTED = 11, NAME_SIZE = 24, MACHO_NAME_SIZE = 16 };

/* What each purpose needs. Without the first, there is nothing to read. */
static const char *const needed[][WANTED] = {
    [DEBUG_LINES] = {".debug_line", ".debug_line_str", ".debug_info", ".debug_abbrev", ".debug_str",
                     ".debug_str_offsets", ".debug_addr", ".debug_ranges", ".debug_rnglists"},
    [DEBUG_VARIABLES] = {".debug_info", ".debug_line_str", ".debug_abbrev", ".debug_str",
                         ".debug_str_offsets", ".debug_addr", ".debug_ranges", ".debug_rnglists",
                         ".debug_loc", ".debug_loclists", ".debug_types"},
};

/* The first word of a compression header. */
enum { ZLIB = 1, ZSTD = 2 };

/* Section 0 is empty, 1 holds the names, and the wanted ones follow. */
typedef struct {
    Elf64_Ehdr file;
    Elf64_Shdr sections[WANTED + 2];
    char names[WANTED + 1][NAME_SIZE];
} headers;

/* GNU's older way to compress a section shows only in its name. */
static bool is_gnu_compressed(const image_section *section)
{
    return strncmp(section->name, ".z", 2) == 0 || strncmp(section->name, "__z", 3) == 0;
}

static bool is_compressed(const image_section *section)
{
    return section->compressed || is_gnu_compressed(section);
}

static const image_section *find_plain_or_gnu(const image *binary, const char *name)
{
    /* In an object, each type unit has a section of its own before that of the code's units. */
    for (uint32_t i = 0; i < binary->sections.count; i++) {
        const image_section *section = &binary->sections.items[i];
        const char *own = section->name;
        if (*own == '.' && section->bytes.size && !section->grouped &&
            strcmp(own + 1 + is_gnu_compressed(section), name + 1) == 0)
            return section;
    }
    return NULL;
}

const image_section *debug_section_named(const image *binary, const char *name)
{
    if (binary->container != SMV_MACHO)
        return find_plain_or_gnu(binary, name);
    char plain[MACHO_NAME_SIZE + 1] = "__", packed[MACHO_NAME_SIZE + 1] = "__z";
    strncat(plain, name + 1, MACHO_NAME_SIZE - strlen(plain));
    strncat(packed, name + 1, MACHO_NAME_SIZE - strlen(packed));
    const image_section *section = image_section_named(binary, plain);
    return section ? section : image_section_named(binary, packed);
}

/* The others stay where they are mapped, so that a large program costs nothing to open. */
static size_t copied_size(const image *binary, const image_section *section)
{
    return section && (is_compressed(section) || !binary->linked) ? section->bytes.size : 0;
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
        .e_machine = arch_of(binary->target.arch)->elf.machine,
        .e_version = EV_CURRENT,
        .e_shoff = offsetof(headers, sections),
        .e_ehsize = sizeof(Elf64_Ehdr),
        .e_shentsize = sizeof(Elf64_Shdr),
        .e_shnum = WANTED + 2,
        .e_shstrndx = 1};
    out->sections[1] = (Elf64_Shdr){
        .sh_type = SHT_STRTAB, .sh_offset = offsetof(headers, names), .sh_size = sizeof out->names};
}

static void write_sections(uint8_t *memory, image *binary, const char *const *wanted,
                           const image_section *const *found)
{
    headers *out = (headers *)memory;
    size_t at = sizeof *out;
    for (uint32_t i = 0; i < WANTED; at += room_for(binary, found[i]), i++) {
        size_t size = copied_size(binary, found[i]);
        const char *name = wanted[i] ? wanted[i] : "";
        memcpy(out->names[i + 1], name, strlen(name) + 1);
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

/* libdw would leave out a section that it cannot unpack, and go on without it. */
static const char *unpack(Elf_Scn *copy, const image_section *section)
{
    if (!is_compressed(section) ||
        (section->compressed ? elf_compress(copy, 0, 0) : elf_compress_gnu(copy, 0, 0)) >= 0)
        return NULL;
    uint32_t method = section->compressed ? span_u32(section->bytes, 0) : ZLIB;
    return method == ZSTD   ? "the DWARF is compressed with zstd, which this libelf cannot unpack"
           : method == ZLIB ? "the DWARF is compressed with zlib, but does not unpack"
                            : "the DWARF is compressed in a way that is not understood";
}

/* Says if a relocation that the line table needs is passed over. */
static const char *check_relocations(image *binary, const image_section *lines)
{
    const relocation_table *table =
        &binary->inner->relocations.items[lines - binary->sections.items];
    for (uint32_t i = 0; i < table->count; i++) {
        relocation entry;
        if (binary->inner->reader->relocation(binary, table, i, &entry) && entry.type &&
            entry.kind != RELOCATION_POINTER && entry.kind != RELOCATION_OFFSET32)
            return "the DWARF has a relocation of a type that is not understood";
    }
    return NULL;
}

bool debug_sections_open(debug_sections *sections, image *binary, debug_purpose purpose)
{
    const char *const *wanted = needed[purpose];
    const image_section *found[WANTED];
    size_t size = sizeof(headers);
    for (uint32_t i = 0; i < WANTED; i++) {
        found[i] = wanted[i] ? debug_section_named(binary, wanted[i]) : NULL;
        /* An object's relocations count in the contents before compression. */
        if (found[0] && found[i] && is_compressed(found[i]) && !binary->linked)
            sections->obstacle =
                found[i]->compressed && span_u32(found[i]->bytes, 0) == ZSTD
                    ? "the DWARF is compressed with zstd, and the file is not linked"
                    : "the DWARF is compressed, and the file is not linked";
        size += room_for(binary, found[i]);
    }
    if (purpose == DEBUG_LINES && found[0] && !binary->linked && !sections->obstacle)
        sections->obstacle = check_relocations(binary, found[0]);
    sections->memory = found[0] && !sections->obstacle ? calloc(1, size) : NULL;
    if (!sections->memory)
        return false;
    write_headers((headers *)sections->memory, binary);
    write_sections(sections->memory, binary, wanted, found);
    elf_version(EV_CURRENT);
    sections->elf = elf_memory((char *)sections->memory, size);
    for (uint32_t i = 0; sections->elf && i < WANTED; i++) {
        sections->obstacle = found[i] ? unpack(elf_getscn(sections->elf, i + 2), found[i]) : NULL;
        if (sections->obstacle) {
            sections->unpacked_badly =
                !found[i]->compressed || span_u32(found[i]->bytes, 0) != ZSTD;
            return false;
        }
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
