/* One instruction as text, with its operands in the map's terms. */
#include "analysis/code/code.h"
#include "arch/instructions_operands.h"
#include "base/search.h"
#include "base/strbuf.h"

enum { AARCH64_X29 = 29, AARCH64_SP = 31 };

static decoded decode(const smv_code *code, uint32_t index)
{
    const smv_instruction *instruction = smv_code_at(code, index);
    return decoder_read(code->reader,
                        span_clip(code->bytes, instruction->offset, instruction->size),
                        code->address - code->origin + instruction->offset);
}

static decoded decode_in_context(const smv_code *code, uint32_t index)
{
    uint32_t reach = code->thumb ? THUMB_IT_REACH : 0;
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
        decoded read = decode(code, i);
        if (!read.readable || !operands_keep_stack(read.mnemonic, read.operands))
            return false;
    }
    return true;
}

/* Maps give the shift only at rows. It holds for the straight code before and after each. */
static int32_t shift_at(const smv_code *code, uint32_t instruction)
{
    uint32_t at;
    SEARCH(at, 0, code->rows.count,
           code->rows.items[at].offset <= smv_code_at(code, instruction)->offset);
    code_row before = at ? code->rows.items[at - 1] : (code_row){0};
    code_row after = at < code->rows.count ? code->rows.items[at] : (code_row){0};
    if (!before.shift && !after.shift)
        return 0;
    if (keeps_stack(code, instruction, smv_code_ending_at(code, after.offset)))
        return after.shift;
    return keeps_stack(code, smv_code_holding(code, before.offset), instruction) ? before.shift : 0;
}

static void name_as_map_does(const smv_code *code, uint32_t instruction, smv_location *at)
{
    uint32_t offset = smv_code_at(code, instruction)->offset;
    const smv_frame *frame = &code->frame;
    if (at->place != SMV_IN_SLOT)
        return;
    if (frame->has_alias && at->reg == frame->alias)
        rebase(at, frame->base, -frame->alias_bias);
    else if (at->reg == AARCH64_SP && frame->base == AARCH64_X29 &&
             idiom_stack_is_fixed(code->stack, code->bytes, offset))
        rebase(at, frame->base, code->stack.sp_bias);
    else if (at->reg == frame->base)
        at->shift = shift_at(code, instruction);
}

void smv_code_text(smv_code *code, uint32_t instruction, smv_instruction_text *text)
{
    const smv_instruction *place = smv_code_at(code, instruction);
    *text = (smv_instruction_text){.target_function = SMV_NONE, .target_offset = SMV_NONE};
    strbuf mnemonic = STRBUF(text->mnemonic);
    strbuf operands = STRBUF(text->operands);
    if (place->unreadable) {
        strbuf_add(&mnemonic, ".byte");
        for (unsigned i = 0; i < place->size; i++)
            strbuf_add(&operands, "%s0x%02x", i ? ", " : "",
                       span_u8(code->bytes, (uint64_t)place->offset + i));
        return;
    }
    decoded read = decode_in_context(code, instruction);
    strbuf_add(&mnemonic, "%s", read.mnemonic);
    strbuf_add(&operands, "%s", read.operands);
    read.refers.address += code->origin;
    code_name_target(code, place, read.refers, text);
    operands_find(code->unit->part.target.arch, text);
    for (uint32_t i = 0; i < text->span_count; i++)
        name_as_map_does(code, instruction, &text->spans[i].at);
}

bool smv_code_touches(const smv_code *code, const smv_operand_span *operand, smv_location location)
{
    if (operand->at.place != location.place || operand->at.reg != location.reg)
        return false;
    int64_t distance =
        (int64_t)location.offset + location.shift - operand->at.offset - operand->at.shift;
    return location.place == SMV_IN_REGISTER ||
           (distance < operand->size && -distance < code->unit->part.target.slot_size);
}
