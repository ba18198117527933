#include "tui/panes/hits.h"

#include <inttypes.h>

#include "tui/panes/paint.h"

enum { ROOTS_WIDTH = 7, LINE_WIDTH = 7, OFFSET_WIDTH = 9, WIDEST_NAME = 1024 };

/* Where each column starts. */
typedef struct {
    int offset, line, roots, callee;
} hit_columns;

static hit_columns columns_of(int width)
{
    int name = (width - GUTTER - OFFSET_WIDTH - LINE_WIDTH - ROOTS_WIDTH) * 60 / 100;
    hit_columns at = {.offset = GUTTER + (name < WIDEST_NAME ? name : WIDEST_NAME)};
    at.line = at.offset + OFFSET_WIDTH;
    at.roots = at.line + LINE_WIDTH;
    at.callee = at.roots + ROOTS_WIDTH;
    return at;
}

void hits_draw_titles(const pane_turn *turn, pen p)
{
    hits_order order = turn->view->found.hits.order;
    hit_columns at = columns_of(turn->area.width);
    pen_skip_to(&p, GUTTER);
    paint_title(&p, "function, by address", order.key == HITS_BY_PLACE, order.reversed);
    pen_skip_to(&p, at.offset);
    pen_text(&p, INK_FAINT, "offset");
    pen_skip_to(&p, at.line + 1);
    paint_title(&p, "line", order.key == HITS_BY_LINE, order.reversed);
    pen_skip_to(&p, at.roots);
    paint_title(&p, "roots", order.key == HITS_BY_ROOTS, !order.reversed);
    pen_skip_to(&p, at.callee);
    paint_title(&p, "after", order.key == HITS_BY_CALLEE, order.reversed);
}

void hits_put_line(const pane_turn *turn, pen *p, uint32_t number)
{
    const view_state *view = turn->view;
    const smv_hit *hit = &view->found.hits.shown.items[number];
    hit_columns at = columns_of(pen_room(p));
    paint_gutter(p, number == view->found.current, false);
    pen name = pen_take(p, at.offset - GUTTER - 1);
    pen_name(&name, INK_PLAIN, view_name(view, hit->function));
    pen_skip_to(p, at.offset);
    pen_text(p, paint_group(SMV_GROUP_ROWS), spell_offset(view_speller(view), hit->offset).text);
    pen_skip_to(p, at.line);
    if (hit->line)
        pen_format(p, paint_group(SMV_GROUP_LINES), "%5" PRIu32, hit->line);
    pen_skip_to(p, at.roots);
    if (hit->row == SMV_NONE)
        pen_text(p, INK_FAINT, "no row");
    else
        pen_format(p, hit->roots ? STYLE_BOLD : INK_FAINT, "%5" PRIu32, hit->roots);
    pen_skip_to(p, at.callee);
    if (hit->callee)
        pen_name(p, INK_PLAIN, hit->callee);
    else
        pen_text(p, INK_FAINT, "(indirect, or no call)");
}

void hits_sort_by_column(const pane_turn *turn, int x)
{
    hit_results *hits = &turn->view->found.hits;
    hit_columns at = columns_of(turn->area.width);
    hits_key key = x < at.line     ? HITS_BY_PLACE
                   : x < at.roots  ? HITS_BY_LINE
                   : x < at.callee ? HITS_BY_ROOTS
                                   : HITS_BY_CALLEE;
    hits_sort(hits, (hits_order){key, key == hits->order.key && !hits->order.reversed});
}

const char *hits_absence(const hit_results *hits)
{
    if (hits->failure.status != SMV_OK)
        return hits->failure.message;
    if (!hits->complete)
        return job_is_live(&hits->working)
                   ? "Nothing so far."
                   : "Nothing so far, but the search was stopped; 8 goes on.";
    return hits->of_callers ? "No direct call. One through a pointer cannot be found this way."
                            : "No safepoint matches.";
}

void hits_status(const results *list, strbuf *words)
{
    const hit_results *hits = &list->hits;
    if (!hits->complete || hits->failure.status != SMV_OK)
        strbuf_put(words, "unfinished · ");
    if (hits->unread)
        strbuf_add(words, "%" PRIu32 " function%s not searched · ", hits->unread,
                   plural(hits->unread));
    const char *end = canvas_line_end(hits->title, words->length ? 20 : 40);
    strbuf_add(words, "%.*s%s · ", (int)(end - hits->title), hits->title, *end ? "…" : "");
    if (list->current != SMV_NONE)
        strbuf_add(words, "%" PRIu32 "/", list->current + 1);
    strbuf_add(words, "%" PRIu32, hits->shown.count);
}

void hits_explain(const view_state *view, const smv_hit *hit, strbuf *words)
{
    const smv_error *failure = &view->found.hits.failure;
    if (failure->status != SMV_OK)
        strbuf_add(words, "The search ended early: %s · ", failure->message);
    strbuf_add(words, "%s +0x%" PRIx32, view_name(view, hit->function), hit->offset);
    if (hit->row == SMV_NONE)
        strbuf_put(words, " is a call or a jump that has no safepoint");
    else if (hit->callee)
        strbuf_add(words, " · after the call of %s", hit->callee);
}
