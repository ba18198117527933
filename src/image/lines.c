#include "image/lines.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <errno.h>
#include <stdlib.h>

#include "image/debug_sections.h"

/* A stretch of code, and the compilation unit that it came from. */
typedef struct {
    uint64_t start;
    uint64_t end;
    Dwarf_Die unit;
    const char *directory;
} unit_range;

struct image_lines {
    image *binary;
    bool read;
    debug_sections sections;
    Dwarf *dwarf;
    ARRAY(unit_range) ranges;
};

image_lines *image_lines_new(image *binary)
{
    image_lines *lines = calloc(1, sizeof *lines);
    if (lines)
        lines->binary = binary;
    return lines;
}

void image_lines_free(image_lines *lines)
{
    if (!lines)
        return;
    dwarf_end(lines->dwarf);
    debug_sections_close(&lines->sections);
    free(lines->ranges.items);
    free(lines);
}

static int compare_ranges(const void *left, const void *right)
{
    const unit_range *a = left, *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

/* `effort` keeps units that share one long list of ranges from multiplying the work. */
static bool add_ranges(image_lines *lines, Dwarf_Die unit, size_t *effort)
{
    Dwarf_Attribute attribute;
    const char *directory = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
    Dwarf_Addr base, start, end;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(&unit, at, &base, &start, &end)) > 0;) {
        if (!*effort)
            return false;
        --*effort;
        /* Linkers leave the ranges of discarded code at or near address 0. */
        const image_section *section = image_section_at(lines->binary, start);
        if (section && section->executable && start < end &&
            !ARRAY_PUSH(&lines->ranges, (unit_range){start, end, unit, directory ? directory : ""}))
            return false;
    }
    return true;
}

/* dwarf_addrdie() would need .debug_aranges, which LLVM does not write. */
static void index_units(image_lines *lines)
{
    lines->read = true;
    if (debug_sections_open(&lines->sections, lines->binary))
        lines->dwarf = dwarf_begin_elf(lines->sections.elf, DWARF_C_READ, NULL);
    size_t effort = lines->binary->inner->file.bytes.size;
    Dwarf_CU *unit = NULL;
    Dwarf_Die top;
    bool going = lines->dwarf;
    while (going && dwarf_get_units(lines->dwarf, unit, &unit, NULL, NULL, &top, NULL) == 0)
        going = !top.addr || add_ranges(lines, top, &effort);
    if (lines->ranges.count)
        qsort(lines->ranges.items, lines->ranges.count, sizeof(unit_range), compare_ranges);
}

static int compare_address(const void *key, const void *item)
{
    const uint64_t *address = key;
    const unit_range *range = item;
    return (*address >= range->end) - (*address < range->start);
}

static bool find_line(image_lines *lines, uint64_t address, image_line *found)
{
    if (!lines->read)
        index_units(lines);
    if (!lines->ranges.count)
        return false;
    unit_range *range = bsearch(&address, lines->ranges.items, lines->ranges.count,
                                sizeof(unit_range), compare_address);
    Dwarf_Line *line = range ? dwarf_getsrc_die(&range->unit, address) : NULL;
    const char *path = line ? dwarf_linesrc(line, NULL, NULL) : NULL;
    int number;
    if (!path || dwarf_lineno(line, &number) != 0)
        return false;
    size_t length = strlen(range->directory);
    bool inside = length && strncmp(path, range->directory, length) == 0 && path[length] == '/';
    *found = (image_line){inside ? path + length + 1 : path, range->directory, (uint32_t)number};
    return true;
}

bool image_line_at(image_lines *lines, uint64_t address, image_line *found)
{
    /* libdw's error numbers are private. */
    errno = 0;
    bool known = find_line(lines, address, found);
    lines->binary->inner->set->starved |= errno == ENOMEM;
    return known;
}
