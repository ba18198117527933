/* Making a browser, and sending each event where it belongs. */
#include <stdlib.h>
#include <string.h>

#include "tui/browser/state.h"

enum { WHEEL_STEPS = 3 };

/* The selection keeps to the list's cursor when a filter or an order moves that. */
static void follow_list(void *self, const smv_error *failure)
{
    browser *b = self;
    const catalog *list = b->view.functions;
    browser_tell_of_filter(b, failure);
    /* Otherwise the panes would stay with what half of the filter matched. */
    if (catalog_cursor(list) == SMV_NONE && catalog_has_saved(list))
        view_restore(&b->view, b->before.at);
    if (catalog_cursor(list) == SMV_NONE)
        return;
    uint32_t function = catalog_line_at(list, catalog_cursor(list)).function;
    if (function != b->view.at.function)
        view_choose(&b->view, (choice){.kind = SELECT_FUNCTION, .value = function});
}

void browser_tell_of_problems(browser *b, style look, const char *news)
{
    const smv_file *file = b->view.file;
    if (smv_problem_count(file))
        browser_notice(b, INK_BAD, "%s%s is left out (o lists all): %s", news,
                       smv_problem_place_of(file, 0) == SMV_IN_FILE ? "Part of the file"
                                                                    : "Something",
                       smv_problem_at(file, 0)->message);
    else
        browser_notice(b, look, "%s", news);
}

browser *browser_new(smv_file *file, const browser_options *options)
{
    browser *b = calloc(1, sizeof *b);
    if (!b)
        return NULL;
    bool ready = view_open(&b->view, file, options->path, options->source_root);
    browser_enter(b, &b->plain);
    for (pane_id id = PANE_FUNCTIONS; ready && id < PANE_COUNT; id++) {
        b->states[id] = calloc(1, panes[id]->state_size + 1);
        ready = b->states[id];
    }
    if (!ready) {
        browser_free(b);
        return NULL;
    }
    catalog_watch(b->view.functions, follow_list, b);
    jobs_add(&b->view.jobs, &b->searching, &browser_searching, b);
    jobs_add(&b->view.jobs, &b->seeking.looking, &browser_seeking, b);
    jobs_add(&b->view.jobs, &b->completing.working, &browser_completing, b);
    if (!options->source_named)
        source_distrust_root(b->view.sources);
    b->width = 80;
    b->height = 24;
    b->nested = options->nested;
    b->view.options.plain_bytes = options->plain_bytes || options->fields_only;
    if (options->fields_only)
        b->plain.panes = 1U << PANE_TABLES | 1U << PANE_BITS |
                         (smv_function_count(file) > 1 ? 1U << PANE_FUNCTIONS : 0);
    b->focus = browser_offers(b, PANE_FUNCTIONS) ? PANE_FUNCTIONS : PANE_TABLES;
    browser_focus(b, b->focus);
    if (options->as && !(smv_lookup_set_name(b->view.found.listed.lookup, options->as) &&
                         smv_lookup_set_name(b->view.found.asked.lookup, options->as))) {
        browser_free(b);
        return NULL;
    }
    if (options->has_base)
        results_set_base(&b->view.found, options->base);
    browser_tell_of_problems(b, INK_PLAIN, "");
    return b;
}

void browser_free(browser *b)
{
    if (!b)
        return;
    while (b->mode->outer)
        browser_leave(b);
    for (pane_id id = PANE_FUNCTIONS; id < PANE_COUNT; id++) {
        if (b->states[id] && panes[id]->release)
            panes[id]->release(b->states[id]);
        free(b->states[id]);
    }
    view_close(&b->view);
    canvas_free(&b->seeking.scratch);
    free(b->completing.offered.functions);
    free(b->completing.found.functions);
    free(b->copied);
    free(b);
}

void browser_enter(browser *b, browser_mode *mode)
{
    mode->outer = b->mode;
    b->mode = mode;
    b->view.overlay = &mode->overlay;
}

void browser_leave(browser *b)
{
    browser_mode *left = b->mode;
    b->mode = left->outer;
    b->view.overlay = &b->mode->overlay;
    if (left->release)
        left->release(left->owner);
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
    int steps = id == PANE_NONE                                                 ? 0
                : panes[id]->where == PLACE_BITS && b->view.options.plain_bytes ? 1
                                                                                : WHEEL_STEPS;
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

static work_state work(void *self)
{
    browser *b = self;
    results *found = &b->view.found;
    work_state state = jobs_work(&b->view.jobs);
    if (examiner_work(view_examiner(&b->view)) == WORK_BUSY)
        state = WORK_BUSY;
    results_keep_place(found);
    browser_arrive(b);
    browser_tend_path(b);
    if (b->focus == PANE_RESULTS && results_lack_current(found)) {
        found->current = 0;
        browser_apply(b, (intent){.to_result = true, .jump = true});
        return WORK_BUSY;
    }
    return state;
}

void browser_wait(browser *b)
{
    while (work(b) == WORK_BUSY)
        continue;
}

bool browser_is_asking(const browser *b)
{
    return b->asking;
}

/* Whether an event may be meant for the selected function, rather than to get away from it. */
static bool needs_function(const browser *b, const event *input)
{
    if (b->asking || input->kind != EVENT_KEY)
        return false;
    action what = keys_action(input->key);
    if (what == ACTION_BACK || what == ACTION_QUIT || input->key == CONTROL('C'))
        return false;
    return what > ACTION_LAST || !panes[b->focus]->spans_functions;
}

const job *browser_selecting(const browser *b)
{
    const job *arranging = catalog_job(b->view.functions);
    return job_is_live(&b->searching) ? &b->searching : job_is_live(arranging) ? arranging : NULL;
}

/* Whether a key goes into the selected function. It is meant for the one that a job will select. */
static bool enters_function(int key)
{
    action what = keys_action(key);
    return is_inward(what) || what == ACTION_COPY || what == ACTION_CALLERS ||
           what == ACTION_STEP || what == ACTION_SANDBOX || what == ACTION_WHY;
}

static bool postpones(browser *b, const event *input)
{
    if (jobs_hold(&b->view.jobs, input))
        return true;
    if (!needs_function(b, input))
        return false;
    const job *selecting = browser_selecting(b);
    if (selecting && job_is_recent(selecting) && enters_function(input->key))
        return true;
    view_resume(&b->view);
    return job_is_recent(&b->view.decoding);
}

static void take_key(browser *b, int key, effect *outcome)
{
    action what = keys_action(key);
    if (browser_command(b, what, key, outcome) || what == ACTION_COUNT)
        return;
    pane_turn turn = browser_turn(b, b->focus);
    browser_apply(b, panes[b->focus]->act(&turn, what));
}

static void take_paste(browser *b, const event *input)
{
    if (b->asking && !(b->asking->takes_traces && is_trace(input))) {
        browser_answer(b, input);
    } else if (browser_has_all_panes(b)) {
        b->asking = NULL;
        browser_go_to(b, input->text, input->size);
    }
}

effect browser_handle(void *self, const event *input)
{
    browser *b = self;
    effect outcome = {.postponed = postpones(b, input)};
    if (outcome.postponed)
        return outcome;
    b->notice[0] = '\0';
    if (!b->asking && !job_is_live(catalog_job(b->view.functions)))
        catalog_accept(b->view.functions);
    /* A click closes the prompt and acts on the panes, so the mode has a say in it. */
    bool claimed = input->kind == EVENT_KEY ? b->asking || browser_is_on_page(b)
                                            : b->asking && input->kind == EVENT_PASTE;
    if (!claimed && b->mode->take && b->mode->take(b->mode->owner, input))
        return outcome;
    if (input->kind == EVENT_PASTE) {
        take_paste(b, input);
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
    browser_tend_path(b);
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
