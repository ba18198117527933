#include "tui/browser/sandbox.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "output/words.h"
#include "smview/build.h"
#include "teach/quiz/fields.h"
#include "tui/browser/recovery.h"
#include "tui/browser/sandbox_state.h"
#include "tui/panes/collector.h"

static void write_heading(sandbox *box, size_t size_before)
{
    const view_state *origin = box->origin;
    size_t size = box->versions.items[box->current].size;
    strbuf words = STRBUF(box->heading);
    strbuf_add(&words, "Sandbox · ");
    if (size != size_before)
        strbuf_add(&words, "%zu → ", size_before);
    strbuf_add(&words, "%zu bytes · %" PRIu32 " edit%s · a copy of %s", size, box->current,
               plural(box->current), words_function(origin->file, origin->at.function, false));
}

/* So that the next edit, or an undo, is made where the last one was. */
static void keep_collector_line(browser *from, browser *to)
{
    const pane *collector = panes[PANE_COLLECTOR];
    pane_turn before = browser_turn(from, PANE_COLLECTOR), after = browser_turn(to, PANE_COLLECTOR);
    uint32_t line;
    collector->lines(&before, &line);
    collector->go_to_line(&after, line);
}

/* So that an edit shows at once what it does to the answer, or to the finding. */
static void keep_path(const browser *from, browser *to)
{
    const evidence_path *path = &from->view.evidence;
    if (from->focus != PANE_CODE || !path_is_folded(path, &from->view.at) || !path->has_location ||
        to->view.at.row == SMV_NONE)
        return;
    browser_explain(to, to->view.at.has_location ? to->view.at.location : path->location);
    to->view.evidence.took_focus = path->took_focus;
}

/* Shows a version, with what differs from the one shown before marked. */
static bool show(sandbox *box, uint32_t number)
{
    const edited_map *before = &box->versions.items[box->current];
    const edited_map *version = &box->versions.items[number];
    smv_error error;
    smv_file *file = smv_open_memory(version->bytes, version->size, &box->options, &error);
    browser *b =
        file ? browser_new(file, &(browser_options){.path = box->origin->path, .plain_bytes = true})
             : NULL;
    if (!b) {
        smv_close(file);
        return false;
    }
    browser_wait(b);
    const view_state *origin = box->origin;
    box->mode.overlay = (view_overlay){.earlier = before->bytes,
                                       .earlier_size = before->size,
                                       .original = view_original(origin),
                                       .hidden_roles = origin->overlay->hidden_roles,
                                       .examiner = view_examiner(origin)};
    if (box->shown)
        browser_leave(box->shown);
    browser_enter(b, &box->mode);
    browser *old = box->retired = box->shown;
    box->retired_file = box->file;
    box->shown = b;
    b->view.options.watching = origin->options.watching;
    if (old) {
        b->width = old->width;
        b->height = old->height;
        b->view.options = old->view.options;
    }
    browser_focus(b, old ? old->focus : origin->options.watching ? PANE_COLLECTOR : PANE_BITS);
    const selection *at = &version->at;
    if (at->has_pc)
        view_choose(&b->view, (choice){.kind = SELECT_PC, .value = at->pc});
    if (at->has_location)
        view_choose(&b->view, (choice){.kind = SELECT_LOCATION, .location = at->location});
    if (old && b->focus == PANE_COLLECTOR)
        keep_collector_line(old, b);
    if (old)
        keep_path(old, b);
    /* Asking now lets a short run end before the next paint. */
    view_verifier(&b->view, &(const char *){0});

    box->file = file;
    box->current = number;
    write_heading(box, before->size);
    return true;
}

/* The Collector shows no bits until it steps. */
static void report_flip(browser *b, uint32_t bit)
{
    const smv_map *map = b->view.map;
    uint32_t leaf = smv_map_leaf_at(map, bit);
    char title[128];
    strbuf words = STRBUF(title);
    if (leaf == SMV_NONE)
        return;
    field_put_title(&words, map, leaf);
    browser_notice(b, INK_PLAIN,
                   "Bit %" PRIu32
                   " of \"%s\" is now %u. End shows what that does, and u undoes it.",
                   bit - smv_map_field(map, leaf)->bit, title, map_bit(map, bit));
}

static void report_change(sandbox *box)
{
    const view_state *view = &box->shown->view;
    const edited_map *version = &box->versions.items[box->current];
    uint64_t size = smv_function_size(box->origin->file, box->origin->at.function);
    unsigned changed = 0;
    uint32_t last = 0;
    for (size_t i = 0; i < version->size && i < view->overlay->earlier_size; i++) {
        unsigned flipped = version->bytes[i] ^ view->overlay->earlier[i];
        changed += (unsigned)__builtin_popcount(flipped);
        last = flipped ? 8 * (uint32_t)i + (uint32_t)__builtin_ctz(flipped) : last;
    }
    if (smv_map_error(view->map))
        browser_notice(box->shown, INK_BAD, "Broken: %s. u undoes it.",
                       smv_map_error(view->map)->message);
    else if (size && view->at.has_pc && view->at.pc > size)
        browser_notice(box->shown, INK_BAD,
                       "+0x%" PRIx64 " is past the function's %" PRIu64
                       " bytes: the map can say it, but check would call it an error.",
                       view->at.pc, size);
    else if (changed > 1 || version->size != view->overlay->earlier_size)
        browser_notice(box->shown, INK_PLAIN,
                       "%u bit%s changed, and the size by %+td bytes. "
                       "Changed bytes read old→new.",
                       changed, plural(changed),
                       (ptrdiff_t)version->size - (ptrdiff_t)view->overlay->earlier_size);
    else if (changed && box->shown->focus == PANE_COLLECTOR)
        report_flip(box->shown, last);
}

static void commit(sandbox *box, edited_map version)
{
    while (box->versions.count > box->current + 1)
        free(box->versions.items[--box->versions.count].bytes);
    if (box->saved > box->current)
        box->saved = SMV_NONE;
    bool kept = version.bytes && ARRAY_PUSH(&box->versions, version);
    if (kept && show(box, box->current + 1)) {
        report_change(box);
        return;
    }
    box->versions.count -= kept;
    free(version.bytes);
    browser_notice(box->shown, INK_BAD, "out of memory");
}

static void flip(sandbox *box)
{
    selection at = box->shown->view.at;
    edited_map version = box->versions.items[box->current];
    const uint8_t *from = version.bytes;
    if (at.bit / 8 >= version.size)
        return;
    version.bytes = malloc(version.size);
    version.at = (selection){.has_pc = at.has_pc, .pc = at.pc};
    if (version.bytes) {
        memcpy(version.bytes, from, version.size);
        version.bytes[at.bit / 8] ^= (uint8_t)(1U << at.bit % 8);
    }
    commit(box, version);
    view_choose(&box->shown->view, (choice){.kind = SELECT_BIT, .value = at.bit});
    if (box->shown->focus != PANE_COLLECTOR)
        browser_focus(box->shown, PANE_BITS);
}

static void commit_or_explain(sandbox *box, smv_status status, const edited_map *made,
                              const smv_error *error)
{
    /* The encoder's messages begin with a place in a spec, which nobody has written here. */
    const char *cause = status == SMV_OK ? NULL : strstr(error->message, "]: ");
    if (status == SMV_OK)
        commit(box, *made);
    else
        browser_notice(box->shown, INK_BAD, "%s", cause ? cause + strlen("]: ") : error->message);
}

static void add(browser *b, const char *text)
{
    edited_map made;
    smv_error error;
    if (text[strspn(text, " ")])
        commit_or_explain(b->mode->owner, edit_add(&b->view, text, &made, &error), &made, &error);
}

static void remove_selected(sandbox *box)
{
    edited_map made;
    smv_error error;
    smv_status status = edit_remove(&box->shown->view, &made, &error);
    /* The frame still waits where a row was removed, and the collector finds none. */
    made.at.has_pc |= box->shown->view.options.watching;
    commit_or_explain(box, status, &made, &error);
}

/* In the Collector an edit is for what its cursor is on. Returns whether it is dealt with. */
static bool edit_in_collector(sandbox *box, action what)
{
    browser *b = box->shown;
    pane_turn turn = browser_turn(b, PANE_COLLECTOR);
    smv_location at;
    collector_subject subject = collector_subject_of(&turn, &at);
    if (subject == ON_NOTHING)
        browser_notice(b, INK_BAD,
                       "Move to a slot or a register of this function first, with ↑ ↓ or →.");
    else if (subject == ON_UNPLACED)
        browser_notice(b, INK_BAD,
                       "No slot of this frame is known to be free, so this number has none to "
                       "list. + adds a root by name.");
    else if (subject == ON_OTHER_FRAME)
        browser_notice(b, INK_BAD,
                       "That is another function's. Only this function's map is in the sandbox.");
    else if (subject != ON_ROW)
        view_choose(&b->view, choose_location(at).select);
    if (subject == ON_UNNAMED && what == ACTION_FLIP)
        add(b, smv_location_text(b->view.arch, at, (char[SMV_LOCATION_TEXT]){0}));
    return subject <= ON_OTHER_FRAME || (subject == ON_UNNAMED && what == ACTION_FLIP);
}

static void undo(sandbox *box, int direction)
{
    uint32_t wanted = box->current + (uint32_t)direction;
    uint32_t bit = box->shown->view.at.bit;
    if (wanted >= box->versions.count)
        browser_notice(box->shown, INK_FAINT, "There is nothing to %s.",
                       direction < 0 ? "undo" : "redo");
    else if (show(box, wanted) && box->shown->focus == PANE_BITS &&
             bit / 8 < smv_map_size(box->shown->view.map))
        view_choose(&box->shown->view, (choice){.kind = SELECT_BIT, .value = bit});
}

static void confirm_leaving(browser *b, const char *text)
{
    ((sandbox *)b->mode->owner)->leaving = prompt_says_yes(text);
}

static bool has_unsaved_edits(const sandbox *box)
{
    return box->current != 0 && box->current != box->saved;
}

static void leave(sandbox *box)
{
    static const prompt_handler discard = {.accept = confirm_leaving,
                                           .one_key = true,
                                           .help = "The edits are not saved; w saves them."};
    box->leaving = !has_unsaved_edits(box);
    if (!box->leaving)
        browser_ask(box->shown, &discard, "leave anyway? (y/n) ", "");
}

static bool take(void *owner, const event *input)
{
    static const prompt_handler addition = {
        .accept = add,
        .help = "For the selected row: root rbx · root [rbp-48] · derived r12 from rbx · "
                "stack rdi · line 15. Or: row 0x60 · frame 2048."};
    sandbox *box = owner;
    action what = input->kind == EVENT_KEY ? keys_action(input->key) : ACTION_COUNT;
    if ((what == ACTION_FLIP || what == ACTION_REMOVE) && box->shown->focus == PANE_COLLECTOR &&
        edit_in_collector(box, what))
        return true;
    if (what == ACTION_FLIP)
        flip(box);
    else if (what == ACTION_ADD)
        browser_ask(box->shown, &addition, "add ", "");
    else if (what == ACTION_REMOVE)
        remove_selected(box);
    else if (what == ACTION_UNDO || what == ACTION_REDO)
        undo(box, what == ACTION_UNDO ? -1 : 1);
    else if (what == ACTION_SAVE)
        sandbox_ask_to_save(box);
    else if (what == ACTION_QUIT)
        leave(box);
    else
        return what == ACTION_SANDBOX;
    return true;
}

static void bury_retired(sandbox *box)
{
    browser_free(box->retired);
    smv_close(box->retired_file);
    box->retired = NULL;
    box->retired_file = NULL;
}

static effect handle(void *self, const event *input)
{
    sandbox *box = self;
    bool interrupt = input->kind == EVENT_KEY && input->key == CONTROL('C');
    event instead = {.kind = EVENT_KEY, .key = box->shown->asking ? PRESS_ESCAPE : 'q'};
    if (interrupt)
        input = &instead;
    effect outcome = browser_handle(box->shown, input);
    bury_retired(box);
    outcome.quit = box->leaving;
    outcome.took_interrupt = interrupt;
    return outcome;
}

static void draw(void *self, canvas *sheet)
{
    static const key_hint editing[] = {
        {"x", "flip bit"},  {"+", "add"},    {"-", "remove"},  {"u", "undo"},
        {"9", "collector"}, {"w", "save"},   {"V", "finding"}, {"W", "why"},
        {"U", "redo"},      {"Tab", "pane"}, {"?", "help"},    {"q", "leave"},
    };
    static const key_hint watching[] = {
        {"→", "step"}, {"End", "result"}, {"x", "flip bit"}, {"+", "add"},  {"-", "remove"},
        {"u", "undo"}, {"Esc", "back"},   {"Tab", "pane"},   {"?", "help"}, {"q", "leave"},
    };
    static const key_hint following[] = {
        {"Esc", "back"}, {"+", "add"},          {"-", "remove"}, {"u", "undo"},  {"V", "finding"},
        {"W", "why"},    {"→", "all the code"}, {"?", "help"},   {"q", "leave"},
    };
    sandbox *box = self;
    const browser *b = box->shown;
    bool watches = b->focus == PANE_COLLECTOR;
    bool follows = b->focus == PANE_CODE && path_is_folded(&b->view.evidence, &b->view.at);
    box->mode.hints = watches ? watching : follows ? following : editing;
    box->mode.hint_count = watches   ? COUNT_OF(watching)
                           : follows ? COUNT_OF(following)
                                     : COUNT_OF(editing);
    browser_draw(box->shown, sheet);
}

static work_state work(void *self)
{
    browser *shown = ((sandbox *)self)->shown;
    return browser_screen(shown).work(shown);
}

static void release(void *self)
{
    sandbox *box = self;
    const edited_map *last = &box->versions.items[box->current];
    if (has_unsaved_edits(box) && !box->leaving)
        recovery_keep(smv_function_label(box->origin->file, box->origin->at.function),
                      &box->options, last->bytes, last->size);
    browser_free(box->shown);
    smv_close(box->file);
    for (uint32_t i = 0; i < box->versions.count; i++)
        free(box->versions.items[i].bytes);
    free(box->versions.items);
    free(box);
}

screen sandbox_open(browser *origin)
{
    const view_state *view = &origin->view;
    edited_map first = {.size = smv_map_size(view->map), .at = view->at};
    if (!view->part->editable || first.size == 0) {
        browser_notice(origin, INK_BAD,
                       first.size ? "There is no encoder for this format."
                                  : "There is no map here to play with.");
        return (screen){0};
    }
    sandbox *box = calloc(1, sizeof *box);
    first.bytes = malloc(first.size);
    if (box && first.bytes && ARRAY_PUSH(&box->versions, first)) {
        for (uint32_t i = 0; i < first.size; i++)
            first.bytes[i] = smv_map_byte(view->map, i);
        box->mode = (browser_mode){.panes = 1U << PANE_SAFEPOINTS | 1U << PANE_TABLES |
                                            1U << PANE_BITS | 1U << PANE_CODE,
                                   .heading = box->heading,
                                   .owner = box,
                                   .take = take,
                                   .banner = sandbox_banner};
        box->origin = view;
        box->options = smv_bare_options(view->part);
        if (show(box, 0)) {
            if (!view->options.watching)
                view_choose(&box->shown->view, (choice){.kind = SELECT_BIT, .value = view->at.bit});
            return (screen){box, handle, draw, work, release};
        }
        free(box->versions.items);
    }
    free(first.bytes);
    free(box);
    browser_notice(origin, INK_BAD, "out of memory");
    return (screen){0};
}
