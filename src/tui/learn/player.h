/* Playing one lesson: each step is a mode of a real browser, with its text above the panes. */
#ifndef SMVIEW_TUI_LEARN_PLAYER_H
#define SMVIEW_TUI_LEARN_PLAYER_H

#include "teach/quiz/fresh.h"
#include "teach/quiz/working.h"
#include "tui/browser/mode.h"
#include "tui/learn/lesson.h"

typedef enum { PLAYING, PLAYER_LEFT, PLAYER_FINISHED } player_state;

typedef enum { QUESTION_NONE, QUESTION_OPEN, QUESTION_WORKING, QUESTION_CLOSED } question_state;

typedef struct {
    const lesson *played;
    const char *folders[2]; /* where @file is looked for, in order */
    dice luck;              /* for fresh questions */
    bool bare;              /* it draws the panes without the text */

    player_state state;
    uint32_t step;
    uint32_t solved; /* every question before this step has been answered rightly */
    smv_error error;
    smv_error doubt; /* what is likely a mistake, in a step that can still be shown */
    unsigned blamed_line;

    smv_file *file;
    const char *opened; /* the setting that named it */
    char path[4096];
    smv_map *map;    /* of the function that the step is about, wherever the user goes */
    specimen edited; /* by an @edit */
    browser *shown;  /* NULL if the step could not be set up */
    browser_mode mode;
    excerpt_choice bits;
    char heading[256];

    uint64_t sought; /* by an @search */
    unsigned probe_count, probes_made;

    question_state asking;
    smv_verifier *verifier; /* of `file`, for a question about a fault */
    question posed;         /* by the lesson */
    fresh_question fresh;   /* asked in its place, if it has a file */
    char fresh_text[1024];
    const question *current; /* one of those two */
    uint32_t function;       /* that `current` is about */
    working worked;
    unsigned steps_worked;
} player;

/*
 * Sets up a step of `played`, which is set with `folders` first, in a player that is otherwise
 * zero. The message names its line.
 */
smv_status player_go(player *p, uint32_t step);
/* Shows the next probe, step of the collector or step of the answer. False if there is none. */
bool player_show_more(player *p);
/* Whether probes or steps of the collector are left to show. */
bool player_is_demonstrating(player *p);
/* Whether the last step is reached, with every question answered rightly or made up for. */
bool player_has_passed(const player *p);
effect player_handle(player *p, const event *input);
work_state player_work(player *p);
void player_draw(player *p, canvas *sheet);
void player_close(player *p);

#endif
