/* The function's instructions, each safepoint after the one that it follows. */
#include "output/listing.h"
#include "tui/panes/code_line.h"
#include "tui/panes/code_notes.h"
#include "tui/panes/code_path.h"
#include "tui/panes/paint.h"
#include "tui/widgets/arrows.h"

enum { MAX_ARROWS = 1024 };

typedef struct {
    bool placed; /* the last draw listed the code, so the window is a place in that */
} code_pane_state;

static bool is_folded(const pane_turn *turn)
{
    return path_is_folded(&turn->view->evidence, &turn->view->at);
}

static bool has_path(const pane_turn *turn)
{
    return path_is_shown(&turn->view->evidence, &turn->view->at);
}

/* The lanes and their column of ends. */
static int arrows_width(const pane_turn *turn)
{
    return turn->area.width >= 70 ? 5 : turn->area.width >= 40 ? 3 : 1;
}

static void put_listed(pen *p, const pane_turn *turn, const code_lines *list, uint32_t line,
                       bool cursor)
{
    const view_state *view = list->view;
    code_line there = code_lines_at(list, line);
    pen gutter = pen_take(p, GUTTER);
    bool marked = there.row != SMV_NONE && links_mark_row(view->map, &view->at, there.row);
    if (there.row == SMV_NONE)
        marked = code_put_instruction(p, list, arrows_width(turn), there.instruction);
    else
        code_put_safepoint(p, list, arrows_width(turn), there.row);
    paint_gutter(&gutter, cursor, marked);
    notes_put(p, list, there);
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
    const code_jump *jumps = disassembly_jumps(list->view->code, &jump_count);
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
    lanes.x += GUTTER + code_pc_width(list);
    lanes.width = arrows_width(turn);
    if (lanes.x + lanes.width < turn->area.x + turn->area.width)
        arrows_draw(sheet, lanes, arrows, count);
}

static void draw(const pane_turn *turn, canvas *sheet)
{
    code_pane_state *own = turn->state;
    code_lines list;
    if (is_folded(turn)) {
        own->placed = false;
        code_path_draw(turn, sheet);
        return;
    }
    if (!code_lines_open(&list, turn->view)) {
        paint_remark(sheet, turn->area, INK_FAINT,
                     list.code ? "This function has no code." : list.reason);
        return;
    }
    uint32_t cursor = code_lines_cursor(&list), *top = &turn->window->top;
    uint32_t height = turn->area.height > 0 ? (uint32_t)turn->area.height : 0;
    /* What led up to a safepoint says more than what follows it. */
    if (cursor + 1 < *top || cursor > *top + height ||
        (!own->placed && (turn->in_mode || has_path(turn))) ||
        (!turn->focused && cursor - *top < height / 3))
        *top = cursor > height * 3 / 5 ? cursor - height * 3 / 5 : 0;
    own->placed = true;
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
    turn->view->evidence.unfolded |= has_path(turn);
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
    /* An edited copy has no other function to go to. */
    if (list->view->overlay->original.map)
        text.target_function = SMV_NONE;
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
    if (is_folded(turn))
        return code_path_act(turn, what);
    if (has_path(turn) && (what == ACTION_FOLD || (is_outward(what) && !turn->followed_link)))
        return code_path_fold(turn);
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
    if (is_folded(turn))
        return code_path_click(turn, y);
    return go_to_line(turn, turn->window->top + (uint32_t)y);
}

static const char *hint(const pane_turn *turn)
{
    code_lines list;
    if (!code_lines_open(&list, turn->view))
        return NULL;
    return is_folded(turn) ? "all the code" : follow(&list).jump ? "follow" : NULL;
}

static void status(const pane_turn *turn, strbuf *words)
{
    const view_state *view = turn->view;
    bool in_process;
    if (code_start_address(view, &(uint64_t){0}, &in_process))
        strbuf_put(words, in_process ? "in the process" : "in the file");
    if (view->at.has_location && !is_folded(turn))
        strbuf_add(words, "%s• touches %s", words->length ? " · " : "",
                   spell_location(view_speller(view), view->at.location).text);
}

static void copy(const pane_turn *turn, FILE *out)
{
    code_lines list;
    if (is_folded(turn))
        code_path_copy(turn, out);
    if (is_folded(turn) || !code_lines_open(&list, turn->view))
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
            {"W", "why", "why it is a root, or is none; again, ask about any register or slot"},
            {"> <", "its uses", "the next and the previous instruction that touches it"},
            {"A", "addresses", "addresses or offsets"},
            {"C", "callers", "list the function's callers"},
            {"→", NULL, "follow the call or the jump; ← comes back"},
            {"Space", NULL, "after V or W, switch between the path and all the code"},
            {0},
        },
    .state_size = sizeof(code_pane_state),
    .draw = draw,
    .act = act,
    .lines = lines,
    .put_line = put_line,
    .go_to_line = go_to_line,
    .click = click,
    .hint = hint,
    .status = status,
    .explain = code_path_explain,
    .copy = copy,
};
