/* The two forms of `stats`. */
#ifndef SMVIEW_CLI_COMMANDS_STATS_H
#define SMVIEW_CLI_COMMANDS_STATS_H

#include "cli/cli.h"
#include "smview/stats.h"

void stats_put_text(const smv_stats *stats, const cli_input *input);
void stats_put_json(const smv_stats *stats, smv_file *file);

#endif
