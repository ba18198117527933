/* Lining up two lists of rows, in time near their length. */
#ifndef SMVIEW_ANALYSIS_DIFF_ALIGN_H
#define SMVIEW_ANALYSIS_DIFF_ALIGN_H

#include "base/array.h"
#include "smview/diff.h"

typedef ARRAY(smv_row_pair) diff_row_pairs;

/* What alignment knows of a row. A collision can spoil an alignment, but hides no difference. */
typedef struct {
    uint64_t hash;   /* of its uses, in any order */
    uint64_t sketch; /* one bit for each use, to tell how alike two rows are */
    uint32_t line;
    uint32_t line_step; /* from the row before, so the same after a move */
    uint32_t offset_step;
} diff_token;

typedef struct {
    const diff_token *tokens[SMV_SIDE_COUNT];
    uint32_t start[SMV_SIDE_COUNT];
    uint32_t count[SMV_SIDE_COUNT];
} diff_stretch;

static inline uint64_t diff_mix(uint64_t hash, uint64_t value)
{
    hash = (hash + value + 1) * UINT64_C(0x9e3779b97f4a7c15);
    hash = (hash ^ hash >> 32) * UINT64_C(0xd6e8feb86659fd93);
    return hash ^ hash >> 32;
}

/* Each appends pairs, leaving `differs` 0, and is false when memory runs out. */
bool diff_align(const smv_meaning *old_rows, const smv_meaning *new_rows, diff_row_pairs *pairs);
/* The cheapest edits that stray at most `band` rows from a straight line through the stretch. */
bool diff_edit(diff_stretch stretch, uint32_t band, diff_row_pairs *pairs);

#endif
