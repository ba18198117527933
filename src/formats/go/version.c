#include "formats/go/version.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"

enum { INFO_ALIGNMENT = 16, INFO_FLAGS = 15, INFO_STRINGS = 32, STRINGS_ARE_INLINE = 2 };

#define KNOWN_RELEASES "only Go 1.18 to 1.26 can be read"

smv_status go_table_release(span header, uint64_t file_offset, go_release *release,
                            smv_error *error)
{
    uint32_t magic = span_u32(header, 0);
    if (magic == 0xfffffff0 || magic == 0xfffffff1) {
        *release = magic == 0xfffffff0 ? GO_1_18 : GO_1_20;
        return SMV_OK;
    }
    const char *owner = magic == 0xfffffffb   ? "Go 1.2 to 1.15"
                        : magic == 0xfffffffa ? "Go 1.16 or 1.17"
                                              : "an unknown Go version";
    return error_set(error, SMV_UNSUPPORTED,
                     "file offset 0x%" PRIx64 ": a pc-line table of %s (magic 0x%08" PRIx32
                     "); " KNOWN_RELEASES,
                     file_offset, owner, magic);
}

/* Only places where Go's linker puts it are searched, so that other files cost next to nothing. */
static span find_build_info(const image *binary)
{
    static const char magic[] = "\xff Go buildinf:";
    for (uint32_t i = 0; i < binary->sections.count; i++) {
        const image_section *section = &binary->sections.items[i];
        bool likely = strstr(section->name, "go.buildinfo") ||
                      strstr(section->name, "go_buildinfo") ||
                      (!*section->name && !section->executable) ||
                      ((binary->container == SMV_PE || binary->container == SMV_COFF) &&
                       strcmp(section->name, ".data") == 0);
        /* A segment may start anywhere. */
        size_t first = *section->name ? 0 : -section->address % INFO_ALIGNMENT;
        for (size_t at = first; likely && at < section->bytes.size; at += INFO_ALIGNMENT)
            if (span_matches(section->bytes, at, magic, sizeof magic - 1))
                return span_from(section->bytes, at);
    }
    return (span){NULL, 0};
}

static const image_section *find_table_section(const image *binary)
{
    for (uint32_t i = 0; i < binary->sections.count; i++)
        if (strstr(binary->sections.items[i].name, "gopclntab") &&
            binary->sections.items[i].bytes.size)
            return &binary->sections.items[i];
    return NULL;
}

/* Before 1.20, a plugin or a user of shared Go libraries has neither of those, but links to this.
 */
static bool joins_a_runtime(const image *binary)
{
    static const char name[] = "runtime.addmoduledata";
    for (uint32_t i = 0; i < binary->sections.count; i++) {
        const image_section *section = &binary->sections.items[i];
        if (strcmp(section->name, ".dynstr") == 0 && section->bytes.size &&
            memmem(section->bytes.data, section->bytes.size, name, sizeof name - 1))
            return true;
    }
    return false;
}

/* "go1.22.3 X:rangefunc" and "devel go1.23-0123abcd Mon…" give the word that holds the number. */
static smv_status read_version(span info, smv_part *part, smv_error *error)
{
    char text[128];
    span recorded = span_clip(info, INFO_STRINGS + 1, span_u8(info, INFO_STRINGS) & 0x7f);
    snprintf(text, sizeof text, "%.*s", (int)recorded.size,
             recorded.size ? (const char *)recorded.data : "");
    const char *number = strstr(text, "go1.");
    if (!number)
        return SMV_OK;
    number += strlen("go");
    snprintf(part->version, sizeof part->version, "%.*s", (int)strcspn(number, " "), number);
    if (strtoul(number + strlen("1."), NULL, 10) > GO_NEWEST_KNOWN)
        return error_set(error, SMV_UNSUPPORTED, "built by Go %s; " KNOWN_RELEASES, part->version);
    return SMV_OK;
}

/* After the version come lines such as "mod\texample.com/shop\t(devel)". */
static void read_main_module(span info, char path[GO_MODULE_PATH])
{
    enum { SEARCHED = 1024 };
    static const char key[] = "\nmod\t";
    size_t at = INFO_STRINGS, length = 0;
    while (at < SEARCHED && !span_matches(info, at, key, strlen(key)))
        at++;
    span rest = span_clip(info, at + strlen(key), at < SEARCHED ? GO_MODULE_PATH - 1 : 0);
    for (; span_u8(rest, length) > ' '; length++)
        path[length] = (char)span_u8(rest, length);
    path[length] = '\0';
}

smv_status go_recognise(const image *binary, smv_part *part, char main_module[GO_MODULE_PATH],
                        smv_error *error)
{
    span info = find_build_info(binary);
    const image_section *table = find_table_section(binary);
    go_release release;
    if (!info.size && !table && !joins_a_runtime(binary))
        return SMV_NOT_FOUND;
    if (table && go_table_release(table->bytes, table->file_offset, &release, error) != SMV_OK)
        return error->status;
    if (info.size && !(span_u8(info, INFO_FLAGS) & STRINGS_ARE_INLINE))
        return error_set(error, SMV_UNSUPPORTED, "built by Go 1.13 to 1.17; " KNOWN_RELEASES);
    read_main_module(info, main_module);
    return read_version(info, part, error);
}
