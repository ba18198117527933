#include "formats/cangjie/locate/sections.h"

#include <inttypes.h>

#include "base/error.h"

static const uint8_t magic[] = {0x78, 0x56, 0x34, 0x12, 0, 0, 0, 0x80};
enum { FIRST_POSITION_AT = 16 };

static const struct {
    bool before_1_0;
    const char *names[CJ_TABLE_COUNT];
} namings[] = {
    {false,
     {".cjmetadata.methodinfo", ".cjmetadata.stringpooldict", ".cjmetadata.stringpool",
      ".cjmetadata.stackmap", ".cjmetadata.gcflags", ".cjmetadata.sdk.version"}},
    {true,
     {".cjmetadata.rw.methodinfo", ".cjmetadata.rw.stringpooldict", ".cjmetadata.rw.stringpool",
      ".cjmetadata.rw.stackmap", ".cjmetadata.rw.gcflags", NULL}},
    {false, {".cjmthd", ".cjspdct", ".cjsp", ".cjsm", ".cjgcflg", ".cjsdkv"}},
    {false,
     {"__cjmethodinfo", "__cjstrpooldict", "__cjstrpool", "__cjstackmap", "__cjgcflags",
      "__cjsdkversion"}},
};

/* A generation is known by how far its first position lies from the header. */
typedef struct {
    bool before_1_0;
    unsigned elf_size, pe_size;
    unsigned entries[CJ_VERSIONS]; /* by table */
} generation;

static const generation generations[] = {
    {false, 176, 240, {0, 2, 3, 4, 14}},
    {true, 144, 208, {0, 4, 5, 6, 12}},
};

const char *cj_table_name(cj_table_kind kind)
{
    static const char *const names[] = {"descriptors", "dictionaries", "strings",
                                        "maps",        "GC flags",     "versions"};
    return names[kind];
}

/* A name may go on, as "$function" or ".function"; ".cjspdct" is not a longer ".cjsp". */
static bool is_named(const image_section *section, cj_table_kind kind, const char *name)
{
    if (!name || strncmp(section->name, name, strlen(name)) != 0)
        return false;
    char next = section->name[strlen(name)];
    return kind != CJ_STRINGS || next == '\0' || next == '.' || next == '$';
}

cj_extent cj_table_in(const cj_sections *layout, cj_table_kind kind, const image_section *section)
{
    if (section && !layout->section_names && section == layout->tables[kind].section)
        return layout->tables[kind];
    if (section && layout->section_names && section->loaded && section->bytes.size &&
        is_named(section, kind, layout->section_names[kind]))
        return (cj_extent){section, section->address, section->bytes};
    return (cj_extent){0};
}

static bool find_named(const image *binary, cj_sections *layout)
{
    for (size_t n = 0; n < COUNT_OF(namings); n++) {
        *layout = (cj_sections){.section_names = namings[n].names};
        bool named = false;
        for (uint32_t i = 0; i < binary->sections.count; i++) {
            const image_section *section = &binary->sections.items[i];
            named |= is_named(section, CJ_DESCRIPTORS, namings[n].names[CJ_DESCRIPTORS]);
            for (cj_table_kind kind = 0; kind < CJ_TABLE_COUNT; kind++)
                if (!layout->tables[kind].section)
                    layout->tables[kind] = cj_table_in(layout, kind, section);
        }
        /* Mach-O kept its names, so there only the list of versions tells. */
        layout->before_1_0 = namings[n].before_1_0 || (binary->container == SMV_MACHO &&
                                                       !layout->tables[CJ_VERSIONS].section);
        if (named)
            return true;
    }
    *layout = (cj_sections){0};
    return false;
}

static unsigned position_size(const image *binary)
{
    return binary->container == SMV_PE ? 8 : 4;
}

static uint64_t position_at(const image *binary, cj_extent header, uint64_t at)
{
    return binary->container == SMV_PE ? span_u64(header.bytes, at)
                                       : header.address + span_u32(header.bytes, at);
}

static uint64_t header_size(const image *binary, cj_extent header)
{
    return position_at(binary, header, FIRST_POSITION_AT) - header.address;
}

static const generation *generation_of(const image *binary, cj_extent header)
{
    for (size_t i = 0; i < COUNT_OF(generations); i++)
        if (header_size(binary, header) ==
            (binary->container == SMV_PE ? generations[i].pe_size : generations[i].elf_size))
            return &generations[i];
    return NULL;
}

/* Among other data the magic can be a mere constant, so what follows it has to fit as well. */
static bool resembles_header(const image *binary, cj_extent header)
{
    enum { LARGEST = 1024 };
    uint64_t size = header_size(binary, header);
    return span_u32(header.bytes, sizeof magic) == 0 && size > FIRST_POSITION_AT && size < LARGEST;
}

static cj_extent extent_from(const image_section *section, uint64_t offset)
{
    return (cj_extent){section, section->address + offset, span_from(section->bytes, offset)};
}

/* A header of a known generation for choice, or else one that is too old. */
static cj_extent search_header(const image *binary)
{
    cj_extent old = {0};
    for (uint32_t i = 0; i < binary->sections.count; i++) {
        const image_section *section = &binary->sections.items[i];
        if (!section->loaded ||
            strcmp(section->name, binary->container == SMV_PE ? ".data" : "") != 0)
            continue;
        for (uint64_t at = -section->address % 4; at < section->bytes.size; at += 4) {
            if (!span_matches(section->bytes, at, magic, sizeof magic))
                continue;
            cj_extent header = extent_from(section, at);
            if (generation_of(binary, header))
                return header;
            if (!old.section && resembles_header(binary, header))
                old = header;
        }
    }
    return old;
}

static smv_status read_header(const image *binary, cj_sections *layout, smv_error *error)
{
    cj_extent header = layout->header;
    const generation *known = generation_of(binary, header);
    uint64_t size = known ? header_size(binary, header) : FIRST_POSITION_AT + position_size(binary);
    if (header.bytes.size < size)
        return error_set(error, SMV_DAMAGED, "file offset 0x%" PRIx64 ": truncated Cangjie header",
                         cj_file_offset(header));
    if (!known)
        return error_set(error, SMV_UNSUPPORTED,
                         "file offset 0x%" PRIx64 ": the Cangjie header is too old (0.2x or "
                         "before); those of compilers from 0.4x on can be read",
                         cj_file_offset(header));
    layout->before_1_0 = known->before_1_0;
    layout->header.bytes.size = (size_t)size;
    unsigned width = position_size(binary);
    uint64_t entries = FIRST_POSITION_AT + (known->before_1_0 ? 0 : width);
    for (cj_table_kind kind = 0; kind < CJ_VERSIONS; kind++) {
        uint64_t at = entries + (uint64_t)known->entries[kind] * (width + 4);
        uint64_t address = position_at(binary, header, at);
        uint32_t table_size = span_u32(header.bytes, at + width);
        span bytes = span_clip(image_bytes_at(binary, address), 0, table_size);
        if (bytes.size < table_size)
            return error_set(error, SMV_DAMAGED,
                             "file offset 0x%" PRIx64 ": the Cangjie header puts %" PRIu32
                             " bytes of %s at 0x%" PRIx64 ", where the file has %zu",
                             cj_file_offset(header) + at, table_size, cj_table_name(kind), address,
                             bytes.size);
        if (table_size)
            layout->tables[kind] = (cj_extent){image_section_at(binary, address), address, bytes};
    }
    /* The list of versions has no size of its own: the descriptors follow it. */
    cj_extent versions =
        extent_from(header.section, header.address - header.section->address + size);
    versions.bytes =
        span_clip(versions.bytes, 0, layout->tables[CJ_DESCRIPTORS].address - versions.address);
    if (!known->before_1_0 && versions.bytes.size)
        layout->tables[CJ_VERSIONS] = versions;
    return SMV_OK;
}

static smv_status find_header(const image *binary, cj_sections *layout, smv_error *error)
{
    const image_section *own = image_section_named(binary, ".cjmetadata");
    if (!own)
        own = image_section_named(binary, ".cjmetad");
    if (own && own->bytes.size && !span_matches(own->bytes, 0, magic, sizeof magic))
        return error_set(error, SMV_DAMAGED,
                         "file offset 0x%" PRIx64
                         ": section %s does not begin with a Cangjie header",
                         own->file_offset, own->name);
    layout->header = own ? extent_from(own, 0) : search_header(binary);
    return layout->header.bytes.size ? read_header(binary, layout, error) : SMV_OK;
}

smv_status cj_find_sections(const image *binary, cj_sections *layout, smv_error *error)
{
    bool named = find_named(binary, layout);
    smv_status status = named || !binary->linked ? SMV_OK : find_header(binary, layout, error);
    if (status != SMV_OK || layout->tables[CJ_DESCRIPTORS].section)
        return status;
    return error_set(error, SMV_NOT_FOUND, "no stack maps");
}
