/* The function's instructions, each safepoint after the one that it follows. */
#include <inttypes.h>
#include <string.h>

#include "output/listing.h"
#include "output/words.h"
#include "tui/panes/paint.h"
#include "tui/panes/pane.h"

enum {
    OFFSET_WIDTH = 8,
    DECIMAL_WIDTH = 6,
    MNEMONIC_WIDTH = 7,
    ALL_ROLES = (1 << SMV_ROLE_COUNT) - 1
};

/*
 * The cursor moves by stops. Stop i is instruction i together with the safepoints that come just
 * before it, since both have the same PC. One more stop holds those at the very end.
 */
typedef struct {
    uint32_t top;
    unsigned load;
} code_state;

typedef struct {
    view_state *view;
    smv_code *code;
    uint32_t instructions;
    uint32_t stops;
    const char *reason; /* why `code` is NULL */
} listing_of;

static uint64_t pc_of(const listing_of *list, uint32_t stop)
{
    if (stop < list->instructions)
        return smv_code_at(list->code, stop)->offset;
    const smv_instruction *last = smv_code_at(list->code, list->instructions - 1);
    return (uint64_t)last->offset + last->size;
}

static uint32_t first_row(const listing_of *list, uint32_t stop)
{
    if (stop > list->instructions)
        return list->view->meaning->row_count;
    return stop ? row_from(list->view->meaning, pc_of(list, stop - 1) + 1) : 0;
}

static bool open_listing(listing_of *list, view_state *view)
{
    *list = (listing_of){.view = view};
    list->code = view_code(view, &list->reason);
    list->instructions = list->code ? smv_code_count(list->code) : 0;
    if (list->instructions == 0)
        return false;
    list->stops =
        list->instructions + (first_row(list, list->instructions) < view->meaning->row_count);
    return true;
}

static int lines_of(const listing_of *list, uint32_t stop)
{
    uint32_t from = first_row(list, stop);
    uint32_t to = first_row(list, stop + 1);
    return (to > from ? (int)(to - from) : 0) + (stop < list->instructions);
}

/* The row whose line has the cursor. Further into a row's range, an instruction has it. */
static uint32_t cursor_row(const view_state *view)
{
    uint32_t row = view->at.row;
    return row != SMV_NONE && view->meaning->rows[row].offset == view->at.pc ? row : SMV_NONE;
}

static uint32_t cursor_of(const listing_of *list)
{
    const selection *at = &list->view->at;
    uint32_t holder = at->has_pc ? smv_code_holding(list->code, at->pc) : 0;
    if (holder == SMV_NONE)
        return list->stops - 1;
    bool row_inside = cursor_row(list->view) != SMV_NONE && pc_of(list, holder) != at->pc;
    return row_inside && holder + 1 < list->stops ? holder + 1 : holder;
}

/* The first stop of a window of `lines` that ends with `stop`. */
static uint32_t window_to(const listing_of *list, uint32_t stop, int lines)
{
    lines -= lines_of(list, stop);
    while (stop > 0 && (lines -= lines_of(list, stop - 1)) >= 0)
        stop--;
    return stop;
}

static void scroll_to_cursor(code_state *own, const listing_of *list, int height)
{
    uint32_t cursor = cursor_of(list);
    uint32_t margin = height >= 8 ? 2 : height >= 4;
    uint32_t below = cursor + margin < list->stops ? cursor + margin : list->stops - 1;
    uint32_t lowest = window_to(list, below, height);
    uint32_t highest = cursor > margin ? cursor - margin : 0;
    if (own->load != list->view->loads || own->top > highest + 1 || own->top + 3 < lowest)
        own->top = window_to(list, cursor, height * 2 / 3);
    own->load = list->view->loads;
    own->top = own->top < lowest ? lowest : own->top;
    own->top = own->top > highest ? highest : own->top;
}

/* The selected location stands out; without one, whatever is live at the selected row. */
static style style_of_span(const listing_of *list, const smv_operand_span *span)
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

/* Returns whether any operand stood out. */
static bool draw_operands(pen *p, const listing_of *list, const smv_instruction_text *text)
{
    int done = 0;
    for (uint32_t i = 0; i < text->span_count; i++) {
        const smv_operand_span *span = &text->spans[i];
        style look = span->start < done ? INK_PLAIN : style_of_span(list, span);
        if (look == INK_PLAIN)
            continue;
        pen_format(p, INK_PLAIN, "%.*s", span->start - done, text->operands + done);
        pen_format(p, look, "%.*s", span->length, text->operands + span->start);
        done = span->start + span->length;
    }
    pen_text(p, INK_PLAIN, text->operands + done);
    return done > 0;
}

static void draw_instruction(pen *p, const listing_of *list, uint32_t number, bool cursor)
{
    const smv_instruction *instruction = smv_code_at(list->code, number);
    smv_instruction_text text;
    smv_code_text(list->code, number, &text);
    pen gutter = pen_take(p, GUTTER);
    pen_format(p, INK_FAINT, "+0x%-*" PRIx32 " %*" PRIu32 "  ", OFFSET_WIDTH - 4,
               instruction->offset, DECIMAL_WIDTH - 2, instruction->offset);
    pen_format(p,
               instruction->unreadable ? INK_BAD
               : instruction->call     ? STYLE_BOLD
                                       : INK_PLAIN,
               "%-*s", MNEMONIC_WIDTH, text.mnemonic);
    if (strlen(text.mnemonic) >= MNEMONIC_WIDTH)
        pen_text(p, INK_PLAIN, " ");
    /* A bare address says nothing that the target's name does not. */
    bool named = *text.target && text.span_count == 0 && !strchr(text.operands, ',');
    bool touched = !named && draw_operands(p, list, &text);
    if (*text.target && !named)
        pen_text(p, INK_FAINT, "  ; ");
    pen_name(p, INK_ACCENT, text.target);
    paint_gutter(&gutter, cursor, touched && list->view->at.has_location);
}

static void draw_safepoint(pen *p, const view_state *view, uint32_t row)
{
    const smv_row *safepoint = &view->meaning->rows[row];
    paint_gutter(p, row == cursor_row(view), links_mark_row(view->map, &view->at, row));
    pen_format(p, paint_group(SMV_GROUP_ROWS), "+0x%-*" PRIx64 " %*" PRIu64 "  └ ",
               OFFSET_WIDTH - 4, safepoint->offset, DECIMAL_WIDTH - 2, safepoint->offset);
    if (safepoint->line)
        pen_format(p, paint_group(SMV_GROUP_LINES), "line %" PRIu32 "  ", safepoint->line);
    if (row_first_use(view->meaning, row, &(smv_use){0}))
        paint_uses(p, view, row, ALL_ROLES);
    else
        pen_text(p, INK_FAINT, "no roots");
    const char *source = view_source(view, row);
    if (source && pen_room(p) > 16)
        pen_format(p, INK_FAINT, "   %s", source + strspn(source, " "));
}

static void draw(const pane_turn *turn, canvas *sheet)
{
    code_state *own = turn->state;
    const view_state *view = turn->view;
    listing_of list;
    if (!open_listing(&list, turn->view)) {
        paint_remark(sheet, turn->area, INK_FAINT,
                     list.code ? "This function has no code." : list.reason);
        return;
    }
    scroll_to_cursor(own, &list, turn->area.height);
    uint32_t cursor = cursor_row(view) == SMV_NONE ? cursor_of(&list) : SMV_NONE;
    int y = 0;
    for (uint32_t stop = own->top; stop < list.stops && y < turn->area.height; stop++) {
        uint32_t end = first_row(&list, stop + 1);
        for (uint32_t row = first_row(&list, stop); row < end && y < turn->area.height; row++) {
            pen p = pen_at(sheet, turn->area, y++);
            draw_safepoint(&p, view, row);
            if (row == cursor_row(view))
                paint_cursor(&p, turn->focused);
        }
        if (stop < list.instructions) {
            pen p = pen_at(sheet, turn->area, y++);
            draw_instruction(&p, &list, stop, stop == cursor);
            if (stop == cursor)
                paint_cursor(&p, turn->focused);
        }
    }
}

static intent go_to(const listing_of *list, uint32_t stop)
{
    uint32_t row = first_row(list, stop);
    return row < first_row(list, stop + 1) ? choose(SELECT_ROW, row)
                                           : choose(SELECT_PC, pc_of(list, stop));
}

/* Follows the call that the selected safepoint returns from, or the jump under the cursor. */
static intent follow(const listing_of *list)
{
    const selection *at = &list->view->at;
    uint32_t number = cursor_row(list->view) == SMV_NONE ? cursor_of(list)
                                                         : smv_code_ending_at(list->code, at->pc);
    if (number >= list->instructions)
        return (intent){0};
    smv_instruction_text text;
    smv_code_text(list->code, number, &text);
    intent following = text.target_function != SMV_NONE
                           ? choose(SELECT_FUNCTION, text.target_function)
                           : choose(SELECT_PC, text.target_offset);
    following.open = PANE_CODE;
    following.jump = true;
    bool leads = text.target_function != SMV_NONE || text.target_offset != SMV_NONE;
    return leads ? following : (intent){0};
}

static intent act(const pane_turn *turn, action what)
{
    listing_of list;
    if (!open_listing(&list, turn->view) || is_outward(what))
        return (intent){.back = is_outward(what)};
    uint32_t stop = cursor_of(&list);
    if (keys_move(what, &stop, list.stops, turn->area.height * 3 / 4))
        return go_to(&list, stop);
    return is_inward(what) ? follow(&list) : (intent){0};
}

static intent click(const pane_turn *turn, int x, int y)
{
    (void)x;
    listing_of list;
    if (!open_listing(&list, turn->view))
        return (intent){0};
    uint32_t stop = ((code_state *)turn->state)->top;
    while (stop < list.stops && (y -= lines_of(&list, stop)) >= 0)
        stop++;
    return stop < list.stops ? go_to(&list, stop) : (intent){0};
}

static const char *hint(const pane_turn *turn)
{
    return act(turn, ACTION_RIGHT).jump ? "follow" : NULL;
}

static void status(const pane_turn *turn, strbuf *words)
{
    char name[SMV_LOCATION_TEXT];
    const view_state *view = turn->view;
    if (view->at.has_location)
        strbuf_add(words, "• touches %s", smv_location_text(view->arch, view->at.location, name));
    else if (row_first_use(view->meaning, view->at.row, &(smv_use){0}))
        strbuf_add(words, ". picks a root");
}

static void copy(const pane_turn *turn, FILE *out)
{
    listing_of list;
    if (open_listing(&list, turn->view) && cursor_of(&list) < list.instructions)
        listing_put_instruction(out, list.code, cursor_of(&list));
}

const pane code_pane = {
    .title = "Code",
    .key = '6',
    .where = PLACE_ROWS,
    .parent = PANE_SAFEPOINTS,
    .wants_height = true,
    .state_size = sizeof(code_state),
    .draw = draw,
    .act = act,
    .click = click,
    .hint = hint,
    .status = status,
    .copy = copy,
};
