/* Two files side by side: the functions that differ, and their rows aligned. */
#ifndef SMVIEW_TUI_SCREENS_COMPARE_H
#define SMVIEW_TUI_SCREENS_COMPARE_H

#include "smview/diff.h"
#include "tui/term/screen.h"

typedef struct {
    smv_diff *diff; /* begun; the screen finishes it */
    smv_file *files[SMV_SIDE_COUNT];
    const char *paths[SMV_SIDE_COUNT];
} compared_files;

/*
 * All that `files` points at must outlive it. No screen when memory runs out. It quits by itself if
 * the diff fails or finds nothing, and the user may quit before the diff is finished.
 */
screen compare_open(const compared_files *files);

#endif
