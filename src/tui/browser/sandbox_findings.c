/* The lines above the sandbox's panes: what verifying the edited map against the code finds. */
#include <inttypes.h>

#include "tui/browser/sandbox_state.h"

enum { SMALL_SCREEN_LINES = 24, MOST_LINES = 3, SCREEN_LINES_FOR_EACH = 5, LABEL_WIDTH = 8 };

static void put_finding(pen p, const view_state *view, const smv_verify_finding *finding,
                        uint32_t hidden)
{
    char text[1024], more[32] = "V shows";
    strbuf words = STRBUF(text);
    spell_text(view_speller(view), finding->message, &words);
    if (hidden)
        snprintf(more, sizeof more, "%" PRIu32 " more: V", hidden);
    pen_skip_to(&p, LABEL_WIDTH);
    pen line = pen_take(&p, pen_room(&p) - canvas_width(more) - 1);
    pen_format(&line, (finding->severity == SMV_ERROR ? INK_BAD : INK_ACCENT) | STYLE_BOLD, "%s%s",
               finding->severity == SMV_ERROR ? "" : "warning: ", finding->kind);
    if (finding->offset != SMV_NONE)
        pen_format(&line, paint_group(SMV_GROUP_ROWS), " %s",
                   spell_offset(view_speller(view), finding->offset).text);
    pen_format(&line, INK_PLAIN, " %s", text);
    pen_format(&p, INK_FAINT, " %s", more);
}

static uint32_t unjudged_rows(const view_state *view, const smv_verifier *verifier)
{
    uint32_t count = 0;
    for (uint32_t row = 0; row < view->meaning->row_count; row++)
        count += !smv_verifier_covers(verifier, row);
    return count;
}

static void put_absence(pen p, const view_state *view, const smv_verifier *verifier,
                        const char *reason)
{
    uint32_t unjudged = verifier ? unjudged_rows(view, verifier) : 0;
    pen_skip_to(&p, LABEL_WIDTH);
    if (verifier)
        pen_text(&p, INK_GOOD, "no findings");
    else if (reason)
        pen_format(&p, INK_FAINT, "cannot tell: %s", reason);
    else
        pen_text(&p, INK_FAINT, "reading this function and its callees…");
    if (unjudged)
        pen_format(&p, INK_PLAIN, ", but %" PRIu32 " row%s could not be judged", unjudged,
                   plural(unjudged));
}

int sandbox_banner(void *owner, canvas *sheet, rect area)
{
    const browser *b = ((sandbox *)owner)->shown;
    const char *reason;
    const smv_verifier *verifier = view_verifier(&b->view, &reason);
    uint32_t count = verifier ? smv_verifier_count(verifier) : 0;
    int spare = (b->height - SMALL_SCREEN_LINES) / SCREEN_LINES_FOR_EACH;
    uint32_t room = spare < 1 ? 1 : spare < MOST_LINES ? (uint32_t)spare + 1 : MOST_LINES;
    uint32_t shown = count < room ? count : room;
    if (sheet) {
        pen label = pen_at(sheet, area, 0);
        pen_text(&label, INK_FAINT, "verify:");
        if (!count)
            put_absence(pen_at(sheet, area, 0), &b->view, verifier, reason);
        /* The last edit was made at the selection. */
        uint32_t first = count > room ? path_nearest_finding(verifier, &b->view.at) : 0;
        for (uint32_t i = 0; i < shown; i++)
            put_finding(pen_at(sheet, area, (int)i), &b->view,
                        smv_verifier_at(verifier, (first + i) % count),
                        i + 1 == shown ? count - shown : 0);
    }
    return shown ? (int)shown : 1;
}
