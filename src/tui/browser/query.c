/* Go to: asking for a query or taking a trace, and showing its answers. */
#include <inttypes.h>
#include <string.h>

#include "tui/browser/state.h"

static void search(void *context, job *task)
{
    results_search(&((browser *)context)->view.found, task);
}

static void show_answers(void *context)
{
    browser *b = context;
    smv_error error;
    result_line first;
    if (results_best(&b->view.found, &first, &error) != SMV_OK) {
        browser_notice(b, INK_BAD, "%s", error.message);
        return;
    }
    if (!first.answer) {
        results_keep(&b->view.found);
        results_set_base(&b->view.found, b->view.found.base);
        browser_notice(b, INK_PLAIN, "The load base is 0x%" PRIx64 " from now on.",
                       b->view.found.base);
        return;
    }

    pane_id reading = browser_is_on_page(b) ? b->focus : PANE_NONE;
    if (reading != PANE_NONE)
        browser_focus(b, b->under_page);
    bool listed = results_keep(&b->view.found);
    if (listed)
        b->view.frame_count = 0;
    if (first.function != SMV_NONE)
        browser_remember(b);
    browser_go_to_result(b, first);
    if (listed)
        browser_focus(b, PANE_RESULTS);
    else if (first.function != SMV_NONE && panes[b->focus]->where != PLACE_ROWS &&
             panes[b->focus]->where != PLACE_CODE)
        browser_focus(b, PANE_SAFEPOINTS);
    /* Whoever opened the help meanwhile is still reading it. */
    if (reading != PANE_NONE)
        browser_focus(b, reading);
    b->trail_length = 0;
}

const job_type browser_searching = {.run = search, .finish = show_answers};

void browser_go_to(browser *b, const char *text, size_t size)
{
    job_reclaim(&b->searching);
    b->arriving = (result_line){0};
    if (results_pose(&b->view.found, b->view.at.function, text, size))
        job_start(&b->searching, "searching", JOB_BRIEF);
    else
        browser_notice(b, INK_BAD, "out of memory");
}

bool browser_reopen_results(browser *b)
{
    results *found = &b->view.found;
    if (!results_are_stale(found))
        return results_reopen(found);
    browser_go_to(b, found->listed.text, found->listed.size);
    return true;
}

void browser_inherit(browser *b, browser *old)
{
    memcpy(b->queries, old->queries, sizeof b->queries);
    b->query_count = old->query_count;
    b->view.options = old->view.options;
    results_inherit(&b->view.found, &old->view.found);
    if (old->view.found.kind != RESULTS_ANSWERS)
        return;
    browser_reopen_results(b);
    browser_wait(b);
    if (results_count(&b->view.found) == results_count(&old->view.found)) {
        b->view.found.current = old->view.found.current;
        browser_apply(b, (intent){.to_result = true});
    }
}

static void run_query(browser *b, const char *text)
{
    if (!text[strspn(text, " ")])
        return;
    if (b->query_count == 0 || strcmp(b->queries[0], text) != 0) {
        b->query_count += b->query_count < MAX_QUERIES;
        memmove(b->queries + 1, b->queries, (b->query_count - 1) * sizeof *b->queries);
        snprintf(b->queries[0], sizeof *b->queries, "%s", text);
    }
    browser_go_to(b, text, strlen(text));
}

static void recall_or_complete(browser *b, int key)
{
    if (key == PRESS_TAB || key == PRESS_BACK_TAB)
        browser_complete(b, key == PRESS_TAB ? 1 : -1);
    if (key == PRESS_UP && b->query_recalled < b->query_count)
        b->query_recalled++;
    else if (key == PRESS_DOWN && b->query_recalled > 0)
        b->query_recalled--;
    else
        return;
    prompt_replace(&b->line, b->query_recalled ? b->queries[b->query_recalled - 1] : "");
}

void browser_ask_query(browser *b, const char *start)
{
    static const prompt_handler query = {
        .accept = run_query,
        .other_key = recall_or_complete,
        .takes_traces = true,
        .help = "An offset (0xeb, 235), :line, a name (Tab completes), name+offset, an address, "
                "file:line or base=ADDR; or paste a trace. ↑ recalls."};
    b->query_recalled = 0;
    browser_ask(b, &query, "go to ", start);
}
