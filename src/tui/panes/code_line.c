#include "tui/panes/code_line.h"

#include <inttypes.h>
#include <string.h>

#include "tui/panes/uses.h"

enum { MNEMONIC_WIDTH = 7 };

bool code_start_address(const view_state *view, uint64_t *address, bool *in_process)
{
    mapped_function own = view_original(view);
    uint32_t module = smv_function_module(own.file, own.function);
    *in_process = view->found.has_base && smv_module_count(own.file) == 1 &&
                  !smv_module_at(own.file, module)->added;
    if (!view->options.addresses || !smv_function_address(own.file, own.function, address))
        return false;
    *address += *in_process ? view->found.base - smv_lowest_address(own.file) : 0;
    return true;
}

static spelled spell_pc(const view_state *view, uint64_t offset)
{
    uint64_t start;
    spelled pc = spell_offset(view_speller(view), offset);
    if (code_start_address(view, &start, &(bool){0}))
        snprintf(pc.text, sizeof pc.text, "0x%" PRIx64, start + offset);
    return pc;
}

int code_pc_width(const code_lines *list)
{
    const smv_instruction *last = smv_code_at(list->code, smv_code_count(list->code) - 1);
    return canvas_width(spell_pc(list->view, (uint64_t)last->offset + last->size).text) + 1;
}

static void put_pc(pen *p, const code_lines *list, int lanes, style look, uint64_t offset)
{
    int start = p->x - p->left;
    pen_text(p, look, spell_pc(list->view, offset).text);
    pen_skip_to(p, start + code_pc_width(list) + lanes + 1);
}

/* The selected location stands out; without one, whatever is live at the selected row. */
static style style_of_span(const code_lines *list, const smv_operand_span *span)
{
    const view_state *view = list->view;
    if (view->at.has_location)
        return smv_code_touches(list->code, span, view->at.location)
                   ? paint_location_ink(view->at.location) | STYLE_POINTED_AT
                   : INK_PLAIN;
    for (uint32_t i = 0; i < smv_row_use_count(view->meaning, view->at.row); i++) {
        smv_use live;
        if (smv_row_use(view->meaning, view->at.row, i, &live) &&
            smv_code_touches(list->code, span, live.at))
            return paint_location_ink(live.at) | STYLE_UNDERLINE;
    }
    return INK_PLAIN;
}

static void put_operand_text(pen *p, const view_state *view, style look, const char *text,
                             size_t length)
{
    char respelled[256];
    strbuf words = STRBUF(respelled);
    spell_operands(view_speller(view), text, length, &words);
    pen_text(p, look, respelled);
}

/* Returns whether any operand stood out. */
static bool put_operands(pen *p, const code_lines *list, const smv_instruction_text *text)
{
    const char *operands = text->operands;
    size_t done = 0;
    bool any = false;
    for (const smv_operand_span *span = text->spans; span < text->spans + text->span_count;
         span++) {
        style look = span->start < done ? INK_PLAIN : style_of_span(list, span);
        if (look == INK_PLAIN)
            continue;
        /* Memory is spelled as a whole, so the register in it stands out with the rest. */
        size_t start = span->start, end = start + span->length;
        const char *open = memrchr(operands + done, '[', start - done);
        if (open && !memchr(open, ']', (size_t)(operands + start - open)) && strchr(open, ']')) {
            start = (size_t)(open - operands);
            end = (size_t)(strchr(open, ']') + 1 - operands);
        }
        put_operand_text(p, list->view, INK_PLAIN, operands + done, start - done);
        put_operand_text(p, list->view, look, operands + start, end - start);
        done = end;
        any = true;
    }
    put_operand_text(p, list->view, INK_PLAIN, operands + done, strlen(operands + done));
    return any;
}

/* What the map calls a slot that the instruction reaches otherwise. */
static void tell_slots(strbuf *words, const code_lines *list, const smv_instruction_text *text)
{
    const view_state *view = list->view;
    for (const smv_operand_span *span = text->spans; span < text->spans + text->span_count;
         span++) {
        char written[256];
        strbuf operand = STRBUF(written);
        if (span->at.place != SMV_IN_SLOT ||
            smv_lifetimes_find(view->lifetimes, span->at) == SMV_NONE)
            continue;
        spell_operands(view_speller(view), text->operands + span->start, span->length, &operand);
        spelled name = spell_location(view_speller(view), smv_location_usual(span->at));
        /* Nobody needs telling that [sp] is [sp+0]. */
        if (strcmp(written, name.text) != 0 && (span->at.offset || span->at.shift))
            strbuf_add(words, " %s", name.text);
    }
}

bool code_put_instruction(pen *p, const code_lines *list, int lanes, uint32_t number)
{
    const smv_instruction *instruction = smv_code_at(list->code, number);
    smv_instruction_text text;
    smv_code_text(list->code, number, &text);
    put_pc(p, list, lanes, INK_FAINT, instruction->offset);
    pen_format(p,
               instruction->unreadable ? INK_BAD
               : instruction->call     ? STYLE_BOLD
                                       : INK_PLAIN,
               "%-*s ", MNEMONIC_WIDTH - 1, text.mnemonic);
    /* A bare address says nothing that the target's name does not. */
    bool named = *text.target && text.span_count == 0 && !strchr(text.operands, ',');
    char *address = text.target_offset == SMV_NONE ? NULL : strstr(text.operands, ", #0x");
    for (char *later = address; later; later = strstr(later + 1, ", #0x"))
        address = later;
    if (address)
        address[strlen(", ")] = '\0';
    bool touched = !named && put_operands(p, list, &text);
    char remark[256];
    strbuf words = STRBUF(remark);
    tell_slots(&words, list, &text);
    if (*remark || (*text.target && !named && !address))
        pen_format(p, INK_FAINT, "  ;%s ", remark);
    if (text.target_offset != SMV_NONE)
        pen_text(p, INK_ACCENT, spell_pc(list->view, text.target_offset).text);
    else
        pen_name(p, INK_ACCENT, text.target);
    return touched && list->view->at.has_location;
}

void code_put_safepoint(pen *p, const code_lines *list, int lanes, uint32_t row)
{
    const view_state *view = list->view;
    const smv_row *safepoint = &view->meaning->rows[row];
    uint32_t roots = uses_root_count(view, row);
    put_pc(p, list, lanes, paint_group(SMV_GROUP_ROWS) | STYLE_BOLD, safepoint->offset);
    pen_text(p, paint_group(SMV_GROUP_ROWS), "═ ");
    if (safepoint->line)
        pen_format(p, paint_group(SMV_GROUP_LINES), "line %" PRIu32 "  ", safepoint->line);
    pen_format(p, paint_group(SMV_GROUP_ROWS), "%" PRIu32 " root%s  ", roots, plural(roots));
    uses_paint(p, view, row, row != view->at.row);
    const char *source = view_source(view, row);
    /* A path's notes need the room. */
    if (source && pen_room(p) > 16 && !path_is_shown(&view->evidence, &view->at))
        pen_format(p, INK_FAINT, "  %s", source + strspn(source, " "));
}

void code_put_missing_row(pen *p, const code_lines *list, int lanes, uint64_t offset)
{
    put_pc(p, list, lanes, paint_group(SMV_GROUP_ROWS) | STYLE_BOLD, offset);
    pen_text(p, paint_group(SMV_GROUP_ROWS), "═ no row");
}
