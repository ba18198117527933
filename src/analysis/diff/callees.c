/* What the rows of a function call. */
#include "analysis/diff/reader.h"

#include "base/strbuf.h"

/* An address, or a distance from a section or from a function's start, differs between builds. */
static uint64_t hash_callee(const diff_side *side, const code_callee *callee)
{
    char text[SMV_MAX_NAME];
    uint32_t function =
        callee->symbol ? SMV_NONE : code_function_holding(side->code, callee->address);
    const char *name = function == SMV_NONE ? "" : smv_function_label(side->file, function);
    if (!*name) {
        callee_names names = code_name_callee(side->code, callee, text);
        if (!*names.raw || callee->addend)
            return CALLEE_UNKNOWN;
        name = names.label;
    }
    const format *kind = side->code->unit->format;
    size_t length = kind->lasting_length ? kind->lasting_length(name) : strlen(name);
    return diff_hash_text(name, length) | UINT64_C(1) << 63;
}

static uint64_t read_callee(const diff_side *side, uint64_t offset, code_callee *callee)
{
    uint32_t index = smv_code_ending_at(side->code, offset);
    if (index == SMV_NONE || smv_code_at(side->code, index)->unreadable)
        return CALLEE_UNKNOWN;
    if (!smv_code_at(side->code, index)->call)
        return CALLEE_NONE;
    if (code_find_callee(side->code, index, callee))
        return hash_callee(side, callee);
    return code_decode(side->code, index).what->indirect ? CALLEE_INDIRECT : CALLEE_UNKNOWN;
}

/* Code without any call may be a mere filler, as in a file that was built from a spec. */
static bool has_calls(const smv_code *code)
{
    for (uint32_t i = 0; i < smv_code_count(code); i++)
        if (smv_code_at(code, i)->call)
            return true;
    return false;
}

bool diff_read_callees(diff_side *side)
{
    uint32_t count = side->meaning->row_count;
    if (side->code_tried || !count)
        return true;
    if ((!side->code && !(side->code = smv_code_new())) || !ARRAY_RESERVE(&side->callees, count) ||
        !ARRAY_RESERVE(&side->targets, count))
        return false;
    smv_error error;
    smv_status status = smv_code_read(side->code, side->file, side->function, &error);
    side->code_tried = true;
    side->effort += side->code->bytes.size;
    side->has_callees = status == SMV_OK && has_calls(side->code);
    for (uint32_t row = 0; side->has_callees && row < count; row++)
        side->callees.items[row] =
            read_callee(side, side->meaning->rows[row].offset, &side->targets.items[row]);
    return status != SMV_NO_MEMORY;
}

smv_callee_kind diff_name_callee(const diff_side *side, uint32_t row, char name[SMV_MAX_NAME])
{
    strbuf words = strbuf_over(name, SMV_MAX_NAME);
    uint64_t callee = side->has_callees ? side->callees.items[row] : CALLEE_UNKNOWN;
    if (callee < CALLEE_FIRST_NAMED)
        return callee == CALLEE_NONE       ? SMV_CALLEE_NONE
               : callee == CALLEE_INDIRECT ? SMV_CALLEE_INDIRECT
                                           : SMV_CALLEE_UNKNOWN;
    char text[SMV_MAX_NAME];
    strbuf_put(&words, code_name_callee(side->code, &side->targets.items[row], text).label);
    return SMV_CALLEE_NAMED;
}
