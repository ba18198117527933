/* Bits as the map's plain bytes, with a bracket under each field. */
#include <inttypes.h>

#include "tui/panes/bits.h"
#include "tui/view/records.h"

enum { BYTE_CELLS = 9 };

/* A strip is a line of bytes: hex above, bits, and brackets below, if there is room for three. */
typedef struct {
    int margin;
    uint32_t bits;  /* in a strip */
    int lines;      /* of a strip */
    int shown;      /* strips */
    uint32_t total; /* bits in the map */
} grid;

static grid grid_of(const pane_turn *turn)
{
    const smv_map *map = turn->view->map;
    int digits = snprintf(NULL, 0, "%" PRIx64, smv_map_byte_address(map, smv_map_size(map)));
    grid g = {.margin = turn->area.width < 3 * BYTE_CELLS ? 0 : digits + 3,
              .lines = turn->area.height < 3 ? 1 : 3,
              .total = smv_map_size(map) * 8};
    int bytes = (turn->area.width - g.margin + 1) / BYTE_CELLS;
    /* Whole words read better, where that wastes little. */
    if (!turn->view->part->bit_packed && bytes > 4)
        bytes -= bytes % 4;
    g.bits = 8 * (uint32_t)(bytes < 1 ? 1 : bytes);
    g.shown = turn->area.height < 1 ? 1 : turn->area.height / g.lines;
    return g;
}

static uint32_t flipped(const view_state *view, uint32_t bit)
{
    return view->options.most_significant_first ? bit ^ 7 : bit;
}

static int column_of(const grid *g, uint32_t position)
{
    int within = (int)(position % g->bits);
    return g->margin + within + within / 8;
}

static uint32_t bracket_at(const view_state *view, uint32_t bit)
{
    return bit < view_unread_from(view) ? records_cell_at(view->map, bit) : SMV_NONE;
}

static void draw_bracket(pen *p, const view_state *view, uint32_t field, style look, int width)
{
    pen bracket = pen_take(p, width);
    smv_description words = {.label = "unread"};
    if (field == SMV_NONE && view_unread_from(view) != SMV_NONE)
        return;
    if (field != SMV_NONE)
        smv_map_describe(view->map, field, &words);
    if (width == 1) {
        pen_text(&bracket, look, "╵");
        return;
    }
    int room = width - 2;
    int label = canvas_width(words.label);
    pen_text(&bracket, look, "└");
    if (label + 2 <= room) {
        pen_repeat(&bracket, look, "─", (room - label - 2) / 2);
        pen_format(&bracket, look, " %s ", words.label);
    } else if (label <= room + 1) {
        /* The last letter says more than the closing corner would. */
        pen_text(&bracket, look, words.label);
        if (label > room)
            return;
    }
    pen_repeat(&bracket, look, "─", pen_room(&bracket) - 1);
    pen_text(&bracket, look, "┘");
}

/* The selected field has its name beside its bracket, in place of its neighbours'. */
static void draw_selected_name(pen p, const view_state *view, const grid *g, uint32_t strip)
{
    const smv_field *selected =
        view->at.field == SMV_NONE ? NULL : smv_map_field(view->map, view->at.field);
    uint32_t field = selected ? bracket_at(view, view->at.bit) : SMV_NONE;
    if (field == SMV_NONE || (!selected->leaf && !selected->compound) ||
        view->at.bit / g->bits != strip)
        return;
    uint32_t from = flipped(view, view->at.bit), to = from;
    while (from % g->bits && bracket_at(view, flipped(view, from - 1)) == field)
        from--;
    while ((to + 1) % g->bits && bracket_at(view, flipped(view, to + 1)) == field)
        to++;
    smv_description words;
    smv_map_describe(view->map, field, &words);
    int width = canvas_width(words.label), column = column_of(g, from);
    if (width <= column_of(g, to) - column)
        return;
    int after = column_of(g, to) + 1,
        side = after + width < pen_room(&p) || column <= width ? 1 : -1;
    int start = side > 0 ? after : column - width;
    /* A part of a bracket or of its name would mislead. */
    for (int x = p.left + (side > 0 ? start + width : start - 1); x >= p.left && x < p.right;
         x += side) {
        cell *rest = canvas_cell(p.sheet, x, p.y);
        if (wcschr(side > 0 ? L"└╵+|" : L"┘╵+|", rest->code))
            break;
        rest->code = ' ';
    }
    pen_skip_to(&p, start);
    pen_text(&p, paint_group(selected->group) | STYLE_BOLD, words.label);
}

static void draw_bytes(pen p, const view_state *view, const grid *g, uint32_t first, uint32_t end)
{
    if (g->margin)
        pen_format(&p, INK_FAINT, " %0*" PRIx64, g->margin - 3,
                   smv_map_byte_address(view->map, first / 8));
    for (uint32_t bit = first; bit < end; bit += 8) {
        uint64_t address = smv_map_byte_address(view->map, bit / 8);
        bool leaps = bit > first && address != smv_map_byte_address(view->map, bit / 8 - 1) + 1;
        pen_skip_to(&p, column_of(g, bit));
        bool changed = bits_changed(view, bit / 8);
        if (changed && bit / 8 < view->overlay->earlier_size)
            pen_format(&p, INK_FAINT, "%02x", view->overlay->earlier[bit / 8]);
        pen_format(&p, changed ? INK_BAD | STYLE_BOLD : INK_PLAIN, "%s%02x", changed ? "→" : "",
                   smv_map_byte(view->map, bit / 8));
        /* A map in several pieces goes on somewhere else. */
        if (leaps)
            pen_format(&p, INK_ACCENT, "@%s%" PRIx64, address > 0xfffff ? "…" : "",
                       address > 0xfffff ? address & 0xffff : address);
    }
}

/* A field keeps its shade from one strip to the next. */
typedef struct {
    uint32_t field;
    bool alternate;
} shading;

static void draw_strip(const pane_turn *turn, canvas *sheet, const grid *g, uint32_t strip, int y,
                       shading *last)
{
    const view_state *view = turn->view;
    uint32_t first = strip * g->bits;
    uint32_t end = first + g->bits < g->total ? first + g->bits : g->total;
    if (g->lines > 1)
        draw_bytes(pen_at(sheet, turn->area, y++), view, g, first, end);
    pen digits = pen_at(sheet, turn->area, y);
    pen brackets = pen_at(sheet, turn->area, g->lines > 1 ? y + 1 : -1);
    for (uint32_t from = first, to = first; from < end; from = to) {
        uint32_t field = bracket_at(view, flipped(view, from));
        bool alternate = last->alternate != (field != last->field);
        *last = (shading){field, alternate};
        for (; to < end && bracket_at(view, flipped(view, to)) == field; to++) {
            uint32_t bit = flipped(view, to);
            style look = bits_style(view, bit, alternate);
            if (to > from && to % 8 == 0)
                pen_text(&digits, look & bits_style(view, flipped(view, to - 1), alternate), " ");
            pen_skip_to(&digits, column_of(g, to));
            bits_put(&digits, turn, bit, look);
        }
        style look = bits_style(view, flipped(view, to - 1), alternate);
        if (look & (STYLE_REVERSE | STYLE_UNDERLINE))
            look = (look & (STYLE_INK | STYLE_ALTERNATE)) | STYLE_BOLD;
        pen_skip_to(&brackets, column_of(g, from));
        draw_bracket(&brackets, view, field, look, column_of(g, to - 1) - column_of(g, from) + 1);
    }
    brackets.x = brackets.left;
    draw_selected_name(brackets, view, g, strip);
}

static void draw(const pane_turn *turn, canvas *sheet)
{
    pane_window *own = turn->window;
    const view_state *view = turn->view;
    grid g = grid_of(turn);
    uint32_t strips = (g.total + g.bits - 1) / g.bits;
    if (view->at.field != SMV_NONE) {
        const smv_field *field = smv_map_field(view->map, view->at.field);
        uint32_t last = (field->bit + field->width - (field->width > 0)) / g.bits;
        if (!turn->focused || view->at.bit == field->bit)
            paint_scroll(&own->top, last, strips, g.shown);
    }
    bool nowhere = view->at.field == SMV_NONE && view->at.bit == 0 && !turn->focused;
    pane_scroll(turn, nowhere ? SMV_NONE : view->at.bit / g.bits, strips, g.shown);
    shading shade = {SMV_NONE, true};
    for (int i = 0; i * g.lines < turn->area.height - (i > 0 && g.lines > 1) &&
                    own->top + (uint32_t)i < strips;
         i++)
        draw_strip(turn, sheet, &g, own->top + (uint32_t)i, i * g.lines, &shade);
}

static uint32_t move(const pane_turn *turn, int lines)
{
    grid g = grid_of(turn);
    uint32_t position = flipped(turn->view, turn->view->at.bit);
    int64_t strip = position / g.bits, last = (g.total - 1) / g.bits, wanted = strip + lines;
    wanted = wanted < 0 ? 0 : wanted > last ? last : wanted;
    position = (uint32_t)wanted * g.bits + position % g.bits;
    return wanted == strip ? SMV_NONE
                           : flipped(turn->view, position < g.total ? position : g.total - 1);
}

static uint32_t bit_under(const pane_turn *turn, int x, int y)
{
    grid g = grid_of(turn);
    uint32_t column = x < g.margin ? 0 : (uint32_t)(x - g.margin);
    uint32_t within = column - (column + 1) / BYTE_CELLS;
    uint32_t position = (turn->window->top + (uint32_t)(y / g.lines)) * g.bits + within;
    return within < g.bits && position < g.total ? flipped(turn->view, position) : SMV_NONE;
}

const bits_view bits_as_bytes = {draw, flipped, move, bit_under, 3, NULL};
