/*
 * Short lists get the best alignment. Long ones are first cut at runs of rows that occur once on
 * each side, as in patience diff, and what is still long is aligned within a band.
 */
#include "analysis/diff/align.h"

#include <stdlib.h>

#include "base/search.h"

enum { SHORT_ROWS = 256, BAND = 32, RUN_ROWS = 4 };

static bool is_short(diff_stretch s)
{
    return s.count[SMV_OLD] <= SHORT_ROWS || s.count[SMV_NEW] <= SHORT_ROWS;
}

static bool alike(diff_stretch s, uint32_t old_row, uint32_t new_row)
{
    return s.tokens[SMV_OLD][s.start[SMV_OLD] + old_row].landmark ==
           s.tokens[SMV_NEW][s.start[SMV_NEW] + new_row].landmark;
}

static uint32_t common_start(diff_stretch s)
{
    uint32_t n = 0;
    while (n < s.count[SMV_OLD] && n < s.count[SMV_NEW] && alike(s, n, n))
        n++;
    return n;
}

static uint32_t common_end(diff_stretch s)
{
    uint32_t n = 0;
    while (n < s.count[SMV_OLD] && n < s.count[SMV_NEW] &&
           alike(s, s.count[SMV_OLD] - n - 1, s.count[SMV_NEW] - n - 1))
        n++;
    return n;
}

static void step_over(diff_stretch *s, uint32_t old_rows, uint32_t new_rows)
{
    s->start[SMV_OLD] += old_rows;
    s->count[SMV_OLD] -= old_rows;
    s->start[SMV_NEW] += new_rows;
    s->count[SMV_NEW] -= new_rows;
}

/* Pairs the first `count` rows of both sides, and takes them off the stretch. */
static bool pair_off(diff_stretch *s, uint32_t count, diff_row_pairs *pairs)
{
    for (; count; count--, step_over(s, 1, 1))
        if (!ARRAY_PUSH(pairs, (smv_row_pair){{s->start[SMV_OLD], s->start[SMV_NEW]}, 0}))
            return false;
    return true;
}

typedef bool aligner(diff_stretch s, diff_row_pairs *pairs);

/* Leaves to `align_long` only what remains long without the rows that both ends have in common. */
static bool align_with(diff_stretch s, aligner *align_long, diff_row_pairs *pairs)
{
    uint32_t same = common_start(s);
    if (same == s.count[SMV_OLD] && same == s.count[SMV_NEW])
        return pair_off(&s, same, pairs);
    if (is_short(s))
        return diff_edit(s, SMV_MAX_ROWS, pairs);
    if (!pair_off(&s, same, pairs))
        return false;
    same = common_end(s);
    diff_stretch middle = s;
    middle.count[SMV_OLD] -= same;
    middle.count[SMV_NEW] -= same;
    step_over(&s, middle.count[SMV_OLD], middle.count[SMV_NEW]);
    return (is_short(middle) ? diff_edit(middle, SMV_MAX_ROWS, pairs)
                             : align_long(middle, pairs)) &&
           pair_off(&s, same, pairs);
}

static bool align_in_band(diff_stretch s, diff_row_pairs *pairs)
{
    return diff_edit(s, BAND, pairs);
}

typedef struct {
    uint64_t hash;
    uint32_t row;
    smv_side side;
} run;

static int compare_runs(const void *left, const void *right)
{
    const run *a = left, *b = right;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    return (int)a->side - (int)b->side;
}

/* The twin of an old row is the new row that alone starts the same run. */
static bool find_twins(diff_stretch s, diff_anchor *anchors)
{
    run *runs = calloc((size_t)s.count[SMV_OLD] + s.count[SMV_NEW], sizeof *runs);
    if (!runs)
        return false;
    size_t count = 0;
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
        for (uint32_t row = 0; row + RUN_ROWS <= s.count[side]; row++, count++) {
            runs[count] = (run){0, row, side};
            for (uint32_t i = row; i < row + RUN_ROWS; i++)
                runs[count].hash =
                    diff_mix(runs[count].hash, s.tokens[side][s.start[side] + i].landmark);
        }
    }
    qsort(runs, count, sizeof *runs, compare_runs);
    for (uint32_t row = 0; row < s.count[SMV_OLD]; row++)
        anchors[row].twin = SMV_NONE;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && runs[end].hash == runs[first].hash)
            end++;
        if (end - first == 2 && runs[first].side != runs[first + 1].side)
            anchors[runs[first].row].twin = runs[first + 1].row;
    }
    free(runs);
    return true;
}

uint32_t diff_chain(diff_anchor *anchors, uint32_t count, uint32_t *heads)
{
    uint32_t longest = 0; /* heads[n] starts the chain of n + 1 whose first twin is latest */
    for (uint32_t row = count; row--;) {
        if (anchors[row].twin == SMV_NONE)
            continue;
        uint32_t at;
        SEARCH(at, 0, longest, anchors[heads[at]].twin > anchors[row].twin);
        anchors[row].next = at ? heads[at - 1] : SMV_NONE;
        heads[at] = row;
        longest += at == longest;
    }
    return longest ? heads[longest - 1] : SMV_NONE;
}

static bool align_at_anchors(diff_stretch s, diff_row_pairs *pairs)
{
    diff_anchor *anchors = calloc(s.count[SMV_OLD], sizeof *anchors);
    uint32_t *heads = calloc(s.count[SMV_OLD], sizeof *heads);
    bool done = anchors && heads && find_twins(s, anchors);
    diff_stretch rest = s;
    for (uint32_t row = done ? diff_chain(anchors, s.count[SMV_OLD], heads) : SMV_NONE;
         done && row != SMV_NONE; row = anchors[row].next) {
        diff_stretch before = rest;
        before.count[SMV_OLD] = s.start[SMV_OLD] + row - rest.start[SMV_OLD];
        before.count[SMV_NEW] = s.start[SMV_NEW] + anchors[row].twin - rest.start[SMV_NEW];
        step_over(&rest, before.count[SMV_OLD], before.count[SMV_NEW]);
        done = align_with(before, align_in_band, pairs) && pair_off(&rest, 1, pairs);
    }
    free(anchors);
    free(heads);
    return done && align_with(rest, align_in_band, pairs);
}

bool diff_align(diff_stretch stretch, diff_row_pairs *pairs)
{
    return !stretch.count[SMV_OLD] || !stretch.count[SMV_NEW] ||
           align_with(stretch, align_at_anchors, pairs);
}
