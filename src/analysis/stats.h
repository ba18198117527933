/* The steps of smv_stats_new(). Each is false when memory runs out. */
#ifndef SMVIEW_ANALYSIS_STATS_H
#define SMVIEW_ANALYSIS_STATS_H

#include "smview/map.h"
#include "smview/stats.h"

/* Adds the fields of a sound map to the shares. */
bool stats_add_fields(smv_stats *stats, const smv_map *map);
/* Moves the padding behind the other shares, which stay in the order they were met. */
void stats_order_shares(smv_stats *stats);

/* Fills in code sizes, largest functions and packages. Reorders `functions`, one for each. */
bool stats_rank(smv_stats *stats, smv_file *file, smv_function_share *functions);

#endif
