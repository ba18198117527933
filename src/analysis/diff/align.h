/* Lining up two lists of rows, in time near their length. */
#ifndef SMVIEW_ANALYSIS_DIFF_ALIGN_H
#define SMVIEW_ANALYSIS_DIFF_ALIGN_H

#include "analysis/diff/tokens.h"
#include "base/array.h"

typedef ARRAY(smv_row_pair) diff_row_pairs;

typedef struct {
    const diff_token *tokens[SMV_SIDE_COUNT];
    uint32_t start[SMV_SIDE_COUNT];
    uint32_t count[SMV_SIDE_COUNT];
    bool by_line; /* the lists are in the order of their lines, and not of the code */
} diff_stretch;

/*
 * Each appends the pairs that it finds, as indexes of `tokens`, in order on both sides. Each is
 * false when memory runs out.
 */
bool diff_align(diff_stretch stretch, diff_row_pairs *pairs);
/* The cheapest edits that stray at most `band` rows from a straight line through the stretch. */
bool diff_edit(diff_stretch stretch, uint32_t band, diff_row_pairs *pairs);

/* How far down the line of a pair has moved. */
static inline int64_t diff_line_shift(const diff_stretch *s, const smv_row_pair *pair)
{
    return (int64_t)s->tokens[SMV_NEW][pair->row[SMV_NEW]].line -
           s->tokens[SMV_OLD][pair->row[SMV_OLD]].line;
}

/* One for each old row of a list. */
typedef struct {
    uint32_t twin; /* a new row, or SMV_NONE */
    uint32_t next; /* the old row after it in the longest chain that starts here */
} diff_anchor;

/*
 * Links the most anchors that keep their order on both sides, and returns the first, or SMV_NONE.
 * `heads` is room for `count` numbers.
 */
uint32_t diff_chain(diff_anchor *anchors, uint32_t count, uint32_t *heads);

#endif
