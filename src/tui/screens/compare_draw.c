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

enum { SUM_COLUMNS = 8 };
/* Narrower screens give all their room to names and locations. */
enum { ROOMY_COLUMNS = 60, MOST_CALL_COLUMNS = 70 };

static const char *name_of(const comparison *c, const smv_function_pair *pair)
{
    smv_side side = side_of(pair);
    return words_function(c->of.files[side], pair->function[side], c->raw_names);
}

static bool is_roomy(const canvas *sheet)
{
    return sheet->width >= ROOMY_COLUMNS;
}

/* `pair` is SMV_NONE for all of them. */
static void draw_changes(pen *p, const comparison *c, uint32_t pair, style look)
{
    for (smv_measure measure = 0; is_roomy(p->sheet) && measure < SMV_MEASURE_COUNT; measure++) {
        int64_t change = smv_diff_change(c->of.diff, pair, measure);
        if (change)
            pen_format(p, look, "%+*" PRId64 " ", SUM_COLUMNS - 1, change);
        else
            pen_format(p, INK_FAINT, "%*s· ", SUM_COLUMNS - 2, "");
    }
}

static void tell_sums(strbuf *words, const comparison *c, uint32_t pair)
{
    for (smv_measure measure = 0; measure < SMV_MEASURE_COUNT; measure++) {
        strbuf_add(words, "%s%s %" PRIu64, measure ? ", " : "", smv_measure_name(measure),
                   smv_diff_sum(c->of.diff, pair, SMV_OLD, measure));
        if (smv_diff_change(c->of.diff, pair, measure))
            strbuf_add(words, " to %" PRIu64, smv_diff_sum(c->of.diff, pair, SMV_NEW, measure));
    }
}

static void draw_total(pen p, const comparison *c)
{
    char text[256];
    strbuf words = STRBUF(text);
    tell_sums(&words, c, SMV_NONE);
    pen_skip_to(&p, GUTTER);
    draw_changes(&p, c, SMV_NONE, STYLE_BOLD);
    pen_text(&p, STYLE_BOLD, "  in all");
    if (canvas_width(text) + 2 <= pen_room(&p) || !is_roomy(p.sheet))
        pen_format(&p, INK_FAINT, ": %s", text);
}

/* Returns how many lines have a name. */
static int fit_names(comparison *c, const canvas *sheet, rect area)
{
    int count = 0;
    for (; count < area.height && c->top + (uint32_t)count < c->listed.pairs.count; count++) {
        const smv_function_pair *pair = pair_at(c, c->top + (uint32_t)count);
        smv_side side = side_of(pair);
        c->names[count].text = name_of(c, pair);
        c->names[count].package =
            c->raw_names ? 0 : smv_function_package_length(c->of.files[side], pair->function[side]);
    }
    int sums = is_roomy(sheet) ? SMV_MEASURE_COUNT * SUM_COLUMNS : 0;
    names_fit(c->names, (size_t)count, area.width - GUTTER - sums - canvas_width("~ "));
    return count;
}

static void draw_list(comparison *c, canvas *sheet, rect area)
{
    if (c->compared && area.height > 1) {
        draw_total(pen_at(sheet, area, 0), c);
        area.y++;
        area.height--;
    }
    c->list_area = area;
    if (c->compared && c->listed.pairs.count == 0)
        paint_remark(sheet, area, INK_FAINT,
                     *c->listed.request.filter ? "No function matches."
                                               : "Only renumbered slots differ. i shows them.");
    paint_scroll(&c->top, c->cursor, c->listed.pairs.count, area.height);
    for (int y = 0, count = fit_names(c, sheet, area); y < count; y++) {
        uint32_t line = c->top + (uint32_t)y;
        const smv_function_pair *pair = pair_at(c, line);
        pen p = pen_at(sheet, area, y);
        paint_gutter(&p, line == c->cursor, false);
        draw_changes(&p, c, c->listed.pairs.items[line], INK_PLAIN);
        pen_format(&p, states[pair->state].look, "%s ", states[pair->state].sign);
        pen_text(&p, states[pair->state].look, c->names[y].shown);
        if (line == c->cursor)
            paint_cursor(&p, !c->in_rows);
    }
}

static pen title_pen(canvas *sheet, rect box)
{
    return pen_at(sheet, (rect){box.x + 2, box.y, box.width - 4, 1}, 0);
}

static void draw_title(pen p, bool focused, const char *kind, const char *name)
{
    pen_format(&p, focused ? INK_ACCENT | STYLE_REVERSE | STYLE_BOLD : STYLE_BOLD, " %s ", kind);
    pen_path(&p, INK_FAINT, name);
    pen_text(&p, INK_FAINT, *name ? " " : "");
}

/* The headings of the list's columns stand in its top line. */
static void draw_headings(comparison *c, canvas *sheet, rect box, rect area)
{
    const list_request *request = &c->listed.request;
    pen p = title_pen(sheet, box);
    for (smv_measure measure = 0; measure < SMV_MEASURE_COUNT; measure++) {
        const char *mark = request->order != measure ? "" : request->reversed ? "▲" : "▼";
        const char *name = smv_measure_name(measure);
        int width = is_roomy(sheet) ? canvas_width(mark) + canvas_width(name) + 2 : 0;
        int x = area.x + GUTTER + ((int)measure + 1) * SUM_COLUMNS - width;
        c->headings[measure] = (rect){x, box.y, width, 1};
        pen heading = pen_at(sheet, c->headings[measure], 0);
        if (width) {
            pen_format(&heading, *mark ? INK_ACCENT | STYLE_BOLD : INK_PLAIN, " %s%s ", name, mark);
            pen_skip_to(&p, heading.x - p.left + 1);
        }
    }
    c->headings[FILE_ORDER] = (rect){p.x, box.y, canvas_width(" Functions "), 1};
    char text[PROMPT_CAPACITY];
    strbuf words = STRBUF(text);
    strbuf_add(&words, "%" PRIu32 "/%" PRIu32, c->cursor + (c->listed.pairs.count > 0),
               c->listed.pairs.count);
    if (request->order == FILE_ORDER || !is_roomy(sheet))
        strbuf_add(&words, " · by %s%s",
                   request->order == FILE_ORDER ? "place in the file"
                                                : smv_measure_name(request->order),
                   request->reversed ? ", reversed" : "");
    if (*request->filter)
        strbuf_add(&words, " · /%s", request->filter);
    draw_title(p, !c->in_rows, "Functions", text);
}

static void draw_help(canvas *sheet, rect area)
{
    static const char *const lines[][2] = {
        {"↑ ↓ PgUp PgDn", "move"},
        {"Ctrl-D Ctrl-U", "half a page down and up"},
        {"→ Enter", "to the rows; on a row, browse the new file there"},
        {"o", "on a row, browse the old file there"},
        {"Left Esc", "back to the functions; there, Esc drops the filter"},
        {"n N", "next and previous difference"},
        {"/", "filter the functions, as in the browser"},
        {"s S", "sort by bytes, rows, roots or place in the file; reverse"},
        {"i", "ignore slots that were only renumbered, or count them"},
        {"a", "list all functions, or only those that differ"},
        {"r", "raw or readable names"},
        {"#", "offsets and slots as usual, all in hex, or all in decimal"},
        {"q", "close this help, or quit"},
        {"- + ~", "only in the old file; only in the new; in both, changed"},
        {"=", "the same but for renumbered slots"},
    };
    for (int y = 0; y < (int)COUNT_OF(lines); y++) {
        pen p = pen_at(sheet, area, y);
        pen_format(&p, INK_ACCENT, "  %s", lines[y][0]);
        pen_skip_to(&p, 18);
        pen_text(&p, INK_PLAIN, lines[y][1]);
    }
}

static void tell_pair(strbuf *words, const comparison *c)
{
    const smv_function_pair *pair = pair_at(c, c->cursor);
    strbuf_add(words, "%s: %s", states[pair->state].word, name_of(c, pair));
    if (pair->state != SMV_DIFF_DAMAGED) {
        strbuf_put(words, " · ");
        tell_sums(words, c, c->listed.pairs.items[c->cursor]);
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
    bool ignoring = c->next.request.ignores_renumbering;
    pen_text(&p, INK_ACCENT, ignoring ? " · renumbering ignored" : "");
    char text[1024];
    strbuf words = STRBUF(text);
    if (c->filter_error.status != SMV_OK)
        strbuf_add(&words, "%s", c->filter_error.message);
    else if (c->in_rows && c->row < aligned_row_count(c))
        compare_tell_row(&words, c);
    else if (c->listed.pairs.count)
        tell_pair(&words, c);
    canvas_paragraph(sheet, plan->explanation, INK_PLAIN, text);
    const key_hint hints[] = {
        {"→", c->in_rows ? "browse new" : "rows"},
        {"o", c->in_rows ? "browse old" : NULL},
        {"Esc", c->in_rows                ? "back"
                : *c->next.request.filter ? "no filter"
                                          : NULL},
        {"n", "next"},
        {"s", c->in_rows ? NULL : "sort"},
        {"/", c->in_rows ? NULL : "filter"},
        {"i",
         ignoring || c->in_rows || *c->next.request.filter ? "renumbering" : "ignore renumbering"},
        {"a", c->next.request.with_same ? "differences" : "all"},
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

enum { BOX_CALLS = SMV_SIDE_COUNT, BOX_LIST, BOX_COUNT };

/* The list is on top, where long names fit. It yields lines to the rows while they have the focus.
 */
static void divide(const comparison *c, rect body, rect boxes[BOX_COUNT])
{
    enum { LIST_EXTRA = 3 }; /* its outline and the total */
    int lines = c->in_rows ? body.height / 4 + 1 : body.height / 2 + 1;
    uint32_t listed = c->listed.pairs.count ? c->listed.pairs.count : 1;
    if (lines > LIST_EXTRA && listed < (uint32_t)(lines - LIST_EXTRA))
        lines = (int)listed + LIST_EXTRA;
    boxes[BOX_LIST] = (rect){body.x, body.y, body.width, lines};
    rect rest = {body.x, body.y + lines - 1, body.width, body.height - lines + 1};
    int calls = c->calls_shown ? body.width * 28 / 100 : 0;
    calls = calls < MOST_CALL_COLUMNS ? calls : MOST_CALL_COLUMNS;
    int old_width = (body.width - calls) / 2; /* the new side is never the wider */
    boxes[BOX_CALLS] = (rect){rest.x, rest.y, calls + 1, rest.height};
    boxes[SMV_OLD] = (rect){rest.x + calls, rest.y, old_width + 1, rest.height};
    boxes[SMV_NEW] =
        (rect){rest.x + calls + old_width, rest.y, body.width - calls - old_width, rest.height};
    if (!calls)
        boxes[BOX_CALLS] = boxes[SMV_OLD];
}

void compare_draw(void *self, canvas *sheet)
{
    comparison *c = self;
    layout plan = layout_frame(
        sheet->width, sheet->height < COMPARE_MOST_LINES ? sheet->height : COMPARE_MOST_LINES);
    draw_surroundings(c, sheet, &plan);
    if (c->helping) {
        canvas_outline(sheet, &plan.body, plan.outlined);
        draw_help(sheet, layout_inside(&plan, plan.body));
        return;
    }
    rect boxes[BOX_COUNT];
    c->calls_shown = c->has_code && is_roomy(sheet);
    divide(c, plan.body, boxes);
    if (plan.outlined)
        canvas_outline(sheet, boxes, BOX_COUNT);
    draw_list(c, sheet, layout_inside(&plan, boxes[BOX_LIST]));
    draw_headings(c, sheet, boxes[BOX_LIST], c->list_area);
    c->rows_area = layout_inside(&plan, boxes[BOX_CALLS]);
    c->row_lines = compare_row_lines(c, layout_inside(&plan, boxes[SMV_NEW]).width,
                                     (c->rows_area.height - 1) / 2);
    paint_scroll(&c->row_top, c->row, aligned_row_count(c), c->rows_area.height - 1 - c->row_lines);
    if (c->calls_shown) {
        compare_draw_calls(c, sheet, c->rows_area);
        draw_title(title_pen(sheet, boxes[BOX_CALLS]), c->in_rows, "Calls", "");
    }
    c->rows_area.width = plan.body.width - c->rows_area.x;
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
        compare_draw_side(c, sheet, layout_inside(&plan, boxes[side]), side);
        draw_title(title_pen(sheet, boxes[side]), c->in_rows, side == SMV_OLD ? "Old" : "New",
                   c->of.paths[side]);
    }
}
