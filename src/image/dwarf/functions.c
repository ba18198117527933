#include "image/dwarf/functions.h"

#include <dwarf.h>
#include <errno.h>

#include "base/error.h"
#include "base/search.h"
#include "base/sort.h"
#include "image/dwarf/debug_file.h"
#include "image/dwarf/entries.h"
#include "image/dwarf/variables.h"

/* A unit of up to so many bytes is indexed in well under a millisecond. */
enum { SMALL_UNIT = 1 << 15 };
/* More units than this at one address are copies that a linker folded, or damage. */
enum { MOST_OVERLAPS = 1 << 10 };

typedef struct function_start {
    uint64_t address;
    void *entry;
} function_start;

/* A stretch of a unit's code. */
typedef struct unit_code {
    uint64_t start, end;
    uint64_t reach; /* the highest end of this one and all before it */
    uint32_t unit;
} unit_code;

void image_functions_free(dwarf_functions *index)
{
    if (!index)
        return;
    dwarf_end(index->dwarf);
    debug_sections_close(&index->sections);
    for (uint32_t i = 0; i < index->units.count; i++) {
        free(index->units.items[i].starts.items);
        free(index->units.items[i].failure);
    }
    free(index->units.items);
    free(index->code.items);
    free(index);
}

/* Both kinds of item start with their address. */
static int compare_addresses(const void *left, const void *right)
{
    const uint64_t *a = left, *b = right;
    return (*a > *b) - (*a < *b);
}

/* Adds the ranges of a function to the starts of `unit`, or those of the unit itself to the code.
 */
static smv_status add_ranges(dwarf_functions *index, uint32_t unit, Dwarf_Die *entry, bool function,
                             smv_error *error)
{
    Dwarf_Addr base, start, end;
    ptrdiff_t at = 0;
    while ((at = dwarf_ranges(entry, at, &base, &start, &end)) > 0) {
        if (!index->effort)
            return error_set(error, SMV_TOO_LARGE,
                             "the DWARF has more ranges of code than its size can account for");
        index->effort--;
        if (is_kept_code(index->binary, start, end) &&
            !(function ? ARRAY_PUSH(&index->units.items[unit].starts,
                                    (function_start){start, entry->addr})
                       : ARRAY_PUSH(&index->code, (unit_code){start, end, 0, unit})))
            return error_no_memory(error);
    }
    return at < 0 ? entry_damaged(entry, "its ranges cannot be read", error) : SMV_OK;
}

static smv_status add_unit(dwarf_functions *index, Dwarf_Die *top, smv_error *error)
{
    int tag = dwarf_tag(top);
    if (tag == DW_TAG_skeleton_unit || dwarf_hasattr(top, DW_AT_GNU_dwo_name))
        return error_set(error, SMV_UNSUPPORTED, "the DWARF is split, and .dwo files are not read");
    if (tag == DW_TAG_type_unit || tag == DW_TAG_partial_unit)
        return SMV_OK;
    if (tag != DW_TAG_compile_unit)
        return entry_damaged(top, "a unit's first entry cannot be read", error);
    Dwarf_Off start = dwarf_dieoffset(top) - dwarf_cuoffset(top), end;
    bool small = dwarf_nextcu(index->dwarf, start, &end, NULL, NULL, NULL, NULL) == 0 &&
                 end - start <= SMALL_UNIT;
    if (!ARRAY_PUSH(&index->units,
                    (function_unit){.entry = *top, .traits = producer_of(top), .small = small}))
        return error_no_memory(error);
    return add_ranges(index, index->units.count - 1, top, false, error);
}

/* libdw reads a unit's table of forms up to the one that it needs, and units can share a table. */
static bool afford_forms(dwarf_functions *index, Dwarf_Die *top)
{
    Dwarf_Die unit;
    Dwarf_Off table, form;
    if (!entry_is_sound(top) || !dwarf_cu_die(top->cu, &unit, NULL, &table, NULL, NULL, NULL, NULL))
        return false;
    size_t cost =
        dwarf_getabbrevattr(top->abbrev, 0, NULL, NULL, &form) == 0 ? (form - table) / 8 : 0;
    index->effort -= cost < index->effort ? cost : index->effort;
    return index->effort;
}

/* A unit that cannot be used costs only its own functions, unless libdw cannot go on past it. */
static void add_units(dwarf_functions *index)
{
    Dwarf_CU *unit = NULL;
    Dwarf_Die top = {0};
    int result;
    while ((result = dwarf_get_units(index->dwarf, unit, &unit, NULL, NULL, &top, NULL)) == 0) {
        if (top.addr && !afford_forms(index, &top)) {
            entry_damaged(&top, "a unit's first entry cannot be read", &index->failure);
            break;
        }
        smv_error error;
        smv_status status = top.addr
                                ? add_unit(index, &top, &error)
                                : error_set(&error, SMV_DAMAGED,
                                            "the DWARF has a unit of an unknown version or kind");
        if (status != SMV_OK && index->failure.status == SMV_OK)
            index->failure = error;
    }
    if ((result < 0 || !unit) && index->failure.status == SMV_OK)
        error_format(&index->failure, SMV_DAMAGED,
                     "the DWARF is damaged: the header of a unit cannot be read");
    sort_if_needed(index->code.items, index->code.count, sizeof(unit_code), compare_addresses);
    uint64_t reach = 0;
    for (uint32_t i = 0; i < index->code.count; i++) {
        unit_code *code = &index->code.items[i];
        code->reach = reach = code->end > reach ? code->end : reach;
    }
}

static void open_index(dwarf_functions *index)
{
    const debug_file *separate = debug_file_of(index->binary);
    image *holder = debug_file_holder(index->binary);
    if (separate && separate->refusal.status != SMV_OK) {
        index->failure = separate->refusal;
        return;
    }
    if (!debug_section_named(holder, ".debug_info"))
        return;
    if (debug_sections_open(&index->sections, holder, DEBUG_VARIABLES))
        index->dwarf = dwarf_begin_elf(index->sections.elf, DWARF_C_READ, NULL);
    index->effort = holder->inner->file.bytes.size * 4;
    if (index->dwarf)
        add_units(index);
    else
        error_format(&index->failure,
                     index->sections.unpacked_badly ? SMV_DAMAGED : SMV_UNSUPPORTED, "%s",
                     index->sections.obstacle ? index->sections.obstacle
                                              : "libdw does not understand the DWARF");
}

dwarf_functions *functions_enter(image *binary)
{
    struct image_inner *inner = binary->inner;
    pthread_mutex_lock(&inner->functions_lock);
    dwarf_functions *index = inner->functions;
    errno = 0;
    if (index || !(index = calloc(1, sizeof *index)))
        return index;
    index->binary = binary;
    open_index(index);
    /* Only errno tells: libdw's error numbers are private. */
    if (errno == ENOMEM)
        (void)error_no_memory(&index->failure);
    inner->functions = index;
    return index;
}

void functions_leave(image *binary)
{
    pthread_mutex_unlock(&binary->inner->functions_lock);
}

static smv_status index_unit(dwarf_functions *index, uint32_t number, smv_error *error)
{
    function_unit *unit = &index->units.items[number];
    entry_walk walk = {.entry = unit->entry};
    smv_status status = SMV_OK;
    while (status == SMV_OK && entry_walk_next(&walk))
        if (dwarf_tag(&walk.entry) == DW_TAG_subprogram)
            status = add_ranges(index, number, &walk.entry, true, error);
    sort_if_needed(unit->starts.items, unit->starts.count, sizeof(function_start),
                   compare_addresses);
    return walk.damaged ? entry_damaged(&walk.entry, "an entry cannot be read", error) : status;
}

static smv_status need_unit(dwarf_functions *index, uint32_t number, smv_error *error)
{
    function_unit *unit = &index->units.items[number];
    if (!unit->indexed && index_unit(index, number, error) != SMV_OK) {
        unit->failure = malloc(sizeof *error);
        if (!unit->failure) {
            unit->starts.count = 0;
            return error_no_memory(error);
        }
        *unit->failure = *error;
    }
    unit->indexed = true;
    if (unit->failure)
        *error = *unit->failure;
    return unit->failure ? error->status : SMV_OK;
}

/* The stretches from `*first` up to the result include all that hold `address`. */
static uint32_t code_around(const dwarf_functions *index, uint64_t address, uint32_t *first)
{
    uint32_t end;
    SEARCH(end, 0, index->code.count, index->code.items[end].start <= address);
    SEARCH(*first, 0, end, index->code.items[*first].reach <= address);
    return end;
}

smv_status functions_find(dwarf_functions *index, uint64_t address, Dwarf_Die *entry,
                          uint32_t *unit, smv_error *error)
{
    uint32_t first, end = code_around(index, address, &first);
    if (end - first > MOST_OVERLAPS)
        return error_set(error, SMV_TOO_LARGE,
                         "more than the limit of %d ranges of DWARF units overlap", MOST_OVERLAPS);
    void *found = NULL;
    for (uint32_t i = first; i < end; i++) {
        const unit_code *code = &index->code.items[i];
        if (code->end <= address)
            continue;
        if (need_unit(index, code->unit, error) != SMV_OK)
            return error->status;
        const function_unit *holder = &index->units.items[code->unit];
        const function_start *starts = holder->starts.items;
        uint32_t at;
        SEARCH(at, 0, holder->starts.count, starts[at].address < address);
        for (; at < holder->starts.count && starts[at].address == address; at++) {
            if (found && found != starts[at].entry)
                return SMV_NOT_FOUND;
            found = starts[at].entry;
            *unit = code->unit;
        }
    }
    if (found && dwarf_die_addr_die(index->dwarf, found, entry))
        return SMV_OK;
    if (first < end || index->failure.status == SMV_OK)
        return SMV_NOT_FOUND;
    *error = index->failure;
    return error->status;
}

bool image_variables_are_ready(image *binary, uint64_t address, bool large)
{
    const dwarf_functions *index = binary->inner->functions;
    if (!index)
        return !debug_section_named(binary, ".debug_info") && !debug_file_may_exist(binary);
    uint32_t first, end = code_around(index, address, &first);
    for (uint32_t i = first; i < end && end - first <= MOST_OVERLAPS; i++) {
        const function_unit *unit = &index->units.items[index->code.items[i].unit];
        if (address < index->code.items[i].end && (large || (!unit->small && !unit->indexed)))
            return false;
    }
    return true;
}

const char *image_variables_absence(image *binary)
{
    const debug_file *separate = debug_file_of(binary);
    if (debug_section_named(debug_file_holder(binary), ".debug_info") ||
        (separate && separate->refusal.status != SMV_OK))
        return NULL;
    return debug_section_named(binary, ".gnu_debuglink")
               ? "the DWARF is in a separate debug file, which was not found"
               : "there is no DWARF";
}
