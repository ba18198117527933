#include "tui/panes/pane.h"

#include "tui/panes/paint.h"

const pane *const panes[PANE_COUNT] = {
    [PANE_FUNCTIONS] = &functions_pane, [PANE_SAFEPOINTS] = &safepoints_pane,
    [PANE_TABLES] = &tables_pane,       [PANE_BITS] = &bits_pane,
    [PANE_FRAME] = &frame_pane,         [PANE_CODE] = &code_pane,
    [PANE_LIFETIMES] = &lifetimes_pane, [PANE_RESULTS] = &results_pane,
    [PANE_HELP] = &help_pane,           [PANE_OVERVIEW] = &overview_pane,
    [PANE_STATS] = &stats_pane,         [PANE_COLLECTOR] = &collector_pane,
};

_Static_assert(PANE_COUNT <= 32, "a set of panes is an unsigned");

pane_id pane_with_key(int key)
{
    for (pane_id id = PANE_FUNCTIONS; id < PANE_COUNT; id++)
        if (panes[id]->key == key)
            return id;
    return PANE_NONE;
}

uint32_t pane_scroll(const pane_turn *turn, uint32_t cursor, uint32_t count, int height)
{
    pane_window *window = turn->window;
    paint_scroll(&window->top, cursor, count, height);
    uint64_t end = (uint64_t)window->top + (uint32_t)(height > 1 ? height : 1);
    window->above = window->top;
    window->below = count > end ? (uint32_t)(count - end) : 0;
    return window->top;
}

choice pane_first_location(const pane_turn *turn)
{
    const view_state *view = turn->view;
    smv_use use;
    if (view->at.has_location || !row_first_use(view->meaning, view->at.row, &use))
        return (choice){0};
    return choose_location(use.at).select;
}
