/* The inside of the player, shared by the files that set up, ask and draw. */
#ifndef SMVIEW_TUI_LEARN_STEPS_H
#define SMVIEW_TUI_LEARN_STEPS_H

#include "tui/browser/state.h"
#include "tui/learn/player.h"

static inline const char *step_setting_of(const player *p, step_setting which)
{
    return p->played->steps.items[p->step].settings[which];
}

/* steps.c */
/* `mode` has its owner's part filled in. */
smv_status step_set_up(player *p);
/* Closes all but the file. */
void step_take_down(player *p);
/* Shows `fresh` in the step's panes. */
smv_status step_show_fresh(player *p);

/* asking.c */
void question_open(player *p, const question *asked, uint32_t function);
bool question_is_being_typed(const player *p);
void question_ask_for_answer(player *p);
/* Gives the question up if it is open, and shows the next step of its answer. */
void question_work_out(player *p);
void question_ask_another(player *p);

/* banner.c: the mode's. */
int player_banner(void *owner, canvas *sheet, rect area);

#endif
