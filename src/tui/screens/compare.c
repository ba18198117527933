#include "tui/screens/compare.h"

#include <stdlib.h>

#include "tui/browser/browser.h"
#include "tui/screens/compare_state.h"

/* The next row pair that differs, going from `row` in `direction`; or SMV_NONE. */
static uint32_t next_difference(const comparison *c, uint32_t row, int direction)
{
    while ((row += (uint32_t)direction) < smv_diff_row_count(c->of.diff))
        if (smv_diff_row(c->of.diff, row)->differs)
            return row;
    return SMV_NONE;
}

static void select_pair(comparison *c, uint32_t line)
{
    smv_error ignored;
    c->cursor = line;
    c->row_top = 0;
    if (line < c->listed.count)
        smv_diff_select(c->of.diff, c->listed.items[line], &ignored);
    c->row = next_difference(c, SMV_NONE, 1);
    c->row = c->row == SMV_NONE ? 0 : c->row;
}

static void list_pairs(comparison *c)
{
    uint32_t selected = c->listed.count ? c->listed.items[c->cursor] : 0;
    uint32_t line = 0;
    c->listed.count = 0;
    for (uint32_t i = 0; i < smv_diff_pair_count(c->of.diff); i++) {
        const smv_function_pair *pair = smv_diff_pair(c->of.diff, i);
        if ((!c->with_same && pair->state == SMV_DIFF_SAME) ||
            !smv_filter_matches(c->filters[side_of(pair)], pair->function[side_of(pair)]))
            continue;
        line = i <= selected ? c->listed.count : line;
        c->listed.items[c->listed.count++] = i;
    }
    c->in_rows &= c->listed.count > 0;
    select_pair(c, line);
}

static screen browse(const comparison *c, smv_side side)
{
    const smv_function_pair *pair = pair_at(c, c->cursor);
    const smv_row_pair *rows =
        c->row < smv_diff_row_count(c->of.diff) ? smv_diff_row(c->of.diff, c->row) : NULL;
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
    uint32_t row = next_difference(c, c->row, direction);
    uint32_t line = c->cursor + (uint32_t)direction;
    while (line < c->listed.count && pair_at(c, line)->state == SMV_DIFF_SAME)
        line += (uint32_t)direction;
    if (row != SMV_NONE)
        c->row = row;
    else if (line < c->listed.count)
        select_pair(c, line);
}

static void move(comparison *c, action what, bool rows)
{
    uint32_t line = c->cursor;
    if (rows)
        keys_move(what, &c->row, smv_diff_row_count(c->of.diff), c->rows_area.height - 1);
    else if (keys_move(what, &line, c->listed.count, c->list_area.height) && line != c->cursor)
        select_pair(c, line);
}

static void point(comparison *c, const event *input)
{
    bool in_list = rect_holds(c->list_area, input->x, input->y);
    uint32_t line = c->top + (uint32_t)(input->y - c->list_area.y);
    uint32_t row = c->row_top + (uint32_t)(input->y - c->rows_area.y - 1);
    if (input->kind == EVENT_WHEEL) {
        move(c, keys_action(input->key), !in_list);
    } else if (in_list && line < c->listed.count) {
        c->in_rows = false;
        select_pair(c, line);
    } else if (!in_list && input->y > c->rows_area.y && row < smv_diff_row_count(c->of.diff)) {
        c->in_rows = c->listed.count > 0;
        c->row = row;
    }
}

static void type_filter(comparison *c, const event *input)
{
    prompt_outcome outcome = prompt_handle(&c->filter_line, input);
    c->typing = outcome != PROMPT_ACCEPTED && outcome != PROMPT_CANCELLED;
    if (outcome == PROMPT_CANCELLED)
        prompt_start(&c->filter_line, "/", "");
    if (outcome != PROMPT_CHANGED && outcome != PROMPT_CANCELLED)
        return;
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++)
        c->filter_error.status =
            smv_filter_set(c->filters[side], c->filter_line.text, &c->filter_error);
    list_pairs(c);
}

static effect handle(void *self, const event *input)
{
    comparison *c = self;
    action what = input->kind == EVENT_KEY ? keys_action(input->key) : ACTION_COUNT;
    bool inward = what == ACTION_RIGHT || what == ACTION_OPEN;
    if (c->typing) {
        type_filter(c, input);
        return (effect){0};
    }
    if (c->helping || what == ACTION_HELP || what == ACTION_FILTER) {
        c->typing = what == ACTION_FILTER;
        c->helping = !c->helping && !c->typing;
        return (effect){0};
    }
    if (c->in_rows && (inward || what == ACTION_OVERVIEW))
        return (effect){.opened = browse(c, inward ? SMV_NEW : SMV_OLD)};
    if (input->kind == EVENT_CLICK || input->kind == EVENT_WHEEL) {
        point(c, input);
    } else if (inward || what == ACTION_NEXT_PANE || what == ACTION_LEFT || what == ACTION_BACK) {
        c->in_rows = c->listed.count && !c->in_rows && (inward || what == ACTION_NEXT_PANE);
    } else if (what == ACTION_NEXT_RESULT || what == ACTION_PREVIOUS_RESULT) {
        step_differences(c, what == ACTION_NEXT_RESULT ? 1 : -1);
    } else if (input->kind == EVENT_KEY && input->key == 'a') {
        c->with_same = !c->with_same;
        list_pairs(c);
    } else {
        c->raw_names ^= what == ACTION_RAW_NAMES;
        move(c, what, c->in_rows);
    }
    return (effect){.quit = what == ACTION_QUIT};
}

static void release(void *self)
{
    comparison *c = self;
    smv_filter_free(c->filters[SMV_OLD]);
    smv_filter_free(c->filters[SMV_NEW]);
    free(c->listed.items);
    free(c);
}

screen compare_open(const compared_files *files)
{
    comparison *c = calloc(1, sizeof *c);
    if (!c)
        return (screen){0};
    c->of = *files;
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++)
        c->filters[side] = smv_filter_new(files->files[side]);
    if (!c->filters[SMV_OLD] || !c->filters[SMV_NEW] ||
        !ARRAY_RESERVE(&c->listed, smv_diff_pair_count(files->diff))) {
        release(c);
        return (screen){0};
    }
    prompt_start(&c->filter_line, "/", "");
    list_pairs(c);
    return (screen){.self = c, .handle = handle, .draw = compare_draw, .release = release};
}
