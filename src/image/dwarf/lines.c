#include "image/dwarf/lines.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <errno.h>
#include <stdlib.h>

#include "image/dwarf/debug_file.h"
#include "image/dwarf/debug_sections.h"
#include "image/dwarf/entries.h"
#include "image/dwarf/scopes.h"

typedef struct {
    Dwarf_Die entry;
    const char *directory;
    bool indexed;
    scope_index scopes;
} compilation_unit;

/* A stretch of code, and the compilation unit that it came from. */
typedef struct {
    uint64_t start;
    uint64_t end;
    uint32_t unit;
} unit_range;

typedef struct image_lines image_lines;
struct image_lines {
    image *binary;
    debug_sections sections;
    Dwarf *dwarf;
    ARRAY(compilation_unit) units;
    ARRAY(unit_range) ranges;
    size_t effort; /* work left: many entries could share one long list of ranges */
};

void image_lines_free(image_lines *lines)
{
    if (!lines)
        return;
    dwarf_end(lines->dwarf);
    debug_sections_close(&lines->sections);
    for (uint32_t i = 0; i < lines->units.count; i++)
        scopes_free(&lines->units.items[i].scopes);
    free(lines->units.items);
    free(lines->ranges.items);
    free(lines);
}

static int compare_ranges(const void *left, const void *right)
{
    const unit_range *a = left, *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

static bool add_unit(image_lines *lines, Dwarf_Die unit)
{
    Dwarf_Attribute attribute;
    const char *directory = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
    if (!ARRAY_PUSH(&lines->units,
                    (compilation_unit){.entry = unit, .directory = directory ? directory : ""}))
        return false;
    Dwarf_Addr base, start, end;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(&unit, at, &base, &start, &end)) > 0;) {
        if (!lines->effort)
            return false;
        lines->effort--;
        if (is_kept_code(lines->binary, start, end) &&
            !ARRAY_PUSH(&lines->ranges, (unit_range){start, end, lines->units.count - 1}))
            return false;
    }
    return true;
}

/* dwarf_addrdie() would need .debug_aranges, which LLVM does not write. */
static void index_units(image_lines *lines)
{
    const debug_file *separate = debug_file_of(lines->binary);
    image *holder = debug_file_holder(lines->binary);
    bool present = debug_sections_open(&lines->sections, holder, DEBUG_LINES);
    if (separate && separate->refusal.status != SMV_OK)
        lines->sections.obstacle = separate->refusal.message;
    if (present)
        lines->dwarf = dwarf_begin_elf(lines->sections.elf, DWARF_C_READ, NULL);
    lines->effort = holder->inner->file.bytes.size * 4;
    Dwarf_CU *unit = NULL;
    Dwarf_Die top;
    bool going = lines->dwarf;
    while (going && dwarf_get_units(lines->dwarf, unit, &unit, NULL, NULL, &top, NULL) == 0)
        going = !top.addr || add_unit(lines, top);
    /* Any COFF object may have .debug$S, but only one with debug information has .debug$T. */
    if (!lines->sections.memory && image_section_named(lines->binary, ".debug$T"))
        lines->sections.obstacle = "they are in CodeView";
    if (present && !lines->units.count)
        lines->sections.obstacle = "the DWARF has no unit that libdw understands";
    if (lines->ranges.count)
        qsort(lines->ranges.items, lines->ranges.count, sizeof(unit_range), compare_ranges);
}

/* Locks the lines, as libdw is not thread-safe. NULL when memory runs out; always call leave(). */
static image_lines *enter(image *binary)
{
    struct image_inner *inner = binary->inner;
    pthread_mutex_lock(&inner->lines_lock);
    errno = 0;
    if (!inner->lines && (inner->lines = calloc(1, sizeof(image_lines)))) {
        inner->lines->binary = binary;
        index_units(inner->lines);
    }
    return inner->lines;
}

/* False if memory ran out since enter(). Only errno tells: libdw's error numbers are private. */
static bool leave(image *binary)
{
    bool enough = binary->inner->lines && errno != ENOMEM;
    if (!enough)
        binary->inner->set->out_of_memory = true;
    pthread_mutex_unlock(&binary->inner->lines_lock);
    return enough;
}

bool image_has_lines(image *binary)
{
    image_lines *lines = enter(binary);
    bool any = lines && lines->ranges.count;
    leave(binary);
    return any;
}

const char *image_lines_obstacle(image *binary)
{
    image_lines *lines = enter(binary);
    return leave(binary) && lines ? lines->sections.obstacle : NULL;
}

static int compare_address(const void *key, const void *item)
{
    const uint64_t *address = key;
    const unit_range *range = item;
    return (*address >= range->end) - (*address < range->start);
}

static compilation_unit *unit_at(image_lines *lines, uint64_t address)
{
    if (!lines->ranges.count)
        return NULL;
    const unit_range *range = bsearch(&address, lines->ranges.items, lines->ranges.count,
                                      sizeof(unit_range), compare_address);
    return range ? &lines->units.items[range->unit] : NULL;
}

static image_line line_in(const compilation_unit *unit, const char *path, uint32_t number)
{
    size_t length = strlen(unit->directory);
    bool inside = length && strncmp(path, unit->directory, length) == 0 && path[length] == '/';
    return (image_line){inside ? path + length + 1 : path, unit->directory, number};
}

static bool find_line(image_lines *lines, uint64_t address, image_line *found)
{
    compilation_unit *unit = unit_at(lines, address);
    Dwarf_Line *line = unit ? dwarf_getsrc_die(&unit->entry, address) : NULL;
    const char *path = line ? dwarf_linesrc(line, NULL, NULL) : NULL;
    int number;
    if (!path || dwarf_lineno(line, &number) != 0)
        return false;
    *found = line_in(unit, path, (uint32_t)number);
    return true;
}

bool image_line_at(image *binary, uint64_t address, image_line *found)
{
    image_lines *lines = enter(binary);
    bool known = lines && find_line(lines, address, found);
    leave(binary);
    return known;
}

static image_line call_of(compilation_unit *unit, scope *inlined)
{
    Dwarf_Attribute attribute;
    Dwarf_Files *files;
    Dwarf_Word file, line = 0;
    const char *path = NULL;
    if (dwarf_formudata(dwarf_attr(&inlined->entry, DW_AT_call_file, &attribute), &file) == 0 &&
        dwarf_getsrcfiles(&unit->entry, &files, NULL) == 0)
        path = dwarf_filesrc(files, (size_t)file, NULL, NULL);
    dwarf_formudata(dwarf_attr(&inlined->entry, DW_AT_call_line, &attribute), &line);
    return line_in(unit, path ? path : "", (uint32_t)line);
}

static void visit_positions(image_lines *lines, uint64_t address, image_position_visitor *visit,
                            void *context)
{
    image_position position = {0};
    compilation_unit *unit =
        find_line(lines, address, &position.at) ? unit_at(lines, address) : NULL;
    if (!unit)
        return;
    if (!unit->indexed) {
        scopes_read(&unit->scopes, lines->binary, unit->entry, &lines->effort);
        unit->indexed = true;
    }
    for (scope *inner = scope_at(&unit->scopes, address);; position.depth++) {
        position.function = inner ? scope_name(inner) : NULL;
        visit(context, &position);
        if (!inner || !inner->caller)
            return;
        position.at = call_of(unit, inner);
        inner = scope_caller(&unit->scopes, inner);
    }
}

void image_visit_positions(image *binary, uint64_t address, image_position_visitor *visit,
                           void *context)
{
    image_lines *lines = enter(binary);
    if (lines)
        visit_positions(lines, address, visit, context);
    leave(binary);
}
