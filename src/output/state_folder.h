/* Where the program keeps things between runs: smview/ under XDG_STATE_HOME. */
#ifndef SMVIEW_OUTPUT_STATE_FOLDER_H
#define SMVIEW_OUTPUT_STATE_FOLDER_H

#include <limits.h>
#include <stdbool.h>

enum { STATE_PATH = PATH_MAX };

/*
 * Writes the path of the file `name` there, or for "" that of the folder with a slash. If `make` is
 * set, it makes the folder. False, with the cause in errno, if the environment names none.
 */
bool state_path(const char *name, bool make, char path[STATE_PATH]);

#endif
