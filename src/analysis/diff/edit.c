/* Edit distance over a band of the table. */
#include <stdlib.h>

#include "analysis/diff/align.h"

/*
 * Pairing two rows that can be one always costs less than dropping one and adding the other. Where
 * a line or a callee speaks for a pair, its locations count for little.
 */
enum { GAP = 100, CHANGE = 70, OTHER_SHAPE = 30, MOST_UNLIKE = 80, LITTLE = 5 };
enum { NEW_SHIFT = 120, LINE_ON_ONE_SIDE = 10 };
/* Distances only break ties: together they stay below one unit of the costs above. */
enum { TIE_BITS = 24 };
#define UNREACHED (UINT64_MAX / 4)

typedef enum { PAIR, OLD_ONLY, NEW_ONLY } edit;
/* Added to an edit: the cheapest way to pair these two rows pairs the two before them as well. */
enum { FOLLOWS_PAIR = 4 };

typedef struct {
    diff_stretch stretch;
    uint32_t band;
    size_t stride;
    uint8_t *edits;
} table;

/* A way to one place of the table. */
typedef struct {
    uint64_t cost;
    int64_t shift; /* of the line of its last pair */
} edit_path;

/* A pair that does not pay at once is kept too, as the next one may share its shift. */
typedef struct {
    edit_path best, paired;
} edit_cell;

static unsigned change_cost(const diff_token *a, const diff_token *b)
{
    if (a->uses == b->uses)
        return 0;
    unsigned unlike = (unsigned)__builtin_popcountll(a->sketch ^ b->sketch);
    unsigned all = (unsigned)__builtin_popcountll(a->sketch | b->sketch);
    return CHANGE + (a->shape != b->shape ? OTHER_SHAPE : 0U) + MOST_UNLIKE * unlike / (all + 1);
}

/* An edit of the source moves all lines below it alike, so it is a change of shift that costs. */
static edit_path with_pair(const table *t, const edit_cell *before, const diff_token *a,
                           const diff_token *b, bool *follows_pair)
{
    bool by_line = t->stretch.by_line;
    if (before->best.cost >= UNREACHED || !(by_line ? diff_callees_fit(a, b) : diff_may_pair(a, b)))
        return (edit_path){UNREACHED, 0};
    int64_t shift = (int64_t)b->line - a->line;
    uint64_t cost = change_cost(a, b);
    if (by_line || (a->callee >= CALLEE_FIRST_NAMED && a->callee == b->callee))
        cost /= LITTLE;
    if (!a->line != !b->line)
        cost += LINE_ON_ONE_SIDE;
    uint64_t start = before->best.cost;
    if (by_line && shift != before->best.shift)
        start += (uint64_t)NEW_SHIFT << TIE_BITS;
    *follows_pair = shift == before->paired.shift && before->paired.cost < start;
    if (*follows_pair)
        start = before->paired.cost;
    return (edit_path){start + (cost << TIE_BITS) + (a->offset_step != b->offset_step), shift};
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

/* `cells` holds one line of the table, and is overwritten by the next. */
static void fill(const table *t, int64_t shift, edit_cell *cells)
{
    const diff_token *old_rows = t->stretch.tokens[SMV_OLD] + t->stretch.start[SMV_OLD];
    const diff_token *new_rows = t->stretch.tokens[SMV_NEW] + t->stretch.start[SMV_NEW];
    const uint64_t gap = (uint64_t)GAP << TIE_BITS;
    const edit_path nowhere = {UNREACHED, 0};
    const edit_cell none = {nowhere, nowhere};
    for (uint32_t j = 0; j <= t->stretch.count[SMV_NEW]; j++)
        cells[j] = j <= band_last(t, 0) ? (edit_cell){{j * gap, shift}, nowhere} : none;
    for (uint32_t i = 1; i <= t->stretch.count[SMV_OLD]; i++) {
        uint32_t first = band_first(t, i), last = band_last(t, i);
        edit_cell diagonal = first > band_first(t, i - 1) ? cells[first - 1] : none;
        edit_path left = nowhere;
        for (uint32_t j = first; j <= last; j++) {
            bool follows_pair = false;
            edit step = left.cost < cells[j].best.cost ? NEW_ONLY : OLD_ONLY;
            edit_cell here = {step == NEW_ONLY ? left : cells[j].best, nowhere};
            here.best.cost += gap;
            if (j)
                here.paired =
                    with_pair(t, &diagonal, &old_rows[i - 1], &new_rows[j - 1], &follows_pair);
            if (here.paired.cost < here.best.cost) {
                step = PAIR;
                here.best = here.paired;
            }
            diagonal = cells[j];
            cells[j] = here;
            left = here.best;
            t->edits[(i - 1) * t->stride + j - first] =
                (uint8_t)(step | (follows_pair ? FOLLOWS_PAIR : 0U));
        }
    }
}

static void trace_back(const table *t, diff_row_pairs *pairs)
{
    const uint32_t *start = t->stretch.start;
    uint32_t first = pairs->count;
    bool must_pair = false;
    for (uint32_t i = t->stretch.count[SMV_OLD], j = t->stretch.count[SMV_NEW]; i && j;) {
        unsigned noted = t->edits[(i - 1) * t->stride + j - band_first(t, i)];
        edit step = must_pair ? PAIR : noted % FOLLOWS_PAIR;
        must_pair = step == PAIR && noted & FOLLOWS_PAIR;
        i -= step != NEW_ONLY;
        j -= step != OLD_ONLY;
        if (step == PAIR)
            pairs->items[pairs->count++] =
                (smv_row_pair){{start[SMV_OLD] + i, start[SMV_NEW] + j}, 0};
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
    edit_cell *cells = calloc(new_count + 1, sizeof *cells);
    bool ready = t.edits && cells && ARRAY_RESERVE(pairs, pairs->count + old_count);
    if (ready) {
        fill(&t, pairs->count ? diff_line_shift(&stretch, &pairs->items[pairs->count - 1]) : 0,
             cells);
        trace_back(&t, pairs);
    }
    free(t.edits);
    free(cells);
    return ready;
}
