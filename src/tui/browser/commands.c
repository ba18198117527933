/* The actions that mean the same in every pane. */
#include <stdlib.h>
#include <string.h>

#include "tui/browser/sandbox.h"
#include "tui/browser/state.h"

static void switch_to(browser *b, pane_id id)
{
    browser_focus(b, id);
    b->trail_length = 0;
}

static void cycle_panes(browser *b, int direction)
{
    pane_id id = browser_is_on_page(b) ? b->under_page : b->focus;
    do
        id = (pane_id)(((int)id + direction + PANE_COUNT) % PANE_COUNT);
    while (!browser_displays(b, id) || panes[id]->where == PLACE_PAGE);
    switch_to(b, id);
}

static void pick_pane(browser *b, pane_id id)
{
    bool reopens = id == PANE_RESULTS && browser_has_all_panes(b) &&
                   (b->focus == id || !browser_offers(b, id));
    if (reopens && !browser_reopen_results(b))
        browser_notice(
            b, INK_FAINT,
            "There are no results: paste a trace, or press F to find, c to check or V to verify.");
    else if (id == PANE_COLLECTOR)
        browser_watch(b);
    else if (browser_offers(b, id))
        switch_to(b, id);
}

static void step_results(browser *b, action move)
{
    results *found = &b->view.found;
    if (found->kind == RESULTS_NONE && browser_has_all_panes(b))
        browser_reopen_results(b);
    uint32_t before = found->current;
    if (!keys_move(move, &found->current, results_count(found), 1))
        browser_notice(b, INK_FAINT, "There are no results to step through.");
    else if (found->current == before)
        browser_notice(b, INK_FAINT, "This is the %s result.",
                       move == ACTION_UP ? "first" : "last");
    else
        browser_apply(b, (intent){.to_result = true});
}

static void step_locations(browser *b, int direction)
{
    const view_state *view = &b->view;
    uint32_t row = view->at.row;
    smv_use use, first;
    if (!row_first_use(view->meaning, row, &use)) {
        browser_notice(b, INK_FAINT, "Nothing is live here.");
        return;
    }
    uint32_t current =
        view->at.has_location ? row_use_of(view->meaning, row, view->at.location, &use) : SMV_NONE;
    int64_t count = smv_row_use_count(view->meaning, row);
    int64_t next = current != SMV_NONE ? (int64_t)current : direction > 0 ? -1 : 0;
    /* A place with two roles is visited once. */
    do
        next = (next + direction + count) % count;
    while (!smv_row_use(view->meaning, row, (uint32_t)next, &use) ||
           row_use_of(view->meaning, row, use.at, &first) != next);
    browser_apply(b, choose_location(use.at));
}

static void start_check(browser *b)
{
    if (results_check(&b->view.found))
        switch_to(b, PANE_RESULTS);
    else
        browser_notice(b, INK_BAD, "out of memory");
}

static const char *copy_selection(browser *b)
{
    pane_id id = panes[b->focus]->copy ? b->focus : PANE_SAFEPOINTS;
    pane_turn turn = browser_turn(b, id);
    size_t size = 0;
    free(b->copied);
    b->copied = NULL;
    FILE *out = open_memstream(&b->copied, &size);
    if (out) {
        panes[id]->copy(&turn, out);
        fclose(out);
    }
    if (size == 0) {
        browser_notice(b, INK_FAINT, "There is nothing to copy here.");
        return NULL;
    }
    browser_notice(b, INK_PLAIN, "Copied: %s", b->copied);
    return b->copied;
}

/* Esc stops long work before it does anything else. */
static bool cancel_work(browser *b)
{
    catalog *list = b->view.functions;
    if (!jobs_cancel(&b->view.jobs))
        return false;
    /* A filter that was still under way is cancelled as its prompt would have been. */
    if (catalog_has_saved(list) && b->focus == PANE_FUNCTIONS)
        browser_put_back(b);
    else if (catalog_restore(list))
        catalog_insist_on(list, b->view.at.function);
    browser_notice(b, INK_FAINT, "Stopped.");
    return true;
}

/* A mode that leaves a pane out also leaves out the commands that would lead to it. */
static bool is_offered(const browser *b, action what)
{
    /* A page takes the keys from a mode, which must find things as it left them. */
    if (browser_is_on_page(b) && b->mode->take && what > ACTION_FOLD)
        return what == ACTION_HELP || what == ACTION_QUIT || what == ACTION_FILTER ||
               what == ACTION_PICTURE ||
               ((what == ACTION_NEXT_RESULT || what == ACTION_PREVIOUS_RESULT) && *b->seeking.text);
    switch (what) {
    case ACTION_SORT:
    case ACTION_REVERSE:
    case ACTION_GROUP:
        return browser_offers(b, PANE_FUNCTIONS);
    case ACTION_FRAME_POINTER:
    case ACTION_FIND_SLOT:
        return browser_offers(b, PANE_FRAME);
    case ACTION_NEXT_TOUCH:
    case ACTION_PREVIOUS_TOUCH:
    case ACTION_VERIFY:
    case ACTION_WHY:
        return browser_offers(b, PANE_CODE);
    case ACTION_CHECK:
    case ACTION_GO_TO:
    case ACTION_FIND:
    case ACTION_CALLERS:
    case ACTION_STATS:
        return browser_has_all_panes(b);
    default:
        return true;
    }
}

bool browser_command(browser *b, action what, int key, effect *outcome)
{
    if ((what == ACTION_SORT || what == ACTION_REVERSE) && panes[b->focus]->sorts)
        return false;
    /* Whoever types "+eb" means to go there. */
    if (what == ACTION_ADD && browser_has_all_panes(b))
        what = ACTION_GO_TO;
    if (!is_offered(b, what)) {
        browser_notice(b, INK_FAINT, "That key does nothing here.");
        return true;
    }
    if ((what == ACTION_STEP || what == ACTION_SANDBOX) && browser_selecting(b)) {
        browser_notice(
            b, INK_BAD,
            "The work under way may select another function. Wait for it, or press Esc.");
        return true;
    }
    switch (what) {
    case ACTION_BACK:
        return cancel_work(b);
    case ACTION_NEXT_PANE:
    case ACTION_PREVIOUS_PANE:
        cycle_panes(b, what == ACTION_NEXT_PANE ? 1 : -1);
        break;
    case ACTION_PANE:
        pick_pane(b, pane_with_key(key));
        break;
    case ACTION_FILTER:
        (b->focus == PANE_FUNCTIONS ? browser_ask_filter : browser_ask_search)(b);
        break;
    case ACTION_GO_TO:
        browser_ask_query(b, key == ':' ? "" : (char[]){(char)key, '\0'});
        break;
    case ACTION_FIND:
        browser_ask_find(b);
        break;
    case ACTION_CALLERS:
        browser_list_callers(b);
        break;
    case ACTION_NEXT_TOUCH:
    case ACTION_PREVIOUS_TOUCH:
        browser_seek_touch(b, what == ACTION_NEXT_TOUCH ? 1 : -1);
        break;
    case ACTION_NEXT_RESULT:
    case ACTION_PREVIOUS_RESULT:
        if (!browser_seek_again(b, what == ACTION_NEXT_RESULT ? 1 : -1))
            step_results(b, what == ACTION_NEXT_RESULT ? ACTION_DOWN : ACTION_UP);
        break;
    case ACTION_HISTORY_BACK:
    case ACTION_HISTORY_FORWARD:
        browser_travel(b, what == ACTION_HISTORY_BACK ? -1 : 1);
        break;
    case ACTION_NEXT_LOCATION:
    case ACTION_PREVIOUS_LOCATION:
        step_locations(b, what == ACTION_NEXT_LOCATION ? 1 : -1);
        break;
    case ACTION_FRAME_POINTER:
        browser_ask_frame_pointer(b);
        break;
    case ACTION_FIND_SLOT:
        browser_ask_address(b);
        break;
    case ACTION_CHECK:
        start_check(b);
        break;
    case ACTION_VERIFY:
        browser_verify(b);
        break;
    case ACTION_WHY:
        browser_ask_why(b);
        break;
    case ACTION_SANDBOX:
        outcome->opened = sandbox_open(b);
        break;
    case ACTION_COPY:
        outcome->copied = copy_selection(b);
        break;
    case ACTION_QUIT:
        outcome->quit = !browser_is_on_page(b);
        browser_apply(b, (intent){.back = !outcome->quit});
        break;
    default:
        return browser_show_command(b, what);
    }
    return true;
}
