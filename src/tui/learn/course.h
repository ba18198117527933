/* The list of lessons, and the one that is being played. */
#ifndef SMVIEW_TUI_LEARN_COURSE_H
#define SMVIEW_TUI_LEARN_COURSE_H

#include "tui/learn/player.h"
#include "tui/term/screen.h"

typedef struct {
    lesson parsed;
    char *folder;   /* that its file is in */
    char *own_path; /* of a teacher's own; NULL for one of the course */
    bool passed;    /* played to its end, with every question answered */
} course_lesson;

typedef struct {
    ARRAY(course_lesson) lessons;
    const char *data_folder; /* where the samples are */
    bool keeps_passes;       /* between runs */
    uint64_t seed;           /* of fresh questions */
} course;

/* Has yet to go to a step. */
player course_player(const course *all, uint32_t number);
/* Sets up every step of a lesson, to see that it can be. Messages are as lesson_parse()'s. */
smv_status course_rehearse(const course *all, uint32_t number, smv_error *error);
/* Starts at a lesson, or at the list for SMV_NONE. `all` must outlive the screen. */
screen course_open(course *all, uint32_t first);

#endif
