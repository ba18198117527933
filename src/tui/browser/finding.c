/* Asking for safepoints of the whole file, or for a function's callers. */
#include <string.h>

#include "tui/browser/state.h"

static void show_hits(browser *b, smv_search *search, const char *title, bool of_callers)
{
    results_find(&b->view.found, search, title, of_callers);
    browser_focus(b, PANE_RESULTS);
    b->trail_length = 0;
}

static void find(browser *b, const char *text)
{
    smv_error error;
    if (!text[strspn(text, " ")])
        return;
    snprintf(b->last_terms, sizeof b->last_terms, "%s", text);
    smv_search *search = smv_search_begin(b->view.file, text, &error);
    if (search) {
        show_hits(b, search, text, false);
        return;
    }
    browser_ask_find(b);
    prompt_replace(&b->line, text);
    browser_notice(b, INK_BAD, "%s", error.message);
}

static void recall(browser *b, int key)
{
    if (key == PRESS_UP || key == PRESS_DOWN)
        prompt_replace(&b->line, key == PRESS_UP ? b->last_terms : "");
}

void browser_ask_find(browser *b)
{
    static const prompt_handler terms = {
        .accept = find,
        .other_key = recall,
        .help =
            "Safepoints with all of: roots>5, calls:NAME, line:12, uses:rbx, package:NAME, part "
            "of a name, /regex/. ↑ recalls the last; Help lists all terms."};
    browser_ask(b, &terms, "find ", "");
}

void browser_list_callers(browser *b)
{
    smv_error error;
    char title[256];
    listed_name name = {.text = view_name(&b->view, b->view.at.function)};
    names_fit(&name, 1, 28);
    snprintf(title, sizeof title, "callers of %.200s", name.shown);
    smv_search *search = smv_search_callers(b->view.file, b->view.at.function, &error);
    if (search)
        show_hits(b, search, title, true);
    else
        browser_notice(b, INK_BAD, "%s", error.message);
}
