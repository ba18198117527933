/* Rows are paired in steps, from the best evidence to the weakest. Each takes the rows left over.
 */
#include "analysis/diff/match.h"

#include <stdlib.h>

static bool is_free(const diff_matcher *m, smv_side side, uint32_t row)
{
    return row < m->all.count[side] && m->all.tokens[side][row].twin == SMV_NONE;
}

static int compare_landmarks(const void *left, const void *right)
{
    const diff_token *a = left, *b = right;
    if (a->landmark != b->landmark)
        return a->landmark < b->landmark ? -1 : 1;
    return (a->row > b->row) - (a->row < b->row);
}

/* False for a row that is not to be grouped. */
typedef bool group_key(const diff_token *row, smv_side side, uint64_t *key);
typedef void group_matcher(diff_matcher *m, const diff_lists *group);

/* Shows `match` the rows of each key that both sides have, in the order of the code. */
static void match_groups(diff_matcher *m, group_key *key, group_matcher *match)
{
    diff_lists rest = {.tokens = {m->some.tokens[SMV_OLD], m->some.tokens[SMV_NEW]}};
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
        for (uint32_t row = 0; row < m->all.count[side]; row++) {
            diff_token *next = &rest.tokens[side][rest.count[side]];
            *next = m->all.tokens[side][row];
            rest.count[side] += key(next, side, &next->landmark);
        }
        qsort(rest.tokens[side], rest.count[side], sizeof(diff_token), compare_landmarks);
    }
    while (rest.count[SMV_OLD] && rest.count[SMV_NEW]) {
        uint64_t a = rest.tokens[SMV_OLD]->landmark, b = rest.tokens[SMV_NEW]->landmark;
        diff_lists group = {.tokens = {rest.tokens[SMV_OLD], rest.tokens[SMV_NEW]}};
        for (smv_side side = 0; side < SMV_SIDE_COUNT; side++)
            for (; rest.count[side] && rest.tokens[side]->landmark == (a < b ? a : b);
                 rest.count[side]--, rest.tokens[side]++)
                group.count[side]++;
        if (a == b)
            match(m, &group);
    }
}

static bool callee_and_line(const diff_token *row, smv_side side, uint64_t *key)
{
    *key =
        diff_mix(diff_mix(row->callee, row->source), side == SMV_OLD ? row->least_line : row->line);
    return row->twin == SMV_NONE && row->callee != CALLEE_UNKNOWN && row->line &&
           (side == SMV_NEW || row->least_line == row->most_line);
}

/* For calls that changed places within their line. */
static void match_in_turn(diff_matcher *m, const diff_lists *group)
{
    for (uint32_t i = 0; i < group->count[SMV_OLD] && i < group->count[SMV_NEW]; i++)
        diff_join(&m->all, group->tokens[SMV_OLD][i].row, group->tokens[SMV_NEW][i].row);
}

static bool named_callee(const diff_token *row, smv_side side, uint64_t *key)
{
    (void)side;
    *key = row->callee;
    return row->callee >= CALLEE_FIRST_NAMED;
}

/* For the last call of a function that is left on each side, wherever they are. */
static void match_last_call(diff_matcher *m, const diff_lists *group)
{
    const diff_token *left[SMV_SIDE_COUNT] = {NULL, NULL};
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
        for (uint32_t i = 0; i < group->count[side]; i++) {
            if (group->tokens[side][i].twin != SMV_NONE)
                continue;
            if (left[side])
                return;
            left[side] = &group->tokens[side][i];
        }
    }
    const diff_token *a = left[SMV_OLD], *b = left[SMV_NEW];
    /* A statement may have been moved, but that is only believed of a function's only call. */
    bool only = group->count[SMV_OLD] == 1 && group->count[SMV_NEW] == 1;
    if (a && b && (diff_lines_fit(a, b) || (only && (m->edited || a->uses == b->uses))))
        diff_join(&m->all, a->row, b->row);
}

/* The first old row of the most pairs that keep their order. `anchors` leads to the others. */
static uint32_t chain_pairs(diff_matcher *m)
{
    for (uint32_t row = 0; row < m->all.count[SMV_OLD]; row++)
        m->anchors.items[row].twin = m->all.tokens[SMV_OLD][row].twin;
    return diff_chain(m->anchors.items, m->all.count[SMV_OLD], m->heads.items);
}

static bool match_gap(diff_matcher *m, const uint32_t first[], const uint32_t end[])
{
    diff_stretch s = {.tokens = {m->some.tokens[SMV_OLD], m->some.tokens[SMV_NEW]}};
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
        for (uint32_t row = first[side]; row < end[side]; row++) {
            if (!is_free(m, side, row))
                continue;
            diff_token *next = &m->some.tokens[side][s.count[side]++];
            *next = m->all.tokens[side][row];
            next->landmark = diff_mix(
                next->callee, next->callee >= CALLEE_FIRST_NAMED ? next->shape : next->uses);
        }
    }
    m->found.count = 0;
    if (!diff_align(s, &m->found))
        return false;
    for (uint32_t i = 0; i < m->found.count; i++) {
        const diff_token *a = &s.tokens[SMV_OLD][m->found.items[i].row[SMV_OLD]];
        const diff_token *b = &s.tokens[SMV_NEW][m->found.items[i].row[SMV_NEW]];
        if (diff_may_pair(a, b))
            diff_join(&m->all, a->row, b->row);
    }
    return true;
}

/* By position, between the pairs so far. */
static bool match_gaps(diff_matcher *m)
{
    uint32_t first[SMV_SIDE_COUNT] = {0, 0};
    for (uint32_t row = chain_pairs(m); row != SMV_NONE; row = m->anchors.items[row].next) {
        uint32_t end[SMV_SIDE_COUNT] = {row, m->anchors.items[row].twin};
        if (!match_gap(m, first, end))
            return false;
        first[SMV_OLD] = end[SMV_OLD] + 1;
        first[SMV_NEW] = end[SMV_NEW] + 1;
    }
    return match_gap(m, first, m->all.count);
}

/* A block that moved takes along its rows that have nothing else to go by. `step` is 1 or -1. */
static void match_neighbours(diff_matcher *m, uint32_t step)
{
    const diff_token *old_rows = m->all.tokens[SMV_OLD], *new_rows = m->all.tokens[SMV_NEW];
    uint32_t count = m->all.count[SMV_OLD];
    for (uint32_t row = step == 1 ? 0 : count - 1; row < count; row += step) {
        uint32_t a = row + step, b = old_rows[row].twin + step;
        if (old_rows[row].twin != SMV_NONE && is_free(m, SMV_OLD, a) && is_free(m, SMV_NEW, b) &&
            old_rows[a].callee == new_rows[b].callee && diff_lines_fit(&old_rows[a], &new_rows[b]))
            diff_join(&m->all, a, b);
    }
}

static void list_pairs(diff_matcher *m, diff_row_pairs *pairs)
{
    const diff_token *old_rows = m->all.tokens[SMV_OLD], *new_rows = m->all.tokens[SMV_NEW];
    uint32_t old_row = 0, new_row = 0;
    for (uint32_t anchor = chain_pairs(m);; anchor = m->anchors.items[anchor].next) {
        bool last = anchor == SMV_NONE;
        for (; old_row < (last ? m->all.count[SMV_OLD] : anchor); old_row++) {
            m->moved.items[old_row] = old_rows[old_row].twin != SMV_NONE;
            if (old_rows[old_row].twin == SMV_NONE)
                pairs->items[pairs->count++] = (smv_row_pair){{old_row, SMV_NONE}, 0};
        }
        for (; new_row < (last ? m->all.count[SMV_NEW] : old_rows[anchor].twin + 1); new_row++)
            pairs->items[pairs->count++] = (smv_row_pair){{new_rows[new_row].twin, new_row}, 0};
        if (last)
            return;
        m->moved.items[old_row++] = false;
    }
}

static bool both_have_free_rows(const diff_matcher *m)
{
    uint32_t paired = 0;
    for (uint32_t row = 0; row < m->all.count[SMV_OLD]; row++)
        paired += !is_free(m, SMV_OLD, row);
    return paired < m->all.count[SMV_OLD] && paired < m->all.count[SMV_NEW];
}

bool diff_match(diff_matcher *m, const smv_meaning *const meanings[SMV_SIDE_COUNT],
                const uint64_t *const callees[SMV_SIDE_COUNT], diff_row_pairs *pairs)
{
    uint64_t old_count = meanings[SMV_OLD]->row_count;
    uint64_t total = old_count + meanings[SMV_NEW]->row_count;
    pairs->count = 0;
    if (!ARRAY_RESERVE(&m->tokens, 2 * total + 1) || !ARRAY_RESERVE(&m->anchors, old_count) ||
        !ARRAY_RESERVE(&m->heads, old_count) || !ARRAY_RESERVE(&m->moved, old_count) ||
        !ARRAY_RESERVE(pairs, total))
        return false;
    bool has_callees = callees[SMV_OLD] && callees[SMV_NEW];
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
        m->all.tokens[side] = m->tokens.items + (side == SMV_OLD ? 0 : old_count);
        m->some.tokens[side] = m->all.tokens[side] + total;
        m->all.count[side] = meanings[side]->row_count;
        diff_make_tokens(meanings[side], has_callees ? callees[side] : NULL, m->all.tokens[side]);
    }
    m->edited = false;
    if (!diff_match_lines(m))
        return false;
    if (both_have_free_rows(m)) {
        match_groups(m, callee_and_line, match_in_turn);
        if (!match_gaps(m))
            return false;
        match_groups(m, named_callee, match_last_call);
        match_neighbours(m, 1);
        match_neighbours(m, UINT32_MAX);
    }
    list_pairs(m, pairs);
    return true;
}

void diff_matcher_free(diff_matcher *m)
{
    free(m->found.items);
    free(m->tokens.items);
    free(m->anchors.items);
    free(m->heads.items);
    free(m->moved.items);
}
