/* The function's instructions, each safepoint after the one that it follows. */
#include <inttypes.h>
#include <string.h>

#include "output/listing.h"
#include "tui/panes/pane.h"
#include "tui/panes/uses.h"
#include "tui/view/code_lines.h"
#include "tui/widgets/arrows.h"

enum { MNEMONIC_WIDTH = 7, MAX_ARROWS = 1024 };

/* Where the function starts: in the process if a load base is known, else in the file. */
static bool start_address(const view_state *view, uint64_t *address, bool *in_process)
{
    uint32_t module = smv_function_module(view->file, view->at.function);
    *in_process = view->found.has_base && smv_module_count(view->file) == 1 &&
                  !smv_module_at(view->file, module)->added;
    if (!view->options.addresses || !smv_function_address(view->file, view->at.function, address))
        return false;
    *address += *in_process ? view->found.base - smv_lowest_address(view->file) : 0;
    return true;
}

static spelled spell_pc(const view_state *view, uint64_t offset)
{
    uint64_t start;
    spelled pc = spell_offset(view_speller(view), offset);
    if (start_address(view, &start, &(bool){0}))
        snprintf(pc.text, sizeof pc.text, "0x%" PRIx64, start + offset);
    return pc;
}

static int pc_width(const code_lines *list)
{
    const smv_instruction *last = smv_code_at(list->code, smv_code_count(list->code) - 1);
    return canvas_width(spell_pc(list->view, (uint64_t)last->offset + last->size).text) + 1;
}

/* The lanes and their column of ends. */
static int arrows_width(const pane_turn *turn)
{
    return turn->area.width >= 70 ? 5 : turn->area.width >= 40 ? 3 : 1;
}

static void put_pc(pen *p, const pane_turn *turn, const code_lines *list, style look,
                   uint64_t offset)
{
    pen_text(p, look, spell_pc(list->view, offset).text);
    pen_skip_to(p, GUTTER + pc_width(list) + arrows_width(turn) + 1);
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

static void put_instruction(pen *p, const pane_turn *turn, const code_lines *list, uint32_t number,
                            bool cursor)
{
    const smv_instruction *instruction = smv_code_at(list->code, number);
    smv_instruction_text text;
    smv_code_text(list->code, number, &text);
    pen gutter = pen_take(p, GUTTER);
    put_pc(p, turn, list, INK_FAINT, instruction->offset);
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
    paint_gutter(&gutter, cursor, touched && list->view->at.has_location);
}

static void put_safepoint(pen *p, const pane_turn *turn, const code_lines *list, uint32_t row,
                          bool cursor)
{
    const view_state *view = list->view;
    const smv_row *safepoint = &view->meaning->rows[row];
    uint32_t roots = uses_root_count(view, row);
    paint_gutter(p, cursor, links_mark_row(view->map, &view->at, row));
    put_pc(p, turn, list, paint_group(SMV_GROUP_ROWS) | STYLE_BOLD, safepoint->offset);
    pen_text(p, paint_group(SMV_GROUP_ROWS), "═ ");
    if (safepoint->line)
        pen_format(p, paint_group(SMV_GROUP_LINES), "line %" PRIu32 "  ", safepoint->line);
    pen_format(p, paint_group(SMV_GROUP_ROWS), "%" PRIu32 " root%s  ", roots, plural(roots));
    uses_paint(p, view, row, row != view->at.row);
    const char *source = view_source(view, row);
    if (source && pen_room(p) > 16)
        pen_format(p, INK_FAINT, "  %s", source + strspn(source, " "));
}

static void put_listed(pen *p, const pane_turn *turn, const code_lines *list, uint32_t line,
                       bool cursor)
{
    code_line there = code_lines_at(list, line);
    if (there.row == SMV_NONE)
        put_instruction(p, turn, list, there.instruction, cursor);
    else
        put_safepoint(p, turn, list, there.row, cursor);
}

/* Those that start or end on the screen. */
static void draw_arrows(const pane_turn *turn, canvas *sheet, const code_lines *list,
                        uint32_t cursor)
{
    uint32_t top = turn->window->top, first = SMV_NONE, last = 0, jump_count;
    for (uint32_t line = top; line < list->count && line - top < (uint32_t)turn->area.height;
         line++) {
        uint32_t instruction = code_lines_at(list, line).instruction;
        first = instruction < first ? instruction : first;
        last = instruction == SMV_NONE ? last : instruction;
    }
    const code_jump *jumps =
        disassembly_jumps(list->view->code, list->view->at.function, &jump_count);
    line_arrow arrows[MAX_ARROWS];
    size_t count = 0;
    for (uint32_t i = 0; i < jump_count && count < MAX_ARROWS; i++) {
        if ((jumps[i].from < first || jumps[i].from > last) &&
            (jumps[i].to < first || jumps[i].to > last))
            continue;
        int64_t from = code_lines_of_instruction(list, jumps[i].from);
        int64_t to = code_lines_of_instruction(list, jumps[i].to);
        arrows[count++] = (line_arrow){from - top, to - top, from == cursor || to == cursor};
    }
    rect lanes = turn->area;
    lanes.x += GUTTER + pc_width(list);
    lanes.width = arrows_width(turn);
    if (lanes.x + lanes.width < turn->area.x + turn->area.width)
        arrows_draw(sheet, lanes, arrows, count);
}

static void draw(const pane_turn *turn, canvas *sheet)
{
    code_lines list;
    if (!code_lines_open(&list, turn->view)) {
        paint_remark(sheet, turn->area, INK_FAINT,
                     list.code ? "This function has no code." : list.reason);
        return;
    }
    uint32_t cursor = code_lines_cursor(&list), *top = &turn->window->top;
    uint32_t height = turn->area.height > 0 ? (uint32_t)turn->area.height : 0;
    /* What led up to a safepoint says more than what follows it. */
    if (cursor + 1 < *top || cursor > *top + height ||
        (!turn->focused && cursor - *top < height / 3))
        *top = cursor > height * 3 / 5 ? cursor - height * 3 / 5 : 0;
    uint32_t line = pane_scroll(turn, cursor, list.count, turn->area.height);
    for (int y = 0; y < turn->area.height && line < list.count; y++, line++) {
        pen p = pen_at(sheet, turn->area, y);
        put_listed(&p, turn, &list, line, line == cursor);
    }
    draw_arrows(turn, sheet, &list, cursor);
    pen selected = pen_at(sheet, turn->area, (int)(cursor - *top));
    paint_cursor(&selected, turn->focused);
}

static uint32_t lines(const pane_turn *turn, uint32_t *cursor)
{
    code_lines list;
    *cursor = code_lines_open(&list, turn->view) ? code_lines_cursor(&list) : SMV_NONE;
    return list.count;
}

static void put_line(const pane_turn *turn, pen *p, uint32_t line)
{
    code_lines list;
    if (code_lines_open(&list, turn->view))
        put_listed(p, turn, &list, line, false);
}

static intent go_to_line(const pane_turn *turn, uint32_t line)
{
    code_lines list;
    if (!code_lines_open(&list, turn->view) || line >= list.count)
        return (intent){0};
    return (intent){.select = code_lines_choice(&list, line)};
}

/* Follows the call that the selected safepoint returns from, or the jump under the cursor. */
static intent follow(const code_lines *list)
{
    code_line here = code_lines_at(list, code_lines_cursor(list));
    uint32_t number =
        here.row == SMV_NONE ? here.instruction : smv_code_ending_at(list->code, list->view->at.pc);
    if (number == SMV_NONE)
        return (intent){0};
    smv_instruction_text text;
    smv_code_text(list->code, number, &text);
    intent following = text.target_function != SMV_NONE
                           ? choose(SELECT_FUNCTION, text.target_function)
                           : choose(SELECT_INSTRUCTION, text.target_offset);
    following.open = PANE_CODE;
    following.jump = true;
    bool leads = text.target_function != SMV_NONE || text.target_offset != SMV_NONE;
    return leads ? following : (intent){0};
}

static intent act(const pane_turn *turn, action what)
{
    code_lines list;
    if (!code_lines_open(&list, turn->view) || is_outward(what))
        return (intent){.back = is_outward(what)};
    uint32_t line = code_lines_cursor(&list);
    if (keys_move(what, &line, list.count, turn->area.height))
        return go_to_line(turn, line);
    return is_inward(what) ? follow(&list) : (intent){0};
}

static intent click(const pane_turn *turn, int x, int y)
{
    (void)x;
    return go_to_line(turn, turn->window->top + (uint32_t)y);
}

static const char *hint(const pane_turn *turn)
{
    return act(turn, ACTION_RIGHT).jump ? "follow" : NULL;
}

static void status(const pane_turn *turn, strbuf *words)
{
    const view_state *view = turn->view;
    bool in_process;
    if (start_address(view, &(uint64_t){0}, &in_process))
        strbuf_put(words, in_process ? "in the process" : "in the file");
    if (view->at.has_location)
        strbuf_add(words, "%s• touches %s", words->length ? " · " : "",
                   spell_location(view_speller(view), view->at.location).text);
}

static void copy(const pane_turn *turn, FILE *out)
{
    code_lines list;
    if (!code_lines_open(&list, turn->view))
        return;
    code_line here = code_lines_at(&list, code_lines_cursor(&list));
    uint32_t number =
        here.row == SMV_NONE ? here.instruction : smv_code_holding(list.code, turn->view->at.pc);
    if (number != SMV_NONE)
        listing_put_instruction(out, list.code, number);
}

const pane code_pane = {
    .title = "Code",
    .key = '6',
    .where = PLACE_CODE,
    .parent = PANE_SAFEPOINTS,
    .keys =
        (const pane_key[]){
            {". ,", "pick a root", "select one of the row's registers and slots"},
            {"> <", "its uses", "the next and the previous instruction that touches it"},
            {"A", "addresses", "addresses or offsets"},
            {"C", "callers", "list the function's callers"},
            {"→", NULL, "follow the call or the jump; ← comes back"},
            {0},
        },
    .draw = draw,
    .act = act,
    .lines = lines,
    .put_line = put_line,
    .go_to_line = go_to_line,
    .click = click,
    .hint = hint,
    .status = status,
    .copy = copy,
};
