/* How much of each side there is, and which functions changed most. */
#include <stdlib.h>

#include "analysis/diff/diff.h"

void diff_measure(const diff_side *side, uint32_t sums[SMV_MEASURE_COUNT])
{
    const smv_meaning *meaning = side->meaning;
    uint32_t roots = 0;
    for (uint32_t i = meaning->function_use_count; i < meaning->use_count; i++)
        roots += meaning->uses[i].role == SMV_ROOT;
    sums[SMV_MEASURE_BYTES] = side->function == SMV_NONE ? 0 : smv_map_size(side->map);
    sums[SMV_MEASURE_ROWS] = meaning->row_count;
    sums[SMV_MEASURE_ROOTS] = roots;
}

const char *smv_measure_name(smv_measure measure)
{
    static const char *const names[SMV_MEASURE_COUNT] = {"bytes", "rows", "roots"};
    return names[measure];
}

uint64_t smv_diff_sum(const smv_diff *diff, uint32_t pair, smv_side side, smv_measure measure)
{
    return pair == SMV_NONE ? diff->totals[side][measure] : diff->facts[pair].sums[side][measure];
}

int64_t smv_diff_change(const smv_diff *diff, uint32_t pair, smv_measure measure)
{
    return (int64_t)smv_diff_sum(diff, pair, SMV_NEW, measure) -
           (int64_t)smv_diff_sum(diff, pair, SMV_OLD, measure);
}

typedef struct {
    const smv_diff *diff;
    smv_measure first;
} ranking;

static int compare_changes(const void *left, const void *right, void *context)
{
    const ranking *by = context;
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    for (unsigned i = 0; i < SMV_MEASURE_COUNT; i++) {
        smv_measure measure = (by->first + i) % SMV_MEASURE_COUNT;
        int64_t more = llabs(smv_diff_change(by->diff, a, measure)) -
                       llabs(smv_diff_change(by->diff, b, measure));
        if (more)
            return more > 0 ? -1 : 1;
    }
    return (a > b) - (a < b);
}

void smv_diff_rank(const smv_diff *diff, smv_measure measure, uint32_t *pairs, uint32_t count)
{
    if (count)
        qsort_r(pairs, count, sizeof *pairs, compare_changes, &(ranking){diff, measure});
}
