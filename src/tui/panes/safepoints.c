/* The selected function's rows, decoded. A PC that is no safepoint gets a line of its own.
 */
#include <inttypes.h>
#include <string.h>

#include "output/text.h"
#include "output/words.h"
#include "tui/panes/paint.h"
#include "tui/panes/pane.h"

enum {
    OFFSET_WIDTH = 8,
    LINE_WIDTH = 6,
    ROWS_MEASURED = 2000,
    ALL_ROLES = (1 << SMV_ROLE_COUNT) - 1
};

typedef struct {
    uint32_t top;
    unsigned load;
    int selected_lines;         /* that the selected row took when it was drawn */
    int line_width;             /* 0 if no row has a line */
    int needed[SMV_ROLE_COUNT]; /* the widest that each column gets */
} safepoints_state;

/* The line that stands for the stray PC, or SMV_NONE. */
static uint32_t stray_line(const view_state *view)
{
    bool stray = view->at.has_pc && view->at.row == SMV_NONE;
    return stray ? row_from(view->meaning, view->at.pc) : SMV_NONE;
}

static uint32_t row_of_line(const view_state *view, uint32_t line)
{
    return line > stray_line(view) ? line - 1 : line;
}

static uint32_t cursor_line(const view_state *view)
{
    return view->at.row == SMV_NONE ? stray_line(view) : view->at.row;
}

static void measure(safepoints_state *own, const view_state *view)
{
    *own = (safepoints_state){.load = view->loads};
    if (view->meaning->row_count > ROWS_MEASURED)
        own->line_width = LINE_WIDTH;
    for (uint32_t row = 0; row < view->meaning->row_count && row < ROWS_MEASURED; row++) {
        const smv_row *safepoint = &view->meaning->rows[row];
        int width[SMV_ROLE_COUNT] = {0};
        if (safepoint->line)
            own->line_width = LINE_WIDTH;
        for (uint32_t i = 0; i < smv_row_use_count(view->meaning, row) && i < 32; i++) {
            smv_use use;
            char text[WORDS_USE];
            if (!smv_row_use(view->meaning, row, i, &use))
                continue;
            width[use.role] +=
                canvas_width(words_use(view->arch, &view->meaning->frame, &use, text)) + 1 +
                (use.role == SMV_DERIVED);
            if (own->needed[use.role] < width[use.role])
                own->needed[use.role] = width[use.role];
        }
    }
}

/* Gives each role a column if all fit, and returns whether they do. */
static bool fit_columns(const safepoints_state *own, const view_state *view, int room,
                        int width[SMV_ROLE_COUNT])
{
    int total = 0;
    for (smv_role role = 0; role < SMV_ROLE_COUNT; role++) {
        int title = (int)strlen(smv_role_about(role)->plural) + 1;
        width[role] = own->needed[role] > title ? own->needed[role] + 1 : title + 1;
        if (!view->part->has_role[role] || (role != SMV_ROOT && !own->needed[role]))
            width[role] = 0;
        total += width[role];
    }
    return total - 2 <= room;
}

static void draw_titles(pen p, const safepoints_state *own, const int *width)
{
    pen_format(&p, INK_FAINT, "  %-*s%s", OFFSET_WIDTH, "offset", own->line_width ? "line  " : "");
    for (smv_role role = 0; role < SMV_ROLE_COUNT; role++) {
        if (width && width[role]) {
            pen column = pen_take(&p, width[role]);
            pen_text(&column, INK_FAINT, smv_role_about(role)->plural);
        } else if (!width && (role == SMV_ROOT || own->needed[role])) {
            pen_format(&p, INK_FAINT, "%s%s%s  ", role ? paint_roles(1U << role) : "",
                       role ? paint_role_gap() : "", smv_role_about(role)->plural);
        }
    }
}

static bool has_read_line(const view_state *view, uint32_t row)
{
    uint32_t first = view_unread_from(view) == SMV_NONE ? SMV_NONE : row_field(view->map, row);
    for (uint32_t i = first; first != SMV_NONE && i < smv_map_field(view->map, first)->end; i++)
        if (smv_map_field(view->map, i)->group == SMV_GROUP_LINES)
            return view_has_read(view, i);
    return true;
}

static void draw_row_head(pen *p, const safepoints_state *own, const view_state *view, uint32_t row)
{
    const smv_row *safepoint = &view->meaning->rows[row];
    bool marked = links_mark_row(view->map, &view->at, row);
    paint_gutter(p, row == view->at.row, marked);
    pen_format(p, paint_group(SMV_GROUP_ROWS) | (marked ? STYLE_POINTED_AT : 0U), "+0x%" PRIx64,
               safepoint->offset);
    pen_text(p, INK_PLAIN, " ");
    pen_skip_to(p, GUTTER + OFFSET_WIDTH);
    if (safepoint->line && has_read_line(view, row))
        pen_format(p, paint_group(SMV_GROUP_LINES), "%*" PRIu32 "%s ", LINE_WIDTH - 2,
                   safepoint->line, safepoint->source ? "*" : "");
    pen_skip_to(p, GUTTER + OFFSET_WIDTH + own->line_width);
}

static void draw_row_rest(pen *p, const view_state *view, uint32_t row, const int *width)
{
    const smv_row *safepoint = &view->meaning->rows[row];
    if (safepoint->ignored)
        pen_text(p, INK_FAINT, "holds nothing");
    else if (!width)
        paint_uses(p, view, row, ALL_ROLES);
    for (smv_role role = 0; width && role < SMV_ROLE_COUNT; role++) {
        pen column = pen_take(p, width[role]);
        paint_uses(&column, view, row, 1U << role);
    }
    char notes[256];
    strbuf words = STRBUF(notes);
    words_notes(&words, view->meaning, row);
    if (pen_room(p) > 8)
        pen_format(p, INK_FAINT, "%s%s", width ? "" : "  ", notes);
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
    if (last < 3 || (!source && !smv_map_error(view->map)))
        return turn->area.height;
    pen p = pen_at(sheet, turn->area, last);
    if (smv_map_error(view->map)) {
        pen_format(&p, INK_BAD, "! %s", smv_map_error(view->map)->message);
    } else if (source) {
        const smv_row *row = &view->meaning->rows[view->at.row];
        pen_format(&p, paint_group(SMV_GROUP_LINES), "  %s%s%" PRIu32 " │ ",
                   row->source ? words_base_name(row->source) : "", row->source ? ":" : "",
                   row->line);
        pen_text(&p, INK_PLAIN, source + strspn(source, " "));
    }
    return last;
}

static void draw(const pane_turn *turn, canvas *sheet)
{
    safepoints_state *own = turn->state;
    const view_state *view = turn->view;
    if (paint_absence(sheet, turn->area, view, true))
        return;
    if (own->load != view->loads)
        measure(own, view);
    int columns[SMV_ROLE_COUNT];
    int room = turn->area.width - GUTTER - OFFSET_WIDTH - own->line_width;
    const int *width = fit_columns(own, view, room, columns) ? columns : NULL;
    int first = title_lines(turn);
    int end = draw_foot(turn, sheet);
    if (first)
        draw_titles(pen_at(sheet, turn->area, 0), own, width);

    uint32_t stray = stray_line(view);
    uint32_t count = view_row_count(view) + (stray != SMV_NONE);
    rect wrapped = {turn->area.x + turn->area.width - room, 0, room, (end - first + 1) / 2};
    own->selected_lines = width || view->at.row == SMV_NONE
                              ? 1
                              : paint_uses_wrapped(NULL, wrapped, view, view->at.row);
    paint_scroll(&own->top, cursor_line(view), count, end - first - own->selected_lines + 1);
    uint32_t line = own->top;
    for (int y = first; y < end && line < count; y++, line++) {
        pen p = pen_at(sheet, turn->area, y);
        if (line == stray) {
            paint_gutter(&p, true, false);
            pen_format(&p, INK_BAD, "+0x%" PRIx64 " is not a safepoint", view->at.pc);
            pen_restyle(&p, turn->focused ? INK_BAD | STYLE_REVERSE : STYLE_BOLD);
            continue;
        }
        bool selected = line == cursor_line(view);
        draw_row_head(&p, own, view, row_of_line(view, line));
        wrapped.y = turn->area.y + y;
        if (selected && own->selected_lines > 1)
            paint_uses_wrapped(sheet, wrapped, view, view->at.row);
        else
            draw_row_rest(&p, view, row_of_line(view, line), width);
        for (int i = 0; selected && i < own->selected_lines; i++) {
            p = pen_at(sheet, turn->area, y + i);
            paint_cursor(&p, turn->focused);
        }
        y += selected ? own->selected_lines - 1 : 0;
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

static intent act(const pane_turn *turn, action what)
{
    const view_state *view = turn->view;
    uint32_t stray = stray_line(view);
    uint32_t line = cursor_line(view);
    uint32_t count = view->meaning->row_count + (stray != SMV_NONE);
    if (keys_move(what, &line, count, turn->area.height - 1))
        return line == stray ? (intent){0} : choose(SELECT_ROW, row_of_line(view, line));
    if (is_inward(what) && (stray != SMV_NONE || !smv_map_size(view->map)))
        return (intent){.open = PANE_CODE};
    return is_inward(what) ? open_tables(view) : (intent){.back = is_outward(what)};
}

static intent click(const pane_turn *turn, int x, int y)
{
    (void)x;
    const safepoints_state *own = turn->state;
    uint32_t line = own->top + (uint32_t)(y - title_lines(turn));
    for (int i = 1; i < own->selected_lines && line > cursor_line(turn->view); i++)
        line--;
    uint32_t row = row_of_line(turn->view, line);
    if (y < title_lines(turn) || line == stray_line(turn->view) ||
        row >= turn->view->meaning->row_count)
        return (intent){0};
    return choose(SELECT_ROW, row);
}

static const char *hint(const pane_turn *turn)
{
    return act(turn, ACTION_RIGHT).open == PANE_CODE ? "code" : "tables";
}

static void status(const pane_turn *turn, strbuf *words)
{
    const view_state *view = turn->view;
    if (view->at.row != SMV_NONE)
        strbuf_add(words, "%" PRIu32 "/%" PRIu32, view->at.row + 1, view->meaning->row_count);
}

static void explain(const pane_turn *turn, strbuf *words)
{
    const view_state *view = turn->view;
    if (view->at.row != SMV_NONE && view->meaning->rows[view->at.row].ignored)
        strbuf_add(words,
                   "The row at +0x%" PRIx64 " holds nothing, not even a line, so the runtime "
                   "treats it as absent.",
                   view->at.pc);
    if (view->at.row != SMV_NONE)
        words_notes(words, view->meaning, view->at.row);
}

static void copy(const pane_turn *turn, FILE *out)
{
    const view_state *view = turn->view;
    if (view->at.row == SMV_NONE)
        return;
    text_put(out, view_name(view, view->at.function));
    words_put_whole_row(out, view->arch, view->meaning, view->at.row);
}

const pane safepoints_pane = {
    .title = "Safepoints",
    .short_title = "Rows",
    .key = '2',
    .where = PLACE_ROWS,
    .parent = PANE_FUNCTIONS,
    .state_size = sizeof(safepoints_state),
    .draw = draw,
    .act = act,
    .click = click,
    .hint = hint,
    .status = status,
    .explain = explain,
    .copy = copy,
};
