/* The first step of laying an excerpt out: its bits, cut into runs. */
#ifndef SMVIEW_TEACH_QUIZ_EXCERPT_RUNS_H
#define SMVIEW_TEACH_QUIZ_EXCERPT_RUNS_H

#include "teach/quiz/excerpt.h"

/* Bits that stay on one line: a leaf, a part of a long one, or a byte. */
typedef struct {
    uint32_t bit, width;
    uint32_t leaf;
    uint32_t table, entry; /* a new one starts a line; `entry` may be SMV_NONE */
    bool joined;           /* to the one before, as a part of the same number */
    bool elided;           /* zeros follow, and are left out */
    smv_form form;
    char label[48];
} bit_run;

/* Free `runs.items`. */
typedef struct {
    ARRAY(bit_run) runs;
    uint32_t bits;
    bool cut; /* as in an excerpt */
} run_list;

/* None has more than `longest` bits, a multiple of 8. */
run_list excerpt_runs(const smv_map *map, const excerpt_choice *choice, uint32_t longest,
                      bool elides);

#endif
