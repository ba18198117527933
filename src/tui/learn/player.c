#include "tui/learn/player.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/error.h"
#include "output/save.h"
#include "smview/explain.h"
#include "tui/browser/state.h"

enum { READABLE_WIDTH = 100 };

static const char *setting(const player *p, step_setting which)
{
    return p->played->steps.items[p->step].settings[which];
}

/* The same, for setting a step up: a failure is blamed on the setting that was taken last. */
static const char *take(player *p, step_setting which)
{
    if (setting(p, which))
        p->blamed_line = p->played->steps.items[p->step].lines[which];
    return setting(p, which);
}

/* Draws the text if `sheet` is not NULL, and returns the lines that it takes. */
static int lay_out_text(void *owner, canvas *sheet, rect area)
{
    const player *p = owner;
    int width = area.width < READABLE_WIDTH ? area.width : READABLE_WIDTH;
    int lines = 0;
    for (const char *text = p->text; *text; lines++) {
        char paragraph[sizeof p->text];
        snprintf(paragraph, sizeof paragraph, "%.*s", (int)strcspn(text, "\n"), text);
        int length = (int)(canvas_line_end(paragraph, width) - paragraph);
        if (sheet) {
            pen line = pen_at(sheet, area, lines);
            bool asks = setting(p, STEP_ASK) && !strchr(text, '\n');
            pen_format(&line,
                       *text == ' ' ? INK_ACCENT
                       : asks       ? STYLE_BOLD
                                    : INK_PLAIN,
                       "%.*s", length, text);
        }
        text += length ? (size_t)length : strlen(paragraph);
        text += *text == ' ' || *text == '\n';
    }
    return lines;
}

static void set_unanswered(player *p, bool unanswered)
{
    static const key_hint reading[] = {
        {"Space", "next"}, {"p", "previous"}, {"↑↓←→", "explore"},
        {"Tab", "pane"},   {"?", "help"},     {"q", "lessons"},
    };
    static const key_hint asking[] = {
        {"Space", "or just type: answer"},
        {"p", "previous"},
        {"n", "skip"},
        {"↑↓←→", "explore"},
        {"?", "help"},
        {"q", "lessons"},
    };
    p->unanswered = p->mode.overlay.hides_answers = unanswered;
    p->mode.hints = unanswered ? asking : reading;
    p->mode.hint_count = unanswered ? COUNT_OF(asking) : COUNT_OF(reading);
}

static smv_status open_subject(player *p)
{
    const char *value = take(p, STEP_EXPLAIN);
    const char *name = take(p, STEP_FILE);
    if (value) {
        snprintf(p->path, sizeof p->path, "%.*s", (int)strcspn(value, " "), value);
        value += strlen(p->path);
        p->file = smv_explain(p->path, value + strspn(value, " "),
                              strlen(value + strspn(value, " ")), NULL, &p->error);
    }
    for (size_t i = 0; name && i < COUNT_OF(p->folders); i++) {
        snprintf(p->path, sizeof p->path, "%s/%s", *name == '/' ? "" : p->folders[i], name);
        if (access(p->path, F_OK) == 0)
            break;
    }
    if (name)
        p->file = smv_open(p->path, NULL, &p->error);
    if (!p->file)
        return error_prefix(&p->error, "%s", name ? name : p->path);
    struct stat about;
    if (name && stat(p->path, &about) == 0 && !save_guard_for_good(&about))
        return error_no_memory(&p->error);
    p->shown = browser_new(
        p->file,
        &(browser_options){.path = p->path, .source_root = p->folders[1], .plain_bytes = true});
    if (!p->shown)
        return error_no_memory(&p->error);
    browser_enter(p->shown, &p->mode);
    browser_wait(p->shown);
    return SMV_OK;
}

/* The first whose title begins so, of those that are always there. */
static pane_id pane_called(const char *name, size_t length)
{
    for (pane_id id = PANE_FUNCTIONS; id < PANE_COUNT; id++) {
        const pane *each = panes[id];
        const char *other = each->also_called ? each->also_called : each->short_title;
        if (each->where != PLACE_PAGE && !each->exists &&
            (strncasecmp(each->title, name, length) == 0 ||
             (other && strncasecmp(other, name, length) == 0)))
            return id;
    }
    return PANE_NONE;
}

static smv_status choose_panes(player *p)
{
    const char *names = take(p, STEP_SHOW) ? setting(p, STEP_SHOW) : "tables bits";
    pane_id first = PANE_NONE;
    while (*(names += strspn(names, " ,"))) {
        size_t length = strcspn(names, " ,");
        pane_id id = pane_called(names, length);
        if (id == PANE_NONE)
            return error_set(&p->error, SMV_INVALID, "there is no pane '%.*s'", (int)length, names);
        p->mode.panes |= 1U << id;
        first = first == PANE_NONE ? id : first;
        names += length;
    }
    if (first == PANE_NONE)
        return error_set(&p->error, SMV_INVALID, "@show names no pane");
    browser_focus(p->shown, first);
    return SMV_OK;
}

static smv_status select_place(player *p)
{
    view_state *view = &p->shown->view;
    const char *at = take(p, STEP_AT);
    if (!at)
        return SMV_OK;
    result_line found;
    if (!results_pose(&view->found, SMV_NONE, at, strlen(at)))
        return error_no_memory(&p->error);
    results_search(&view->found, NULL);
    smv_status status = results_best(&view->found, &found, &p->error);
    if (status != SMV_OK)
        return status;
    if (found.function == SMV_NONE)
        return error_set(&p->error, SMV_INVALID, "@at %.80s: %.200s", at, found.answer->how);
    browser_show(p->shown, found.function, found.within);
    browser_wait(p->shown);
    return SMV_OK;
}

static smv_status select_detail(player *p)
{
    view_state *view = &p->shown->view;
    const char *path = take(p, STEP_FIELD);
    smv_location location;
    if (path && quiz_field(view->map, path) == SMV_NONE)
        return error_set(&p->error, SMV_INVALID, "there is no field '%.80s'", path);
    if (path)
        view_choose(view, (choice){.kind = SELECT_FIELD, .value = quiz_field(view->map, path)});
    const char *name = take(p, STEP_LOCATION);
    if (name && !smv_location_parse(view->arch, name, &location))
        return error_set(&p->error, SMV_INVALID, "'%.40s' is not a register or a slot", name);
    if (name)
        view_choose(view, (choice){.kind = SELECT_LOCATION, .location = location});
    return SMV_OK;
}

static smv_status prepare_tasks(player *p)
{
    const char *search = take(p, STEP_SEARCH);
    int64_t offset = 0;
    if (search && !quiz_number(search, &offset))
        return error_set(&p->error, SMV_INVALID, "'%.40s' is not an offset", search);
    p->sought = (uint64_t)offset;
    p->probes_made = p->wrong_answers = 0;
    p->probe_count = search ? quiz_probes(p->shown->view.meaning, p->sought, p->probes) : 0;
    set_unanswered(p, take(p, STEP_ASK));
    return p->unanswered ? quiz_pose(&p->posed, &p->shown->view, setting(p, STEP_ASK), &p->error)
                         : SMV_OK;
}

void player_close(player *p)
{
    browser_free(p->shown);
    smv_close(p->file);
    p->shown = NULL;
    p->file = NULL;
}

static bool take_event(void *owner, const event *input);

smv_status player_go(player *p, uint32_t step)
{
    static smv_status (*const setups[])(player *) = {open_subject, select_place, choose_panes,
                                                     select_detail, prepare_tasks};
    player_close(p);
    p->step = step;
    p->mode = (browser_mode){
        .heading = p->heading, .owner = p, .take = take_event, .banner = lay_out_text};
    for (size_t i = 0; i < COUNT_OF(setups); i++) {
        if (setups[i](p) != SMV_OK) {
            player_close(p);
            return error_prefix(&p->error, "line %u", p->blamed_line);
        }
    }
    snprintf(p->text, sizeof p->text, "%s", p->played->steps.items[step].text);
    snprintf(p->heading, sizeof p->heading, "%.200s · %" PRIu32 " of %" PRIu32, p->played->title,
             step + 1, p->played->steps.count);

    return SMV_OK;
}

static void probe(player *p)
{
    view_state *view = &p->shown->view;
    uint32_t row = p->probes[p->probes_made++];
    uint64_t offset = view->meaning->rows[row].offset;
    const char *which = p->probes_made == 1 ? "first" : p->probes_made == 2 ? "last" : "middle";
    const char *verdict = offset == p->sought ? "that is the one"
                          : p->probes_made == p->probe_count
                              ? "no row is left, so it is no safepoint"
                          : p->probes_made <= 2 ? "not that one"
                          : offset < p->sought  ? "too low, so look above it"
                                                : "too high, so look below it";
    view_choose(view, (choice){.kind = SELECT_ROW, .value = row});
    browser_notice(p->shown, offset == p->sought ? INK_GOOD : STYLE_BOLD,
                   "Probe %u for +0x%" PRIx64 ": the %s row, number %" PRIu32 ", is at +0x%" PRIx64
                   ": %s.",
                   p->probes_made, p->sought, which, row, offset, verdict);
}

static void close_question(player *p, style look, const char *opening)
{
    char said[sizeof p->shown->notice];
    strbuf words = STRBUF(said);
    view_state *view = &p->shown->view;
    quiz_tell(&p->posed, &words);
    if (p->posed.field != SMV_NONE) {
        smv_description description;
        view_choose(view, (choice){.kind = SELECT_FIELD, .value = p->posed.field});
        smv_map_describe(view->map, p->posed.field, &description);
        strbuf_add(&words, " · %s", description.explanation);
    }
    set_unanswered(p, false);
    browser_notice(p->shown, look, "%s %s", opening, said);
}

static void take_answer(browser *b, const char *text)
{
    player *p = b->mode->owner;
    char why[256];
    strbuf words = STRBUF(why);
    text += strspn(text, " ");
    if (*text == '?') {
        p->skipped = true;
        close_question(p, INK_PLAIN, "The answer is");
    } else if (*text && quiz_accepts(&p->posed, text, &words)) {
        close_question(p, INK_GOOD, "Right:");
    } else if (*text) {
        browser_notice(b, INK_BAD, "%s Try again%s.", why,
                       p->wrong_answers++ ? "; answering ? shows the answer" : "");
    }
}

static void advance(player *p)
{
    static const prompt_handler number = {
        .accept = take_answer,
        .help = "A number, in decimal or with 0x. ? shows the answer; "
                "Esc goes back to the panes."};
    static const prompt_handler places = {.accept = take_answer,
                                          .help =
                                              "Registers and slots, such as: rbx [rbp-16]. ? shows "
                                              "the answer; Esc goes back to the panes."};
    if (p->shown && p->probes_made < p->probe_count)
        probe(p);
    else if (p->shown && p->unanswered)
        browser_ask(p->shown, p->posed.wants_places ? &places : &number, "answer: ", "");
    else if (p->step + 1 == p->played->steps.count)
        p->state = PLAYER_FINISHED;
    else
        player_go(p, p->step + 1);
}

static bool take_event(void *owner, const event *input)
{
    player *p = owner;
    int key = input->kind == EVENT_KEY ? input->key : 0;
    /* What can begin an answer goes to the prompt, as if Space had come first. */
    bool answering = p->shown && p->unanswered && p->probes_made == p->probe_count;
    if (answering && key > 0 && key <= '~' && strchr("0123456789[-+rxRX", key))
        advance(p);

    if (key == 'n' && p->unanswered) {
        p->skipped = true;
        p->unanswered = false;
    }
    if (key == 'q')
        p->state = PLAYER_LEFT;
    else if (key == ' ' || key == 'n' || key == PRESS_ENTER)
        advance(p);
    else if (key == 'p' || key == PRESS_BACKSPACE)
        player_go(p, p->step - (p->step > 0));
    else
        return false;
    return true;
}

effect player_handle(player *p, const event *input)
{
    if (p->shown)
        return browser_handle(p->shown, input);
    take_event(p, input);
    return (effect){0};
}

work_state player_work(player *p)
{
    return p->shown ? browser_screen(p->shown).work(p->shown) : WORK_IDLE;
}

void player_draw(player *p, canvas *sheet)
{
    if (p->shown)
        browser_draw(p->shown, sheet);
    else
        paint_remark(sheet, (rect){0, 1, sheet->width, sheet->height}, INK_BAD, p->error.message);
}
