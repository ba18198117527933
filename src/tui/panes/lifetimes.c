/* A line for each location and a column for each safepoint. */
#include <inttypes.h>

#include "tui/panes/pane.h"
#include "tui/panes/uses.h"

enum { NAME_WIDTH = 12, CELL_WIDTH = 2, LABEL_EVERY = 4, CHANGE_WIDTH = 17 };
enum { SEVERAL = 1 << SMV_ROLE_COUNT };

typedef struct {
    uint32_t left;
    unsigned drawn; /* the roles on the screen, and SEVERAL if a location has two at once */
} lifetimes_state;

static int grid_start(const pane_turn *turn)
{
    return GUTTER + NAME_WIDTH + (turn->view->options.radix == RADIX_HEX ? 1 : 0);
}

static int columns_of(const pane_turn *turn)
{
    int room = turn->area.width - grid_start(turn);
    int columns = (room >= 3 * CHANGE_WIDTH ? room - CHANGE_WIDTH : room) / CELL_WIDTH;
    uint32_t rows = turn->view->meaning->row_count;
    return columns < 1 ? 1 : (uint32_t)columns > rows ? (int)rows : columns;
}

static uint32_t cursor_of(const view_state *view)
{
    return view->at.has_location ? smv_lifetimes_find(view->lifetimes, view->at.location)
                                 : SMV_NONE;
}

static void draw_offsets(pen p, const pane_turn *turn)
{
    const lifetimes_state *own = turn->state;
    const view_state *view = turn->view;
    for (int column = 0; column < columns_of(turn); column++) {
        uint32_t row = own->left + (uint32_t)column;
        bool selected = row == view->at.row;
        bool crowds = view->at.row - row < LABEL_EVERY || row - view->at.row < LABEL_EVERY;
        if (!selected && (row % LABEL_EVERY || crowds))
            continue;
        pen_skip_to(&p, grid_start(turn) + column * CELL_WIDTH);
        spelled label = spell_offset(view_speller(view), view->meaning->rows[row].offset);
        if (selected || canvas_width(label.text) < pen_room(&p))
            pen_format(&p, selected ? paint_group(SMV_GROUP_ROWS) | STYLE_BOLD : INK_FAINT, "%s%s",
                       selected ? "▶" : "│", label.text);
    }
}

static void tell_change(strbuf *words, smv_role_change change)
{
    for (smv_role role = 0; role < SMV_ROLE_COUNT; role++) {
        if (change.gained >> role & 1)
            strbuf_add(words, " +%s", smv_role_about(role)->name);
        if (change.lost >> role & 1)
            strbuf_add(words, " -%s", smv_role_about(role)->name);
    }
}

static void draw_location(pen p, const pane_turn *turn, uint32_t number)
{
    lifetimes_state *own = turn->state;
    const view_state *view = turn->view;
    smv_location location = smv_lifetimes_location(view->lifetimes, number);
    bool selected = number == cursor_of(view);
    paint_gutter(&p, selected, false);
    pen_text(&p, paint_location_ink(location) | (selected ? STYLE_BOLD : 0U),
             spell_location(view_speller(view), location).text);
    for (int column = 0; column < columns_of(turn); column++) {
        uint32_t row = own->left + (uint32_t)column;
        unsigned roles = smv_lifetimes_roles(view->lifetimes, number, row);
        smv_role_change change = smv_lifetimes_change(view->lifetimes, number, row);
        style look = roles ? paint_location_ink(location) : INK_FAINT;
        own->drawn |= roles & (roles - 1) ? SEVERAL : roles;
        if (change.gained)
            look |= STYLE_BOLD;
        if (row == view->at.row)
            look = (selected && turn->focused ? INK_ACCENT : look) | STYLE_REVERSE;
        pen_skip_to(&p, grid_start(turn) + column * CELL_WIDTH);
        pen_text(&p, look, !roles && change.lost ? "×" : paint_roles(roles));
        bool lasts = roles && smv_lifetimes_roles(view->lifetimes, number, row + 1);
        if (lasts && column + 1 < columns_of(turn) && pen_room(&p))
            pen_text(&p, paint_location_ink(location), "─");
    }
    if (view->at.row != SMV_NONE && pen_room(&p) >= CHANGE_WIDTH / 2) {
        smv_role_change change = smv_lifetimes_change(view->lifetimes, number, view->at.row);
        char text[256];
        strbuf words = STRBUF(text);
        tell_change(&words, change);
        pen_format(&p, change.gained ? INK_GOOD : INK_BAD, " %s", text);
        words = STRBUF(text);
        uses_tell_variable(&words, view, view->at.row, location);
        pen_format(&p, INK_PLAIN, " %s", text);
    }
}

/* It has every symbol that is on the screen. */
static void draw_legend(pen p, unsigned drawn)
{
    pen_skip_to(&p, GUTTER);
    for (smv_role role = 0; role < SMV_ROLE_COUNT; role++)
        if (drawn >> role & 1)
            pen_format(&p, INK_FAINT, "%s %s  ", paint_roles(1U << role),
                       smv_role_about(role)->name);
    if (drawn & SEVERAL)
        pen_format(&p, INK_FAINT, "%s several  ", paint_roles(~0U));
    pen_text(&p, INK_FAINT, "× ends");
}

static void draw(const pane_turn *turn, canvas *sheet)
{
    lifetimes_state *own = turn->state;
    const view_state *view = turn->view;
    uint32_t count = smv_lifetimes_count(view->lifetimes);
    if (paint_absence(sheet, turn->area, view, true))
        return;
    if (count == 0) {
        paint_remark(sheet, turn->area, INK_FAINT, "No row of this function names a location.");
        return;
    }
    paint_scroll(&own->left, view->at.row, view->meaning->row_count, columns_of(turn));
    int height = turn->area.height - 1 - (turn->area.height > 3);
    uint32_t top = pane_scroll(turn, cursor_of(view), count, height);
    draw_offsets(pen_at(sheet, turn->area, 0), turn);
    own->drawn = 0;
    for (int y = 0; y < height && top + (uint32_t)y < count; y++)
        draw_location(pen_at(sheet, turn->area, y + 1), turn, top + (uint32_t)y);
    draw_legend(pen_at(sheet, turn->area, height + 1), own->drawn);
}

static uint32_t lines(const pane_turn *turn, uint32_t *cursor)
{
    *cursor = cursor_of(turn->view);
    return smv_lifetimes_count(turn->view->lifetimes);
}

static void put_line(const pane_turn *turn, pen *p, uint32_t line)
{
    const view_state *view = turn->view;
    smv_location location = smv_lifetimes_location(view->lifetimes, line);
    char text[256];
    strbuf words = STRBUF(text);
    uses_tell_variable(&words, view, view->at.row, location);
    pen_format(p, INK_PLAIN, "%s %s", spell_location(view_speller(view), location).text, text);
}

static intent go_to_line(const pane_turn *turn, uint32_t line)
{
    return choose_location(smv_lifetimes_location(turn->view->lifetimes, line));
}

static intent act(const pane_turn *turn, action what)
{
    const view_state *view = turn->view;
    uint32_t row = view->at.row;
    uint32_t rows = view->meaning->row_count;
    uint32_t location = cursor_of(view);
    if (what == ACTION_BACK || (what == ACTION_LEFT && (row == 0 || rows == 0)))
        return (intent){.back = true};
    if (what == ACTION_OPEN || (what == ACTION_RIGHT && row + 1 == rows))
        return (intent){.open = PANE_CODE};
    if (what == ACTION_LEFT || what == ACTION_RIGHT)
        what = what == ACTION_LEFT ? ACTION_UP : ACTION_DOWN;
    else if (what != ACTION_FIRST && what != ACTION_LAST)
        return keys_move(what, &location, smv_lifetimes_count(view->lifetimes),
                         turn->area.height - 1)
                   ? choose_location(smv_lifetimes_location(view->lifetimes, location))
                   : (intent){0};
    return keys_move(what, &row, rows, 1) ? choose(SELECT_ROW, row) : (intent){0};
}

static int wanted_lines(const view_state *view)
{
    return (int)smv_lifetimes_count(view->lifetimes) + 2;
}

static intent click(const pane_turn *turn, int x, int y)
{
    const lifetimes_state *own = turn->state;
    const view_state *view = turn->view;
    int column = (x - grid_start(turn)) / CELL_WIDTH;
    uint32_t location = turn->window->top + (uint32_t)y - 1;
    intent clicked = {0};
    if (x >= grid_start(turn) && column < columns_of(turn))
        clicked = choose(SELECT_ROW, own->left + (uint32_t)column);
    if (y > 0 && location < smv_lifetimes_count(view->lifetimes))
        clicked.then = choose_location(smv_lifetimes_location(view->lifetimes, location)).select;
    return clicked;
}

static void status(const pane_turn *turn, strbuf *words)
{
    const lifetimes_state *own = turn->state;
    uint32_t rows = turn->view->meaning->row_count, shown = (uint32_t)columns_of(turn);
    if (shown < rows)
        strbuf_add(words, "rows %" PRIu32 "–%" PRIu32 " of %" PRIu32, own->left + 1,
                   own->left + shown, rows);
}

static void explain(const pane_turn *turn, strbuf *words)
{
    const view_state *view = turn->view;
    if (view->at.row == SMV_NONE)
        return;
    if (view->at.row == 0)
        strbuf_add(words, "At the first row, +0x%" PRIx64 ":", view->at.pc);
    else
        strbuf_add(words, "From +0x%" PRIx64 " to +0x%" PRIx64 ":",
                   view->meaning->rows[view->at.row - 1].offset, view->at.pc);
    const char *separator = " ";
    for (uint32_t i = 0; i < smv_lifetimes_count(view->lifetimes) && !words->full; i++) {
        smv_role_change change = smv_lifetimes_change(view->lifetimes, i, view->at.row);
        if (!change.gained && !change.lost)
            continue;
        strbuf_add(
            words, "%s%s", separator,
            spell_location(view_speller(view), smv_lifetimes_location(view->lifetimes, i)).text);
        tell_change(words, change);
        separator = ", ";
    }
    if (*separator == ' ')
        strbuf_add(words, " nothing %s", view->at.row ? "changes" : "is live");
}

const pane lifetimes_pane = {
    .title = "Lifetimes",
    .short_title = "Life",
    .key = '7',
    .where = PLACE_CODE,
    .parent = PANE_SAFEPOINTS,
    .across = "row",
    .keys =
        (const pane_key[]){
            {"> <", "its uses", "the next and the previous instruction that touches the location"},
            {"W", "why", "why the location is a root at this row, or why not"},
            {"← →", NULL, "the row before and after"},
            {"Enter", NULL, "the code at this row"},
            {0},
        },
    .state_size = sizeof(lifetimes_state),
    .draw = draw,
    .act = act,
    .lines = lines,
    .put_line = put_line,
    .go_to_line = go_to_line,
    .arrive = pane_first_location,
    .click = click,
    .wanted_lines = wanted_lines,
    .status = status,
    .explain = explain,
};
