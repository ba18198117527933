/* Drawing the rows of the selected pair of functions. */
#include <inttypes.h>

#include "tui/panes/paint.h"
#include "tui/screens/compare_state.h"

static const style only_in[SMV_SIDE_COUNT] = {INK_BAD | STYLE_BOLD, INK_GOOD | STYLE_BOLD};
static const char *const signs[SMV_SIDE_COUNT] = {"-", "+"};

static smv_arch arch_of(const comparison *c, smv_side side)
{
    return smv_function_part(c->of.files[side], pair_at(c, c->cursor)->function[side])->target.arch;
}

static speller speller_of(const comparison *c, smv_side side)
{
    return (speller){c->radix, arch_of(c, side),
                     &smv_map_meaning(smv_diff_map(c->of.diff, side))->frame};
}

/* A pen that may go on in the lines below. */
typedef struct {
    pen p;
    rect area;
    int line, last_line;
} flow;

static void draw_uses(flow *f, const comparison *c, smv_side side, uint32_t first, uint32_t count,
                      bool alone)
{
    const smv_meaning *meaning = smv_map_meaning(smv_diff_map(c->of.diff, side));
    for (uint32_t i = first; i < first + count && f->p.x <= f->p.right; i++) {
        const smv_use *use = &meaning->uses[i];
        if (smv_diff_use_only_in(c->of.diff, side, i) != alone)
            continue;
        char text[2 * WORDS_USE];
        snprintf(text, sizeof text, " %s%s%s%s", alone ? signs[side] : "",
                 use->role == SMV_ROOT ? "" : paint_roles(1U << use->role),
                 use->role == SMV_ROOT ? "" : paint_role_gap(),
                 spell_use(speller_of(c, side), use).text);
        if (f->line < f->last_line && canvas_width(text) > pen_room(&f->p)) {
            f->p = pen_at(f->p.sheet, f->area, ++f->line);
            pen_skip_to(&f->p, 1);
        }
        pen_text(&f->p, alone ? only_in[side] : INK_PLAIN, text);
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
               words_frame(arch_of(c, side), &meaning->frame, (char[WORDS_FRAME]){0}));
    for (uint32_t i = 0; i < meaning->saved_count; i++) {
        bool alone = smv_diff_saved_only_in(c->of.diff, side, i);
        pen_format(&p, alone ? only_in[side] : INK_FAINT, "  %s%s %s", alone ? signs[side] : "",
                   smv_register_name(arch_of(c, side), meaning->saved[i].reg),
                   spell_location(speller_of(c, side), meaning->saved[i].slot).text);
    }
    flow line = {.p = p};
    draw_uses(&line, c, side, 0, meaning->function_use_count, true);
    draw_uses(&line, c, side, 0, meaning->function_use_count, false);
}

/* `area` is the row's own. Returns how many lines it took beyond the first. */
static int draw_row(const comparison *c, canvas *sheet, rect area, smv_side side, uint32_t number)
{
    const smv_row_pair *pair = smv_diff_row(c->of.diff, number);
    pen p = pen_at(sheet, area, 0);
    if (!c->calls_shown)
        pen_text(&p, INK_ACCENT, number == c->row && side == SMV_OLD ? "▶" : " ");
    if (pair->row[side] == SMV_NONE)
        return 0;
    const smv_meaning *meaning = smv_map_meaning(smv_diff_map(c->of.diff, side));
    const smv_row *row = &meaning->rows[pair->row[side]];
    speller how = speller_of(c, side);
    int width = canvas_width(spell_offset(how, meaning->rows[meaning->row_count - 1].offset).text);
    bool alone = pair->differs & SMV_DIFFERS_ROW;
    pen_text(&p, alone ? only_in[side] : INK_PLAIN,
             alone                                         ? signs[side]
             : pair->differs                               ? "~"
             : smv_diff_row_renumbered(c->of.diff, number) ? "="
                                                           : " ");
    pen_format(&p,
               alone || pair->differs & SMV_DIFFERS_OFFSET ? only_in[side]
                                                           : paint_group(SMV_GROUP_ROWS),
               " %-*s ", width, spell_offset(how, row->offset).text);
    pen_format(&p, pair->differs & SMV_DIFFERS_LINE ? only_in[side] : paint_group(SMV_GROUP_LINES),
               "%4.0" PRIu32, row->line);
    if (side == SMV_OLD && smv_diff_row_moved(c->of.diff, number))
        pen_text(&p, INK_FAINT, " moved");
    /* What differs comes first, so that a narrow pane does not cut it off. */
    char notes[256];
    strbuf words = STRBUF(notes);
    if (pair->differs & SMV_DIFFERS_NOTES)
        words_notes(&words, meaning, pair->row[side]);
    pen_format(&p, only_in[side], *notes ? " %s" : "%s", notes);
    flow lines = {p, area, 0, area.height - 1};
    draw_uses(&lines, c, side, row->first_use, row->use_count, true);
    draw_uses(&lines, c, side, row->first_use, row->use_count, false);
    return lines.line;
}

int compare_row_lines(const comparison *c, int width, int most)
{
    int lines = 0;
    if (!c->in_rows || c->row >= aligned_row_count(c) || most <= 0)
        return 0;
    canvas draft = {0};
    if (canvas_reset(&draft, width, most + 1)) {
        for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
            int taken = draw_row(c, &draft, (rect){0, 0, width, most + 1}, side, c->row);
            lines = taken > lines ? taken : lines;
        }
    }
    canvas_free(&draft);
    return lines;
}

/* The lines of the row that starts on line `y`; none if there is no such row. */
static rect row_area(const comparison *c, rect area, int y)
{
    uint32_t row = row_on_line(c, y);
    int lines = row == SMV_NONE ? 0 : row == c->row ? 1 + c->row_lines : 1;
    return (rect){area.x, area.y + y, area.width,
                  lines < area.height - y ? lines : area.height - y};
}

static void draw_cursor(const comparison *c, canvas *sheet, rect own)
{
    for (int y = 0; c->in_rows && y < own.height; y++) {
        pen p = pen_at(sheet, own, y);
        paint_cursor(&p, true);
    }
}

void compare_draw_side(const comparison *c, canvas *sheet, rect area, smv_side side)
{
    if (c->listed.pairs.count && !c->aligned)
        paint_remark(sheet, area, INK_FAINT,
                     job_is_live(&c->aligning) ? "Aligning…" : "Stopped. → goes on.");
    if (!c->aligned)
        return;
    draw_frame(pen_at(sheet, area, 0), c, side);
    rect own;
    for (int y = 1; (own = row_area(c, area, y)).height > 0; y += own.height) {
        draw_row(c, sheet, own, side, row_on_line(c, y));
        if (row_on_line(c, y) == c->row)
            draw_cursor(c, sheet, own);
    }
}

void compare_draw_calls(comparison *c, canvas *sheet, rect area)
{
    static const char *const remarks[] = {[SMV_CALLEE_UNKNOWN] = "",
                                          [SMV_CALLEE_NONE] = "(no call)",
                                          [SMV_CALLEE_INDIRECT] = "(indirect)"};
    rect own;
    size_t count = 0;
    smv_callee_kind kinds[COMPARE_MOST_LINES];
    for (int y = 1; (own = row_area(c, area, y)).height > 0; y += own.height, count++) {
        char name[SMV_MAX_NAME];
        strbuf words = STRBUF(c->callees[count]);
        kinds[count] = smv_diff_callee(c->of.diff, row_on_line(c, y), name);
        strbuf_put(&words, kinds[count] == SMV_CALLEE_NAMED ? name : remarks[kinds[count]]);
        c->names[count].text = c->callees[count];
        c->names[count].package = 0;
    }
    names_fit(c->names, count, area.width - 1);
    int y = 1;
    for (size_t i = 0; i < count; i++, y += own.height) {
        uint32_t number = row_on_line(c, y);
        own = row_area(c, area, y);
        pen p = pen_at(sheet, own, 0);
        bool stands_out = kinds[i] == SMV_CALLEE_NAMED && smv_diff_row(c->of.diff, number)->differs;
        pen_text(&p, INK_ACCENT, number == c->row ? "▶" : " ");
        pen_text(&p, stands_out ? INK_PLAIN : INK_FAINT, c->names[i].shown);
        if (number == c->row)
            draw_cursor(c, sheet, own);
    }
}

void compare_tell_row(strbuf *words, const comparison *c)
{
    const smv_row_pair *pair = smv_diff_row(c->of.diff, c->row);
    char callee[SMV_MAX_NAME];
    if (smv_diff_callee(c->of.diff, c->row, callee) == SMV_CALLEE_NAMED)
        strbuf_add(words, "%s:   ", callee);
    if (smv_diff_row_moved(c->of.diff, c->row))
        strbuf_add(words, "It moved past other rows.   ");
    if (!pair->differs)
        strbuf_add(words, smv_diff_row_renumbered(c->of.diff, c->row)
                              ? "This row's slots were only renumbered."
                              : "This row is the same in both.");
    for (smv_side side = 0; pair->differs && side < SMV_SIDE_COUNT; side++) {
        if (pair->row[side] == SMV_NONE)
            continue;
        const smv_meaning *meaning = smv_map_meaning(smv_diff_map(c->of.diff, side));
        const smv_row *row = &meaning->rows[pair->row[side]];
        strbuf_add(words, "%s %s%s", side == SMV_OLD ? "old" : "new",
                   spell_offset(speller_of(c, side), row->offset).text,
                   pair->differs & SMV_DIFFERS_ROW ? " has no counterpart" : "");
        for (uint32_t i = row->first_use; i < row->first_use + row->use_count && !words->full;
             i++) {
            if (smv_diff_use_only_in(c->of.diff, side, i))
                strbuf_add(words, " %s%s %s", signs[side],
                           smv_role_about(meaning->uses[i].role)->name,
                           spell_use(speller_of(c, side), &meaning->uses[i]).text);
        }
        strbuf_add(words, "   ");
    }
}
