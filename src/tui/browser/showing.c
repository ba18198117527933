/* The actions that only change how things are shown. */
#include "tui/browser/state.h"
#include "tui/browser/stepper.h"

static void toggle_page(browser *b, pane_id id)
{
    /* Help begins with the keys of the pane that it is opened from. */
    b->windows[PANE_HELP].top = 0;
    browser_focus(b, b->focus == id ? b->under_page : id);
}

static void reorder(browser *b, action what)
{
    static const char *const keys[] = {"address", "name", "rows", "map size", "code size"};
    bool several = smv_module_count(b->view.file) > 1;
    const char *const groups[] = {"", ", grouped by package", ", grouped by file",
                                  several ? ", grouped by module" : ", grouped by member"};
    order_rule rule = catalog_order(b->view.functions);
    if (what == ACTION_SORT) {
        rule.key = (rule.key + 1) % ORDER_KEY_COUNT;
        rule.reversed = false;
    } else if (what == ACTION_REVERSE) {
        rule.reversed = !rule.reversed;
    } else if (what == ACTION_GROUP) {
        rule.group =
            (rule.group + 1) % (several || b->view.part->member ? ORDER_GROUP_COUNT : BY_MEMBER);
    } else if (what == ACTION_RAW_NAMES) {
        rule.raw_names = !rule.raw_names;
    }
    catalog_set_order(b->view.functions, rule);
    if (what != ACTION_RAW_NAMES)
        browser_notice(b, INK_PLAIN, "Sorted by %s%s%s.", keys[rule.key],
                       rule.reversed ? ", reversed" : "", groups[rule.group]);
}

/* So that a key which changes a pane is seen to. */
static void bring_forward(browser *b, pane_id id)
{
    layout plan = browser_layout(b);
    if (browser_front(b, &plan, plan.host[panes[id]->where]) != id)
        browser_apply(b, (intent){.open = id});
}

static void show_addresses(browser *b)
{
    view_state *view = &b->view;
    view->options.addresses = !view->options.addresses;
    bring_forward(b, PANE_CODE);
    if (view->options.addresses &&
        !smv_function_address(view->file, view->at.function, &(uint64_t){0}))
        browser_notice(b, INK_FAINT, "This function has no address, so Code keeps its offsets.");
}

bool browser_show_command(browser *b, action what)
{
    view_options *options = &b->view.options;
    switch (what) {
    case ACTION_RAW_NAMES:
    case ACTION_SORT:
    case ACTION_REVERSE:
    case ACTION_GROUP:
        reorder(b, what);
        return true;
    case ACTION_BIT_ORDER:
        options->most_significant_first = !options->most_significant_first;
        browser_notice(b, INK_PLAIN, "The %s bit is on the left.",
                       options->most_significant_first ? "most significant" : "first");
        return true;
    case ACTION_RADIX:
        options->radix = (options->radix + 1) % RADIX_COUNT;
        browser_notice(b, INK_PLAIN, "%s",
                       options->radix == RADIX_HEX ? "Offsets and slots are in hex."
                       : options->radix == RADIX_DECIMAL
                           ? "Offsets and slots are in decimal."
                           : "Offsets are in hex, and slots in decimal.");
        return true;
    case ACTION_ADDRESSES:
        show_addresses(b);
        return true;
    case ACTION_BYTES:
        options->plain_bytes = !options->plain_bytes;
        b->windows[PANE_BITS].top = 0;
        bring_forward(b, PANE_BITS);
        if (smv_map_error(b->view.map))
            browser_notice(b, INK_FAINT, "A damaged map is always shown as bytes.");
        return true;
    case ACTION_STATS:
        if (b->focus != PANE_STATS)
            survey_start(&b->view.survey);
        toggle_page(b, PANE_STATS);
        return true;
    case ACTION_STEP:
        stepper_start(b);
        return true;
    case ACTION_PICTURE:
        browser_ask_picture(b);
        return true;
    case ACTION_FLIP:
    case ACTION_ADD:
    case ACTION_REMOVE:
        browser_notice(b, INK_FAINT, "The file is never changed; e opens a copy in the sandbox.");
        return true;
    case ACTION_ZOOM:
        b->zoomed = !b->zoomed;
        return true;
    case ACTION_OVERVIEW:
    case ACTION_HELP:
        toggle_page(b, what == ACTION_HELP ? PANE_HELP : PANE_OVERVIEW);
        return true;
    default:
        return false;
    }
}
