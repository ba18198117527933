/* The frames of a trace, the matches of a query or a search, or what `check` or `verify` found. */
#include <inttypes.h>

#include "output/text.h"
#include "tui/panes/findings.h"
#include "tui/panes/hits.h"
#include "tui/panes/uses.h"

enum { VERDICT_WIDTH = 15 };

static void draw_place(pen *p, const view_state *view, const result_line *found)
{
    char offset[sizeof(spelled) + 1] = "";
    if (found->answer && found->answer->has_offset)
        snprintf(offset, sizeof offset, " %s",
                 spell_offset(view_speller(view), found->answer->offset).text);
    if (found->function == SMV_NONE)
        return;
    pen name = pen_take(p, pen_room(p) - canvas_width(offset) - 2);
    pen_name(&name, INK_PLAIN, view_name(view, found->function));
    p->x = name.x;
    pen_text(p, paint_group(SMV_GROUP_ROWS), offset);
}

static void draw_roots(pen *p, const view_state *view, const result_line *found)
{
    smv_use uses[RESULT_USES];
    uint32_t count = results_uses(found, uses), roots = 0;
    smv_frame frame = results_frame(&view->found, found->function);
    speller how = {view->options.radix, smv_function_part(view->file, found->function)->target.arch,
                   &frame};
    uint32_t row = found->function == view->at.function ? found->answer->row : SMV_NONE;
    if (found->answer->has_blamed)
        pen_format(p, INK_BAD | STYLE_BOLD, "blamed %s ",
                   spell_location(how, found->answer->blamed).text);
    for (uint32_t i = 0; i < count && i < RESULT_USES; i++) {
        if (uses[i].role != SMV_ROOT)
            continue;
        roots++;
        if (found->answer->has_blamed && !smv_location_compare(uses[i].at, found->answer->blamed))
            continue;
        smv_variable variable;
        pen_format(p, paint_location_ink(uses[i].at), "%s ", spell_location(how, uses[i].at).text);
        if (view_variable(view, row, uses[i].at, &variable))
            pen_format(p, INK_PLAIN, "%s  ", variable.name);
    }
    if (roots == RESULT_USES && count > roots)
        pen_text(p, INK_PLAIN, "…");
    else if (!roots && !found->answer->has_blamed)
        pen_text(p, INK_FAINT, "no roots");
}

static void draw_verdict(pen *p, const result_line *found)
{
    const smv_answer *answer = found->answer;
    bool unsure = answer && (answer->guess || answer->candidates > 1);
    pen_text(p,
             unsure        ? INK_ACCENT
             : found->good ? INK_GOOD
             : found->bad  ? INK_BAD
                           : INK_FAINT,
             unsure && answer->verdict == SMV_SAFEPOINT ? "candidate" : found->verdict);
    pen_text(p, INK_ACCENT, unsure && answer->verdict != SMV_SAFEPOINT ? "?" : "");
}

static void draw_result(pen *p, const view_state *view, uint32_t number)
{
    result_line found = results_at(&view->found, number);
    paint_gutter(p, number == view->found.current, false);
    draw_verdict(p, &found);
    pen_skip_to(p, GUTTER + (found.answer ? VERDICT_WIDTH : 9));
    if (found.answer && found.function == SMV_NONE) {
        pen_text(p, INK_FAINT, found.answer->query);
        return;
    }
    pen place_column = pen_take(p, pen_room(p) * (found.answer ? 50 : 35) / 100);
    draw_place(&place_column, view, &found);
    if (found.answer && found.answer->row != SMV_NONE) {
        draw_roots(p, view, &found);
    } else if (found.answer) {
        pen_text(p, INK_FAINT, found.answer->reason ? found.answer->reason : found.answer->query);
    } else {
        pen_format(p, INK_FAINT, "%s%s", found.finding->path, *found.finding->path ? ": " : "");
        pen_text(p, INK_PLAIN, found.finding->message);
    }
}

static bool is_unfinished(const results *list)
{
    return list->kind == RESULTS_FINDINGS &&
           list->checked.functions_done < list->checked.function_count;
}

static uint32_t lines(const pane_turn *turn, uint32_t *cursor)
{
    const results *list = &turn->view->found;
    *cursor = results_line_of(list, list->current);
    return results_line_count(list);
}

static void put_line(const pane_turn *turn, pen *p, uint32_t line)
{
    const results *list = &turn->view->found;
    uint32_t number = results_on_line(list, line);
    if (list->kind == RESULTS_HITS)
        hits_put_line(turn, p, number);
    else if (list->kind == RESULTS_VERIFIED)
        findings_put_line(turn->view, p, number);
    else if (results_line_of(list, number) != line)
        pen_format(p, STYLE_BOLD, " %s", results_at(list, number).answer->heading);
    else
        draw_result(p, turn->view, number);
}

static intent go_to_line(const pane_turn *turn, uint32_t line)
{
    uint32_t number = results_on_line(&turn->view->found, line);
    if (number >= results_count(&turn->view->found))
        return (intent){0};
    turn->view->found.current = number;
    return (intent){.to_result = true};
}

static bool has_title(const results *list)
{
    return list->kind == RESULTS_HITS || list->kind == RESULTS_VERIFIED;
}

static int title_lines(const pane_turn *turn)
{
    return has_title(&turn->view->found) && turn->area.height > 1;
}

static void draw(const pane_turn *turn, canvas *sheet)
{
    const results *list = &turn->view->found;
    uint32_t cursor, count = lines(turn, &cursor);
    int first = title_lines(turn);
    if (list->kind == RESULTS_VERIFIED && (first || count == 0))
        findings_draw_summary(&list->verified, pen_at(sheet, turn->area, 0));
    else if (count == 0 && list->kind == RESULTS_HITS)
        paint_remark(sheet, turn->area, INK_FAINT, hits_absence(&list->hits));
    else if (count == 0)
        paint_remark(sheet, turn->area, INK_FAINT,
                     job_is_live(&list->checking) ? "Nothing so far."
                     : is_unfinished(list)
                         ? "Nothing so far, but the check was stopped; c goes on."
                         : "Nothing found. A root that the compiler never recorded "
                           "cannot be found this way.");
    else if (first)
        hits_draw_titles(turn, pen_at(sheet, turn->area, 0));
    uint32_t line = pane_scroll(turn, cursor, count, turn->area.height - first);
    for (int y = first; y < turn->area.height && line < count; y++, line++) {
        pen p = pen_at(sheet, turn->area, y);
        put_line(turn, &p, line);
        if (line == cursor)
            paint_cursor(&p, turn->focused);
    }
}

static intent act(const pane_turn *turn, action what)
{
    results *list = &turn->view->found;
    if (keys_move(what, &list->current, results_count(list), turn->area.height))
        return (intent){.to_result = true};
    if ((what == ACTION_SORT || what == ACTION_REVERSE) && list->kind != RESULTS_HITS)
        return (intent){.notice =
                            "These results keep their order; those of F and C can be sorted."};
    hits_order order = list->hits.order;
    if (what == ACTION_SORT)
        hits_sort(&list->hits, (hits_order){(order.key + 1) % HITS_KEY_COUNT, false});
    if (what == ACTION_REVERSE)
        hits_sort(&list->hits, (hits_order){order.key, !order.reversed});
    if (is_inward(what) && list->current != SMV_NONE) {
        result_line found = results_at(list, list->current);
        pane_id next = found.finding                             ? PANE_TABLES
                       : list->kind == RESULTS_VERIFIED          ? PANE_CODE
                       : found.hit && found.hit->row == SMV_NONE ? PANE_CODE
                                                                 : PANE_SAFEPOINTS;
        return (intent){.to_result = true, .open = found.function == SMV_NONE ? PANE_NONE : next};
    }
    return (intent){.back = is_outward(what)};
}

static intent click(const pane_turn *turn, int x, int y)
{
    if (y >= title_lines(turn))
        return go_to_line(turn, turn->window->top + (uint32_t)(y - title_lines(turn)));
    if (turn->view->found.kind == RESULTS_HITS)
        hits_sort_by_column(turn, x);
    return (intent){0};
}

static int wanted_lines(const view_state *view)
{
    uint32_t count = results_line_count(&view->found);
    return count ? (int)(count < INT16_MAX ? count : INT16_MAX) + has_title(&view->found) : 1;
}

static bool exists(const view_state *view)
{
    return view->found.kind != RESULTS_NONE;
}

static const char *hint(const pane_turn *turn)
{
    const results *list = &turn->view->found;
    if (list->kind == RESULTS_VERIFIED)
        return list->current == SMV_NONE ? NULL : "code";
    return list->kind == RESULTS_FINDINGS ? "tables" : "safepoints";
}

static const char *sort_hint(const pane_turn *turn)
{
    return turn->view->found.kind == RESULTS_HITS ? "sort" : NULL;
}

static void status(const pane_turn *turn, strbuf *words)
{
    const results *list = &turn->view->found;
    if (list->kind == RESULTS_HITS) {
        hits_status(list, words);
    } else if (list->kind == RESULTS_VERIFIED) {
        strbuf_put(words, list->verified.complete ? "verify" : "unfinished · verify");
        if (list->current != SMV_NONE)
            strbuf_add(words, " · %" PRIu32 "/%" PRIu32, list->current + 1, results_count(list));
    } else if (list->kind == RESULTS_FINDINGS) {
        const smv_check_progress *done = &list->checked;
        if (is_unfinished(list))
            strbuf_add(words, "unfinished: ");
        strbuf_add(words, "%" PRIu64 " error%s, %" PRIu64 " warning%s in %" PRIu32 " function%s",
                   done->errors, plural(done->errors), done->warnings, plural(done->warnings),
                   done->functions_done, plural(done->functions_done));
    } else {
        const char *thread = results_at(list, list->current).answer->thread;
        uint32_t unread = smv_lookup_unread_count(list->listed.lookup);
        uint32_t warnings = smv_lookup_warning_count(list->listed.lookup);
        if (unread)
            strbuf_add(words, "%" PRIu32 " line%s not understood · ", unread, plural(unread));
        else if (warnings)
            strbuf_add(words, "%" PRIu32 " warning%s · ", warnings, plural(warnings));
        if (thread)
            strbuf_add(words, "%.24s · ", thread);
        strbuf_add(words, "%" PRIu32 "/%" PRIu32, list->current + 1, results_count(list));
    }
}

static void explain(const pane_turn *turn, strbuf *words)
{
    const results *list = &turn->view->found;
    if (list->current == SMV_NONE && list->kind == RESULTS_VERIFIED)
        findings_explain(&list->verified, words);
    if (list->current == SMV_NONE)
        return;
    result_line found = results_at(list, list->current);
    if (found.hit)
        hits_explain(turn->view, found.hit, words);
    else
        results_explain(&found, words);
    if (found.function == turn->view->at.function && (found.answer || found.hit))
        uses_tell_variables(words, turn->view, turn->view->at.row);
}

static void copy(const pane_turn *turn, FILE *out)
{
    char text[2048];
    strbuf words = STRBUF(text);
    explain(turn, &words);
    text_put(out, text);
}

const pane results_pane = {
    .title = "Results",
    .key = '8',
    .where = PLACE_RESULTS,
    .parent = PANE_SAFEPOINTS,
    .spans_functions = true,
    .sorts = true,
    .keys =
        (const pane_key[]){
            {"s", "sort", "sort the results of F or C by roots, line, callee or place"},
            {"n N", NULL, "in any other pane, the next and the previous result"},
            {"8", NULL, "switch between a trace, a search and the findings of c and V"},
            {"Esc", NULL, "hide the list; 8 brings it back"},
            {0},
        },
    .draw = draw,
    .act = act,
    .lines = lines,
    .put_line = put_line,
    .go_to_line = go_to_line,
    .click = click,
    .wanted_lines = wanted_lines,
    .exists = exists,
    .hint = hint,
    .sort_hint = sort_hint,
    .status = status,
    .explain = explain,
    .copy = copy,
};
