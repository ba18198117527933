/* `learn --svg` */
#ifndef SMVIEW_CLI_COMMANDS_LEARN_H
#define SMVIEW_CLI_COMMANDS_LEARN_H

#include "cli/cli.h"
#include "tui/learn/course.h"

/*
 * Writes the slides of one lesson, or of all for SMV_NONE: each to a file if -o names a folder, and
 * otherwise all in one picture.
 */
cli_exit learn_put_slides(const course *all, uint32_t only, const cli_options *options);

#endif
