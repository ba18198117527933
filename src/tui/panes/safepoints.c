/* The selected function's rows, decoded. A PC that is no safepoint gets a line of its own. */
#include <inttypes.h>

#include "output/text.h"
#include "tui/panes/pane.h"
#include "tui/panes/safepoint_line.h"
#include "tui/panes/uses.h"
#include "tui/view/row_order.h"

enum { OFFSET_WIDTH = 8, COUNT_WIDTH = 3, ROWS_MEASURED = 2000, WIDEST_CALLEE = 32 };

typedef struct {
    unsigned load;
    row_order order;
    int selected_lines; /* that the selected row took when it was drawn */
    bool has_lines;
    unsigned roles; /* that the rows have */
    int count_width;
} safepoints_state;

static safepoints_state *state_of(const pane_turn *turn)
{
    safepoints_state *own = turn->state;
    const smv_meaning *meaning = turn->view->meaning;
    if (own->load == turn->view->loads)
        return own;
    row_order_free(&own->order);
    *own = (safepoints_state){.load = turn->view->loads,
                              .has_lines = meaning->row_count > ROWS_MEASURED,
                              .count_width = COUNT_WIDTH};
    for (uint32_t row = 0; row < meaning->row_count && row < ROWS_MEASURED; row++) {
        own->has_lines |= meaning->rows[row].line != 0;
        if (meaning->rows[row].use_count >= 100)
            own->count_width = meaning->rows[row].use_count >= 1000 ? 7 : COUNT_WIDTH + 1;
    }
    for (uint32_t i = 0; i < meaning->use_count && i < 32 * ROWS_MEASURED; i++)
        own->roles |= 1U << meaning->uses[i].role;
    return own;
}

/* The line that stands for the stray PC, or SMV_NONE. It has no neighbours in another order. */
static uint32_t stray_line(const pane_turn *turn)
{
    const view_state *view = turn->view;
    if (!view->at.has_pc || view->at.row != SMV_NONE)
        return SMV_NONE;
    return row_order_is_plain(&state_of(turn)->order) ? row_from(view->meaning, view->at.pc) : 0;
}

static uint32_t row_of_line(const pane_turn *turn, uint32_t line)
{
    return row_order_at(&state_of(turn)->order, line > stray_line(turn) ? line - 1 : line);
}

static uint32_t lines(const pane_turn *turn, uint32_t *cursor)
{
    uint32_t row = turn->view->at.row, stray = stray_line(turn);
    *cursor = row == SMV_NONE ? stray : row_order_place(&state_of(turn)->order, row);
    return view_row_count(turn->view) + (stray != SMV_NONE);
}

static safepoint_columns columns_of(const pane_turn *turn, int width)
{
    const safepoints_state *own = state_of(turn);
    safepoint_columns end = {.offset = GUTTER + OFFSET_WIDTH};
    end.line = end.offset + (own->has_lines ? SAFEPOINT_LINE_WIDTH : 0);
    int callee = (width - end.line) * 36 / 100;
    bool has_code =
        view_code(turn->view, &(const char *){0}) || disassembly_is_pending(turn->view->code);
    /* A lesson has no room to spare, and does not speak of calls. */
    if (!has_code || callee < 9 || turn->in_mode)
        callee = 0;
    end.callee = end.line + (callee < WIDEST_CALLEE ? callee : WIDEST_CALLEE);
    end.count = end.callee + own->count_width;
    return end;
}

static void draw_titles(pen p, const pane_turn *turn, safepoint_columns end)
{
    const safepoints_state *own = state_of(turn);
    const row_order *order = &own->order;
    pen_skip_to(&p, GUTTER);
    paint_title(&p, "offset", order->key == ROWS_BY_OFFSET, order->reversed);
    pen_skip_to(&p, end.offset);
    if (own->has_lines)
        paint_title(&p, "line", order->key == ROWS_BY_LINE, order->reversed);
    pen_skip_to(&p, end.line);
    pen_text(&p, INK_FAINT, end.callee > end.line ? "after" : "");
    pen_skip_to(&p, end.callee);
    paint_title(&p, "roots", order->key == ROWS_BY_ROOTS, !order->reversed);
    for (smv_role role = SMV_ROOT + 1; role < SMV_ROLE_COUNT; role++) {
        char title[48];
        snprintf(title, sizeof title, "  %s%s%s", paint_roles(1U << role), paint_role_gap(),
                 smv_role_about(role)->plural);
        if (own->roles >> role & 1 && canvas_width(title) <= pen_room(&p))
            pen_text(&p, INK_FAINT, title);
    }
}

static void put_line(const pane_turn *turn, pen *p, uint32_t line)
{
    if (line != stray_line(turn))
        safepoint_put(p, turn->view, row_of_line(turn, line), columns_of(turn, pen_room(p)),
                      row_order_is_plain(&state_of(turn)->order));
}

static int title_lines(const pane_turn *turn)
{
    return turn->area.height > 2;
}

/* Draws the source line or the fault at the bottom, and returns the lines left above. */
static int draw_foot(const pane_turn *turn, canvas *sheet)
{
    const view_state *view = turn->view;
    int last = turn->area.height - 1;
    const char *source = view_source(view, view->at.row);
    const char *trouble = view_naming_trouble(view);
    if (last < 3 || (!source && !trouble && !smv_map_error(view->map)))
        return turn->area.height;
    pen p = pen_at(sheet, turn->area, last);
    if (smv_map_error(view->map)) {
        pen_format(&p, INK_BAD, "! %s", smv_map_error(view->map)->message);
    } else if (trouble && (!source || view->at.row == 0)) {
        pen_format(&p, INK_BAD, "! no variables: %s", trouble);
    } else if (source) {
        const smv_row *row = &view->meaning->rows[view->at.row];
        pen_format(&p, paint_group(SMV_GROUP_LINES), "  %s%s%" PRIu32 " │ ",
                   row->source ? words_base_name(row->source) : "", row->source ? ":" : "",
                   row->line);
        pen_text(&p, INK_PLAIN, source + strspn(source, " "));
    }
    return last;
}

static void draw_stray(pen p, const pane_turn *turn)
{
    const view_state *view = turn->view;
    style look = view->at.on_instruction ? INK_FAINT : INK_BAD;
    paint_gutter(&p, true, false);
    pen_format(&p, look, "%s is not a safepoint",
               spell_offset(view_speller(view), view->at.pc).text);
    pen_restyle(&p, turn->focused ? look | STYLE_REVERSE : STYLE_BOLD);
}

static void draw(const pane_turn *turn, canvas *sheet)
{
    safepoints_state *own = state_of(turn);
    const view_state *view = turn->view;
    if (paint_absence(sheet, turn->area, view, true))
        return;
    safepoint_columns end = columns_of(turn, turn->area.width);
    int first = title_lines(turn), last = draw_foot(turn, sheet);
    if (first)
        draw_titles(pen_at(sheet, turn->area, 0), turn, end);

    uint32_t cursor, count = lines(turn, &cursor);
    /* The selected row wraps under its first root or, if that takes too many lines, further left.
     */
    rect wrapped = {turn->area.x + end.count, 0, turn->area.width - end.count, last - first};
    int most = turn->focused && last - first > 4 ? last - first - 2 : (last - first + 1) / 2,
        indent = 0;
    if (uses_paint_wrapped(NULL, wrapped, 0, view, view->at.row) > most)
        indent = end.count - end.offset;
    wrapped = (rect){wrapped.x - indent, 0, wrapped.width + indent, most};
    own->selected_lines = uses_paint_wrapped(NULL, wrapped, indent, view, view->at.row);
    uint32_t line = pane_scroll(turn, cursor, count, last - first - own->selected_lines + 1);
    for (int y = first; y < last && line < count; y++, line++) {
        pen p = pen_at(sheet, turn->area, y);
        if (line == stray_line(turn)) {
            draw_stray(p, turn);
            continue;
        }
        wrapped.y = turn->area.y + y;
        if (line == cursor && own->selected_lines > 1) {
            safepoint_put_head(&p, turn->view, view->at.row, end);
            uses_paint_wrapped(sheet, wrapped, indent, view, view->at.row);
        } else {
            put_line(turn, &p, line);
        }
        for (int i = 0; line == cursor && i < own->selected_lines; i++) {
            p = pen_at(sheet, turn->area, y + i);
            paint_cursor(&p, turn->focused);
        }
        y += line == cursor ? own->selected_lines - 1 : 0;
    }
}

/* The row's first index that leads somewhere, so that one more → shows a table entry. */
static intent open_tables(const view_state *view)
{
    intent opening = {.open = PANE_TABLES};
    uint32_t row = view->at.row == SMV_NONE ? SMV_NONE : row_field(view->map, view->at.row);
    if (row == SMV_NONE)
        return opening;
    uint32_t end = smv_map_field(view->map, row)->end;
    uint32_t field = row;
    while (field < end && !smv_map_field(view->map, field)->link_width)
        field++;
    opening.select.kind = SELECT_FIELD;
    opening.select.value = field < end ? field : row + (row + 1 < end);
    return opening;
}

static intent go_to_line(const pane_turn *turn, uint32_t line)
{
    return line == stray_line(turn) ? (intent){0} : choose(SELECT_ROW, row_of_line(turn, line));
}

/* Whoever sorts wants to see what comes first, unless it is back to the usual order. */
static intent sort(const pane_turn *turn, row_key key, bool reversed)
{
    row_order *order = &state_of(turn)->order;
    if (!turn->view->meaning->row_count)
        return (intent){0};
    if (!row_order_sort(order, turn->view->meaning, key, reversed))
        return (intent){.notice = "out of memory"};
    return row_order_is_plain(order) ? (intent){0} : choose(SELECT_ROW, row_order_at(order, 0));
}

static row_key next_key(const pane_turn *turn)
{
    const safepoints_state *own = state_of(turn);
    return (own->order.key + 1) % (own->has_lines ? ROW_KEY_COUNT : ROWS_BY_LINE);
}

static const char *sort_hint(const pane_turn *turn)
{
    static const char *const hints[] = {"by offset", "busiest", "by line"};
    return hints[next_key(turn)];
}

static intent act(const pane_turn *turn, action what)
{
    const safepoints_state *own = state_of(turn);
    uint32_t line, count = lines(turn, &line);
    if (keys_move(what, &line, count, turn->area.height - 1))
        return go_to_line(turn, line);
    if (what == ACTION_SORT)
        return sort(turn, next_key(turn), false);
    if (what == ACTION_REVERSE)
        return sort(turn, own->order.key, !own->order.reversed);
    if (is_inward(what) && (stray_line(turn) != SMV_NONE || !smv_map_size(turn->view->map)))
        return (intent){.open = PANE_CODE};
    return is_inward(what) ? open_tables(turn->view) : (intent){.back = is_outward(what)};
}

static intent click(const pane_turn *turn, int x, int y)
{
    const safepoints_state *own = state_of(turn);
    safepoint_columns end = columns_of(turn, turn->area.width);
    if (y < title_lines(turn)) {
        row_key key = x < end.offset ? ROWS_BY_OFFSET : x < end.line ? ROWS_BY_LINE : ROWS_BY_ROOTS;
        return x >= end.line && x < end.callee
                   ? (intent){.notice = "These rows do not sort by callee; those that F finds do."}
                   : sort(turn, key, key == own->order.key && !own->order.reversed);
    }
    uint32_t cursor, count = lines(turn, &cursor);
    uint32_t line = turn->window->top + (uint32_t)(y - title_lines(turn));
    for (int i = 1; i < own->selected_lines && line > cursor; i++)
        line--;
    return line < count ? go_to_line(turn, line) : (intent){0};
}

static int wanted_lines(const view_state *view)
{
    enum { TITLE_FOOT_AND_WRAP = 3 };
    return (int)view->meaning->row_count + TITLE_FOOT_AND_WRAP;
}

static const char *hint(const pane_turn *turn)
{
    return act(turn, ACTION_RIGHT).open == PANE_CODE ? "code" : "tables";
}

static void status(const pane_turn *turn, strbuf *words)
{
    uint32_t cursor, count = lines(turn, &cursor);
    if (turn->view->at.row != SMV_NONE)
        strbuf_add(words, "%" PRIu32 "/%" PRIu32, cursor + 1, count);
}

static void explain(const pane_turn *turn, strbuf *words)
{
    view_state *view = turn->view;
    uint32_t row = view->at.row;
    if (row == SMV_NONE)
        return;
    if (view->meaning->rows[row].ignored) {
        strbuf_add(words,
                   "The row at +0x%" PRIx64 " holds nothing, not even a line, so the runtime "
                   "treats it as absent.",
                   view->at.pc);
        return;
    }
    char text[SMV_MAX_NAME];
    const char *callee = turn->in_mode ? NULL : view_call(view, row, text).callee;
    if (callee)
        strbuf_add(words, "after the call of %s", callee);
    const char *inlined = safepoint_inlined_from(view->meaning, row);
    if (inlined)
        strbuf_add(words, "%s* the line is in inlined code%s%s", words->length ? " · " : "",
                   *inlined ? ", " : "", inlined);
    uses_tell_variables(words, view, row);
    if (view_naming_trouble(view))
        strbuf_add(words, "%sno variables: %s", words->length ? " · " : "",
                   view_naming_trouble(view));
    strbuf notes = STRBUF(text);
    words_notes(&notes, view->meaning, row);
    strbuf_add(words, "%s%s", words->length && *text ? " · " : "", text);
}

static void copy(const pane_turn *turn, FILE *out)
{
    const view_state *view = turn->view;
    if (view->at.row == SMV_NONE)
        return;
    text_put(out, view_name(view, view->at.function));
    words_put_whole_row(out, view->arch, view->meaning, view->at.row);
}

static void release(void *own)
{
    row_order_free(&((safepoints_state *)own)->order);
}

const pane safepoints_pane = {
    .title = "Safepoints",
    .also_called = "Rows",
    .key = '2',
    .where = PLACE_ROWS,
    .parent = PANE_FUNCTIONS,
    .sorts = true,
    .keys =
        (const pane_key[]){
            {"s", "busiest", "sort by roots, line or offset; or click a heading"},
            {"4", "bits", "the row's bits"},
            {"6", "code", "the code around the row"},
            {"W", "why", "why a register or slot is a root at this row, or why not"},
            {". ,", NULL, "select one of the row's registers and slots"},
            {"→", NULL, "the row's fields in Tables"},
            {0},
        },
    .state_size = sizeof(safepoints_state),
    .draw = draw,
    .act = act,
    .lines = lines,
    .put_line = put_line,
    .go_to_line = go_to_line,
    .click = click,
    .wanted_lines = wanted_lines,
    .hint = hint,
    .sort_hint = sort_hint,
    .status = status,
    .explain = explain,
    .copy = copy,
    .release = release,
};
