/* What the rows of a function call. */
#include "analysis/diff/reader.h"

#include "analysis/code/code.h"
#include "base/strbuf.h"

/* A place that is only known by its distance from something else differs from build to build. */
static bool is_name(const char *target)
{
    return *target && !strstr(target, "+0x") && !strstr(target, "-0x");
}

/* An unrolled loop of a runtime is called at the step that leaves the right number to do. */
static void name_holder(const diff_side *side, uint64_t address, smv_instruction_text *text)
{
    const format_unit *unit = side->code->unit;
    uint32_t function = addresses_function(unit, addresses_rank(side->file, unit, address + 1) - 1);
    if (!unit->part.linked || function == SMV_NONE ||
        address - unit_function(unit, function)->address >= smv_function_size(side->file, function))
        return;
    strbuf words = STRBUF(text->target);
    strbuf_put(&words, smv_function_label(side->file, function));
    text->target_function = function;
}

/* Leaves the call's target in `text`, if it is named. */
static uint64_t read_callee(const diff_side *side, uint32_t row, smv_instruction_text *text)
{
    const smv_code *code = side->code;
    uint64_t offset = side->meaning->rows[row].offset;
    uint32_t index = smv_code_holding(code, offset - 1);
    text->target[0] = '\0';
    text->target_function = SMV_NONE;
    if (index == SMV_NONE)
        return offset ? CALLEE_UNKNOWN : CALLEE_NONE;
    const smv_instruction *place = smv_code_at(code, index);
    if (place->unreadable || place->offset + place->size != offset)
        return CALLEE_UNKNOWN;
    if (!place->call)
        return CALLEE_NONE;
    const instruction *what = code_decode(code, index).what;
    bool through_register = what->indirect && what->refers.kind == REFERS_TO_NOTHING;
    reference refers = {what->refers.kind, what->refers.address + code->origin};
    code_name_target(code, place, refers, text);
    if (!*text->target && refers.kind == REFERS_TO_CODE)
        name_holder(side, refers.address, text);
    if (!is_name(text->target))
        return through_register ? CALLEE_INDIRECT : CALLEE_UNKNOWN;
    const format *kind = code->unit->format;
    size_t length =
        kind->lasting_length ? kind->lasting_length(text->target) : strlen(text->target);
    return diff_hash_text(text->target, length) | UINT64_C(1) << 63;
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
        !ARRAY_RESERVE(&side->callee_functions, count))
        return false;
    smv_error error;
    smv_status status = smv_code_read(side->code, side->file, side->function, &error);
    side->code_tried = true;
    side->effort += side->code->bytes.size;
    side->has_callees = status == SMV_OK && has_calls(side->code);
    for (uint32_t row = 0; side->has_callees && row < count; row++) {
        smv_instruction_text text;
        side->callees.items[row] = read_callee(side, row, &text);
        side->callee_functions.items[row] = text.target_function;
    }
    return status != SMV_NO_MEMORY;
}

smv_callee_kind diff_name_callee(const diff_side *side, uint32_t row, char name[SMV_CALLEE_TEXT])
{
    strbuf words = strbuf_over(name, SMV_CALLEE_TEXT);
    uint64_t callee = side->has_callees ? side->callees.items[row] : CALLEE_UNKNOWN;
    if (callee < CALLEE_FIRST_NAMED)
        return callee == CALLEE_NONE       ? SMV_CALLEE_NONE
               : callee == CALLEE_INDIRECT ? SMV_CALLEE_INDIRECT
                                           : SMV_CALLEE_UNKNOWN;
    uint32_t function = side->callee_functions.items[row];
    if (function != SMV_NONE)
        strbuf_put(&words, smv_function_label(side->file, function));
    if (!words.length) {
        smv_instruction_text text;
        read_callee(side, row, &text);
        strbuf_put(&words, text.target);
    }
    return SMV_CALLEE_NAMED;
}
