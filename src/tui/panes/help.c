/* The help page, from the tables that drive the keys and the filter. */
#include "base/array.h"
#include "output/words.h"
#include "tui/panes/page.h"
#include "tui/panes/paint.h"

static void draw(const pane_turn *turn, canvas *sheet)
{
    static const char *const queries[][2] = {
        {"name", "a function, raw or readable: Cart.total"},
        {"name+0x51", "an offset in it; decimal without 0x"},
        {"+0x51", "an offset in the selected function"},
        {"0x4a155", "an address"},
        {"cart.cj:14", "every safepoint on that line"},
        {"a pasted trace", "from gdb, lldb, perf, a runtime's log or a crash report"},
    };
    page writer = page_begin(turn, sheet, 20);
    for (action what = 0; what < ACTION_COUNT; what++) {
        char keys[48];
        strbuf words = STRBUF(keys);
        keys_spell(&words, what);
        if (keys_heading(what))
            page_heading(&writer, keys_heading(what));
        page_line(&writer, keys, keys_help(what));
    }
    page_line(&writer, "mouse", "click to select, wheel to move; hold Shift to select text");
    page_heading(&writer, "Go to (:)");
    for (size_t i = 0; i < COUNT_OF(queries); i++)
        page_line(&writer, queries[i][0], queries[i][1]);
    page_heading(&writer, "Filter (/)");
    for (uint32_t i = 0; i < smv_filter_term_count(); i++)
        page_line(&writer, smv_filter_term_at(i).syntax, smv_filter_term_at(i).help);
    page_heading(&writer, "Symbols");
    page_line(&writer, "▶", "selected");
    page_line(&writer, "• and underline", "uses the selection, or is what the selection points at");
    for (smv_role role = 0; role < SMV_ROLE_COUNT; role++)
        if (turn->view->part->has_role[role])
            page_line(&writer, paint_roles(1U << role), smv_role_about(role)->name);
    page_line(&writer, paint_roles(~0U), "several of those at once");
    if (turn->view->part->rows_have_sources)
        page_line(&writer, "* after a line", "the line is in another file, from an inlined call");
    page_line(&writer, "!", "damaged");
}

const pane help_pane = {
    .title = "Help",
    .where = PLACE_PAGE,
    .spans_functions = true,
    .state_size = sizeof(page_state),
    .draw = draw,
    .act = page_act,
    .status = page_status,
};
