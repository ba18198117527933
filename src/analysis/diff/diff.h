/* The inside of an smv_diff. */
#ifndef SMVIEW_ANALYSIS_DIFF_DIFF_H
#define SMVIEW_ANALYSIS_DIFF_DIFF_H

#include "analysis/diff/align.h"

typedef struct {
    const smv_use *use;
    uint32_t position; /* among those of its role, if their order has a meaning; otherwise 0 */
} diff_use;

/* One file, and its function of the selected pair. */
typedef struct {
    smv_file *file;
    smv_map *map;
    bool present;
    const smv_meaning *meaning; /* empty unless `present` */
    ARRAY(bool) only_here;      /* for each use */
    ARRAY(diff_use) sorted;
} diff_side;

struct smv_diff {
    diff_side sides[SMV_SIDE_COUNT];
    bool offsets;
    ARRAY(smv_function_pair) pairs;
    uint32_t state_counts[SMV_DIFF_STATE_COUNT];
    diff_row_pairs rows;
    bool function_uses_differ;
};

/* All that differs in the selected pair, which has both sides. */
uint8_t diff_selected_differences(const smv_diff *diff);

#endif
