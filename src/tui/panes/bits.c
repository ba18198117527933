/* The map's bits, as tables or as plain bytes. */
#include "tui/panes/bits.h"

#include <inttypes.h>

#include "tui/panes/summary.h"

unsigned bits_changed(const view_state *view, uint32_t byte)
{
    if (!view->overlay->earlier)
        return 0;
    return byte < view->overlay->earlier_size
               ? view->overlay->earlier[byte] ^ smv_map_byte(view->map, byte)
               : 0xffU;
}

style bits_style(const view_state *view, uint32_t bit, bool alternate)
{
    uint32_t leaf = smv_map_leaf_at(view->map, bit);
    if (bit >= view_unread_from(view))
        return INK_FAINT;
    if (leaf == SMV_NONE)
        return smv_map_error(view->map) ? INK_BAD : INK_FAINT;
    style look = paint_group(smv_map_field(view->map, leaf)->group);
    look |= alternate ? STYLE_ALTERNATE : 0U;
    if (bits_changed(view, bit / 8) >> bit % 8 & 1)
        look = INK_BAD | STYLE_BOLD;
    const smv_field *selected =
        view->at.field == SMV_NONE ? NULL : smv_map_field(view->map, view->at.field);
    if (selected && bit - selected->bit < selected->width)
        return look | STYLE_REVERSE;
    return !view->overlay->hides_answers && links_overlap(&view->pointed, bit, 1)
               ? look | STYLE_POINTED_AT
               : look;
}

void bits_put(pen *p, const pane_turn *turn, uint32_t bit, style look)
{
    if (bit == turn->view->at.bit && turn->focused) {
        look = INK_PLAIN | STYLE_REVERSE | STYLE_POINTED_AT;
        p->sheet->cursor_x = pen_room(p) ? p->x : -1;
        p->sheet->cursor_y = p->y;
    }
    pen_text(p, look, smv_map_byte(turn->view->map, bit / 8) >> bit % 8 & 1 ? "1" : "0");
}

/* Bits that are unread, or that follow a fault, are in no table. */
static const bits_view *view_of(const pane_turn *turn)
{
    const view_state *view = turn->view;
    if (view->options.plain_bytes || view_unread_from(view) != SMV_NONE ||
        smv_map_error(view->map) || smv_map_leaf_at(view->map, 0) == SMV_NONE)
        return &bits_as_bytes;
    return view->overlay->excerpt && view->overlay->excerpt_function == view->at.function
               ? &bits_as_excerpt
               : &bits_as_tables;
}

static void draw(const pane_turn *turn, canvas *sheet)
{
    if (!paint_absence(sheet, turn->area, turn->view, false))
        view_of(turn)->draw(turn, sheet);
}

static intent go_to_bit(uint32_t bit)
{
    return bit == SMV_NONE ? (intent){0} : choose(SELECT_BIT, bit);
}

/* The arrows move by bit here, so the edges are the ways out. */
static intent act(const pane_turn *turn, action what)
{
    const view_state *view = turn->view;
    const bits_view *shown = view_of(turn);
    uint32_t total = smv_map_size(view->map) * 8, position = shown->flip(view, view->at.bit);
    if (total == 0)
        return (intent){.back = is_outward(what)};
    if (shown->step && what >= ACTION_FIRST && what <= ACTION_LEFT)
        return go_to_bit(shown->step(turn, what));
    if (what == ACTION_BACK || (what == ACTION_LEFT && position == 0))
        return (intent){.back = true};
    if (what == ACTION_OPEN || (what == ACTION_RIGHT && position + 1 >= total))
        return (intent){.open = PANE_FRAME};
    if (what == ACTION_LEFT || what == ACTION_RIGHT)
        return go_to_bit(shown->flip(view, what == ACTION_LEFT ? position - 1 : position + 1));
    if (what == ACTION_FIRST || what == ACTION_LAST)
        return go_to_bit(shown->flip(view, what == ACTION_FIRST ? 0 : total - 1));
    if (what > ACTION_LAST)
        return (intent){0};
    uint32_t bit = shown->move(turn, keys_lines(what, turn->area.height / shown->height));
    if (bit == SMV_NONE && what <= ACTION_DOWN)
        return (intent){.back = what == ACTION_UP,
                        .open = what == ACTION_UP ? PANE_NONE : PANE_FRAME};
    return go_to_bit(bit);
}

static uint32_t lines(const pane_turn *turn, uint32_t *cursor)
{
    *cursor = turn->view->at.field;
    return view_field_count(turn->view);
}

/* A search finds a field by its name, its bits or its meaning. */
static void put_line(const pane_turn *turn, pen *p, uint32_t number)
{
    const view_state *view = turn->view;
    const smv_field *field = smv_map_field(view->map, number);
    smv_description words;
    smv_map_describe(view->map, number, &words);
    pen_format(p, INK_PLAIN, "%s ", words.label);
    for (uint32_t i = 0; field->leaf && i < field->width && pen_room(p); i++)
        bits_put(p, turn,
                 field->bit + (view->options.most_significant_first ? field->width - 1 - i : i),
                 INK_PLAIN);
    pen_text(p, INK_PLAIN, " ");
    summary_paint(p, INK_PLAIN, view, number, &words);
}

static intent go_to_line(const pane_turn *turn, uint32_t number)
{
    (void)turn;
    return choose(SELECT_FIELD, number);
}

static intent click(const pane_turn *turn, int x, int y)
{
    return smv_map_size(turn->view->map) ? go_to_bit(view_of(turn)->bit_under(turn, x, y))
                                         : (intent){0};
}

static void status(const pane_turn *turn, strbuf *words)
{
    const view_state *view = turn->view;
    char path[SMV_PATH_TEXT];
    if (turn->focused && view->at.field != SMV_NONE && turn->area.width >= 72)
        strbuf_add(words, "%s · ", smv_map_field_path(view->map, view->at.field, path));
    if (turn->focused && smv_map_size(view->map))
        strbuf_add(words, "bit %" PRIu32 " · ", view->at.bit);
    strbuf_add(words, "%s left", view->options.most_significant_first ? "high bit" : "first bit");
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
    .keys =
        (const pane_key[]){
            {"B", "bytes", "tables, or the plain bytes"},
            {"b", "bit order", "first bit or most significant bit on the left"},
            {"d", "step", "decode the map one read at a time"},
            {"↑ ↓", NULL, "the line above or below; past the first and the last, out of the pane"},
            {"Enter", NULL, "the location that the bit names"},
            {0},
        },
    .draw = draw,
    .act = act,
    .lines = lines,
    .put_line = put_line,
    .go_to_line = go_to_line,
    .click = click,
    .status = status,
    .copy = copy,
};
