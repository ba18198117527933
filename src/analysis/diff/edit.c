/* Edit distance over a band of the table. */
#include <stdlib.h>

#include "analysis/diff/align.h"

/* Changing a row always costs less than dropping it and adding another. */
enum { GAP = 100, CHANGE = 100, MOST_UNLIKE = 80 };
/* Lines and offsets only break ties: together they stay below one unit of the costs above. */
enum { TIE_BITS = 24 };
#define UNREACHED (UINT64_MAX / 2)

typedef enum { PAIR, OLD_ONLY, NEW_ONLY } edit;

typedef struct {
    diff_stretch stretch;
    uint32_t band;
    size_t stride;
    uint8_t *edits;
} table;

static uint64_t pair_cost(const diff_token *a, const diff_token *b)
{
    uint64_t ties = (a->line != b->line ? 1U : 0) + (a->line_step != b->line_step ? 1U : 0) +
                    (a->offset_step != b->offset_step ? 1U : 0);
    if (a->hash == b->hash)
        return ties;
    unsigned unlike = (unsigned)__builtin_popcountll(a->sketch ^ b->sketch);
    unsigned all = (unsigned)__builtin_popcountll(a->sketch | b->sketch);
    return ((uint64_t)(CHANGE + MOST_UNLIKE * unlike / (all + 1)) << TIE_BITS) + ties;
}

/* How many new rows go with `old_rows` old ones, on the straight line. */
static uint64_t on_line(const table *t, uint32_t old_rows)
{
    const uint32_t *count = t->stretch.count;
    return count[SMV_OLD] ? (uint64_t)old_rows * count[SMV_NEW] / count[SMV_OLD]
                          : (uint64_t)old_rows * count[SMV_NEW];
}

static uint32_t band_first(const table *t, uint32_t old_rows)
{
    uint64_t middle = on_line(t, old_rows);
    return middle > t->band ? (uint32_t)(middle - t->band) : 0;
}

static uint32_t band_last(const table *t, uint32_t old_rows)
{
    uint64_t last = on_line(t, old_rows + 1) + t->band;
    return last < t->stretch.count[SMV_NEW] ? (uint32_t)last : t->stretch.count[SMV_NEW];
}

/* `costs` holds one line of the table, and is overwritten by the next. */
static void fill(const table *t, uint64_t *costs)
{
    const diff_token *old_rows = t->stretch.tokens[SMV_OLD] + t->stretch.start[SMV_OLD];
    const diff_token *new_rows = t->stretch.tokens[SMV_NEW] + t->stretch.start[SMV_NEW];
    const uint64_t gap = (uint64_t)GAP << TIE_BITS;
    for (uint32_t j = 0; j <= t->stretch.count[SMV_NEW]; j++)
        costs[j] = j <= band_last(t, 0) ? j * gap : UNREACHED;
    for (uint32_t i = 1; i <= t->stretch.count[SMV_OLD]; i++) {
        uint32_t first = band_first(t, i), last = band_last(t, i);
        uint64_t diagonal = first > band_first(t, i - 1) ? costs[first - 1] : UNREACHED;
        uint64_t left = UNREACHED;
        for (uint32_t j = first; j <= last; j++) {
            edit best = left < costs[j] ? NEW_ONLY : OLD_ONLY;
            uint64_t cost = (best == NEW_ONLY ? left : costs[j]) + gap;
            uint64_t paired = j ? diagonal + pair_cost(&old_rows[i - 1], &new_rows[j - 1]) : cost;
            if (paired < cost) {
                best = PAIR;
                cost = paired;
            }
            diagonal = costs[j];
            left = costs[j] = cost;
            t->edits[(i - 1) * t->stride + j - first] = (uint8_t)best;
        }
    }
}

static void trace_back(const table *t, diff_row_pairs *pairs)
{
    uint32_t first = pairs->count;
    for (uint32_t i = t->stretch.count[SMV_OLD], j = t->stretch.count[SMV_NEW]; i || j;) {
        edit step = i ? t->edits[(i - 1) * t->stride + j - band_first(t, i)] : NEW_ONLY;
        smv_row_pair *pair = &pairs->items[pairs->count++];
        *pair = (smv_row_pair){{SMV_NONE, SMV_NONE}, 0};
        if (step != NEW_ONLY)
            pair->row[SMV_OLD] = t->stretch.start[SMV_OLD] + --i;
        if (step != OLD_ONLY)
            pair->row[SMV_NEW] = t->stretch.start[SMV_NEW] + --j;
    }
    for (uint32_t end = pairs->count; first + 1 < end; first++, end--) {
        smv_row_pair swapped = pairs->items[first];
        pairs->items[first] = pairs->items[end - 1];
        pairs->items[end - 1] = swapped;
    }
}

bool diff_edit(diff_stretch stretch, uint32_t band, diff_row_pairs *pairs)
{
    size_t old_count = stretch.count[SMV_OLD], new_count = stretch.count[SMV_NEW];
    table t = {.stretch = stretch, .band = band};
    t.stride = 2 * (size_t)band + (size_t)on_line(&t, 1) + 2;
    if (t.stride > new_count)
        t.stride = new_count + 1;
    t.edits = calloc(old_count + 1, t.stride);
    uint64_t *costs = calloc(new_count + 1, sizeof *costs);
    bool ready = t.edits && costs && ARRAY_RESERVE(pairs, pairs->count + old_count + new_count);
    if (ready) {
        fill(&t, costs);
        trace_back(&t, pairs);
    }
    free(t.edits);
    free(costs);
    return ready;
}
