/* One instruction as text, with its operands in the map's terms. */
#include "analysis/code/code.h"
#include "base/search.h"
#include "base/strbuf.h"

static decoded decode(const smv_code *code, uint32_t index)
{
    const smv_instruction *place = smv_code_at(code, index);
    return decoder_read(code->reader, span_clip(code->bytes, place->offset, place->size),
                        code->address - code->origin + place->offset);
}

decoded code_decode(const smv_code *code, uint32_t index)
{
    uint32_t reach = decoder_reach(code->reader);
    decoder_restart(code->reader);
    for (uint32_t before = index > reach ? index - reach : 0; before < index; before++)
        decode(code, before);
    return decode(code, index);
}

static void rebase(smv_location *at, smv_register base, int64_t bias)
{
    int64_t offset = at->offset + bias;
    if (offset >= INT32_MIN && offset <= INT32_MAX)
        *at = (smv_location){(int32_t)offset, base, SMV_IN_SLOT, 0};
}

/* Whether the instructions from `first` up to `end` run in turn, with one stack pointer. */
static bool keeps_stack(const smv_code *code, uint32_t first, uint32_t end)
{
    enum { REACH = 64 };
    if (first > end || end - first > REACH)
        return false;
    for (uint32_t i = first; i < end; i++) {
        const instruction *what = decode(code, i).what;
        bool leaves =
            what->branch == BRANCH_RETURN || (what->branch == BRANCH_JUMP && !what->conditional);
        if (leaves || !what->stack_known || what->stack_change)
            return false;
    }
    return true;
}

/* Maps give the shift only at rows. It holds for the straight code before and after each. */
static int32_t shift_at(const smv_code *code, uint32_t index)
{
    uint32_t at;
    SEARCH(at, 0, code->rows.count,
           code->rows.items[at].offset <= smv_code_at(code, index)->offset);
    code_row before = at ? code->rows.items[at - 1] : (code_row){0};
    code_row after = at < code->rows.count ? code->rows.items[at] : (code_row){0};
    if (!before.shift && !after.shift)
        return 0;
    if (keeps_stack(code, index, smv_code_ending_at(code, after.offset)))
        return after.shift;
    return keeps_stack(code, smv_code_holding(code, before.offset), index) ? before.shift : 0;
}

static void name_as_map_does(const smv_code *code, uint32_t index, smv_location *at)
{
    uint32_t offset = smv_code_at(code, index)->offset;
    const smv_frame *frame = &code->frame;
    if (at->place != SMV_IN_SLOT)
        return;
    if (frame->has_alias && at->reg == frame->alias)
        rebase(at, frame->base, -frame->alias_bias);
    else if (at->reg == code->arch->stack_pointer && code->stack.known &&
             code->arch->code->stack_is_fixed(code->stack, code->bytes, offset))
        rebase(at, frame->base, code->stack.sp_bias);
    else if (at->reg == frame->base)
        at->shift = shift_at(code, index);
}

void smv_code_text(smv_code *code, uint32_t index, smv_instruction_text *text)
{
    const smv_instruction *place = smv_code_at(code, index);
    text->target[0] = '\0';
    text->target_function = text->target_offset = SMV_NONE;
    text->span_count = 0;
    strbuf mnemonic = STRBUF(text->mnemonic);
    strbuf operands = STRBUF(text->operands);
    if (place->unreadable) {
        strbuf_add(&mnemonic, ".byte");
        for (unsigned i = 0; i < place->size; i++)
            strbuf_add(&operands, "%s0x%02x", i ? ", " : "",
                       span_u8(code->bytes, (uint64_t)place->offset + i));
        return;
    }
    decoded read = code_decode(code, index);
    strbuf_put(&mnemonic, read.mnemonic);
    strbuf_put(&operands, read.operands);
    text->span_count = read.span_count;
    memcpy(text->spans, read.spans, read.span_count * sizeof *read.spans);
    reference refers = {read.what->refers.kind, read.what->refers.address + code->origin};
    code_name_target(code, place, refers, text);
    for (uint32_t i = 0; i < text->span_count; i++)
        name_as_map_does(code, index, &text->spans[i].at);
}

bool smv_code_touches(const smv_code *code, const smv_operand_span *piece, smv_location location)
{
    if (piece->at.place != location.place || piece->at.reg != location.reg)
        return false;
    int64_t distance =
        (int64_t)location.offset + location.shift - piece->at.offset - piece->at.shift;
    return location.place == SMV_IN_REGISTER ||
           (distance < piece->size && -distance < code->unit->part.target.slot_size);
}
