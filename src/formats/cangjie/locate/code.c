#include "formats/cangjie/locate/code.h"

#include "arch/code.h"
#include "base/error.h"
#include "formats/cangjie/locate/descriptors.h"

enum { WORD_SIZE = 4 };

typedef struct {
    format_unit *unit;
    const image_section *section; /* being scanned */
    bool found;
    bool contested; /* some descriptor has more than one candidate */
} code_search;

/* How much `start` looks like the function's first byte. Each sign outweighs the later ones. */
static unsigned likeness(const format_unit *unit, const format_function *function, uint64_t start)
{
    enum { LARGEST_GAP = 32 };
    const struct arch_code *table = arch_of(unit->binary->target.arch)->code;
    span code = image_bytes_at(unit->binary, start);
    const format_function *previous = function > unit->functions.items ? function - 1 : NULL;
    /* It is the word before the code that the compiler aligns. */
    bool aligned = table->function_alignment && start % table->function_alignment == WORD_SIZE;
    bool follows =
        previous && previous->located && start - (previous->address + previous->size) < LARGEST_GAP;
    return table->begins_function(code) * 8U + follows * 4U + aligned * 2U +
           (function->size <= code.size);
}

static void place(format_function *function, const image_section *section, uint64_t start)
{
    function->address = start;
    function->located = true;
    function->size_known = function->size && section &&
                           span_holds(section->bytes, start - section->address, function->size);
}

static void consider_start(void *context, uint64_t start, uint64_t descriptor)
{
    code_search *scan = context;
    format_function *function = cj_function_of(scan->unit, descriptor);
    if (!function)
        return;
    scan->found = true;
    scan->contested |= function->located;
    if (function->located &&
        likeness(scan->unit, function, start) <= likeness(scan->unit, function, function->address))
        return;
    place(function, scan->section, start);
    const struct arch_code *thumb = arch_of(scan->unit->binary->target.arch)->code->thumb;
    function->thumb = thumb && thumb->begins_function(image_bytes_at(scan->unit->binary, start));
}

static void consider_word(void *context, uint64_t address, uint64_t descriptor)
{
    consider_start(context, address + WORD_SIZE, descriptor);
}

/* A function symbol right after a word overrules whatever the scan made of the others. */
static bool settle_by_symbol(void *context, const image_symbol *symbol)
{
    format_unit *unit = context;
    uint64_t word = symbol->address - WORD_SIZE;
    int64_t offset;
    if (!symbol->function || word % WORD_SIZE ||
        !image_read_relative32(unit->binary, word, &offset))
        return true;
    format_function *function = cj_function_of(unit, word + (uint64_t)offset);
    if (!function || !function->located)
        return true;
    if (function->address != symbol->address)
        place(function, image_section_at(unit->binary, word), symbol->address);
    function->thumb = symbol->thumb;
    return true;
}

smv_status cj_locate_code(format_unit *unit, smv_error *error)
{
    image *binary = unit->binary;
    uint64_t first = unit->functions.items[0].handle;
    uint64_t last = unit->functions.items[unit->functions.count - 1].handle;
    const architecture *arch = arch_of(binary->target.arch);
    code_search scan = {.unit = unit};
    for (uint32_t i = 0; i < binary->sections.count; i++) {
        scan.section = &binary->sections.items[i];
        if (!scan.section->executable || !scan.section->loaded)
            continue;
        /* A word before the code points at the descriptor, but on Mach-O the prologue loads it. */
        if (binary->container != SMV_MACHO)
            image_visit_relative32(binary, scan.section, first, last, consider_word, &scan);
        else if (arch->code->visit_descriptor_loads)
            arch->code->visit_descriptor_loads(scan.section->bytes, scan.section->address,
                                               consider_start, &scan);
    }
    /* The symbols also say which functions are Thumb. */
    if (binary->container != SMV_MACHO && (scan.contested || arch->has_thumb))
        image_visit_symbols(binary, settle_by_symbol, unit);
    /* Unrelocated descriptors would pass for those of functions without names or maps. */
    if (!binary->linked && !scan.found)
        return error_set(error, SMV_DAMAGED,
                         "no code points at the descriptors: the object has lost its relocations, "
                         "as it does when it is stripped");
    return SMV_OK;
}
