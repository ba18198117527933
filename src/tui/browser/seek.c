/*
 * Going through a pane's lines for some text, or through Code for a location. Lines can only be
 * written on the screen's thread, so it is the job's finish() that looks, a little at a time.
 */
#include <string.h>

#include "tui/browser/state.h"
#include "tui/term/clock.h"
#include "tui/view/code_lines.h"

enum { SLICE_MS = 1, WIDEST_LINE = 4096 };

static bool has_text(seeker *own, const pane_turn *turn)
{
    rect line = {0, 0, WIDEST_LINE, 1};
    pen p = pen_at(&own->scratch, line, 0);
    turn->self->put_line(turn, &p, own->line);
    line.width = p.x < WIDEST_LINE ? p.x : WIDEST_LINE;
    bool found = canvas_mark(&own->scratch, line, own->text, INK_PLAIN);
    for (int x = 0; x < line.width; x++)
        own->scratch.cells[x] = (cell){.code = ' '};
    return found;
}

static bool touches(const seeker *own, const pane_turn *turn)
{
    code_lines list;
    return code_lines_open(&list, turn->view) && code_lines_touch(&list, own->line);
}

static void report_none(browser *b)
{
    const seeker *own = &b->seeking;
    if (own->of_location)
        browser_notice(b, INK_FAINT, "No %s instruction names %s.",
                       own->direction > 0 ? "later" : "earlier",
                       spell_location(view_speller(&b->view), b->view.at.location).text);
    else
        browser_notice(b, INK_BAD, "No line of %s has '%s'.%s", panes[own->pane]->title, own->text,
                       browser_is_on_page(b) || !browser_has_all_panes(b)
                           ? ""
                           : " F looks in the whole file, and 1 / among the functions.");
}

/* Returns whether there is more to look through. */
static bool look(browser *b)
{
    seeker *own = &b->seeking;
    /* Whoever has moved on meanwhile must not be pulled back. */
    if (b->focus != own->pane || b->view.revision != own->revision)
        return false;
    pane_turn turn = browser_turn(b, own->pane);
    uint32_t count = turn.self->lines(&turn, &(uint32_t){0});
    for (int64_t end = clock_milliseconds() + SLICE_MS; own->left && count; own->left--) {
        if (clock_milliseconds() >= end) {
            job_report(&own->looking, own->total - own->left, own->total);
            return true;
        }
        uint32_t before = own->line;
        own->line = own->direction > 0 ? (before + 1 < count ? before + 1 : 0)
                                       : (before - 1 < count ? before - 1 : count - 1);
        own->wrapped |= before < count && (own->line > before) != (own->direction > 0);
        if (own->of_location ? touches(own, &turn) : has_text(own, &turn)) {
            browser_apply(b, turn.self->go_to_line(&turn, own->line));
            if (own->wrapped && !b->asking)
                browser_notice(b, INK_FAINT, "The search went on from the %s.",
                               own->direction > 0 ? "top" : "end");
            return false;
        }
    }
    own->failed = true;
    report_none(b);
    return false;
}

static void wait_a_turn(void *context, job *task)
{
    (void)context;
    (void)task;
}

static void look_further(void *context)
{
    browser *b = context;
    if (look(b))
        job_continue(&b->seeking.looking);
}

const job_type browser_seeking = {.run = wait_a_turn, .finish = look_further};

/* Looks at `lines` lines of the focused pane, from the one after `from` on. */
static void start(browser *b, uint32_t from, uint32_t lines, int direction, bool of_location)
{
    seeker *own = &b->seeking;
    job_stop(&own->looking);
    if (!own->scratch.cells && !canvas_reset(&own->scratch, WIDEST_LINE, 1)) {
        browser_notice(b, INK_BAD, "out of memory");
        return;
    }
    own->pane = b->focus;
    own->revision = b->view.revision;
    own->line = from;
    own->left = own->total = lines;
    own->direction = direction;
    own->of_location = of_location;
    own->wrapped = own->failed = false;
    if (look(b))
        job_start(&own->looking, "searching", JOB_LONG);
}

static uint32_t focused_lines(browser *b, uint32_t *cursor)
{
    pane_turn turn = browser_turn(b, b->focus);
    return turn.self->lines(&turn, cursor);
}

bool browser_seek_again(browser *b, int direction)
{
    if (!*b->seeking.text)
        return false;
    uint32_t cursor, count = focused_lines(b, &cursor);
    start(b, cursor, count, direction, false);
    return true;
}

/* Each change looks anew from where the prompt was opened, that line included. */
static void seek_typed(browser *b, const char *text)
{
    browser_put_back(b);
    b->seeking.failed = false;
    snprintf(b->seeking.text, sizeof b->seeking.text, "%s", text + strspn(text, " "));
    uint32_t cursor, count = focused_lines(b, &cursor);
    if (*b->seeking.text)
        start(b, cursor == SMV_NONE ? SMV_NONE : cursor - 1, count, 1, false);
}

/* Enter leaves what was said of the search on the screen. */
static void accept(browser *b, const char *text)
{
    (void)text;
    if (b->seeking.failed)
        report_none(b);
}

static void step_with_arrows(browser *b, int key)
{
    if (key == PRESS_UP || key == PRESS_DOWN)
        browser_seek_again(b, key == PRESS_UP ? -1 : 1);
}

void browser_ask_search(browser *b)
{
    static const prompt_handler search = {
        .accept = accept,
        .change = seek_typed,
        .other_key = step_with_arrows,
        .keeps_page = true,
        .help = "Any text of this pane, in any case. After Enter, n and N go to the next and the "
                "previous; Esc comes back here."};
    browser_ask(b, &search, "/", "");
    b->seeking.failed = false;
}

void browser_seek_touch(browser *b, int direction)
{
    view_state *view = &b->view;
    pane_turn turn = browser_turn(b, b->focus);
    code_lines list;
    view_choose(view, pane_first_location(&turn));
    if (!view->at.has_location) {
        browser_notice(b, INK_FAINT, "Select a register or a slot first: . picks one of a row's.");
    } else if (!code_lines_open(&list, view)) {
        browser_notice(b, INK_BAD, "%s", list.code ? "This function has no code." : list.reason);
    } else {
        if (b->focus != PANE_CODE)
            browser_apply(b, (intent){.open = PANE_CODE});
        uint32_t cursor = code_lines_cursor(&list);
        start(b, cursor, direction > 0 ? list.count - 1 - cursor : cursor, direction, true);
    }
}
