/* The frames of a trace, the matches of a query, or what `check` found. */
#include <inttypes.h>

#include "output/text.h"
#include "tui/panes/paint.h"
#include "tui/panes/pane.h"

enum { VERDICT_WIDTH = 15 };

typedef struct {
    uint32_t top;
} results_state;

static void draw_place(pen *p, const view_state *view, const result_line *found)
{
    char offset[32] = "";
    if (found->answer && found->answer->has_offset)
        snprintf(offset, sizeof offset, " +0x%" PRIx64, found->answer->offset);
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
    smv_arch arch = smv_function_part(view->file, found->function)->target.arch;
    char text[SMV_LOCATION_TEXT];
    if (found->answer->has_blamed)
        pen_format(p, INK_BAD | STYLE_BOLD, "blamed %s ",
                   smv_location_text(arch, found->answer->blamed, text));
    for (uint32_t i = 0; i < count && i < RESULT_USES; i++) {
        if (uses[i].role != SMV_ROOT)
            continue;
        roots++;
        if (!found->answer->has_blamed || smv_location_compare(uses[i].at, found->answer->blamed))
            pen_format(p, paint_location_ink(uses[i].at), "%s ",
                       smv_location_text(arch, uses[i].at, text));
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

static void draw(const pane_turn *turn, canvas *sheet)
{
    results_state *own = turn->state;
    const results *list = &turn->view->found;
    uint32_t count = results_line_count(list);
    if (count == 0)
        paint_remark(sheet, turn->area, INK_FAINT,
                     job_is_live(&list->checking) ? "Nothing so far."
                     : is_unfinished(list)
                         ? "Nothing so far, but the check was stopped; c goes on."
                         : "Nothing found. A root that the compiler never recorded "
                           "cannot be found this way.");
    paint_scroll(&own->top, results_line_of(list, list->current), count, turn->area.height);
    for (int y = 0; y < turn->area.height && own->top + (uint32_t)y < count; y++) {
        pen p = pen_at(sheet, turn->area, y);
        uint32_t number = results_on_line(list, own->top + (uint32_t)y);
        if (results_line_of(list, number) != own->top + (uint32_t)y) {
            pen_format(&p, STYLE_BOLD, " %s", results_at(list, number).answer->heading);
            continue;
        }
        draw_result(&p, turn->view, number);
        if (number == list->current)
            paint_cursor(&p, turn->focused);
    }
}

static intent act(const pane_turn *turn, action what)
{
    results *list = &turn->view->found;
    if (keys_move(what, &list->current, results_count(list), turn->area.height))
        return (intent){.to_result = true};
    if (is_inward(what) && list->current != SMV_NONE) {
        result_line found = results_at(list, list->current);
        pane_id next = found.finding ? PANE_TABLES : PANE_SAFEPOINTS;
        return (intent){.to_result = true, .open = found.function == SMV_NONE ? PANE_NONE : next};
    }
    return (intent){.back = is_outward(what)};
}

static intent click(const pane_turn *turn, int x, int y)
{
    (void)x;
    uint32_t number =
        results_on_line(&turn->view->found, ((results_state *)turn->state)->top + (uint32_t)y);
    if (number >= results_count(&turn->view->found))
        return (intent){0};
    turn->view->found.current = number;
    return (intent){.to_result = true};
}

static bool exists(const view_state *view)
{
    return view->found.kind != RESULTS_NONE;
}

static const char *hint(const pane_turn *turn)
{
    return turn->view->found.kind == RESULTS_FINDINGS ? "tables" : "safepoints";
}

static void status(const pane_turn *turn, strbuf *words)
{
    const results *list = &turn->view->found;
    if (list->kind == RESULTS_FINDINGS) {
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
    if (turn->view->found.current == SMV_NONE)
        return;
    result_line found = results_at(&turn->view->found, turn->view->found.current);
    results_explain(&found, words);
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
    .state_size = sizeof(results_state),
    .draw = draw,
    .act = act,
    .click = click,
    .exists = exists,
    .hint = hint,
    .status = status,
    .explain = explain,
    .copy = copy,
};
