/* Adding sections, with their bounds checked, and finding them by name and address. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/search.h"
#include "image/reader.h"

smv_status part_take(file_part part, uint64_t offset, uint64_t size, const char *what, span *bytes,
                     smv_error *error)
{
    *bytes = span_clip(part.bytes, offset, size);
    if (bytes->size == size)
        return SMV_OK;
    return error_set(error, SMV_DAMAGED,
                     "file offset 0x%" PRIx64 ": truncated %s: %zu of its %" PRIu64
                     " bytes are there",
                     part.offset + offset, what, bytes->size, size);
}

smv_status image_damaged(const image *binary, uint64_t offset, smv_error *error, const char *format,
                         ...)
{
    char cause[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return error_set(error, SMV_DAMAGED, "file offset 0x%" PRIx64 ": %s",
                     binary->inner->file.offset + offset, cause);
}

smv_status image_claim(image *binary, uint64_t offset, uint64_t size, const char *what, span *bytes,
                       smv_error *error)
{
    struct image_inner *inner = binary->inner;
    smv_status status = part_take(inner->file, offset, size, what, bytes, error);
    if (status != SMV_OK)
        return status;
    /* Segments may share a page, but in a sound file they never add up to twice its size. */
    inner->claimed_bytes += size;
    if (inner->claimed_bytes / 2 > inner->file.bytes.size)
        return image_damaged(binary, offset, error, "%s overlaps others", what);
    return SMV_OK;
}

smv_status image_add_section(image *binary, image_section section, uint64_t offset, uint64_t size,
                             smv_error *error)
{
    /* With a gap, no made-up address is 0, and one section's end is not the next one's start. */
    enum { GAP = 64 };
    struct image_inner *inner = binary->inner;
    char what[80];
    snprintf(what, sizeof what, "%s%.64s", *section.name ? "section " : "segment", section.name);
    smv_status status = image_claim(binary, offset, size, what, &section.bytes, error);
    if (status != SMV_OK)
        return status;
    section.file_offset = inner->file.offset + offset;
    if (!binary->linked) {
        section.loaded = true;
        section.address = inner->next_address + GAP;
        inner->next_address = (section.address + size + GAP - 1) / GAP * GAP;
    }
    if (size > UINT64_MAX - section.address)
        return image_damaged(binary, offset, error, "%s runs past the last address", what);
    return ARRAY_PUSH(&binary->sections, section) ? SMV_OK : error_no_memory(error);
}

static int compare_starts(const void *left, const void *right)
{
    const section_start *a = left, *b = right;
    if (a->address != b->address)
        return a->address < b->address ? -1 : 1;
    return (a->section > b->section) - (a->section < b->section);
}

smv_status image_index_sections(image *binary, smv_error *error)
{
    struct image_inner *inner = binary->inner;
    for (uint32_t i = 0; i < binary->sections.count; i++) {
        const image_section *section = &binary->sections.items[i];
        if (section->loaded && section->bytes.size &&
            !ARRAY_PUSH(&inner->by_address, (section_start){section->address, section}))
            return error_no_memory(error);
    }
    if (inner->by_address.count)
        qsort(inner->by_address.items, inner->by_address.count, sizeof(section_start),
              compare_starts);
    return SMV_OK;
}

const image_section *image_section_named(const image *binary, const char *name)
{
    for (uint32_t i = 0; i < binary->sections.count; i++)
        if (strcmp(binary->sections.items[i].name, name) == 0)
            return &binary->sections.items[i];
    return NULL;
}

const image_section *image_section_at(const image *binary, uint64_t address)
{
    const section_start *starts = binary->inner->by_address.items;
    uint32_t at;
    SEARCH(at, 0, binary->inner->by_address.count, starts[at].address <= address);
    const image_section *section = at ? starts[at - 1].section : NULL;
    return section && address - section->address < section->bytes.size ? section : NULL;
}

span image_bytes_at(const image *binary, uint64_t address)
{
    const image_section *section = image_section_at(binary, address);
    return section ? span_from(section->bytes, address - section->address) : (span){NULL, 0};
}

bool image_address_of_offset(const image *binary, uint64_t file_offset, uint64_t *address)
{
    for (uint32_t i = 0; i < binary->inner->by_address.count; i++) {
        const image_section *section = binary->inner->by_address.items[i].section;
        if (file_offset - section->file_offset < section->bytes.size) {
            *address = section->address + (file_offset - section->file_offset);
            return true;
        }
    }
    return false;
}
