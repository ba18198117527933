#include "tui/modes/compare.h"

#include <inttypes.h>
#include <stdlib.h>

#include "support/array.h"
#include "text/words.h"
#include "tui/browser.h"
#include "tui/layout.h"
#include "tui/paint.h"

typedef struct {
    compared_files of;
    ARRAY(uint32_t) listed; /* pairs */
    bool with_same;
    bool raw_names;
    bool in_rows;
    uint32_t cursor, top;
    uint32_t row, row_top;
    rect list_area, rows_area;
} comparison;

static const struct {
    const char *sign;
    const char *word;
    style look;
} states[SMV_DIFF_STATE_COUNT] = {
    [SMV_DIFF_SAME] = {" ", "same", INK_FAINT},
    [SMV_DIFF_CHANGED] = {"~", "changed", INK_PLAIN},
    [SMV_DIFF_ADDED] = {"+", "added", INK_GOOD},
    [SMV_DIFF_REMOVED] = {"-", "removed", INK_BAD},
    [SMV_DIFF_DAMAGED] = {"!", "damaged", INK_BAD},
};
static const style only_in[SMV_SIDE_COUNT] = {INK_BAD | STYLE_BOLD, INK_GOOD | STYLE_BOLD};
static const char *const signs[SMV_SIDE_COUNT] = {"-", "+"};

static const smv_function_pair *pair_at(const comparison *c, uint32_t line)
{
    return smv_diff_pair(c->of.diff, c->listed.items[line]);
}

static const char *name_of(const comparison *c, const smv_function_pair *pair)
{
    smv_side side = pair->function[SMV_NEW] == SMV_NONE ? SMV_OLD : SMV_NEW;
    return words_function(c->of.files[side], pair->function[side], c->raw_names);
}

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
        if (!c->with_same && smv_diff_pair(c->of.diff, i)->state == SMV_DIFF_SAME)
            continue;
        line = i <= selected ? c->listed.count : line;
        c->listed.items[c->listed.count++] = i;
    }
    c->in_rows &= c->listed.count > 0;
    select_pair(c, line);
}

static void draw_list(comparison *c, canvas *sheet)
{
    rect area = c->list_area;
    if (c->listed.count == 0)
        paint_remark(sheet, area, INK_FAINT, "The maps are the same.");
    paint_scroll(&c->top, c->cursor, c->listed.count, area.height);
    for (uint32_t y = 0; y < (uint32_t)area.height && c->top + y < c->listed.count; y++) {
        const smv_function_pair *pair = pair_at(c, c->top + y);
        pen p = pen_at(sheet, area, (int)y);
        paint_gutter(&p, c->top + y == c->cursor, false);
        pen_format(&p, states[pair->state].look, "%s ", states[pair->state].sign);
        pen_name(&p, states[pair->state].look, name_of(c, pair));
        if (c->top + y == c->cursor)
            paint_cursor(&p, !c->in_rows);
    }
}

static smv_arch arch_of(const comparison *c, smv_side side)
{
    return smv_function_part(c->of.files[side], pair_at(c, c->cursor)->function[side])->target.arch;
}

static void draw_frame(pen p, const comparison *c, smv_side side)
{
    const smv_map *map = smv_diff_map(c->of.diff, side);
    const smv_meaning *meaning = map ? smv_map_meaning(map) : NULL;
    pen_skip_to(&p, GUTTER);
    if (map && smv_map_error(map))
        pen_format(&p, INK_BAD, "! %s", smv_map_error(map)->message);
    else if (!map || !meaning->has_frame)
        pen_text(&p, INK_FAINT, map ? "no map" : "not in this file");
    if (!map || smv_map_error(map) || !meaning->has_frame)
        return;
    bool resized = pair_at(c, c->cursor)->differs & SMV_DIFFERS_FRAME;
    pen_format(&p, resized ? only_in[side] : INK_FAINT, "%s%s", resized ? signs[side] : "",
               words_frame(&meaning->frame, (char[WORDS_FRAME]){0}));
    for (uint32_t i = 0; i < meaning->saved_count; i++) {
        char slot[SMV_LOCATION_TEXT];
        bool alone = smv_diff_saved_only_in(c->of.diff, side, i);
        pen_format(&p, alone ? only_in[side] : INK_FAINT, "  %s%s %s", alone ? signs[side] : "",
                   smv_register_name(arch_of(c, side), meaning->saved[i].reg),
                   smv_location_text(arch_of(c, side), meaning->saved[i].slot, slot));
    }
}

static void draw_uses(pen *p, const comparison *c, smv_side side, const smv_row *row, bool alone)
{
    const smv_meaning *meaning = smv_map_meaning(smv_diff_map(c->of.diff, side));
    for (uint32_t i = row->first_use; i < row->first_use + row->use_count; i++) {
        const smv_use *use = &meaning->uses[i];
        char text[WORDS_USE];
        if (smv_diff_use_only_in(c->of.diff, side, i) == alone)
            pen_format(p, alone ? only_in[side] : INK_PLAIN, " %s%s%s", alone ? signs[side] : "",
                       use->role == SMV_ROOT ? "" : paint_roles(1U << use->role),
                       words_use(arch_of(c, side), &meaning->frame, use, text));
    }
}

static void draw_row(pen p, const comparison *c, smv_side side, uint32_t number)
{
    const smv_row_pair *pair = smv_diff_row(c->of.diff, number);
    pen_text(&p, INK_ACCENT, number == c->row && side == SMV_OLD ? "▶" : " ");
    if (pair->row[side] != SMV_NONE) {
        const smv_row *row =
            &smv_map_meaning(smv_diff_map(c->of.diff, side))->rows[pair->row[side]];
        bool alone = pair->differs & SMV_DIFFERS_ROW;
        pen_text(&p, only_in[side], alone ? signs[side] : pair->differs ? "~" : " ");
        pen_format(&p,
                   alone || pair->differs & SMV_DIFFERS_OFFSET ? only_in[side]
                                                               : paint_group(SMV_GROUP_ROWS),
                   " +0x%-4" PRIx64, row->offset);
        pen_format(&p,
                   pair->differs & SMV_DIFFERS_LINE ? only_in[side] : paint_group(SMV_GROUP_LINES),
                   "%4.0" PRIu32, row->line);
        /* What differs comes first, so that a narrow pane does not cut it off. */
        char notes[256];
        phrase words = PHRASE(notes);
        if (pair->differs & SMV_DIFFERS_NOTES)
            words_notes(&words, smv_map_meaning(smv_diff_map(c->of.diff, side)), pair->row[side]);
        pen_format(&p, only_in[side], *notes ? " %s" : "%s", notes);
        draw_uses(&p, c, side, row, true);
        draw_uses(&p, c, side, row, false);
    }
    if (number == c->row && c->in_rows)
        pen_restyle(&p, STYLE_REVERSE);
}

static void draw_side(comparison *c, canvas *sheet, rect area, smv_side side)
{
    uint32_t count = smv_diff_row_count(c->of.diff);
    if (c->listed.count == 0)
        return;
    draw_frame(pen_at(sheet, area, 0), c, side);
    paint_scroll(&c->row_top, c->row, count, area.height - 1);
    for (int y = 1; y < area.height && c->row_top + (uint32_t)y <= count; y++)
        draw_row(pen_at(sheet, area, y), c, side, c->row_top + (uint32_t)y - 1);
}

static void draw_title(canvas *sheet, rect box, bool focused, const char *kind, const char *name)
{
    pen p = pen_at(sheet, (rect){box.x + 2, box.y, box.width - 4, 1}, 0);
    pen_format(&p, focused ? INK_ACCENT | STYLE_REVERSE | STYLE_BOLD : STYLE_BOLD, " %s ", kind);
    if (name) {
        pen_name(&p, INK_FAINT, name);
        pen_text(&p, INK_FAINT, " ");
    }
}

static void draw_surroundings(const comparison *c, canvas *sheet, const layout *plan)
{
    pen p = pen_at(sheet, plan->heading, 0);
    pen_text(&p, STYLE_BOLD, " diff");
    for (smv_diff_state state = SMV_DIFF_STATE_COUNT; state--;)
        if (smv_diff_state_count(c->of.diff, state))
            pen_format(&p, states[state].look, " · %" PRIu32 " %s",
                       smv_diff_state_count(c->of.diff, state), states[state].word);
    char text[1024];
    phrase words = PHRASE(text);
    if (c->listed.count)
        phrase_add(&words, "%s: %s", states[pair_at(c, c->cursor)->state].word,
                   name_of(c, pair_at(c, c->cursor)));
    canvas_paragraph(sheet, plan->explanation, INK_PLAIN, text);
    const key_hint hints[] = {
        {"↑↓", "move"},
        {"→", c->in_rows ? "browse new" : "rows"},
        {"o", c->in_rows ? "browse old" : NULL},
        {"←", c->in_rows ? "back" : NULL},
        {"n", "next difference"},
        {"a", c->with_same ? "only differences" : "all functions"},
        {"r", "raw names"},
        {"q", "quit"},
    };
    paint_hints(pen_at(sheet, plan->keys, 0), hints, COUNT_OF(hints), 1);
}

static void draw(void *self, canvas *sheet)
{
    comparison *c = self;
    layout plan = layout_frame(sheet->width, sheet->height);
    rect boxes[3];
    layout_compare(plan.body, boxes);
    if (plan.outlined)
        canvas_outline(sheet, boxes, 3);
    c->list_area = layout_inside(&plan, boxes[2]);
    c->rows_area = layout_inside(&plan, boxes[SMV_OLD]);
    draw_list(c, sheet);
    draw_title(sheet, boxes[2], !c->in_rows, "Functions", NULL);
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
        draw_side(c, sheet, layout_inside(&plan, boxes[side]), side);
        draw_title(sheet, boxes[side], c->in_rows, side == SMV_OLD ? "Old" : "New",
                   c->of.paths[side]);
    }
    draw_surroundings(c, sheet, &plan);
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

static effect handle(void *self, const event *input)
{
    comparison *c = self;
    action what = input->kind == EVENT_KEY ? keys_action(input->key) : ACTION_COUNT;
    bool inward = what == ACTION_RIGHT || what == ACTION_OPEN;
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
    free(((comparison *)self)->listed.items);
    free(self);
}

screen compare_open(const compared_files *files)
{
    comparison *c = calloc(1, sizeof *c);
    if (!c || !ARRAY_RESERVE(&c->listed, smv_diff_pair_count(files->diff))) {
        free(c);
        return (screen){0};
    }
    c->of = *files;
    list_pairs(c);
    return (screen){.self = c, .handle = handle, .draw = draw, .release = release};
}
