/*
 * Pairing rows in the order of their lines. A compiler reorders blocks but not the source, and an
 * edit moves lines but keeps their order.
 */
#include "analysis/diff/match.h"
#include "base/sort.h"

static int compare_lines(const void *left, const void *right)
{
    const diff_token *a = left, *b = right;
    if (a->source != b->source)
        return a->source < b->source ? -1 : 1;
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    return (a->row > b->row) - (a->row < b->row);
}

static void list_by_line(diff_matcher *m, smv_side side)
{
    diff_token *list = m->some.tokens[side];
    uint32_t count = 0;
    for (uint32_t row = 0; row < m->all.count[side]; row++)
        if (m->all.tokens[side][row].line)
            list[count++] = m->all.tokens[side][row];
    sort_if_needed(list, count, sizeof *list, compare_lines);
    for (uint32_t i = 0; i < count; i++)
        list[i].landmark =
            diff_mix(list[i].callee == CALLEE_UNKNOWN ? list[i].uses : list[i].callee,
                     i ? list[i].line - list[i - 1].line : 0);
    m->some.count[side] = count;
}

static const diff_token *old_token(const diff_stretch *s, const smv_row_pair *pair)
{
    return &s->tokens[SMV_OLD][pair->row[SMV_OLD]];
}

/*
 * Two calls of one function may be paired only because each lacks a better partner. So a shift that
 * nothing else shares is not believed between two firm ones that agree.
 */
static void drop_strays(const diff_stretch *s, diff_row_pairs *pairs)
{
    smv_row_pair *items = pairs->items;
    uint32_t kept = 0, firm_end = 0; /* of the last firm run, among those kept */
    for (uint32_t first = 0, end = 0; first < pairs->count; first = end) {
        int64_t shift = diff_line_shift(s, &items[first]);
        const diff_token *head = old_token(s, &items[first]);
        bool firm = first == 0 || shift == 0;
        for (; end < pairs->count && diff_line_shift(s, &items[end]) == shift; end++)
            firm |= old_token(s, &items[end])->line != head->line ||
                    old_token(s, &items[end])->callee != head->callee;
        if (firm_end && diff_line_shift(s, &items[firm_end - 1]) == shift) {
            kept = firm_end;
            firm = true;
        }
        for (uint32_t i = first; i < end; i++)
            items[kept++] = items[i];
        if (firm)
            firm_end = kept;
    }
    pairs->count = kept;
}

/* `before` and `after` are the nearest pairs by line, or NULL. */
static void expect_line(const diff_stretch *s, const smv_row_pair *before,
                        const smv_row_pair *after, diff_token *row)
{
    if (before && old_token(s, before)->line == row->line)
        after = before;
    else if (after && old_token(s, after)->line == row->line)
        before = after;
    if (before && after && diff_line_shift(s, before) == diff_line_shift(s, after)) {
        row->least_line = row->most_line = (uint32_t)(row->line + diff_line_shift(s, before));
        return;
    }
    if (before)
        row->least_line = s->tokens[SMV_NEW][before->row[SMV_NEW]].line;
    if (after)
        row->most_line = s->tokens[SMV_NEW][after->row[SMV_NEW]].line;
}

/* The stretch has the rows of one source file. */
static bool match_source(diff_matcher *m, const diff_stretch *s)
{
    m->found.count = 0;
    if (!diff_align(*s, &m->found))
        return false;
    drop_strays(s, &m->found);
    const smv_row_pair *before = NULL;
    uint32_t next = 0;
    for (uint32_t i = s->start[SMV_OLD]; i < s->start[SMV_OLD] + s->count[SMV_OLD]; i++) {
        const smv_row_pair *after = next < m->found.count ? &m->found.items[next] : NULL;
        uint32_t row = s->tokens[SMV_OLD][i].row;
        if (!after || after->row[SMV_OLD] != i) {
            expect_line(s, before, after, &m->all.tokens[SMV_OLD][row]);
            continue;
        }
        diff_join(&m->all, row, s->tokens[SMV_NEW][after->row[SMV_NEW]].row);
        m->edited |= before && diff_line_shift(s, before) != diff_line_shift(s, after);
        before = after;
        next++;
    }
    return true;
}

bool diff_match_lines(diff_matcher *m)
{
    list_by_line(m, SMV_OLD);
    list_by_line(m, SMV_NEW);
    diff_stretch s = {.tokens = {m->some.tokens[SMV_OLD], m->some.tokens[SMV_NEW]},
                      .by_line = true};
    while (s.start[SMV_OLD] < m->some.count[SMV_OLD]) {
        uint64_t source = s.tokens[SMV_OLD][s.start[SMV_OLD]].source;
        for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
            uint32_t end = s.start[side];
            for (; end < m->some.count[side] && s.tokens[side][end].source <= source; end++)
                s.start[side] += s.tokens[side][end].source < source;
            s.count[side] = end - s.start[side];
        }
        if (!match_source(m, &s))
            return false;
        for (smv_side side = 0; side < SMV_SIDE_COUNT; side++)
            s.start[side] += s.count[side];
    }
    return true;
}
