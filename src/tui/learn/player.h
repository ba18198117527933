/* Playing one lesson: each step is a mode of a real browser, with its text above the panes. */
#ifndef SMVIEW_TUI_LEARN_PLAYER_H
#define SMVIEW_TUI_LEARN_PLAYER_H

#include "tui/browser/mode.h"
#include "tui/learn/lesson.h"
#include "tui/learn/quiz.h"

typedef enum { PLAYING, PLAYER_LEFT, PLAYER_FINISHED } player_state;

typedef struct {
    const lesson *played;
    const char *folders[2]; /* where @file is looked for, in order */
    player_state state;
    uint32_t step;
    smv_file *file;
    browser *shown; /* NULL if the step could not be set up */
    browser_mode mode;
    smv_error error;
    unsigned blamed_line;
    char path[4096];
    char heading[256];
    char text[4096];

    uint64_t sought; /* by an @search, whose probes are steps within the step */
    uint32_t probes[QUIZ_MAX_PROBES];
    unsigned probe_count, probes_made;

    quiz posed;
    bool unanswered;
    unsigned wrong_answers;
    bool skipped; /* some question was passed over or given away */
} player;

/* Sets up a step of `played`, which is set with `folders` first. The message names its line. */
smv_status player_go(player *p, uint32_t step);
effect player_handle(player *p, const event *input);
work_state player_work(player *p);
void player_draw(player *p, canvas *sheet);
void player_close(player *p);

#endif
