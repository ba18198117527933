/* This keeps an index, because dwarf_getscopes() would walk the unit for each address. */
#include "image/dwarf/scopes.h"

#include <dwarf.h>

#include "base/search.h"
#include "base/sort.h"
#include "image/dwarf/entries.h"

/* Where one of a scope's stretches of code begins. */
typedef struct scope_start {
    uint64_t address;
    uint32_t scope;
} scope_start;

static int compare_starts(const void *left, const void *right)
{
    const scope_start *a = left, *b = right;
    if (a->address != b->address)
        return a->address < b->address ? -1 : 1;
    return (a->scope > b->scope) - (a->scope < b->scope);
}

/* Adds `found` if it has code, and then sets found->caller to it, for its children to inherit. */
static bool add_scope(scope_index *index, const image *binary, scope *found, size_t *effort)
{
    int tag = dwarf_tag(&found->entry);
    if (tag == DW_TAG_subprogram)
        found->caller = 0;
    else if (tag != DW_TAG_inlined_subroutine || !found->caller)
        return true;
    uint32_t before = index->starts.count;
    Dwarf_Addr base, start, end;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(&found->entry, at, &base, &start, &end)) > 0;) {
        if (!*effort)
            return false;
        --*effort;
        if (is_kept_code(binary, start, end) &&
            !ARRAY_PUSH(&index->starts, (scope_start){start, index->scopes.count}))
            return false;
    }
    if (index->starts.count == before)
        return true;
    if (!ARRAY_PUSH(&index->scopes, *found))
        return false;
    found->caller = index->scopes.count;
    return true;
}

static bool step_to_sibling(scope *place)
{
    return dwarf_siblingof(&place->entry, &place->entry) == 0;
}

/* Skipping to a sibling reads all that lies between, so the depth multiplies the work. */
enum { MAX_DEPTH = 1 << 10 };

void scopes_read(scope_index *index, const image *binary, Dwarf_Die unit, size_t *effort)
{
    ARRAY(scope) path = {0};
    Dwarf_Die first;
    bool going = dwarf_child(&unit, &first) == 0 && ARRAY_PUSH(&path, (scope){first, 0});
    while (going && path.count) {
        scope found = path.items[path.count - 1];
        Dwarf_Die parent = found.entry;
        going = *effort && path.count < MAX_DEPTH;
        *effort -= going;
        going = going && add_scope(index, binary, &found, effort);
        if (going && dwarf_child(&parent, &found.entry) == 0) {
            going = ARRAY_PUSH(&path, found);
            continue;
        }
        while (path.count && !step_to_sibling(&path.items[path.count - 1]))
            path.count--;
    }
    free(path.items);
    if (going)
        sort_if_needed(index->starts.items, index->starts.count, sizeof(scope_start),
                       compare_starts);
    else
        scopes_free(index);
}

void scopes_free(scope_index *index)
{
    free(index->scopes.items);
    free(index->starts.items);
    *index = (scope_index){0};
}

scope *scope_at(const scope_index *index, uint64_t address)
{
    uint32_t at;
    SEARCH(at, 0, index->starts.count, index->starts.items[at].address <= address);
    /* Scopes nest, so the last one to begin is the wanted one, or lies inside it. */
    scope *found = at ? &index->scopes.items[index->starts.items[at - 1].scope] : NULL;
    while (found && dwarf_haspc(&found->entry, address) <= 0)
        found = scope_caller(index, found);
    return found;
}

scope *scope_caller(const scope_index *index, const scope *inner)
{
    return inner->caller ? &index->scopes.items[inner->caller - 1] : NULL;
}

const char *scope_name(scope *named)
{
    static const unsigned kinds[] = {DW_AT_linkage_name, DW_AT_MIPS_linkage_name, DW_AT_name};
    const char *name = NULL;
    Dwarf_Attribute attribute;
    for (size_t i = 0; i < COUNT_OF(kinds) && !name; i++)
        name = dwarf_formstring(dwarf_attr_integrate(&named->entry, kinds[i], &attribute));
    return name;
}
