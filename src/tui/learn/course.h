/* The list of lessons, and the one that is being played. */
#ifndef SMVIEW_TUI_LEARN_COURSE_H
#define SMVIEW_TUI_LEARN_COURSE_H

#include "tui/learn/lesson.h"
#include "tui/term/screen.h"

typedef struct {
    lesson parsed;
    char *folder; /* that its file is in */
    bool passed;  /* played to its end, with every question answered */
} course_lesson;

typedef struct {
    ARRAY(course_lesson) lessons;
    const char *data_folder; /* where the samples are */
} course;

/* Sets up every step of a lesson, to see that it can be. */
smv_status course_rehearse(const course *all, uint32_t number, smv_error *error);
/* Starts at a lesson, or at the list for SMV_NONE. `all` must outlive the screen. */
screen course_open(course *all, uint32_t first);

#endif
