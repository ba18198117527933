/* What the DWARF says of a variable at one address. */
#include "analysis/variables/state.h"
#include "base/search.h"
#include "base/sort.h"

bool variables_in_scope(const smv_variables *v, const image_scope *scope, uint64_t pc)
{
    const image_variables *dwarf = &v->dwarf;
    uint32_t at, end = scope->first_range + scope->range_count;
    SEARCH(at, scope->first_range, end, dwarf->ranges.items[at].end <= pc);
    return at < end && range_holds(dwarf->ranges.items[at], pc);
}

static int compare_placements(const void *left, const void *right)
{
    const image_placement *a = left, *b = right;
    if (a->variable != b->variable)
        return a->variable < b->variable ? -1 : 1;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return (a->code.start > b->code.start) - (a->code.start < b->code.start);
}

const image_placement *variables_placement_at(const smv_variables *v, const image_placement *part,
                                              uint64_t pc)
{
    const image_placement *all = v->dwarf.placements.items;
    image_placement key = {.variable = part->variable, .start = part->start, .code.start = pc};
    uint32_t at;
    SEARCH(at, 0, v->dwarf.placements.count, compare_placements(&all[at], &key) <= 0);
    const image_placement *last = at ? &all[at - 1] : NULL;
    return last && last->variable == part->variable && last->start == part->start &&
                   pc < last->code.end
               ? last
               : NULL;
}

static int compare_calls(const void *left, const void *right)
{
    const image_call *a = left, *b = right;
    if (a->inlining != b->inlining)
        return a->inlining < b->inlining ? -1 : 1;
    return (a->code.start > b->code.start) - (a->code.start < b->code.start);
}

uint32_t variables_line(const smv_variables *v, const image_variable *variable, uint64_t pc,
                        uint32_t line)
{
    /* In an inlined call, the row's own line is in another function than the variable. */
    const image_call *calls = v->dwarf.calls.items;
    image_call key = {.code.start = pc,
                      .inlining = v->dwarf.scopes.items[variable->scope].inlining};
    uint32_t at;
    SEARCH(at, 0, v->dwarf.calls.count, compare_calls(&calls[at], &key) <= 0);
    bool in_call = at && calls[at - 1].inlining == key.inlining && pc < calls[at - 1].code.end;
    return in_call ? calls[at - 1].line : line;
}

bool variables_is_declared(const smv_variables *v, const image_variable *variable,
                           const location_question *q)
{
    uint32_t line = variables_line(v, variable, q->pc, q->line);
    return !line || line >= variable->line;
}

void variables_sort_dwarf(smv_variables *v)
{
    image_variables *dwarf = &v->dwarf;
    sort_if_needed(dwarf->placements.items, dwarf->placements.count, sizeof(image_placement),
                   compare_placements);
    sort_if_needed(dwarf->calls.items, dwarf->calls.count, sizeof(image_call), compare_calls);
}
