/* Bits as the few fields that a lesson is about. */
#include <limits.h>
#include <stdlib.h>

#include "tui/panes/bits.h"

static int top_margin(const pane_turn *turn, const excerpt *laid)
{
    return laid->lines + 2 <= turn->area.height;
}

static excerpt lay_out(const pane_turn *turn)
{
    const view_state *view = turn->view;
    excerpt_style wanted = {.width = turn->area.width - GUTTER,
                            .high_first = view->options.most_significant_first,
                            .rulers = true,
                            .meanings = !view->overlay->hides_answers};
    excerpt laid = excerpt_lay_out(view->map, view->overlay->excerpt, wanted);
    if (laid.lines <= turn->area.height)
        return laid;
    free(laid.marks.items);
    wanted.tight = wanted.elides = true;
    return excerpt_lay_out(view->map, view->overlay->excerpt, wanted);
}

static const excerpt_mark *cursor_of(const excerpt *laid, const view_state *view)
{
    for (uint32_t i = 0; i < laid->marks.count; i++)
        if (laid->marks.items[i].kind == MARK_DIGIT && laid->marks.items[i].bit == view->at.bit)
            return &laid->marks.items[i];
    return NULL;
}

static void put_mark(pen p, const pane_turn *turn, const excerpt_mark *mark)
{
    const view_state *view = turn->view;
    style look = mark->field == SMV_NONE
                     ? INK_PLAIN
                     : paint_group(smv_map_field(view->map, mark->field)->group);
    char text[2 * sizeof mark->text];
    strbuf words = STRBUF(text);
    spell_text(view_speller(view), mark->text, &words);
    pen_skip_to(&p, GUTTER + mark->column);
    if (mark->kind == MARK_DIGIT)
        bits_put(&p, turn, mark->bit, bits_style(view, mark->bit, false));
    else
        pen_text(&p,
                 mark->kind == MARK_TITLE   ? look | STYLE_BOLD
                 : mark->kind == MARK_LABEL ? look
                 : mark->kind == MARK_RULER ? INK_FAINT
                                            : INK_PLAIN,
                 text);
}

static void draw(const pane_turn *turn, canvas *sheet)
{
    excerpt laid = lay_out(turn);
    const excerpt_mark *cursor = cursor_of(&laid, turn->view);
    int top = (int)pane_scroll(turn, cursor ? (uint32_t)cursor->line : SMV_NONE,
                               (uint32_t)laid.lines + laid.cut, turn->area.height) -
              top_margin(turn, &laid);
    for (uint32_t i = 0; i < laid.marks.count; i++)
        put_mark(pen_at(sheet, turn->area, laid.marks.items[i].line - top), turn,
                 &laid.marks.items[i]);
    pen last = pen_at(sheet, turn->area, laid.lines - top);
    pen_text(&last, INK_FAINT, laid.cut ? "  … and more; B shows all of the map" : "");
    free(laid.marks.items);
}

static uint32_t unflipped(const view_state *view, uint32_t bit)
{
    (void)view;
    return bit;
}

/* The digit nearest to a place, among those on lines from `low` to `high`. */
static uint32_t nearest(const excerpt *laid, int column, int line, int low, int high)
{
    uint32_t bit = SMV_NONE;
    int least = INT_MAX;
    for (uint32_t i = 0; i < laid->marks.count; i++) {
        const excerpt_mark *mark = &laid->marks.items[i];
        int distance = 1024 * abs(mark->line - line) + abs(mark->column - column);
        if (mark->kind == MARK_DIGIT && mark->line >= low && mark->line <= high &&
            distance < least) {
            least = distance;
            bit = mark->bit;
        }
    }
    return bit;
}

static uint32_t move(const pane_turn *turn, int lines)
{
    excerpt laid = lay_out(turn);
    const excerpt_mark *at = cursor_of(&laid, turn->view);
    uint32_t bit = !at ? nearest(&laid, 0, 0, 0, INT_MAX)
                   : lines < 0
                       ? nearest(&laid, at->column, at->line + lines, 0, at->line - 1)
                       : nearest(&laid, at->column, at->line + lines, at->line + 1, INT_MAX);
    free(laid.marks.items);
    return bit;
}

static uint32_t step(const pane_turn *turn, action what)
{
    excerpt laid = lay_out(turn);
    const excerpt_mark *at = cursor_of(&laid, turn->view);
    int64_t count = laid.marks.count;
    int direction = what == ACTION_LEFT || what == ACTION_LAST ? -1 : 1;
    int64_t i = at && what >= ACTION_RIGHT ? at - laid.marks.items + direction
                : direction < 0            ? count - 1
                                           : 0;
    while (i >= 0 && i < count && laid.marks.items[i].kind != MARK_DIGIT)
        i += direction;
    uint32_t bit = i >= 0 && i < count ? laid.marks.items[i].bit : SMV_NONE;
    free(laid.marks.items);
    return bit;
}

static uint32_t bit_under(const pane_turn *turn, int x, int y)
{
    excerpt laid = lay_out(turn);
    int line = y + (int)turn->window->top - top_margin(turn, &laid);
    uint32_t bit = nearest(&laid, x - GUTTER, line, line, line);
    free(laid.marks.items);
    return bit;
}

const bits_view bits_as_excerpt = {draw, unflipped, move, bit_under, 1, step};
