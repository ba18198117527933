/* Walks the entries of one function, and lists its scopes, variables and their places. */
#include "image/dwarf/variables.h"

#include <dwarf.h>
#include <errno.h>

#include "base/error.h"
#include "base/sort.h"
#include "image/dwarf/entries.h"
#include "image/dwarf/functions.h"
#include "image/dwarf/locations.h"
#include "image/dwarf/types.h"

enum { MOST_DEPTH = 1 << 10, NO_SCOPE = -1 };
/* A compiler keeps a value of up to so many words in registers, and a larger one in memory. */
enum { MOST_SPLIT_WORDS = 4 };
/* One that shares slots leaves a variable of up to so many words alone. */
enum { MOST_UNSHARED_WORDS = 3 };

typedef struct {
    image_range code;
    location_piece place;
} frame_base;

typedef struct {
    image_variables *found;
    type_reader types;
    uint32_t unit;
    ARRAY(frame_base) bases;
    bool behind; /* the newest variable is reached through its slot, whatever its location says */
    smv_error *error;
} variable_reader;

static smv_status spend(variable_reader *r, uint64_t effort)
{
    r->found->effort += effort;
    return r->found->effort <= IMAGE_MOST_EFFORT
               ? SMV_OK
               : error_set(r->error, SMV_TOO_LARGE,
                           "the function's DWARF takes more than the limit of %d steps",
                           IMAGE_MOST_EFFORT);
}

/* Takes one location expression, which holds over `code`. */
typedef smv_status location_taker(variable_reader *r, image_range code, bool listed,
                                  location_piece *pieces, unsigned count);

static smv_status read_locations(variable_reader *r, Dwarf_Die *entry, unsigned name,
                                 location_taker *take)
{
    Dwarf_Attribute attribute;
    if (!dwarf_attr(entry, name, &attribute))
        return SMV_OK;
    /* Go keeps a form of DWARF 3 that libdw refuses in later versions. If short, they are alike. */
    Dwarf_Block block;
    if (attribute.form == DW_FORM_block1 && dwarf_formblock(&attribute, &block) == 0 &&
        block.length <= INT8_MAX)
        attribute.form = DW_FORM_exprloc;
    Dwarf_Addr base, start, end;
    Dwarf_Op *operations;
    size_t length;
    ptrdiff_t at = 0;
    smv_status status = SMV_OK;
    while (status == SMV_OK && (at = dwarf_getlocations(&attribute, at, &base, &start, &end,
                                                        &operations, &length)) > 0) {
        location_piece pieces[MOST_PIECES];
        status = spend(r, 1 + length);
        if (status == SMV_OK && start < end)
            status = take(r, (image_range){start, end}, start != 0 || end != UINT64_MAX, pieces,
                          location_read(operations, length, pieces));
    }
    return at < 0 ? entry_damaged(entry, "a location cannot be read", r->error) : status;
}

static smv_status take_frame_base(variable_reader *r, image_range code, bool listed,
                                  location_piece *pieces, unsigned count)
{
    if (count != 1 || (pieces->kind != PIECE_IN_REGISTER && pieces->kind != PIECE_IN_MEMORY) ||
        pieces->base == PIECE_FRAME_BASE)
        return SMV_OK;
    if (!listed) {
        r->found->frame_base = pieces->base;
        r->found->frame_base_is_cfa = pieces->base == IMAGE_CFA && pieces->offset == 0;
    }
    return ARRAY_PUSH(&r->bases, (frame_base){code, *pieces}) ? SMV_OK : error_no_memory(r->error);
}

/* Adds it once for each frame base that it may count from. */
static smv_status add_placement(variable_reader *r, image_placement given)
{
    if (given.base != PIECE_FRAME_BASE)
        return ARRAY_PUSH(&r->found->placements, given) ? SMV_OK : error_no_memory(r->error);
    smv_status status = spend(r, r->bases.count);
    for (uint32_t i = 0; status == SMV_OK && i < r->bases.count; i++) {
        const frame_base *base = &r->bases.items[i];
        image_placement placed = given;
        placed.base = base->place.base;
        placed.offset += base->place.offset;
        placed.code.start =
            base->code.start > given.code.start ? base->code.start : given.code.start;
        placed.code.end = base->code.end < given.code.end ? base->code.end : given.code.end;
        if (placed.code.start < placed.code.end && !ARRAY_PUSH(&r->found->placements, placed))
            return error_no_memory(r->error);
    }
    return status;
}

/* Of a location that is said to hold the whole of the newest variable. */
static bool is_doubtful(const variable_reader *r, bool listed)
{
    const image_variable *variable = &r->found->variables.items[r->found->variables.count - 1];
    const producer_traits *traits = r->types.traits;
    uint64_t words = (variable->size + r->types.word - 1) / r->types.word;
    if (traits->shares_slots && words > MOST_UNSHARED_WORDS &&
        !(variable->parameter && variable->scope == 0))
        return true;
    return traits->lone_pieces && listed && words > 1 && words <= MOST_SPLIT_WORDS;
}

static smv_status take_location(variable_reader *r, image_range code, bool listed,
                                location_piece *pieces, unsigned count)
{
    uint32_t variable = r->found->variables.count - 1;
    uint64_t size = r->found->variables.items[variable].size, start = 0;
    const producer_traits *traits = r->types.traits;
    unsigned word = r->types.word;
    bool whole = count == 1 && !pieces->size;
    bool adrift = traits->loose_pieces && !whole && !location_tighten(pieces, &count, size);
    if (r->behind && whole && pieces->kind == PIECE_IN_MEMORY)
        pieces->kind = PIECE_BEHIND;
    smv_status status = SMV_OK;
    for (unsigned i = 0; status == SMV_OK && i < count; start += pieces[i++].size) {
        const location_piece *piece = &pieces[i];
        uint64_t extent = !whole ? piece->size : size ? size : word;
        if (piece->kind == PIECE_ELSEWHERE || extent > UINT32_MAX ||
            (piece->kind == PIECE_BEHIND && !whole))
            continue;
        image_placement placed = {.code = code,
                                  .offset = piece->offset,
                                  .start = start,
                                  .size = piece->kind == PIECE_BEHIND ? word : (uint32_t)extent,
                                  .variable = variable,
                                  .base = piece->base,
                                  .in_register = piece->kind == PIECE_IN_REGISTER,
                                  .indirect = piece->kind == PIECE_BEHIND,
                                  .listed = listed,
                                  .doubtful = adrift || (whole && is_doubtful(r, listed))};
        status = add_placement(r, placed);
    }
    return status;
}

static uint32_t line_of(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word line;
    return dwarf_formudata(dwarf_attr_integrate(entry, name, &attribute), &line) == 0
               ? (uint32_t)line
               : 0;
}

/* A closure's type is named as the source writes it: "(Int64) -> Bool". */
static bool is_closure(variable_reader *r, Dwarf_Die type)
{
    char start[8];
    strbuf words = STRBUF(start);
    type_name(&r->types, type, false, &words);
    return *start == '(';
}

static smv_status add_variable(variable_reader *r, Dwarf_Die *entry, uint32_t scope)
{
    if (!dwarf_hasattr(entry, DW_AT_location))
        return SMV_OK;
    Dwarf_Attribute attribute;
    Dwarf_Die type;
    image_variable variable = {
        .scope = scope, .unit = r->unit, .parameter = dwarf_tag(entry) == DW_TAG_formal_parameter};
    variable.line = variable.parameter ? 0 : line_of(entry, DW_AT_decl_line);
    if (dwarf_attr_integrate(entry, DW_AT_name, &attribute)) {
        const char *name = dwarf_formstring(&attribute);
        if (!name)
            return entry_damaged(entry, "a name cannot be read", r->error);
        variable.name = producer_made_up(r->types.traits, name) ? NULL : name;
    }
    if (type_of(&r->types, entry, &type)) {
        variable.type = type.addr;
        variable.size = type_size(&r->types, type);
    }
    r->behind = r->types.traits->closures_behind && variable.parameter &&
                variable.size > r->types.word && is_closure(r, type);
    if (r->types.damaged)
        return entry_damaged(entry, "a type cannot be read", r->error);
    if (!ARRAY_PUSH(&r->found->variables, variable))
        return error_no_memory(r->error);
    return read_locations(r, entry, DW_AT_location, take_location);
}

static int compare_ranges(const void *left, const void *right)
{
    const image_range *a = left, *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

/* Sorts the ranges from `first` on, and joins those that touch. */
static void join_ranges(image_variables *found, uint32_t first)
{
    if (found->ranges.count - first < 2)
        return;
    image_range *ranges = found->ranges.items;
    sort_if_needed(ranges + first, found->ranges.count - first, sizeof *ranges, compare_ranges);
    uint32_t last = first;
    for (uint32_t i = first + 1; i < found->ranges.count; i++) {
        if (ranges[i].start > ranges[last].end)
            ranges[++last] = ranges[i];
        else if (ranges[i].end > ranges[last].end)
            ranges[last].end = ranges[i].end;
    }
    found->ranges.count = last + 1;
}

static smv_status add_scope(variable_reader *r, Dwarf_Die *entry, uint32_t inlining)
{
    image_variables *found = r->found;
    uint32_t first = found->ranges.count;
    Dwarf_Addr base, start, end;
    ptrdiff_t at = 0;
    while ((at = dwarf_ranges(entry, at, &base, &start, &end)) > 0) {
        if (spend(r, 1) != SMV_OK)
            return r->error->status;
        if (start < end && !ARRAY_PUSH(&found->ranges, (image_range){start, end}))
            return error_no_memory(r->error);
    }
    if (at < 0)
        return entry_damaged(entry, "its ranges cannot be read", r->error);
    join_ranges(found, first);
    return ARRAY_PUSH(&found->scopes, (image_scope){first, found->ranges.count - first, inlining})
               ? SMV_OK
               : error_no_memory(r->error);
}

/* Sets `*inner` to the scope of the entry's children. Those of a nested function have none. */
static smv_status add_entry(variable_reader *r, Dwarf_Die *entry, int32_t outer, int32_t *inner)
{
    int tag = dwarf_tag(entry);
    *inner = NO_SCOPE;
    if (outer == NO_SCOPE)
        return SMV_OK;
    if (tag == DW_TAG_variable || tag == DW_TAG_formal_parameter)
        return add_variable(r, entry, (uint32_t)outer);
    if (tag != DW_TAG_lexical_block && tag != DW_TAG_inlined_subroutine)
        return SMV_OK;
    *inner = (int32_t)r->found->scopes.count;
    uint32_t inlining = r->found->scopes.items[outer].inlining, first = r->found->ranges.count;
    bool call = tag == DW_TAG_inlined_subroutine;
    smv_status status = add_scope(r, entry, inlining + call);
    uint32_t line = call ? line_of(entry, DW_AT_call_line) : 0;
    for (uint32_t i = first; status == SMV_OK && call && i < r->found->ranges.count; i++)
        if (!ARRAY_PUSH(&r->found->calls, (image_call){r->found->ranges.items[i], inlining, line}))
            return error_no_memory(r->error);
    return status;
}

static smv_status read_function(variable_reader *r, Dwarf_Die *function, uint64_t address)
{
    image_variables *found = r->found;
    smv_status status = read_locations(r, function, DW_AT_frame_base, take_frame_base);
    if (status == SMV_OK)
        status = add_scope(r, function, 0);
    for (uint32_t i = 0; i < found->ranges.count; i++)
        if (found->ranges.items[i].start <= address && address < found->ranges.items[i].end)
            found->size = found->ranges.items[i].end - address;
    int32_t scopes[MOST_DEPTH + 1] = {0};
    entry_walk walk = {.entry = *function};
    while (status == SMV_OK && entry_walk_next(&walk)) {
        if (walk.depth > MOST_DEPTH)
            return error_set(r->error, SMV_TOO_LARGE,
                             "the function's DWARF nests deeper than the limit of %d", MOST_DEPTH);
        status = add_entry(r, &walk.entry, scopes[walk.depth - 1], &scopes[walk.depth]);
        if (status == SMV_OK)
            status = spend(r, 1);
    }
    return walk.damaged ? entry_damaged(&walk.entry, "an entry cannot be read", r->error) : status;
}

smv_status image_read_variables(image *binary, uint64_t address, image_variables *found,
                                smv_error *error)
{
    found->scopes.count = found->ranges.count = found->calls.count = 0;
    found->variables.count = found->placements.count = 0;
    found->frame_base = ARCH_NO_REGISTER;
    found->frame_base_is_cfa = found->types_damaged = false;
    found->size = found->effort = 0;
    dwarf_functions *index = functions_enter(binary);
    variable_reader r = {.found = found, .error = error};
    Dwarf_Die function;
    smv_status status =
        index ? functions_find(index, address, &function, &r.unit, error) : error_no_memory(error);
    if (status == SMV_OK) {
        r.types = type_reader_for(index, r.unit, found);
        found->stale_slots = r.types.traits->stale_slots;
        found->drops_copies = r.types.traits->drops_copies;
        status = read_function(&r, &function, address);
    }
    functions_leave(binary);
    free(r.bases.items);
    return status == SMV_NOT_FOUND ? SMV_OK : status;
}
