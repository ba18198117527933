#include "tui/panes/findings.h"

#include <inttypes.h>

#include "tui/panes/paint.h"

enum { VERDICT_WIDTH = 8, WIDEST_PLACE = 60 };

static bool is_whole(const file_findings *list)
{
    return list->complete && list->failure.status == SMV_OK;
}

static void put_counts(pen *p, const file_findings *list)
{
    const smv_verify_progress *done = &list->done;
    if (done->errors || done->warnings)
        pen_format(p, (done->errors ? INK_BAD : INK_ACCENT) | STYLE_BOLD,
                   "%" PRIu64 " error%s, %" PRIu64 " warning%s", done->errors, plural(done->errors),
                   done->warnings, plural(done->warnings));
    else if (!is_whole(list))
        pen_text(p, INK_PLAIN, "Nothing so far");
    else if (done->analysed)
        pen_text(p, INK_GOOD | STYLE_BOLD, "No findings");
    else
        pen_text(p, STYLE_BOLD, "Nothing verified");
}

void findings_draw_summary(const file_findings *list, pen p)
{
    const smv_verify_progress *done = &list->done;
    uint32_t skipped = done->functions_done - done->analysed;
    pen_skip_to(&p, GUTTER);
    put_counts(&p, list);
    if (done->functions_done || list->complete)
        pen_format(&p, INK_PLAIN,
                   " · analysed %" PRIu32 " of %" PRIu32 " function%s, %" PRIu64 " row%s",
                   done->analysed, done->function_count, plural(done->function_count),
                   done->rows - done->rows_unreached, plural(done->rows - done->rows_unreached));
    if (skipped)
        pen_format(&p, INK_PLAIN, " · %" PRIu32 " skipped", skipped);
    if (done->errors + done->warnings > list->found.count)
        pen_format(&p, INK_PLAIN, " · %" PRIu32 " listed", list->found.count);
    if (list->failure.status != SMV_OK)
        pen_format(&p, INK_BAD, " · ended early: %s", list->failure.message);
}

void findings_put_line(const view_state *view, pen *p, uint32_t number)
{
    result_line line = results_at(&view->found, number);
    const smv_verify_finding *finding = line.verified;
    int width = (pen_room(p) - GUTTER - VERDICT_WIDTH) * 45 / 100;
    paint_gutter(p, number == view->found.current, false);
    pen_text(p, line.bad ? INK_BAD : finding ? INK_ACCENT : INK_FAINT, line.verdict);
    pen_skip_to(p, GUTTER + VERDICT_WIDTH);

    pen where = pen_take(p, width < WIDEST_PLACE ? width : WIDEST_PLACE);
    spelled offset = {""};
    if (finding && finding->offset != SMV_NONE)
        offset = spell_offset(view_speller(view), finding->offset);
    pen name = pen_take(&where, pen_room(&where) - canvas_width(offset.text) - 2);
    pen_name(&name, INK_PLAIN, view_name(view, line.function));
    where.x = name.x + 1;
    pen_text(&where, paint_group(SMV_GROUP_ROWS), offset.text);
    if (!finding) {
        pen_text(p, INK_FAINT, line.skipped->reason);
        return;
    }
    char message[1024];
    strbuf words = STRBUF(message);
    smv_frame frame = results_frame(&view->found, line.function);
    smv_arch arch = smv_function_part(view->file, line.function)->target.arch;
    spell_text((speller){view->options.radix, arch, &frame}, finding->message, &words);
    pen_format(p, STYLE_BOLD, "%s  ", finding->kind);
    pen_text(p, INK_PLAIN, message);
}

void findings_explain(const file_findings *list, strbuf *words)
{
    const smv_verify_progress *done = &list->done;
    if (list->failure.status != SMV_OK)
        strbuf_add(words, "Verifying ended early: %s.", list->failure.message);
    else if (!list->complete)
        strbuf_put(words, job_is_live(&list->working) ? "Holding each map against its code."
                                                      : "Verifying was stopped; V goes on.");
    else if (done->analysed && !list->found.count)
        strbuf_put(words, "The code contradicts no map, as far as it shows what is a reference.");
    if (list->skipped.count)
        strbuf_add(words, "%sA skipped function is neither passed nor blamed.",
                   words->length ? " " : "");
    if (done->rows_unreached)
        strbuf_add(words, " %" PRIu64 " more row%s could not be judged.", done->rows_unreached,
                   plural(done->rows_unreached));
}
