#include "tui/panes/code_notes.h"

#include <inttypes.h>

#include "tui/panes/paint.h"

enum { NOTE_COLUMN = 46, LEAST_CODE_WIDTH = 36, NUMBER_WIDTH = 6 };

style notes_verdict_ink(const evidence_path *path)
{
    static const style inks[] = {[PATH_UNDECIDED] = INK_PLAIN,
                                 [PATH_SOUND] = INK_GOOD,
                                 [PATH_DOUBTFUL] = INK_ACCENT,
                                 [PATH_FAULTY] = INK_BAD};
    return inks[path->verdict] | STYLE_BOLD;
}

style notes_step_ink(const evidence_path *path, const smv_evidence *step)
{
    return path_step_is_safepoint(step) && step->offset == path->offset ? notes_verdict_ink(path)
                                                                        : INK_ACCENT | STYLE_BOLD;
}

/* A safepoint's step stands at its row, or for lack of one at its call. */
static bool stands_at(const code_lines *list, const smv_evidence *step, code_line there)
{
    uint32_t row =
        path_step_is_safepoint(step) ? row_holding(list->view->meaning, step->offset) : SMV_NONE;
    if (row != SMV_NONE || there.row != SMV_NONE)
        return row == there.row;
    return smv_code_at(list->code, there.instruction)->offset == step->instruction;
}

const smv_evidence *notes_tell(strbuf *words, const code_lines *list, code_line there)
{
    const view_state *view = list->view;
    const evidence_path *path = &view->evidence;
    const smv_evidence *last = NULL;
    for (uint32_t i = 0; path_is_shown(path, &view->at) && i < path->step_count; i++) {
        if (!stands_at(list, &path->steps[i], there))
            continue;
        strbuf_add(words, "%s%" PRIu32 " ", last ? "; " : "", i + 1);
        last = &path->steps[i];
        spell_text(view_speller(view), last->text, words);
    }
    return last;
}

/* Of the line so far, `kept` columns stay, if that leaves room for a step's number. */
static void put_over(pen *p, style look, const char *note, int kept)
{
    char text[1024];
    snprintf(text, sizeof text, " ◀ %s", note);
    if (p->right - p->left <= GUTTER + NUMBER_WIDTH)
        return;
    int end = p->x < p->right ? p->x : p->right;
    int fitting = p->right - canvas_width(text), least = p->right - NUMBER_WIDTH;
    least = p->left + kept < least ? p->left + kept : least;
    pen_skip_to(p, NOTE_COLUMN);
    if (p->x > fitting)
        p->x = fitting > least ? fitting : least;
    if (p->x < end) {
        p->x--;
        pen_text(p, INK_FAINT, "…");
    }
    pen_text(p, look, text);
    if (p->x < end)
        pen_repeat(p, INK_PLAIN, " ", end - p->x);
}

void notes_put_text(pen *p, style look, const char *note)
{
    put_over(p, look, note, LEAST_CODE_WIDTH);
}

void notes_put(pen *p, const code_lines *list, code_line there)
{
    char text[512];
    strbuf words = STRBUF(text);
    const smv_evidence *step = notes_tell(&words, list, there);
    /* What a row lists matters more than the note. */
    if (step)
        put_over(p, notes_step_ink(&list->view->evidence, step), text,
                 there.row == SMV_NONE ? LEAST_CODE_WIDTH : p->x - p->left);
}
