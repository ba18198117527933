/* The calls of one function, and the jumps to it. */
#include "analysis/query/search.h"
#include "base/search.h"

/* Whether the image has a function of that name itself, and not just a stub for an import. */
static bool has_own_copy(smv_code *code, const char *name)
{
    const image_symbol *symbol = code_symbol_named(code, name);
    return symbol && code_function_holding(code, symbol->address) != SMV_NONE;
}

static bool is_target(const smv_search *search, smv_code *code, const code_callee *callee)
{
    const format_unit *unit = file_unit(search->file, search->target);
    const format_function *record = unit_function(unit, search->target);
    bool same_image = unit->binary == code->unit->binary;
    if (callee->located) {
        uint64_t offset = callee->address - record->address;
        return same_image && record->located &&
               (offset == 0 || (record->size_known && offset < record->size));
    }
    return (strcmp(callee->symbol, search->target_names[0]) == 0 ||
            strcmp(callee->symbol, search->target_names[1]) == 0) &&
           unit->part.target.arch == code->unit->part.target.arch &&
           (same_image || !has_own_copy(code, callee->symbol));
}

/* The first row at `offset`, or SMV_NONE. Rows are in order, unless the map is at fault. */
static uint32_t row_at(const smv_meaning *meaning, uint64_t offset)
{
    uint32_t row;
    SEARCH(row, 0, meaning->row_count, meaning->rows[row].offset < offset);
    if (row < meaning->row_count && meaning->rows[row].offset == offset)
        return row;
    return row && smv_row_holds(&meaning->rows[row - 1], offset) ? row - 1 : SMV_NONE;
}

static const smv_error *find_calls(const smv_search *search, term_matcher *m, uint32_t function,
                                   search_batch *batch)
{
    const smv_error *fault = search_code_fault(m, function);
    for (uint32_t i = 0, count = smv_code_count(m->code); i < count; i++) {
        const smv_instruction *place = smv_code_at(m->code, i);
        code_callee callee;
        if (!(place->call || code_may_jump(m->code, i)) || !code_find_callee(m->code, i, &callee) ||
            !is_target(search, m->code, &callee))
            continue;
        uint32_t row = place->call
                           ? row_at(matcher_read_map(m, function), place->offset + place->size)
                           : SMV_NONE;
        const char *label = matcher_callee_label(m, &callee);
        smv_hit rowless = {function, SMV_NONE, place->offset, 0, 0, label};
        batch->out_of_memory |=
            !ARRAY_PUSH(&batch->hits, row == SMV_NONE ? rowless : search_hit_at(m, row, label));
    }
    return fault;
}

smv_search *smv_search_callers(smv_file *file, uint32_t function, smv_error *error)
{
    smv_search *search = search_new(file, find_calls, error);
    if (!search)
        return NULL;
    const format_unit *unit = file_unit(file, function);
    const format_function *record = unit_function(unit, function);
    const image_symbol *symbol =
        unit->binary && record->located ? image_symbol_at(unit->binary, record->address) : NULL;
    search->target = function;
    search->target_names[0] = smv_function_name(file, function);
    search->target_names[1] = symbol ? symbol->name : "";
    return search;
}
