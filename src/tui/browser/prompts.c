/* What the prompt asks: the filter, the frame pointer and a stack address. */
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "output/words.h"
#include "tui/browser/state.h"

void browser_ask(browser *b, const prompt_handler *what, const char *label, const char *text)
{
    screen_mark *mark = &b->before;
    *mark = (screen_mark){.focus = b->focus,
                          .at = b->view.at,
                          .result = b->view.found.current,
                          .trail_length = b->trail_length};
    memcpy(mark->windows, b->windows, sizeof mark->windows);
    memcpy(mark->sought, b->seeking.text, sizeof mark->sought);
    if (browser_is_on_page(b) && !what->keeps_page)
        browser_focus(b, b->under_page);
    b->asking = what;
    prompt_start(&b->line, label, text);
}

static void put_focus_back(browser *b)
{
    browser_focus(b, b->before.focus);
    memcpy(b->windows, b->before.windows, sizeof b->windows);
    memcpy(b->seeking.text, b->before.sought, sizeof b->seeking.text);
}

void browser_put_back(browser *b)
{
    const screen_mark *mark = &b->before;
    job_stop(&b->seeking.looking);
    view_restore(&b->view, mark->at);
    if (!catalog_restore(b->view.functions) && mark->focus == PANE_RESULTS) {
        catalog_insist_on(b->view.functions, mark->at.function);
        if (mark->result < results_count(&b->view.found))
            b->view.found.current = mark->result;
    }
    b->trail_length = mark->trail_length;
    put_focus_back(b);
}

/* A prompt that acts only on Enter has changed nothing, but a job may have meanwhile. */
static void cancel(browser *b, const prompt_handler *what)
{
    job_stop(&b->completing.working);
    if (what->change)
        browser_put_back(b);
    else if (panes[b->before.focus]->where == PLACE_PAGE)
        put_focus_back(b);
    if (what->cancel)
        what->cancel(b);
}

void browser_answer(browser *b, const event *input)
{
    const prompt_handler *what = b->asking;
    prompt_outcome outcome = prompt_handle(&b->line, input);
    if (what->one_key && outcome == PROMPT_CHANGED)
        outcome = PROMPT_ACCEPTED;
    if (outcome == PROMPT_ACCEPTED || outcome == PROMPT_CANCELLED)
        b->asking = NULL;
    if (outcome == PROMPT_ACCEPTED) {
        /* The answer may lead to another prompt, which reuses the line. */
        prompt answered = b->line;
        what->accept(b, answered.text);
    } else if (outcome == PROMPT_CANCELLED) {
        cancel(b, what);
    } else if (outcome == PROMPT_CHANGED && what->change) {
        what->change(b, b->line.text);
    } else if (outcome == PROMPT_FULL) {
        browser_notice(b, INK_BAD, "The prompt holds at most %d bytes.", PROMPT_CAPACITY - 1);
    } else if (outcome == PROMPT_IGNORED && input->kind == EVENT_KEY && what->other_key) {
        what->other_key(b, input->key);
    }
}

static void set_filter(browser *b, const char *text)
{
    catalog_set_filter(b->view.functions, text);
}

static void move_in_list(browser *b, int key)
{
    pane_turn turn = browser_turn(b, PANE_FUNCTIONS);
    action what = keys_action(key);
    if (what <= ACTION_PAGE_DOWN)
        browser_apply(b, panes[PANE_FUNCTIONS]->act(&turn, what));
}

static const prompt_handler filter = {.accept = set_filter,
                                      .change = set_filter,
                                      .other_key = move_in_list,
                                      .help = "Part of a name; or file:main.cj, roots>5, "
                                              "calls:NAME, has:derived, /regex/, and ! before any. "
                                              "Enter keeps the filter, Esc puts the list back."};

void browser_tell_of_filter(browser *b, const smv_error *failure)
{
    catalog *list = b->view.functions;
    if (failure)
        browser_notice(b, INK_BAD, "%s", failure->message);
    else if (catalog_has_saved(list) && *catalog_filter_hint(list))
        browser_notice(b, INK_PLAIN, "%s", catalog_filter_hint(list));
    if (!failure || !catalog_has_saved(list) || b->focus != PANE_FUNCTIONS ||
        (b->asking && b->asking != &filter))
        return;
    /* What the start of a wrong term matched must not pass for the answer, even after Enter. */
    browser_put_back(b);
    catalog_save(list);
    b->asking = &filter;
}

void browser_ask_filter(browser *b)
{
    browser_ask(b, &filter, "/", catalog_filter_text(b->view.functions));
    catalog_save(b->view.functions);
}

/* The first word that is a hex number, so that gdb's "rbp  0x7ffe10  0x7ffe10" can be pasted. */
static bool find_address(const char *text, uint64_t *address)
{
    const char *prefixed = strstr(text, "0x");
    const char *start = prefixed ? prefixed : text + strlen(text);
    while (!prefixed && start > text && isspace((unsigned char)start[-1]))
        start--;
    while (!prefixed && start > text && isalnum((unsigned char)start[-1]))
        start--;
    char *end;
    *address = strtoull(start, &end, 16);
    return end > start && !isalnum((unsigned char)*end) && *address != UINT64_MAX;
}

static bool holds(const view_state *view, smv_location slot, uint64_t address)
{
    uint64_t start;
    return view_address_of(view, slot, &start) && address - start < view->part->target.slot_size;
}

static void find_slot(browser *b, const char *text)
{
    view_state *view = &b->view;
    uint64_t address, base = 0;
    view_frame_base(view, &base);
    if (!find_address(text, &address)) {
        browser_notice(b, INK_BAD, "'%s' is not an address in hex.", text);
        return;
    }
    int64_t offset = (int64_t)(address - base);
    offset -= offset & (view->part->target.slot_size - 1);
    smv_location slot = {(int32_t)offset, view->meaning->frame.base, SMV_IN_SLOT, 0};
    if (!holds(view, slot, address)) {
        browser_notice(b, INK_BAD, "0x%" PRIx64 " is more than 2 GiB from this frame.", address);
        return;
    }
    intent request = choose_location(slot);
    request.open = b->focus == PANE_FRAME ? PANE_NONE : PANE_FRAME;
    browser_apply(b, request);
}

static void set_frame_pointer(browser *b, const char *text)
{
    uint64_t value;
    if (!text[strspn(text, " ")])
        view_set_frame_pointer(&b->view, NULL);
    else if (!find_address(text, &value))
        browser_notice(b, INK_BAD, "'%s' is not an address in hex.", text);
    else {
        view_set_frame_pointer(&b->view, &value);
        b->focused_at[PANE_FRAME] = b->focus_changes;
        browser_focus(b, b->focus);
    }
}

static void set_frame_pointer_then_find(browser *b, const char *text)
{
    set_frame_pointer(b, text);
    if (view_frame_base(&b->view, &(uint64_t){0}))
        browser_ask_address(b);
}

static void ask_frame_pointer(browser *b, const prompt_handler *what)
{
    char label[32];
    if (!b->view.meaning->has_frame) {
        browser_notice(b, INK_BAD, "This function has no map, so no slots.");
        return;
    }
    snprintf(label, sizeof label,
             "value of %s: ", smv_register_name(b->view.arch, view_frame_pointer(&b->view)));
    browser_ask(b, what, label, "");
    if (view_frame_pointer(&b->view) == SMV_FRAME_ADDRESS)
        browser_notice(b, INK_FAINT,
                       "fa is where this function pushed rbp: 8 below its return address, so 16 "
                       "below the caller's rsp. Give it in hex.");
}

void browser_ask_frame_pointer(browser *b)
{
    static const prompt_handler frame_pointer = {
        .accept = set_frame_pointer,
        .help = "The register's value in this function's frame, in "
                "hex. Leave it empty to hide the addresses again."};
    ask_frame_pointer(b, &frame_pointer);
}

void browser_ask_address(browser *b)
{
    static const prompt_handler first = {
        .accept = set_frame_pointer_then_find,
        .help = "Not the slot's address yet: first give this register's "
                "value in the function's frame, in hex."};
    static const prompt_handler address = {.accept = find_slot,
                                           .help = "An address on the stack, in hex."};
    if (view_frame_base(&b->view, &(uint64_t){0}))
        browser_ask(b, &address, "slot at ", "");
    else
        ask_frame_pointer(b, &first);
}
