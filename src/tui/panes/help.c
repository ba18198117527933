/* The help page, from the tables that drive the keys and the filter. */
#include "base/array.h"
#include "output/words.h"
#include "tui/panes/page.h"
#include "tui/panes/paint.h"

static void write_pane_keys(page *writer, const pane *shown)
{
    char heading[64];
    snprintf(heading, sizeof heading, "In %s", shown->title);
    page_heading(writer, heading);
    for (const pane_key *key = shown->keys; key && key->keys; key++)
        page_line(writer, key->keys, key->help);
    page_line(writer, "/", shown->lines ? "search this pane; n and N go on" : "filter as you type");
}

static void write_symbols(page *writer, const smv_part *part)
{
    page_heading(writer, "Symbols");
    page_line(writer, "▶", "selected");
    page_line(writer, "• and underline", "uses the selection, or is what the selection points at");
    for (smv_role role = 0; role < SMV_ROLE_COUNT; role++)
        if (part->has_role[role])
            page_line(writer, paint_roles(1U << role), smv_role_about(role)->name);
    page_line(writer, paint_roles(~0U), "several of those at once");
    page_line(writer, paint_roles(0), "not live");
    if (part->has_role[SMV_DERIVED])
        page_line(writer, "A ← B", "A is derived from the root B");
    page_line(writer, "+ -", "in a row too long to list: gained and lost since the row before");
    if (part->rows_have_sources)
        page_line(writer, "* after a line", "the line is that of inlined code");
    page_line(writer, "═", "in Code, a safepoint");
    page_line(writer, "›", "in Code, a jump leads here");
    page_line(writer, "◀", "in Code, a step of the path that V or W has shown");
    page_line(writer, "↑ ↓ on a border", "the pane has more lines that way");
    page_line(writer, "!", "damaged");
}

static void write_page(page *writer)
{
    static const char *const queries[][2] = {
        {"name", "a function, raw or readable: Cart.total"},
        {"name+0x51", "an offset in it; decimal without 0x"},
        {"0xeb, eb, 235", "an offset in the selected function"},
        {":14", "the safepoints on that line of it"},
        {"0x4a155", "an address"},
        {"cart.cj:14", "every safepoint on that line"},
        {"base=0x55550000", "where the file was loaded, for later addresses"},
        {"Tab", "completes a name"},
        {"a pasted trace", "from gdb, lldb, perf, a runtime's log or a crash report"},
    };
    writer->name_width = 20;
    write_pane_keys(writer, writer->turn->beneath);
    for (action what = 0; what < ACTION_COUNT; what++) {
        char keys[48];
        strbuf words = STRBUF(keys);
        keys_spell(&words, what);
        if (keys_heading(what))
            page_heading(writer, keys_heading(what));
        page_line(writer, keys, keys_help(what));
    }
    page_line(writer, "mouse",
              "click to select or to sort, wheel to move; hold Shift to select text");
    page_heading(writer, "Go to (:)");
    for (size_t i = 0; i < COUNT_OF(queries); i++)
        page_line(writer, queries[i][0], queries[i][1]);
    page_heading(writer, "Terms of the filter (/) and of find (F)");
    for (uint32_t i = 0; i < smv_filter_term_count(); i++)
        page_line(writer, smv_filter_term_at(i).syntax, smv_filter_term_at(i).help);
    write_symbols(writer, writer->turn->view->part);
}

const pane help_pane = {.title = "Help", .write_page = write_page, PAGE_MEMBERS};
