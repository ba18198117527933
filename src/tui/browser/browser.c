/* Making a browser, and sending each event where it belongs. */
#include <stdlib.h>
#include <string.h>

#include "tui/browser/state.h"
#include "tui/browser/stepper.h"

enum { WHEEL_STEPS = 3 };

browser *browser_new(smv_file *file, const browser_options *options)
{
    browser *b = calloc(1, sizeof *b);
    if (!b)
        return NULL;
    bool ready = view_open(&b->view, file, options->path, options->source_root);
    for (pane_id id = PANE_FUNCTIONS; ready && id < PANE_COUNT; id++) {
        b->states[id] = calloc(1, panes[id]->state_size);
        ready = b->states[id];
    }
    if (!ready) {
        browser_free(b);
        return NULL;
    }
    if (!options->source_named)
        source_distrust_root(b->view.sources);
    b->width = 80;
    b->height = 24;
    b->nested = options->nested;
    if (options->fields_only)
        b->mode.panes = 1U << PANE_TABLES | 1U << PANE_BITS |
                        (smv_function_count(file) > 1 ? 1U << PANE_FUNCTIONS : 0);
    b->focus = browser_offers(b, PANE_FUNCTIONS) ? PANE_FUNCTIONS : PANE_TABLES;
    browser_focus(b, b->focus);
    if (options->as && !(smv_lookup_set_name(b->view.found.lookup, options->as) &&
                         smv_lookup_set_name(b->view.found.spare, options->as))) {
        browser_free(b);
        return NULL;
    }
    if (options->has_base) {
        smv_lookup_set_base(b->view.found.lookup, options->base);
        smv_lookup_set_base(b->view.found.spare, options->base);
    }
    if (smv_problem_count(file))
        browser_notice(b, INK_BAD, "%s is left out (o lists all): %s",
                       smv_problem_place_of(file, 0) == SMV_IN_FILE ? "Part of the file"
                                                                    : "Something",
                       smv_problem_at(file, 0)->message);
    return b;
}

void browser_free(browser *b)
{
    if (!b)
        return;
    for (pane_id id = PANE_FUNCTIONS; id < PANE_COUNT; id++) {
        if (b->states[id] && panes[id]->release)
            panes[id]->release(b->states[id]);
        free(b->states[id]);
    }
    view_close(&b->view);
    free(b->copied);
    free(b);
}

const selection *browser_selection(const browser *b)
{
    return &b->view.at;
}

static pane_id pane_under(browser *b, int x, int y)
{
    layout plan = browser_layout(b);
    for (place where = 0; where < PLACE_COUNT; where++)
        if (rect_holds(layout_inside(&plan, plan.boxes[where]), x, y))
            return browser_front(b, &plan, where);
    return PANE_NONE;
}

static void click(browser *b, int x, int y)
{
    pane_id id = pane_under(b, x, y);
    intent request = {0};
    if (id != PANE_NONE && panes[id]->click) {
        pane_turn turn = browser_turn(b, id);
        request = panes[id]->click(&turn, x - turn.area.x, y - turn.area.y);
    }
    for (pane_id tab = PANE_FUNCTIONS; tab < PANE_COUNT; tab++)
        if (rect_holds(b->tabs[tab], x, y) && browser_offers(b, tab))
            id = tab;
    if (id != PANE_NONE && id != b->focus) {
        browser_focus(b, id);
        b->trail_length = 0;
    }
    browser_apply(b, request);
}

/* The wheel moves within the pane under it, and never leaves that pane. */
static void wheel(browser *b, const event *input)
{
    pane_id id = pane_under(b, input->x, input->y);
    int steps = id == PANE_NONE ? 0 : panes[id]->where == PLACE_BITS ? 1 : WHEEL_STEPS;
    for (int i = 0; i < steps; i++) {
        pane_turn turn = browser_turn(b, id);
        intent request = panes[id]->act(&turn, keys_action(input->key));
        browser_apply(b, (intent){.select = request.select, .to_result = request.to_result});
    }
}

static bool is_trace(const event *paste)
{
    const char *start = paste->text + strspn(paste->text, " \t\r\n");
    const char *rest = start + strcspn(start, "\r\n");
    return rest[strspn(rest, " \t\r\n")] || paste->size >= PROMPT_CAPACITY / 2;
}

/* The selection keeps to the list's cursor while a filter moves it. */
static void follow_list(browser *b)
{
    const catalog *list = b->view.functions;
    if (catalog_cursor(list) == SMV_NONE)
        return;
    uint32_t function = catalog_line_at(list, catalog_cursor(list)).function;
    if (function != b->view.at.function)
        view_choose(&b->view, (choice){.kind = SELECT_FUNCTION, .value = function});
}

static work_state work(void *self)
{
    browser *b = self;
    results *found = &b->view.found;
    unsigned percent;
    if (catalog_progress(b->view.functions, &percent)) {
        if (!catalog_work(b->view.functions))
            follow_list(b);
        return true;
    }
    if (view_read_code(&b->view))
        return true;
    if (found->waiting) {
        if (!smv_lookup_index_some(found->spare))
            browser_go_to(b, found->waiting, found->waiting_size);
        return true;
    }
    if (!found->checking)
        return false;
    results_work(found);
    if (found->current == SMV_NONE && results_count(found) && b->focus == PANE_RESULTS) {
        found->current = 0;
        browser_apply(b, (intent){.to_result = true, .jump = true});
    }
    return true;
}

bool browser_is_busy(const browser *b)
{
    return b->asking || panes[b->focus]->where == PLACE_PAGE || b->view.bits_read != SMV_NONE;
}

static void take_key(browser *b, int key, effect *outcome)
{
    action what = keys_action(key);
    bool stepping = b->view.bits_read != SMV_NONE && panes[b->focus]->where != PLACE_PAGE;
    if ((stepping && stepper_act(b, what)) || browser_command(b, what, key, outcome) ||
        what == ACTION_COUNT)
        return;
    pane_turn turn = browser_turn(b, b->focus);
    browser_apply(b, panes[b->focus]->act(&turn, what));
}

effect browser_handle(void *self, const event *input)
{
    browser *b = self;
    effect outcome = {0};
    b->notice[0] = '\0';
    if (b->view.bits_read != SMV_NONE && input->kind != EVENT_KEY &&
        !(b->asking && input->kind == EVENT_PASTE))
        return outcome;
    if (input->kind == EVENT_PASTE && b->mode.panes && !b->asking)
        return outcome;
    if (input->kind == EVENT_PASTE &&
        (!b->asking || (b->asking->takes_traces && is_trace(input)))) {
        b->asking = NULL;
        browser_go_to(b, input->text, input->size);
    } else if (input->kind == EVENT_WHEEL) {
        wheel(b, input);
    } else if (input->kind == EVENT_CLICK) {
        b->asking = NULL;
        click(b, input->x, input->y);
    } else if (b->asking) {
        browser_answer(b, input);
    } else {
        take_key(b, input->key, &outcome);
    }
    return outcome;
}

static void release(void *self)
{
    browser_free(self);
}

screen browser_screen(browser *b)
{
    return (screen){b, browser_handle, browser_draw, work, release};
}
