#include "analysis/flow/values.h"

#include <stdlib.h>
#include <string.h>

enum { FEWEST_BUCKETS = 512 };

static flow_origin new_origin(origin_kind kind, uint32_t site, int64_t number)
{
    return (flow_origin){.number = number,
                         .site = site,
                         .reference_event = SMV_NONE,
                         .integer_event = SMV_NONE,
                         .kind = (uint8_t)kind};
}

static uint32_t *bucket_of(const flow_values *values, unsigned kind, uint32_t site, int64_t number)
{
    uint64_t key = ((uint64_t)number * 0x100000001b3 ^ (uint64_t)site << 24) + kind;
    for (uint32_t at = (uint32_t)(key * UINT64_C(0x9e3779b97f4a7c15) >> 32);; at++) {
        uint32_t *bucket = &values->buckets.items[at & (values->buckets.count - 1)];
        const flow_origin *held = &values->origins.items[*bucket];
        if (!*bucket || (held->kind == kind && held->site == site && held->number == number))
            return bucket;
    }
}

static bool rehash(flow_values *values, uint32_t count)
{
    if (!ARRAY_RESERVE(&values->buckets, count))
        return false;
    values->buckets.count = count;
    memset(values->buckets.items, 0, count * sizeof *values->buckets.items);
    for (uint32_t i = ORIGIN_CALLERS; i < values->origins.count; i++) {
        const flow_origin *origin = &values->origins.items[i];
        *bucket_of(values, origin->kind, origin->site, origin->number) = i;
    }
    return true;
}

bool values_reset(flow_values *values)
{
    values->origins.count = values->sets.count = 0;
    values->out_of_memory = false;
    for (origin_kind kind = 0; kind < ORIGIN_CALLERS; kind++)
        if (!ARRAY_PUSH(&values->origins, new_origin(kind, SMV_NONE, 0)))
            return false;
    return rehash(values, FEWEST_BUCKETS);
}

void values_free(flow_values *values)
{
    free(values->origins.items);
    free(values->sets.items);
    free(values->buckets.items);
}

flow_value values_origin(flow_values *values, origin_kind kind, uint32_t site, int64_t number)
{
    uint32_t *bucket = bucket_of(values, kind, site, number);
    if (*bucket)
        return *bucket;
    uint32_t added = values->origins.count;
    if (values->out_of_memory || !ARRAY_PUSH(&values->origins, new_origin(kind, site, number))) {
        values->out_of_memory = true;
        return ORIGIN_UNKNOWN;
    }
    *bucket = added;
    if (added * 2 > values->buckets.count && !rehash(values, values->buckets.count * 4))
        values->out_of_memory = true;
    return added;
}

flow_value values_union(flow_values *values, flow_value a, flow_value b)
{
    uint32_t merged[1 + VALUE_MOST_ORIGINS], count = 0;
    uint32_t a_count = values_count(values, a), b_count = values_count(values, b);
    bool beyond_a = false, beyond_b = false;
    for (uint32_t i = 0, j = 0; (i < a_count || j < b_count) && count < VALUE_MOST_ORIGINS;) {
        flow_value left = i < a_count ? values_nth(values, a, i) : SMV_NONE;
        flow_value right = j < b_count ? values_nth(values, b, j) : SMV_NONE;
        merged[++count] = left < right ? left : right;
        beyond_a |= right < left;
        beyond_b |= left < right;
        i += left <= right;
        j += right <= left;
    }
    if (!beyond_a || !beyond_b)
        return beyond_a ? b : a;
    uint32_t at = values->sets.count;
    if (!ARRAY_RESERVE(&values->sets, (uint64_t)at + 1 + count)) {
        values->out_of_memory = true;
        return a;
    }
    merged[0] = count;
    memcpy(values->sets.items + at, merged, (1 + count) * sizeof *merged);
    values->sets.count += 1 + count;
    return VALUE_SET + at;
}

flow_value values_replace(flow_values *values, flow_value value, flow_value origin)
{
    if (!values_has(values, value, origin))
        return value;
    flow_value rest = ORIGIN_UNKNOWN;
    for (uint32_t i = 0; i < values_count(values, value); i++)
        if (values_nth(values, value, i) != origin)
            rest = values_union(values, rest, values_nth(values, value, i));
    return rest;
}

bool values_has(const flow_values *values, flow_value value, flow_value origin)
{
    for (uint32_t i = 0; i < values_count(values, value); i++)
        if (values_nth(values, value, i) == origin)
            return true;
    return false;
}

bool values_overlap(const flow_values *values, flow_value a, flow_value b)
{
    for (uint32_t i = 0; i < values_count(values, a); i++)
        if (values_has(values, b, values_nth(values, a, i)))
            return true;
    return false;
}

flow_value values_find_stack(const flow_values *values, flow_value value)
{
    for (uint32_t i = 0; i < values_count(values, value); i++)
        if (origin_is_stack(values_at(values, value, i)))
            return values_nth(values, value, i);
    return SMV_NONE;
}

flow_value values_find_shown(const flow_values *values, flow_value value, unsigned shown)
{
    for (uint32_t i = 0; i < values_count(values, value); i++)
        if (values_at(values, value, i)->shown & shown)
            return values_nth(values, value, i);
    return SMV_NONE;
}
