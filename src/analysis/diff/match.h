/* Which row of the new function stands for each of the old one's. */
#ifndef SMVIEW_ANALYSIS_DIFF_MATCH_H
#define SMVIEW_ANALYSIS_DIFF_MATCH_H

#include "analysis/diff/align.h"

/* All zero is ready. It keeps its memory from function to function. */
typedef struct {
    diff_lists all;  /* every row, by number */
    diff_lists some; /* room for as many, in the order that a step needs */
    bool edited;     /* the lines have not all moved alike */
    diff_row_pairs found;
    ARRAY(diff_token) tokens;
    ARRAY(diff_anchor) anchors;
    ARRAY(uint32_t) heads;
    ARRAY(bool) moved; /* for each old row: its pair is out of order with the others */
} diff_matcher;

/*
 * Replaces `pairs` by a list that has every row once, with `differs` 0. The new rows are in order,
 * and so are the old ones that are not `moved`. A side's callees may be NULL. False when memory
 * runs out.
 */
bool diff_match(diff_matcher *m, const smv_meaning *const meanings[SMV_SIDE_COUNT],
                const uint64_t *const callees[SMV_SIDE_COUNT], diff_row_pairs *pairs);
void diff_matcher_free(diff_matcher *m);

/* The first step, in lines.c. It also tells the old rows that are left where their lines can be. */
bool diff_match_lines(diff_matcher *m);

#endif
