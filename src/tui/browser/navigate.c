/* Carrying out intents: the focus, the trail that ← follows back, and the history of jumps. */
#include <stdarg.h>
#include <string.h>

#include "tui/browser/state.h"

void browser_notice(browser *b, style look, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(b->notice, sizeof b->notice, format, arguments);
    va_end(arguments);
    b->notice_style = look;
}

bool browser_has_all_panes(const browser *b)
{
    return !b->mode->panes;
}

bool browser_is_on_page(const browser *b)
{
    return panes[b->focus]->where == PLACE_PAGE;
}

/* What stays on the screen beside the collector. A mode that names it has chosen for itself. */
static bool goes_with_collector(const browser *b, pane_id id)
{
    place where = panes[id]->where;
    return b->mode->panes >> PANE_COLLECTOR & 1 || where == PLACE_COLLECTOR ||
           where == PLACE_ROWS || where == PLACE_CODE || where == PLACE_BITS || where == PLACE_PAGE;
}

bool browser_displays(const browser *b, pane_id id)
{
    return browser_offers(b, id) && (!b->view.options.watching || goes_with_collector(b, id));
}

void browser_watch(browser *b)
{
    b->view.options.watching = true;
    b->zoomed = false;
    browser_apply(b, (intent){.open = b->focus == PANE_COLLECTOR ? PANE_NONE : PANE_COLLECTOR});
}

bool browser_offers(const browser *b, pane_id id)
{
    if (id == PANE_NONE || id >= PANE_COUNT)
        return false;
    if (panes[id]->where == PLACE_PAGE)
        return id == b->focus;
    if (id == PANE_COLLECTOR)
        return b->view.options.watching;
    if (panes[id]->exists && !panes[id]->exists(&b->view))
        return false;
    return browser_has_all_panes(b) || b->mode->panes >> id & 1;
}

pane_id browser_front(const browser *b, const layout *plan, place where)
{
    pane_id front = PANE_NONE;
    for (pane_id id = PANE_FUNCTIONS; id < PANE_COUNT; id++)
        if (browser_displays(b, id) && plan->host[panes[id]->where] == where &&
            (front == PANE_NONE || b->focused_at[id] > b->focused_at[front]))
            front = id;
    return front;
}

static int wanted_lines(const browser *b, pane_id id)
{
    return id != PANE_NONE && panes[id]->wanted_lines ? panes[id]->wanted_lines(&b->view)
                                                      : b->height;
}

layout browser_layout(const browser *b)
{
    layout_request request = {
        .focus = panes[b->focus]->where,
        .zoomed = b->zoomed,
        .follows_path = (b->focus == PANE_CODE || b->focus == PANE_RESULTS) &&
                        path_is_shown(&b->view.evidence, &b->view.at),
        .banner_lines = b->mode->banner
                            ? b->mode->banner(b->mode->owner, NULL, (rect){.width = b->width - 2})
                            : 0,
        .result_lines = browser_offers(b, PANE_RESULTS) ? wanted_lines(b, PANE_RESULTS) : 0,
    };
    for (pane_id id = PANE_FUNCTIONS; id < PANE_COUNT; id++)
        if (b->view.options.watching ? browser_displays(b, id) : b->mode->panes >> id & 1)
            request.only |= 1U << panes[id]->where;
    layout tabs = layout_frame(b->width, b->height);
    if (!layout_has_code_beside(b->width, request))
        tabs.host[PLACE_CODE] = PLACE_ROWS;
    request.row_lines = wanted_lines(b, browser_front(b, &tabs, PLACE_ROWS));
    return layout_divide(b->width, b->height, request);
}

pane_turn browser_turn(browser *b, pane_id id)
{
    layout plan = browser_layout(b);
    pane_window *window = &b->windows[id];
    if (!panes[id]->spans_functions && window->function != b->view.at.function)
        *window = (pane_window){.function = b->view.at.function};
    return (pane_turn){
        .self = panes[id],
        .view = &b->view,
        .window = window,
        .in_mode = !browser_has_all_panes(b),
        .beneath = panes[b->under_page],
        .state = b->states[id],
        .area = layout_inside(&plan, plan.boxes[plan.host[panes[id]->where]]),
        .focused = id == b->focus,
        .followed_link = b->trail_length && b->trail[b->trail_length - 1].focus == id,
    };
}

void browser_focus(browser *b, pane_id id)
{
    if (panes[id]->where != PLACE_PAGE && !browser_offers(b, id))
        return;
    if (panes[id]->where == PLACE_PAGE && !browser_is_on_page(b))
        b->under_page = b->focus;
    if (!goes_with_collector(b, id))
        b->view.options.watching = false;
    if (id != b->focus)
        b->seeking.text[0] = '\0';
    if (id == PANE_RESULTS && path_is_shown(&b->view.evidence, &b->view.at))
        b->focused_at[PANE_CODE] = ++b->focus_changes;
    b->focus = id;
    b->focused_at[id] = ++b->focus_changes;
}

/* Drops the oldest bookmark of a full list. */
static void push(bookmark *list, unsigned *length, unsigned capacity, bookmark mark)
{
    if (*length == capacity)
        memmove(list, list + 1, --*length * sizeof *list);
    list[(*length)++] = mark;
}

static bookmark here(const browser *b)
{
    return (bookmark){browser_is_on_page(b) ? b->under_page : b->focus, b->view.at};
}

/* The list's cursor follows the selection, even out of the filter. */
static void reveal_function(browser *b)
{
    catalog_insist_on(b->view.functions, b->view.at.function);
}

static void return_to(browser *b, selection earlier)
{
    bool elsewhere = earlier.function != b->view.at.function;
    view_restore(&b->view, earlier);
    if (elsewhere)
        reveal_function(b);
}

void browser_remember(browser *b)
{
    b->history_length = b->history_at;
    push(b->history, &b->history_length, MAX_HISTORY - 1, here(b));
    b->history_at = b->history_length;
}

void browser_travel(browser *b, int direction)
{
    if (direction < 0 ? b->history_at == 0 : b->history_at + 1 >= b->history_length) {
        browser_notice(b, INK_FAINT, "There is no %s jump.", direction < 0 ? "earlier" : "later");
        return;
    }
    if (b->history_at == b->history_length)
        b->history_length++;
    b->history[b->history_at] = here(b);
    b->history_at += (unsigned)direction;
    bookmark mark = b->history[b->history_at];
    return_to(b, mark.at);
    browser_focus(b, browser_offers(b, mark.focus) ? mark.focus : PANE_SAFEPOINTS);
    b->trail_length = 0;
}

static void follow_trail_back(browser *b)
{
    bookmark mark = b->trail[--b->trail_length];
    /* What a pane selected by itself on arrival was not the user's choice. */
    bool unasked = panes[b->focus]->arrive && !mark.at.has_location &&
                   mark.at.function == b->view.at.function && mark.at.row == b->view.at.row;
    if (mark.focus == b->focus || unasked)
        return_to(b, mark.at);
    browser_focus(b, browser_offers(b, mark.focus) ? mark.focus : PANE_FUNCTIONS);
}

/* That pane, or failing it the first that the mode has. */
static void focus_any(browser *b, pane_id id)
{
    for (pane_id other = PANE_FUNCTIONS; !browser_offers(b, id) && other < PANE_COUNT; other++)
        id = other;
    browser_focus(b, id);
}

static void come_back(browser *b)
{
    pane_id parent = panes[b->focus]->parent;
    while (parent != PANE_NONE && !browser_offers(b, parent))
        parent = panes[parent]->parent;
    if (browser_is_on_page(b)) {
        browser_focus(b, b->under_page);
    } else if (b->focus == PANE_RESULTS) {
        results_hide(&b->view.found);
        b->trail_length = 0;
        browser_focus(b, panes[b->focus]->parent);
    } else if (b->focus == PANE_COLLECTOR && !(b->mode->panes >> PANE_COLLECTOR & 1)) {
        pane_id earlier = b->trail_length ? b->trail[--b->trail_length].focus : PANE_NONE;
        b->view.options.watching = false;
        focus_any(b, browser_offers(b, earlier) ? earlier : parent);
    } else if (b->trail_length) {
        follow_trail_back(b);
    } else if (parent != PANE_NONE) {
        browser_focus(b, parent);
    } else if (*catalog_filter_text(b->view.functions)) {
        catalog_set_filter(b->view.functions, "");
    } else if (b->zoomed) {
        b->zoomed = false;
    } else {
        results_hide(&b->view.found);
    }
}

void browser_arrive(browser *b)
{
    view_state *view = &b->view;
    result_line found = b->arriving;
    if (!found.answer || !view_is_ready(view))
        return;
    b->arriving = (result_line){0};
    if (found.function != view->at.function)
        return;
    const smv_frame *frame = &view->meaning->frame;
    smv_location base = {0, frame->base, SMV_IN_SLOT, 0};
    smv_whereabouts where = smv_lookup_whereabouts(found.lookup, found.number, base, 0);
    where.address -= (uint64_t)frame->alias_bias;
    if (where.has_address)
        view_set_frame_pointer(view, &where.address);
}

void browser_go_to_result(browser *b, result_line found)
{
    view_state *view = &b->view;
    strbuf words = STRBUF(b->notice);
    results_explain(&found, &words);
    b->notice_style =
        found.good && !(found.answer && found.answer->has_blamed) ? INK_PLAIN : INK_BAD;
    if (found.function == SMV_NONE)
        return;
    view_choose(view, (choice){.kind = SELECT_FUNCTION, .value = found.function});
    view_choose(view, found.within);
    reveal_function(b);
    if (found.verified || found.skipped)
        browser_show_evidence(b, &found);
    if (!found.answer)
        return;
    b->arriving = found;
    browser_arrive(b);
    if (found.answer->has_blamed) {
        view_choose(view, choose_location(found.answer->blamed).select);
        b->focused_at[PANE_FRAME] = b->focus_changes;
    }
}

void browser_apply(browser *b, intent request)
{
    uint32_t function = b->view.at.function;
    if (request.open == PANE_SAFEPOINTS && !browser_offers(b, request.open))
        request.open = PANE_TABLES;
    if (request.open == PANE_CODE && !browser_offers(b, request.open))
        request.open = PANE_BITS;
    if (!browser_offers(b, request.open))
        request.open = PANE_NONE;
    if (request.jump)
        browser_remember(b);
    if (request.open != PANE_NONE)
        push(b->trail, &b->trail_length, MAX_TRAIL, here(b));
    if (request.to_result)
        browser_go_to_result(b, results_at(&b->view.found, b->view.found.current));
    view_choose(&b->view, request.select);
    view_choose(&b->view, request.then);
    if (request.jump && function != b->view.at.function)
        reveal_function(b);
    if (request.open != PANE_NONE) {
        browser_focus(b, request.open);
        pane_turn turn = browser_turn(b, request.open);
        if (panes[request.open]->arrive)
            view_choose(&b->view, panes[request.open]->arrive(&turn));
    }
    if (request.back)
        come_back(b);
    if (request.notice)
        browser_notice(b, INK_BAD, "%s", request.notice);
}

void browser_show(browser *b, uint32_t function, choice within)
{
    intent request = choose(SELECT_FUNCTION, function);
    request.then = within;
    browser_apply(b, request);
    reveal_function(b);
    browser_focus(b, PANE_SAFEPOINTS);
    b->trail_length = 0;
}
