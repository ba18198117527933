/* `learn --svg` */
#ifndef SMVIEW_CLI_COMMANDS_LEARN_H
#define SMVIEW_CLI_COMMANDS_LEARN_H

#include "cli/cli.h"
#include "tui/learn/course.h"

/*
 * Writes the slides of one lesson, or of all for SMV_NONE: each to a file in `folder`, or if that
 * is NULL, all in one picture to standard output.
 */
cli_exit learn_put_slides(const course *all, uint32_t only, const char *folder);

#endif
