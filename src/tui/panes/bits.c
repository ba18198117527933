/* The map's bytes and bits, with a bracket under each field. */
#include <inttypes.h>

#include "tui/panes/paint.h"
#include "tui/panes/pane.h"

enum { BYTE_CELLS = 9 };

typedef struct {
    uint32_t top;
} bits_state;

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

/* From a bit to its place in reading order, and back. */
static uint32_t flipped(const view_state *view, uint32_t bit)
{
    return view->most_significant_first ? bit ^ 7 : bit;
}

static int column_of(const grid *g, uint32_t position)
{
    int within = (int)(position % g->bits);
    return g->margin + within + within / 8;
}

/* The field that one bracket stands for: a number written in parts is still one. */
static uint32_t bracket_at(const view_state *view, uint32_t bit)
{
    const smv_map *map = view->map;
    if (bit >= view_unread_from(view))
        return SMV_NONE;
    uint32_t leaf = smv_map_leaf_at(map, bit);
    uint32_t parent = leaf == SMV_NONE ? SMV_NONE : smv_map_field(map, leaf)->parent;
    return parent != SMV_NONE && smv_map_field(map, parent)->compound ? parent : leaf;
}

static unsigned changed_bits(const view_state *view, uint32_t byte)
{
    if (!view->overlay->earlier)
        return 0;
    return byte < view->overlay->earlier_size
               ? view->overlay->earlier[byte] ^ smv_map_byte(view->map, byte)
               : 0xffU;
}

static style style_of(const view_state *view, uint32_t bit, bool alternate)
{
    uint32_t leaf = smv_map_leaf_at(view->map, bit);
    if (bit >= view_unread_from(view))
        return INK_FAINT;
    if (leaf == SMV_NONE)
        return smv_map_error(view->map) ? INK_BAD : INK_FAINT;
    style look = paint_group(smv_map_field(view->map, leaf)->group);
    look |= alternate ? STYLE_ALTERNATE : 0U;
    if (changed_bits(view, bit / 8) >> bit % 8 & 1)
        look = INK_BAD | STYLE_BOLD;
    const smv_field *selected =
        view->at.field == SMV_NONE ? NULL : smv_map_field(view->map, view->at.field);
    if (selected && bit - selected->bit < selected->width)
        return look | STYLE_REVERSE;
    return !view->overlay->hides_answers && links_overlap(&view->pointed, bit, 1)
               ? look | STYLE_POINTED_AT
               : look;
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
    } else {
        /* One more letter says more than the closing corner would. */
        pen_format(&bracket, look, "%.*s", room + 1, words.label);
        if (label > room)
            return;
    }
    pen_repeat(&bracket, look, "─", pen_room(&bracket) - 1);
    pen_text(&bracket, look, "┘");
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
        bool changed = changed_bits(view, bit / 8);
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
            style look = style_of(view, bit, alternate);
            if (to > from && to % 8 == 0)
                pen_text(&digits, look & style_of(view, flipped(view, to - 1), alternate), " ");
            pen_skip_to(&digits, column_of(g, to));
            if (bit == view->at.bit && turn->focused) {
                look = INK_PLAIN | STYLE_REVERSE | STYLE_POINTED_AT;
                sheet->cursor_x = pen_room(&digits) ? digits.x : -1;
                sheet->cursor_y = digits.y;
            }
            pen_text(&digits, look, smv_map_byte(view->map, bit / 8) >> bit % 8 & 1 ? "1" : "0");
        }
        style look = style_of(view, flipped(view, to - 1), alternate);
        if (look & (STYLE_REVERSE | STYLE_UNDERLINE))
            look = (look & (STYLE_INK | STYLE_ALTERNATE)) | STYLE_BOLD;
        pen_skip_to(&brackets, column_of(g, from));
        draw_bracket(&brackets, view, field, look, column_of(g, to - 1) - column_of(g, from) + 1);
    }
}

static void draw(const pane_turn *turn, canvas *sheet)
{
    bits_state *own = turn->state;
    const view_state *view = turn->view;
    if (paint_absence(sheet, turn->area, view, false))
        return;
    grid g = grid_of(turn);
    uint32_t strips = (g.total + g.bits - 1) / g.bits;
    if (view->at.field != SMV_NONE) {
        const smv_field *field = smv_map_field(view->map, view->at.field);
        uint32_t last = (field->bit + field->width - (field->width > 0)) / g.bits;
        if (!turn->focused || view->at.bit == field->bit)
            paint_scroll(&own->top, last, strips, g.shown);
    }
    bool nowhere = view->at.field == SMV_NONE && view->at.bit == 0 && !turn->focused;
    paint_scroll(&own->top, nowhere ? SMV_NONE : view->at.bit / g.bits, strips, g.shown);
    shading shade = {SMV_NONE, true};
    for (int i = 0; i * g.lines < turn->area.height - (i > 0 && g.lines > 1) &&
                    own->top + (uint32_t)i < strips;
         i++)
        draw_strip(turn, sheet, &g, own->top + (uint32_t)i, i * g.lines, &shade);
}

static intent act(const pane_turn *turn, action what)
{
    const view_state *view = turn->view;
    grid g = grid_of(turn);
    uint32_t position = flipped(view, view->at.bit);
    uint32_t strip = position / g.bits;
    uint32_t strips = (g.total + g.bits - 1) / g.bits;
    if (g.total == 0)
        return (intent){.back = is_outward(what)};
    /* The arrows move by bit here, so the edges are the ways out. */
    if (what == ACTION_BACK || (what == ACTION_LEFT && position == 0) ||
        (what == ACTION_UP && strip == 0))
        return (intent){.back = true};
    if (what == ACTION_OPEN || (what == ACTION_RIGHT && position + 1 >= g.total) ||
        (what == ACTION_DOWN && strip + 1 >= strips))
        return (intent){.open = PANE_FRAME};
    if (what == ACTION_LEFT || what == ACTION_RIGHT)
        position = what == ACTION_LEFT ? position - 1 : position + 1;
    else if (what == ACTION_FIRST || what == ACTION_LAST)
        position = what == ACTION_FIRST ? 0 : g.total;
    else if (keys_move(what, &strip, strips, g.shown + 1))
        position = strip * g.bits + position % g.bits;
    else
        return (intent){0};
    return choose(SELECT_BIT, flipped(view, position < g.total ? position : g.total - 1));
}

static intent click(const pane_turn *turn, int x, int y)
{
    grid g = grid_of(turn);
    uint32_t column = x < g.margin ? 0 : (uint32_t)(x - g.margin);
    uint32_t within = column - (column + 1) / BYTE_CELLS;
    uint32_t position =
        (((bits_state *)turn->state)->top + (uint32_t)(y / g.lines)) * g.bits + within;
    if (within >= g.bits || position >= g.total)
        return (intent){0};
    return choose(SELECT_BIT, flipped(turn->view, position));
}

static void status(const pane_turn *turn, strbuf *words)
{
    const view_state *view = turn->view;
    char path[SMV_PATH_TEXT];
    if (turn->focused && view->at.field != SMV_NONE && turn->area.width >= 72)
        strbuf_add(words, "%s · ", smv_map_field_path(view->map, view->at.field, path));
    if (turn->focused && smv_map_size(view->map))
        strbuf_add(words, "bit %" PRIu32 " · ", view->at.bit);
    strbuf_add(words, "%s left", view->most_significant_first ? "high bit" : "first bit");
}

static void copy(const pane_turn *turn, FILE *out)
{
    for (uint32_t i = 0; i < smv_map_size(turn->view->map); i++)
        fprintf(out, "%02x", smv_map_byte(turn->view->map, i));
}

const pane bits_pane = {
    .title = "Bits",
    .key = '4',
    .where = PLACE_BITS,
    .parent = PANE_TABLES,
    .across = "bit",
    .state_size = sizeof(bits_state),
    .draw = draw,
    .act = act,
    .click = click,
    .status = status,
    .copy = copy,
};
