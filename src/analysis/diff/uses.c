/* Which locations only one of two rows names. */
#include <stdlib.h>

#include "analysis/diff/reader.h"

static int compare_places(smv_location a, int64_t a_constant, smv_location b, int64_t b_constant)
{
    /* As recorded: a frame that grows does not change a row from before the prologue. */
    a.shift = b.shift = 0;
    int order = smv_location_compare(a, b);
    if (order || a.place != SMV_IS_CONSTANT)
        return order;
    return (a_constant > b_constant) - (a_constant < b_constant);
}

static int compare_uses(const void *left, const void *right)
{
    const diff_use *first = left, *second = right;
    const smv_use *a = first->use, *b = second->use;
    if (a->role != b->role)
        return a->role - b->role;
    if (first->position != second->position)
        return first->position < second->position ? -1 : 1;
    int order = compare_places(first->at, a->constant, second->at, b->constant);
    if (!order && a->role == SMV_DERIVED)
        order = compare_places(first->base, a->base_constant, second->base, b->base_constant);
    if (!order)
        order = a->flags - b->flags;
    return order ? order : (a->size > b->size) - (a->size < b->size);
}

bool diff_list_uses(diff_side *side, uint32_t row)
{
    const smv_meaning *meaning = side->meaning;
    uint32_t first = row == SMV_NONE ? 0 : meaning->rows[row].first_use;
    uint32_t count = row == SMV_NONE ? meaning->function_use_count : meaning->rows[row].use_count;
    side->sorted.count = 0;
    uint32_t position = 0;
    for (uint32_t i = 0; i < count; i++) {
        const smv_use *use = &meaning->uses[first + i];
        bool ordered = smv_role_about(use->role)->ordered;
        position = ordered && i && use[-1].role == use->role ? position + 1 : 0;
        if (!ARRAY_PUSH(&side->sorted, (diff_use){use, use->at, use->base, position}))
            return false;
    }
    return true;
}

/* Merges the two lists. If they are not sorted, it can still tell that they are the same. */
static bool mark_uses(diff_side *sides)
{
    bool differ = false;
    uint32_t at[SMV_SIDE_COUNT] = {0, 0};
    while (at[SMV_OLD] < sides[SMV_OLD].sorted.count || at[SMV_NEW] < sides[SMV_NEW].sorted.count) {
        int order = at[SMV_OLD] == sides[SMV_OLD].sorted.count ? 1
                    : at[SMV_NEW] == sides[SMV_NEW].sorted.count
                        ? -1
                        : compare_uses(&sides[SMV_OLD].sorted.items[at[SMV_OLD]],
                                       &sides[SMV_NEW].sorted.items[at[SMV_NEW]]);
        for (smv_side s = 0; s < SMV_SIDE_COUNT; s++)
            if (s == SMV_OLD ? order <= 0 : order >= 0)
                sides[s]
                    .only_here.items[sides[s].sorted.items[at[s]++].use - sides[s].meaning->uses] =
                    order != 0;
        differ |= order != 0;
    }
    return differ;
}

bool diff_uses_differ(diff_side sides[SMV_SIDE_COUNT])
{
    if (!mark_uses(sides))
        return false;
    for (smv_side s = 0; s < SMV_SIDE_COUNT; s++)
        if (sides[s].sorted.count)
            qsort(sides[s].sorted.items, sides[s].sorted.count, sizeof(diff_use), compare_uses);
    return mark_uses(sides);
}
