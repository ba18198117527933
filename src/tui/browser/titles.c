/* What stands on a pane's outline: its tabs, its status, and the marks for lines out of sight. */
#include <inttypes.h>

#include "tui/browser/state.h"

typedef enum { FULL_TITLES, SHORT_TITLES, NUMBERS_BEHIND, FRONT_ONLY } brevity;

static const char *tab_text(char text[48], pane_id id, bool front, brevity level)
{
    const pane *shown = panes[id];
    const char *title =
        level > FULL_TITLES && shown->short_title ? shown->short_title : shown->title;
    if (!shown->key)
        snprintf(text, !front && level == FRONT_ONLY ? 1 : 48, " %s ", title);
    else if (front || level < NUMBERS_BEHIND)
        snprintf(text, 48, " %c %s ", shown->key,
                 front && level == NUMBERS_BEHIND ? shown->title : title);
    else
        snprintf(text, level == FRONT_ONLY ? 1 : 48, " %c ", shown->key);
    return text;
}

static bool is_tab(const browser *b, const layout *plan, pane_id id, pane_id front)
{
    return browser_displays(b, id) &&
           plan->host[panes[id]->where] == plan->host[panes[front]->where];
}

static int tabs_width(const browser *b, const layout *plan, pane_id front, brevity level)
{
    int width = 0;
    char text[48];
    for (pane_id id = PANE_FUNCTIONS; id < PANE_COUNT; id++)
        if (is_tab(b, plan, id, front))
            width += canvas_width(tab_text(text, id, id == front, level));
    return width;
}

static void draw_tabs(browser *b, const layout *plan, pen *p, pane_id front)
{
    brevity level = FULL_TITLES;
    while (level < FRONT_ONLY && tabs_width(b, plan, front, level) > pen_room(p))
        level++;
    for (pane_id id = PANE_FUNCTIONS; id < PANE_COUNT; id++) {
        if (!is_tab(b, plan, id, front))
            continue;
        char text[48];
        int start = p->x;
        style look = id == b->focus ? INK_ACCENT | STYLE_REVERSE | STYLE_BOLD
                     : id == front  ? STYLE_BOLD
                                    : INK_FAINT;
        pen_text(p, look, tab_text(text, id, id == front, level));
        b->tabs[id] = (rect){start, p->y, p->x - start, 1};
    }
}

/* Without an outline there is no border for the arrows, so they come first. */
static void draw_status(pen p, const pane_turn *turn, bool outlined)
{
    char status[256], more[32];
    const pane_window *window = turn->window;
    strbuf words = STRBUF(status);
    if (turn->self->status)
        turn->self->status(turn, &words);
    words = STRBUF(more);
    if (window->below && window->below != SOME_LINES)
        strbuf_add(&words, "↓ %" PRIu32 " more", window->below);
    else if (window->below || (window->above && !outlined))
        strbuf_put(&words, window->below ? "↓ more" : "↑ more");
    int status_width = *status ? canvas_width(status) + 2 : 0;
    int more_width = *more ? canvas_width(more) + 2 : 0;
    if (status_width + more_width > pen_room(&p)) {
        p.right += outlined;
        bool keeps_status = outlined && status_width && status_width <= pen_room(&p);
        status_width = keeps_status ? status_width : 0;
        more_width = keeps_status || more_width > pen_room(&p) ? 0 : more_width;
    }
    p.x = p.right - status_width - more_width;
    if (status_width)
        pen_format(&p, INK_FAINT, " %s ", status);
    if (more_width)
        pen_format(&p, INK_FAINT, " %s ", more);
}

static void mark_border(canvas *sheet, rect area, int line, const char *arrow)
{
    pen p = pen_at(sheet, (rect){area.x + area.width, area.y, 1, area.height}, line);
    pen_text(&p, INK_ACCENT | STYLE_BOLD, arrow);
}

void browser_draw_title(browser *b, canvas *sheet, const layout *plan, place where)
{
    pane_id front = browser_front(b, plan, where);
    pane_turn turn = browser_turn(b, front);
    if (turn.area.y == plan->boxes[where].y)
        return;
    pen p = pen_at(sheet, plan->boxes[where], 0);
    if (plan->outlined) {
        p.x += 2;
        p.right -= 2;
    }
    draw_tabs(b, plan, &p, front);
    draw_status(p, &turn, plan->outlined);
    if (plan->outlined && turn.window->above)
        mark_border(sheet, turn.area, 0, "↑");
    if (plan->outlined && turn.window->below)
        mark_border(sheet, turn.area, turn.area.height - 1, "↓");
}
