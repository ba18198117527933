/* Drawing the comparison. */
#include <inttypes.h>

#include "output/words.h"
#include "tui/panes/paint.h"
#include "tui/screens/compare_state.h"
#include "tui/widgets/layout.h"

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

static const char *name_of(const comparison *c, const smv_function_pair *pair)
{
    smv_side side = side_of(pair);
    return words_function(c->of.files[side], pair->function[side], c->raw_names);
}

static void draw_list(comparison *c, canvas *sheet)
{
    rect area = c->list_area;
    if (c->compared && c->listed.pairs.count == 0)
        paint_remark(sheet, area, INK_FAINT, "No function matches.");
    paint_scroll(&c->top, c->cursor, c->listed.pairs.count, area.height);
    for (uint32_t y = 0; y < (uint32_t)area.height && c->top + y < c->listed.pairs.count; y++) {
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

static void draw_uses(pen *p, const comparison *c, smv_side side, uint32_t first, uint32_t count,
                      bool alone)
{
    const smv_meaning *meaning = smv_map_meaning(smv_diff_map(c->of.diff, side));
    for (uint32_t i = first; i < first + count && p->x <= p->right; i++) {
        const smv_use *use = &meaning->uses[i];
        char text[WORDS_USE];
        if (smv_diff_use_only_in(c->of.diff, side, i) == alone)
            pen_format(p, alone ? only_in[side] : INK_PLAIN, " %s%s%s%s", alone ? signs[side] : "",
                       use->role == SMV_ROOT ? "" : paint_roles(1U << use->role),
                       use->role == SMV_ROOT ? "" : paint_role_gap(),
                       words_use(arch_of(c, side), &meaning->frame, use, text));
    }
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
    draw_uses(&p, c, side, 0, meaning->function_use_count, true);
    draw_uses(&p, c, side, 0, meaning->function_use_count, false);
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
        strbuf words = STRBUF(notes);
        if (pair->differs & SMV_DIFFERS_NOTES)
            words_notes(&words, smv_map_meaning(smv_diff_map(c->of.diff, side)), pair->row[side]);
        pen_format(&p, only_in[side], *notes ? " %s" : "%s", notes);
        draw_uses(&p, c, side, row->first_use, row->use_count, true);
        draw_uses(&p, c, side, row->first_use, row->use_count, false);
    }
    if (number == c->row && c->in_rows)
        pen_restyle(&p, STYLE_REVERSE);
}

static void draw_side(comparison *c, canvas *sheet, rect area, smv_side side)
{
    uint32_t count = aligned_row_count(c);
    if (c->listed.pairs.count && !c->aligned)
        paint_remark(sheet, area, INK_FAINT,
                     job_is_live(&c->aligning) ? "Aligning…" : "Stopped. → goes on.");
    if (!c->aligned)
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
    pen_name(&p, INK_FAINT, name);
    pen_text(&p, INK_FAINT, " ");
}

/* What the selected row lost and gained, in full, as its line may be cut. */
static void tell_row(strbuf *words, const comparison *c)
{
    const smv_row_pair *pair = smv_diff_row(c->of.diff, c->row);
    if (!pair->differs)
        strbuf_add(words, "This row is the same in both.");
    for (smv_side side = 0; pair->differs && side < SMV_SIDE_COUNT; side++) {
        if (pair->row[side] == SMV_NONE)
            continue;
        const smv_meaning *meaning = smv_map_meaning(smv_diff_map(c->of.diff, side));
        const smv_row *row = &meaning->rows[pair->row[side]];
        strbuf_add(words, "%s +0x%" PRIx64 "%s", side == SMV_OLD ? "old" : "new", row->offset,
                   pair->differs & SMV_DIFFERS_ROW ? " has no counterpart" : "");
        for (uint32_t i = row->first_use; i < row->first_use + row->use_count && !words->full;
             i++) {
            char text[WORDS_USE];
            if (smv_diff_use_only_in(c->of.diff, side, i))
                strbuf_add(words, " %s%s %s", signs[side],
                           smv_role_about(meaning->uses[i].role)->name,
                           words_use(arch_of(c, side), &meaning->frame, &meaning->uses[i], text));
        }
        strbuf_add(words, "   ");
    }
}

static void draw_help(canvas *sheet, rect area)
{
    static const char *const lines[][2] = {
        {"↑ ↓ PgUp PgDn", "move"},
        {"→ Enter Tab", "to the rows; on a row, browse the new file there"},
        {"o", "on a row, browse the old file there"},
        {"← Esc", "back to the functions"},
        {"n N", "next and previous difference"},
        {"/", "filter the functions, as in the browser"},
        {"a", "list all functions, or only those that differ"},
        {"r", "raw or readable names"},
        {"q", "close this help, or quit"},
        {"- + ~", "only in the old file; only in the new; in both, but different"},
    };
    for (int y = 0; y < (int)COUNT_OF(lines); y++) {
        pen p = pen_at(sheet, area, y);
        pen_format(&p, INK_ACCENT, "  %s", lines[y][0]);
        pen_skip_to(&p, 18);
        pen_text(&p, INK_PLAIN, lines[y][1]);
    }
}

static void draw_surroundings(const comparison *c, canvas *sheet, const layout *plan)
{
    pen p = pen_at(sheet, plan->heading, 0);
    pen_text(&p, STYLE_BOLD, " diff");
    for (smv_diff_state state = SMV_DIFF_STATE_COUNT; c->compared && state--;)
        if (smv_diff_state_count(c->of.diff, state))
            pen_format(&p, states[state].look, " · %" PRIu32 " %s",
                       smv_diff_state_count(c->of.diff, state), states[state].word);
    char text[1024];
    strbuf words = STRBUF(text);
    if (c->filter_error.status != SMV_OK)
        strbuf_add(&words, "%s", c->filter_error.message);
    else if (c->in_rows && c->row < aligned_row_count(c))
        tell_row(&words, c);
    else if (c->listed.pairs.count)
        strbuf_add(&words, "%s: %s", states[pair_at(c, c->cursor)->state].word,
                   name_of(c, pair_at(c, c->cursor)));
    canvas_paragraph(sheet, plan->explanation, INK_PLAIN, text);
    const key_hint hints[] = {
        {"↑↓", "move"},
        {"→", c->in_rows ? "browse new" : "rows"},
        {"o", c->in_rows ? "browse old" : NULL},
        {"←", c->in_rows ? "back" : NULL},
        {"n", "next difference"},
        {"a", c->next.with_same ? "only differences" : "all functions"},
        {"/", "filter"},
        {"?", "help"},
        {"q", c->helping ? "close" : "quit"},
    };
    words = STRBUF(text);
    jobs_describe(&c->jobs, &words);
    p = pen_at(sheet, plan->keys, 0);
    pen keys = pen_take(&p, pen_room(&p) - canvas_width(text));
    pen_text(&p, INK_ACCENT | STYLE_REVERSE, text);
    /* Until the files are compared, there is only the last key. */
    size_t first = c->compared ? 0 : COUNT_OF(hints) - 1;
    if (c->typing)
        prompt_draw(&c->filter_line, keys);
    else
        paint_hints(keys, hints + first, COUNT_OF(hints) - first, c->compared ? 2 : 1);
}

void compare_draw(void *self, canvas *sheet)
{
    comparison *c = self;
    layout plan = layout_frame(sheet->width, sheet->height);
    draw_surroundings(c, sheet, &plan);
    if (c->helping) {
        canvas_outline(sheet, &plan.body, plan.outlined);
        draw_help(sheet, layout_inside(&plan, plan.body));
        return;
    }
    char position[32];
    snprintf(position, sizeof position, "%" PRIu32 "/%" PRIu32,
             c->cursor + (c->listed.pairs.count > 0), c->listed.pairs.count);
    rect boxes[3];
    layout_compare(plan.body, boxes);
    if (plan.outlined)
        canvas_outline(sheet, boxes, 3);
    c->list_area = layout_inside(&plan, boxes[2]);
    c->rows_area = layout_inside(&plan, boxes[SMV_OLD]);
    draw_list(c, sheet);
    draw_title(sheet, boxes[2], !c->in_rows, "Functions", position);
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
        draw_side(c, sheet, layout_inside(&plan, boxes[side]), side);
        draw_title(sheet, boxes[side], c->in_rows, side == SMV_OLD ? "Old" : "New",
                   c->of.paths[side]);
    }
}
