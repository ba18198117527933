/* Verifying the file or one function, and asking why a location is a root. */
#include <string.h>

#include "teach/quiz/answer.h"
#include "tui/browser/state.h"

static void select_place(view_state *view)
{
    view_choose(view, path_place(&view->evidence));
    view_choose(view, path_location(&view->evidence));
}

void browser_show_evidence(browser *b, const result_line *found)
{
    evidence_path *path = &b->view.evidence;
    *path = (evidence_path){.kind = PATH_RESULT};
    if (found->verified)
        path_set_finding(path, found->verified);
    else
        path_set_skipped(path, found->function, found->skipped->reason);
    select_place(&b->view);
    /* These come forward, unless that would hide the pane that has the focus. */
    b->focused_at[PANE_FRAME] = ++b->focus_changes;
    b->focused_at[PANE_CODE] = ++b->focus_changes;
    b->focused_at[b->focus] = ++b->focus_changes;
}

/* Starts a path about the selection, which gets its words once the function is verified. */
static void open_path(browser *b, path_kind kind)
{
    const selection *at = &b->view.at;
    evidence_path *path = &b->view.evidence;
    bool was_open = path_is_shown(path, at) && path->kind != PATH_RESULT;
    *path = (evidence_path){.kind = kind,
                            .waits = true,
                            .took_focus = b->focus != PANE_CODE || (was_open && path->took_focus),
                            .function = at->function,
                            .row = at->row,
                            .offset = at->has_pc ? (uint32_t)at->pc : SMV_NONE,
                            .number = SMV_NONE};
    select_place(&b->view);
    if (b->focus != PANE_CODE)
        browser_apply(b, (intent){.open = PANE_CODE});
}

/* The selection counts a slot from where the stack pointer usually is, and a row from its own. */
static void take_location(evidence_path *path, const view_state *view, smv_location location)
{
    const smv_row *row = &view->meaning->rows[view->at.row];
    path->row = view->at.row;
    path->offset = (uint32_t)row->offset;
    path->has_location = path->waits = true;
    path->location = smv_location_usual(location);
    int64_t offset = (int64_t)path->location.offset - row->shift;
    if (location.place == SMV_IN_SLOT && location.reg == view->meaning->frame.base &&
        !path->location.shift && offset == (int32_t)offset)
        path->location = (smv_location){(int32_t)offset, location.reg, SMV_IN_SLOT, row->shift};
}

void browser_explain(browser *b, smv_location location)
{
    open_path(b, PATH_ANSWER);
    take_location(&b->view.evidence, &b->view, location);
    select_place(&b->view);
    browser_tend_path(b);
}

static void show_finding(browser *b, const smv_verifier *verifier)
{
    evidence_path *path = &b->view.evidence;
    uint32_t count = smv_verifier_count(verifier), function = path->function;
    if (!count) {
        path_set_words(path, PATH_SOUND, "No findings",
                       "The code does not contradict this function's map, as far as it shows "
                       "what is a reference.");
        return;
    }
    if (path->number == SMV_NONE)
        path->number = path_nearest_finding(verifier, &b->view.at);
    path->number %= count;
    path->count = count;
    path_set_finding(path, smv_verifier_at(verifier, path->number));
    /* An edited copy has another number than its original. */
    path->function = function;
    select_place(&b->view);
}

static void fill_path(browser *b)
{
    evidence_path *path = &b->view.evidence;
    const char *reason;
    smv_verifier *verifier = view_verifier(&b->view, &reason);
    path->waits = !verifier && !reason;
    if (path->waits) {
        path_set_words(path, PATH_UNDECIDED, "Verifying…",
                       "Reading this function and its callees.");
    } else if (!verifier) {
        path_set_words(path, PATH_UNDECIDED, "Cannot tell", reason);
    } else if (path->kind == PATH_FINDING) {
        show_finding(b, verifier);
    } else {
        smv_root_reason answer;
        smv_verifier_explain(verifier, path->row, path->location, &answer);
        path_set_reason(path, &answer);
    }
}

void browser_tend_path(browser *b)
{
    const view_state *view = &b->view;
    const selection *at = &view->at;
    evidence_path *path = &b->view.evidence;
    if (path->kind == PATH_RESULT ? view->found.kind != RESULTS_VERIFIED
                                  : path->function != at->function && !b->trail_length)
        path->kind = PATH_NONE;
    if (!path_is_shown(path, at) || !view_is_ready(view))
        return;
    if (path->kind == PATH_ANSWER && !path->unfolded && !at->on_instruction &&
        at->row != SMV_NONE && at->has_location &&
        (at->row != path->row || smv_location_compare(at->location, path->location) != 0))
        take_location(path, view, at->location);
    /* Whoever has moved on meanwhile must not be pulled back. */
    if (path->kind == PATH_FINDING && path->waits && !path_is_folded(path, at))
        path->kind = PATH_NONE;
    else if (path->waits)
        fill_path(b);
}

void browser_verify(browser *b)
{
    evidence_path *path = &b->view.evidence;
    if (!browser_has_all_panes(b)) {
        bool again = path->kind == PATH_FINDING && path->count && path_is_folded(path, &b->view.at);
        uint32_t next = again ? path->number + 1 : SMV_NONE;
        open_path(b, PATH_FINDING);
        path->number = next;
        browser_tend_path(b);
    } else if (results_verify(&b->view.found)) {
        path->kind = PATH_NONE;
        browser_focus(b, PANE_RESULTS);
        b->trail_length = 0;
    } else {
        browser_notice(b, INK_BAD, "out of memory");
    }
}

static void explain_typed(browser *b, const char *text)
{
    const view_state *view = &b->view;
    const smv_frame *frame = &smv_map_meaning(view_original(view).map)->frame;
    quiz_answer typed;
    char unread[128];
    strbuf ignored = STRBUF(unread);
    if (!text[strspn(text, " ")] || view->at.row == SMV_NONE)
        return;
    if (!answer_read(&typed, text, view->arch, frame, &ignored) || typed.count != 1) {
        browser_notice(
            b, INK_BAD, "'%.60s' is not a register, nor a slot written like [%s-16].", text,
            smv_register_name(view->arch, frame->has_alias ? frame->alias : frame->base));
        return;
    }
    smv_location location = typed.places[0];
    if (location.place == SMV_IN_SLOT && location.reg == view->meaning->frame.base)
        location.shift = view->meaning->rows[view->at.row].shift;
    browser_explain(b, location);
}

void browser_ask_why(browser *b)
{
    static const prompt_handler why = {
        .accept = explain_typed,
        .help = "Any register or slot, whether this row lists it or not: Code shows why it is a "
                "root here, or why not."};
    const view_state *view = &b->view;
    bool answered = b->focus == PANE_CODE && view->evidence.kind == PATH_ANSWER &&
                    path_is_folded(&view->evidence, &view->at);
    char label[64];
    if (view->at.row == SMV_NONE) {
        browser_notice(b, INK_BAD, "%s",
                       view->meaning->row_count ? "W asks about a row: select one first."
                                                : "This function has no row to ask about.");
    } else if (view->at.has_location && !answered) {
        browser_explain(b, view->at.location);
    } else {
        snprintf(label, sizeof label, "at %.20s, explain ",
                 spell_offset(view_speller(view), view->meaning->rows[view->at.row].offset).text);
        browser_ask(b, &why, label, "");
    }
}
