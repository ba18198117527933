#include "tui/screens/compare.h"

#include <stdio.h>
#include <stdlib.h>

#include "tui/browser/browser.h"
#include "tui/screens/compare_state.h"

static screen browse(const comparison *c, smv_side side)
{
    const smv_function_pair *pair = pair_at(c, c->cursor);
    const smv_row_pair *rows =
        c->row < aligned_row_count(c) ? smv_diff_row(c->of.diff, c->row) : NULL;
    if (pair->function[side] == SMV_NONE || (rows && rows->row[side] == SMV_NONE))
        side = side == SMV_OLD ? SMV_NEW : SMV_OLD;
    browser *b = browser_new(c->of.files[side],
                             &(browser_options){.path = c->of.paths[side], .nested = true});
    if (b)
        browser_show(b, pair->function[side],
                     rows ? (choice){.kind = SELECT_ROW, .value = rows->row[side]} : (choice){0});
    return browser_screen(b);
}

static void step_differences(comparison *c, int direction)
{
    uint32_t row = compare_next_difference(c, c->row, direction);
    uint32_t line = c->cursor + (uint32_t)direction;
    while (line < c->listed.pairs.count && pair_at(c, line)->state == SMV_DIFF_SAME)
        line += (uint32_t)direction;
    if (row != SMV_NONE)
        c->row = row;
    else if (line < c->listed.pairs.count)
        compare_select(c, line);
}

static void move(comparison *c, action what, bool rows)
{
    uint32_t line = c->cursor;
    if (rows)
        keys_move(what, &c->row, aligned_row_count(c), c->rows_area.height - 1);
    else if (keys_move(what, &line, c->listed.pairs.count, c->list_area.height) &&
             line != c->cursor)
        compare_select(c, line);
}

/* A ranking is asked for to see its top. */
static void sort(comparison *c, unsigned order, bool reversed)
{
    list_request request = c->next.request;
    request.order = order;
    request.reversed = reversed;
    compare_list(c, &request, (list_place){.pair = SMV_NONE});
}

static void point(comparison *c, const event *input)
{
    const list_request *now = &c->next.request;
    bool in_list = input->y < c->list_area.y + c->list_area.height;
    uint32_t line = c->top + (uint32_t)(input->y - c->list_area.y);
    uint32_t row = row_on_line(c, input->y - c->rows_area.y);
    unsigned heading = 0;
    while (heading < ORDER_COUNT && !rect_holds(c->headings[heading], input->x, input->y))
        heading++;
    if (input->kind == EVENT_WHEEL) {
        move(c, keys_action(input->key), !in_list);
    } else if (heading < ORDER_COUNT) {
        sort(c, heading, heading == now->order && !now->reversed);
    } else if (rect_holds(c->list_area, input->x, input->y) && line < c->listed.pairs.count) {
        c->in_rows = false;
        compare_select(c, line);
    } else if (rect_holds(c->rows_area, input->x, input->y) && row != SMV_NONE) {
        c->in_rows = true;
        c->row = row;
    }
}

static void start_filter(comparison *c)
{
    c->typing = true;
    c->before_typing = c->next.request;
    c->place_before_typing = compare_place(c);
    prompt_start(&c->filter_line, "/", c->before_typing.filter);
}

static void type_filter(comparison *c, const event *input)
{
    prompt_outcome outcome = prompt_handle(&c->filter_line, input);
    c->typing = outcome != PROMPT_ACCEPTED && outcome != PROMPT_CANCELLED;
    list_request request = c->before_typing;
    list_place place = c->place_before_typing;
    if (outcome == PROMPT_CHANGED) {
        snprintf(request.filter, sizeof request.filter, "%s", c->filter_line.text);
        place.line = place.top = 0;
    }
    if (outcome == PROMPT_CHANGED || outcome == PROMPT_CANCELLED)
        compare_list(c, &request, place);
}

/* False for a key that does not change the list. */
static bool change_list(comparison *c, int key)
{
    list_request request = c->next.request;
    action what = keys_action(key);
    if (what == ACTION_SORT || what == ACTION_REVERSE) {
        sort(c, (request.order + (what == ACTION_SORT)) % ORDER_COUNT,
             what == ACTION_REVERSE && !request.reversed);
        return true;
    }
    if (key == 'a')
        request.with_same = !request.with_same;
    else if (key == 'i')
        request.ignores_renumbering = !request.ignores_renumbering;
    else if (what == ACTION_BACK && !c->in_rows && *request.filter)
        request.filter[0] = '\0';
    else
        return false;
    compare_list(c, &request, compare_place(c));
    return true;
}

/* Keys that are about the rows wait for them, and have them aligned again after Esc. */
static bool postpones(comparison *c, const event *input, action what)
{
    if (jobs_hold(&c->jobs, input))
        return true;
    bool about_rows = what <= ACTION_LAST
                          ? c->in_rows
                          : what != ACTION_BACK && what != ACTION_QUIT && what != ACTION_COUNT;
    if (!c->compared || c->aligned || c->typing || !about_rows)
        return false;
    if (!job_is_live(&c->aligning))
        compare_select(c, c->cursor);
    return job_is_recent(&c->aligning);
}

static effect handle(void *self, const event *input)
{
    comparison *c = self;
    action what = input->kind == EVENT_KEY ? keys_action(input->key) : ACTION_COUNT;
    bool inward = what == ACTION_RIGHT || what == ACTION_OPEN;
    if (!c->compared && (what == ACTION_BACK || what == ACTION_QUIT))
        return (effect){.quit = true};
    bool postponed = postpones(c, input, what);
    if (postponed || !c->compared)
        return (effect){.postponed = postponed};
    if (c->typing) {
        type_filter(c, input);
        return (effect){0};
    }
    if (c->helping || what == ACTION_HELP || what == ACTION_FILTER) {
        if (what == ACTION_FILTER)
            start_filter(c);
        c->helping = !c->helping && !c->typing;
        return (effect){0};
    }
    if (what == ACTION_BACK && jobs_cancel(&c->jobs))
        return (effect){0};
    if (input->kind == EVENT_KEY && change_list(c, input->key))
        return (effect){0};
    if (c->in_rows && (inward || what == ACTION_OVERVIEW))
        return (effect){.opened = browse(c, inward ? SMV_NEW : SMV_OLD)};
    bool other_pane = what == ACTION_NEXT_PANE || what == ACTION_PREVIOUS_PANE;
    if (input->kind == EVENT_CLICK || input->kind == EVENT_WHEEL) {
        point(c, input);
    } else if (inward || other_pane || what == ACTION_LEFT || what == ACTION_BACK) {
        c->in_rows = c->listed.pairs.count && !c->in_rows && (inward || other_pane);
    } else if (what == ACTION_NEXT_RESULT || what == ACTION_PREVIOUS_RESULT) {
        step_differences(c, what == ACTION_NEXT_RESULT ? 1 : -1);
    } else {
        c->raw_names ^= what == ACTION_RAW_NAMES;
        c->radix = (c->radix + (what == ACTION_RADIX)) % RADIX_COUNT;
        move(c, what, c->in_rows);
    }
    return (effect){.quit = what == ACTION_QUIT};
}

static work_state work(void *self)
{
    comparison *c = self;
    work_state state = jobs_work(&c->jobs);
    return c->fruitless ? WORK_QUIT : state;
}

static void release(void *self)
{
    compare_stop(self);
    free(self);
}

screen compare_open(const compared_files *files)
{
    comparison *c = calloc(1, sizeof *c);
    if (!c)
        return (screen){0};
    c->of = *files;
    if (compare_start(c))
        return (screen){c, handle, compare_draw, work, release};
    release(c);
    return (screen){0};
}
