/* The two forms of `stats`, and what they share. */
#ifndef SMVIEW_CLI_COMMANDS_STATS_H
#define SMVIEW_CLI_COMMANDS_STATS_H

#include "cli/cli.h"
#include "smview/stats.h"

void stats_put_text(const smv_stats *stats, const cli_input *input);
void stats_put_json(const smv_stats *stats, smv_file *file);

enum { STATS_OTHER_SHARES = 3 };
/* The bytes that are not broken down into fields, as shares without columns. */
void stats_other_shares(const smv_stats *stats, smv_column_share others[STATS_OTHER_SHARES]);
/* Copies the package's name into `name`, with a NUL, and returns that. */
const char *stats_package_name(const smv_package_share *package, char name[SMV_MAX_NAME]);

#endif
