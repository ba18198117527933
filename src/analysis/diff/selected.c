/* What callers can ask about the selected pair. */
#include "analysis/diff/diff.h"
#include "base/error.h"

smv_status smv_diff_select(smv_diff *diff, uint32_t pair, smv_error *error)
{
    diff_reader *reader = diff->readers;
    if (diff_reader_read(reader, smv_diff_pair(diff, pair)->function) &&
        (!diff->ignores_renumbering || diff_reader_excuse(reader)))
        return SMV_OK;
    reader->rows.count = 0;
    return error_no_memory(error);
}

smv_status smv_diff_read_callees(smv_diff *diff, smv_error *error)
{
    diff_side *sides = diff->readers->sides;
    bool done = diff_read_callees(&sides[SMV_OLD]) && diff_read_callees(&sides[SMV_NEW]);
    return done ? SMV_OK : error_no_memory(error);
}

smv_callee_kind smv_diff_callee(smv_diff *diff, uint32_t row_pair, char name[SMV_MAX_NAME])
{
    const uint32_t *rows = smv_diff_row(diff, row_pair)->row;
    smv_callee_kind kind = SMV_CALLEE_UNKNOWN;
    for (smv_side side = SMV_SIDE_COUNT; kind == SMV_CALLEE_UNKNOWN && side--;)
        if (rows[side] != SMV_NONE)
            kind = diff_name_callee(&diff->readers->sides[side], rows[side], name);
    return kind;
}

const smv_map *smv_diff_map(const smv_diff *diff, smv_side side)
{
    return diff->readers->sides[side].function != SMV_NONE ? diff->readers->sides[side].map : NULL;
}

uint32_t smv_diff_row_count(const smv_diff *diff)
{
    return diff->readers->rows.count;
}

const smv_row_pair *smv_diff_row(const smv_diff *diff, uint32_t row_pair)
{
    return &diff->readers->rows.items[row_pair];
}

bool smv_diff_use_only_in(const smv_diff *diff, smv_side side, uint32_t use)
{
    return diff->readers->sides[side].only_here.items[use];
}

bool smv_diff_saved_only_in(const smv_diff *diff, smv_side side, uint32_t saved)
{
    return diff_reader_saved_only_in(diff->readers, side, saved);
}

bool smv_diff_row_moved(const smv_diff *diff, uint32_t row_pair)
{
    const diff_reader *reader = diff->readers;
    uint32_t row = reader->rows.items[row_pair].row[SMV_OLD];
    return reader->matched && row != SMV_NONE && reader->matcher.moved.items[row];
}

bool smv_diff_row_renumbered(const smv_diff *diff, uint32_t row_pair)
{
    return diff->readers->excused && diff->readers->renumbered.items[row_pair];
}
