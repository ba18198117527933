#include "frame.h"

#include <stdlib.h>
#include <string.h>

enum { RETURN_ADDRESS, CALLERS_FRAME, PROLOGUE_INSTRUCTIONS = 32 };

typedef struct {
    int64_t sp, fp; /* depths */
    int64_t links[2];
    bool has_fp;
} prologue;

static bool is(const smv_instruction_text *text, const char *mnemonic, const char *start)
{
    return strcmp(text->mnemonic, mnemonic) == 0 &&
           strncmp(text->operands, start, strlen(start)) == 0;
}

/* The number after `mark` in the operands, or 0. */
static int64_t number_after(const smv_instruction_text *text, const char *mark)
{
    const char *at = strstr(text->operands, mark);
    int64_t number = at ? strtoll(at + strlen(mark), NULL, 0) : 0;
    return strstr(text->operands, "lsl #12") ? number * 4096 : number;
}

static void set_fp(prologue *p, int64_t above_sp)
{
    if (!p->has_fp)
        p->fp = p->sp - above_sp;
    p->has_fp = true;
}

/* These two are false once the prologue is over. */
static bool follow_x86_64(prologue *p, const smv_instruction_text *text, uint32_t next)
{
    if (is(text, "push", "") || (is(text, "call", "") && text->target_offset == next))
        p->sp += FRAME_SLOT;
    else if (is(text, "sub", "rsp, "))
        p->sp += number_after(text, "rsp, ");
    else if (is(text, "mov", "rbp, rsp") || is(text, "lea", "rbp, [rsp"))
        set_fp(p, number_after(text, "+ "));
    else if (is(text, "call", "") || is(text, "add", "rsp, ") || is(text, "pop", ""))
        return false;
    return !is(text, "sub", "rsp, ");
}

static bool follow_aarch64(prologue *p, const smv_instruction_text *text)
{
    bool store = (is(text, "stp", "") || is(text, "str", "")) && strstr(text->operands, "[sp");
    if (store) {
        int64_t depth = p->sp - number_after(text, "[sp, #");
        const char *link = strstr(text->operands, "x30, ");
        if (strchr(text->operands, '!'))
            p->sp = depth;
        if (link && !p->links[RETURN_ADDRESS])
            p->links[RETURN_ADDRESS] = link == text->operands ? depth : depth - FRAME_SLOT;
    } else if (is(text, "sub", "sp, sp, #")) {
        p->sp += number_after(text, "#");
    } else if (is(text, "mov", "x29, sp") || is(text, "add", "x29, sp, #")) {
        set_fp(p, number_after(text, "#"));
    }
    return !is(text, "bl", "") && !is(text, "blr", "") && !is(text, "add", "sp, ");
}

static prologue read_prologue(smv_file *file, uint32_t function, smv_code *code)
{
    bool x86 = smv_function_part(file, function)->target.arch == SMV_X86_64;
    prologue p = {0};
    smv_error ignored;
    smv_code_read(code, file, function, &ignored);
    bool more = true;
    for (uint32_t i = 0; more && i < smv_code_count(code) && i < PROLOGUE_INSTRUCTIONS; i++) {
        const smv_instruction *at = smv_code_at(code, i);
        smv_instruction_text text;
        smv_code_text(code, i, &text);
        more = x86 ? follow_x86_64(&p, &text, at->offset + at->size) : follow_aarch64(&p, &text);
    }
    p.links[CALLERS_FRAME] = p.has_fp ? p.fp : 0;
    return p;
}

frame_layout frame_of(smv_file *file, uint32_t function, const smv_meaning *meaning, smv_code *code)
{
    const smv_part *part = smv_function_part(file, function);
    bool x86 = part->target.arch == SMV_X86_64;
    prologue p = read_prologue(file, function, code);
    frame_layout frame = {p.sp, p.fp, {p.links[0], p.links[1]}, .reg = meaning->frame.base};
    const char *base = smv_register_name(part->target.arch, frame.reg);
    frame.base_is_sp = base && strcmp(base, x86 ? "rsp" : "sp") == 0;
    if (frame.reg == SMV_FRAME_ADDRESS)
        frame.base = frame.links[CALLERS_FRAME] = FRAME_SLOT;
    if (!frame.base_is_sp)
        return frame;
    if (!meaning->frame.dynamic)
        frame.bottom = meaning->frame.size;
    /* OCaml's size includes the return address that the call pushed. */
    if (x86 && strcmp(part->format, "ocaml") == 0)
        frame.bottom -= FRAME_SLOT;
    /* Go keeps a frame pointer in the top slot, and on AArch64 its return address at the bottom. */
    if (strcmp(part->format, "go") == 0) {
        frame.links[CALLERS_FRAME] = FRAME_SLOT;
        frame.links[RETURN_ADDRESS] = x86 ? 0 : frame.bottom;
    }
    frame.base = frame.bottom;
    return frame;
}

uint32_t frame_slot_count(const frame_layout *frame, const smv_row *row)
{
    int64_t depth = frame->bottom - row->shift;
    return depth > 0 ? (uint32_t)(depth / FRAME_SLOT) : 0;
}

bool frame_slot(const frame_layout *frame, const smv_row *row, uint32_t index, smv_location *slot)
{
    int64_t depth = ((int64_t)index + 1) * FRAME_SLOT;
    int32_t shift = frame->base_is_sp ? row->shift : 0;
    *slot = (smv_location){(int32_t)(frame->base - shift - depth), frame->reg, SMV_IN_SLOT, shift};
    return depth != frame->links[RETURN_ADDRESS] && depth != frame->links[CALLERS_FRAME];
}
