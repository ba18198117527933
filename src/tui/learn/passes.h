/* The lessons that have been passed, kept between runs in the state folder. */
#ifndef SMVIEW_TUI_LEARN_PASSES_H
#define SMVIEW_TUI_LEARN_PASSES_H

#include "tui/learn/course.h"

/* Sets `passed`. A file that is not there, or cannot be read, has none. */
void passes_load(course *all);
/* False, with the cause in errno, if it could not be written. */
bool passes_add(const course_lesson *passed);

#endif
