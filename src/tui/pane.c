#include "tui/pane.h"

const pane *const panes[PANE_COUNT] = {
    [PANE_FUNCTIONS] = &functions_pane, [PANE_SAFEPOINTS] = &safepoints_pane,
    [PANE_TABLES] = &tables_pane,       [PANE_BITS] = &bits_pane,
    [PANE_FRAME] = &frame_pane,         [PANE_CODE] = &code_pane,
    [PANE_LIFETIMES] = &lifetimes_pane, [PANE_RESULTS] = &results_pane,
    [PANE_HELP] = &help_pane,           [PANE_OVERVIEW] = &overview_pane,
};

choice pane_first_location(const pane_turn *turn)
{
    const scene *view = turn->view;
    if (view->at.has_location || view->at.row == SMV_NONE ||
        view->meaning->rows[view->at.row].use_count == 0)
        return (choice){0};
    return choose_location(view->meaning->uses[view->meaning->rows[view->at.row].first_use].at)
        .select;
}
