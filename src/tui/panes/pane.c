#include "tui/panes/pane.h"

const pane *const panes[PANE_COUNT] = {
    [PANE_FUNCTIONS] = &functions_pane, [PANE_SAFEPOINTS] = &safepoints_pane,
    [PANE_TABLES] = &tables_pane,       [PANE_BITS] = &bits_pane,
    [PANE_FRAME] = &frame_pane,         [PANE_CODE] = &code_pane,
    [PANE_LIFETIMES] = &lifetimes_pane, [PANE_RESULTS] = &results_pane,
    [PANE_HELP] = &help_pane,           [PANE_OVERVIEW] = &overview_pane,
};

_Static_assert(PANE_COUNT <= 32, "a set of panes is an unsigned");

pane_id pane_with_key(int key)
{
    for (pane_id id = PANE_FUNCTIONS; id < PANE_COUNT; id++)
        if (panes[id]->key == key)
            return id;
    return PANE_NONE;
}

choice pane_first_location(const pane_turn *turn)
{
    const view_state *view = turn->view;
    smv_use use;
    if (view->at.has_location || !row_first_use(view->meaning, view->at.row, &use))
        return (choice){0};
    return choose_location(use.at).select;
}
