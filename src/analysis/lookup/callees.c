/* Some traces leave frames out without a mark. What a row's call calls can then tell. */
#include "analysis/code/code.h"
#include "analysis/lookup/spelling.h"
#include "analysis/lookup/state.h"

static bool read_code(const smv_lookup *lookup, uint32_t function)
{
    smv_error error;
    return lookup->code && smv_code_read(lookup->code, lookup->file, function, &error) == SMV_OK;
}

/* In the code that was read last: the call that returns to `offset`, or SMV_NONE. */
static uint32_t call_before(const smv_code *code, uint64_t offset)
{
    uint32_t index = smv_code_ending_at(code, offset);
    return index != SMV_NONE && smv_code_at(code, index)->call ? index : SMV_NONE;
}

/* False unless the instruction before the place calls something that has a name. */
static bool read_call(const smv_lookup *lookup, site at, smv_instruction_text *call)
{
    uint32_t index =
        read_code(lookup, at.function) ? call_before(lookup->code, at.offset) : SMV_NONE;
    if (index == SMV_NONE)
        return false;
    smv_code_text(lookup->code, index, call);
    return *call->target;
}

void callees_prepare(smv_lookup *lookup)
{
    if (!lookup->code && !(lookup->code = smv_code_new()))
        lookup->index.out_of_memory = true;
}

/* Whether the instruction at the place goes through a pointer that may be nil. */
static bool may_fault(smv_lookup *lookup, site at)
{
    uint32_t index = lookup->code ? smv_code_holding(lookup->code, at.offset) : SMV_NONE;
    smv_register base = rows_of(lookup, at.function)->frame.base;
    if (index == SMV_NONE || smv_code_at(lookup->code, index)->unreadable)
        return false;
    const instruction *what = code_decode(lookup->code, index).what;
    for (const operand *op = what->operands; op < what->operands + what->operand_count; op++)
        if (op->kind == OPERAND_MEMORY && op->access && !op->segmented &&
            op->reg != ARCH_NO_REGISTER && op->reg != base &&
            op->reg != lookup->code->arch->stack_pointer)
            return true;
    return false;
}

/* Go makes a fault look like a call of the runtime, and a recovered panic's trace hides that. */
bool callees_panic_was_fault(smv_lookup *lookup, const candidate *place)
{
    if (place->row == SMV_NONE)
        return lookup->asked->kind == PC_RETURN;
    if (place->added)
        return false;
    smv_instruction_text call;
    callees_prepare(lookup);
    lookup->index.steps += smv_function_size(lookup->file, place->at.function) / 4;
    slice callee = slice_of(read_call(lookup, place->at, &call) ? call.target : "");
    bool hidden = slice_starts_with(callee, "runtime.") || slice_starts_with(callee, "internal/");
    if (hidden && (slice_find(callee, "panic") || slice_find(callee, "Panic")))
        return false;
    /* Any other callee would be in the trace, had the panic come from inside it. */
    return lookup->asked->traits & FRAME_NIL_PANIC ||
           (slice_is_empty(callee) ? may_fault(lookup, place->at) : !hidden);
}

bool callees_differ(const smv_lookup *lookup, site at, uint32_t function)
{
    smv_instruction_text call;
    return read_call(lookup, at, &call) && call.target_function != function &&
           !spelling_agrees(smv_function_label(lookup->file, function), call.target);
}

bool callees_none(smv_lookup *lookup, site at)
{
    const brief_map *map = rows_of(lookup, at.function);
    callees_prepare(lookup);
    lookup->index.steps += smv_function_size(lookup->file, at.function) / 16;
    if (!read_code(lookup, at.function) || call_before(lookup->code, at.offset) != SMV_NONE)
        return false;
    /* Code that could not be decoded, or that is only a filler, shows nothing. */
    uint32_t holder = smv_code_holding(lookup->code, at.offset - 1);
    if (holder != SMV_NONE && smv_code_at(lookup->code, holder)->unreadable)
        return false;
    for (uint32_t row = 0; row < map->count; row++)
        if (call_before(lookup->code, map->rows[row].offset) != SMV_NONE)
            return true;
    return false;
}
