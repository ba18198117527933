#include "formats/llvm/uses.h"

#include <stdlib.h>

#include "base/error.h"

enum { POINTER_SIZE = 8, ROOTS_COMPARED = 32 };

typedef struct {
    const llvm_row *row;
    const map_sink *sink;
    uint32_t count;
    smv_status status;
} use_reporter;

uint32_t llvm_lanes(llvm_location location)
{
    uint32_t lanes = location.size / POINTER_SIZE;
    bool vector = location.kind == LLVM_INDIRECT && location.size % POINTER_SIZE == 0 &&
                  lanes > 1 && location.offset < INT32_MAX - location.size;
    return vector ? lanes : 1;
}

static smv_status too_many(const llvm_map *map)
{
    return error_set(map->error, SMV_TOO_LARGE,
                     "a record names more than the limit of %d locations", SMV_MAX_ROW_USES);
}

static void report(use_reporter *r, const smv_use *use)
{
    if (r->status != SMV_OK)
        return;
    if (++r->count > SMV_MAX_ROW_USES)
        r->status = too_many(r->row->map);
    else if (r->sink->use)
        r->status = r->sink->use(r->sink->context, use);
}

static void fill_use(const llvm_row *row, uint32_t index, smv_role role, smv_use *use)
{
    *use = (smv_use){.bit = row->bit + llvm_location_start(index) * 8, .role = (uint8_t)role};
    llvm_location location = llvm_location_at(&row->record, index);
    llvm_place_use(row->map, location, use);
    if (row->shift && llvm_counts_from_rsp(location))
        use->at.shift = row->shift;
    use->undefined = (role == SMV_ROOT || role == SMV_DERIVED) && llvm_is_undefined(use);
}

/* Narrows the use of a whole vector to one of its references. */
static void pick_lane(smv_use *use, uint32_t lane, uint32_t lanes)
{
    if (lanes > 1) {
        use->at.offset += (int32_t)(lane * POINTER_SIZE);
        use->size = POINTER_SIZE;
    }
}

static int compare_values(const smv_use *a, const smv_use *b)
{
    int order = smv_location_compare(a->at, b->at);
    return order ? order : (a->constant > b->constant) - (a->constant < b->constant);
}

static int compare_bits(const void *left, const void *right)
{
    const smv_use *a = left, *b = right;
    return a->bit != b->bit ? (a->bit > b->bit) - (a->bit < b->bit) : compare_values(b, a);
}

static int compare_roots(const void *left, const void *right)
{
    int order = compare_values(left, right);
    return order ? order : compare_bits(left, right);
}

/* Keeps the first mention of each root, in order. Returns how many that leaves. */
static uint32_t drop_repeats(smv_use *roots, uint32_t count)
{
    bool sorted = count > ROOTS_COMPARED;
    if (sorted)
        qsort(roots, count, sizeof *roots, compare_roots);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = sorted && kept ? kept - 1 : 0;
        while (other < kept && compare_values(&roots[other], &roots[i]) != 0)
            other++;
        if (other == kept && kept++ != i)
            roots[kept - 1] = roots[i];
    }
    if (sorted)
        qsort(roots, kept, sizeof *roots, compare_bits);
    return kept;
}

static smv_status collect_roots(const llvm_row *row)
{
    llvm_state *state = row->map->state;
    state->roots.count = 0;
    for (uint32_t i = row->reading.first_pair; i < row->record.location_count; i++) {
        if (llvm_purpose_of(&row->record, row->reading, i) == LLVM_DERIVED)
            continue;
        uint32_t lanes = llvm_lanes(llvm_location_at(&row->record, i));
        if (!ARRAY_RESERVE(&state->roots, state->roots.count + lanes))
            return error_no_memory(row->map->error);
        for (uint32_t lane = 0; lane < lanes; lane++) {
            smv_use *root = &state->roots.items[state->roots.count++];
            fill_use(row, i, SMV_ROOT, root);
            pick_lane(root, lane, lanes);
        }
        if (state->roots.count > SMV_MAX_ROW_USES)
            return too_many(row->map);
    }
    state->roots.count = drop_repeats(state->roots.items, state->roots.count);
    return SMV_OK;
}

static void report_derived(use_reporter *r, uint32_t index)
{
    const llvm_row *row = r->row;
    llvm_location own = llvm_location_at(&row->record, index);
    llvm_location partner = llvm_location_at(&row->record, index - 1);
    if (llvm_same_place(own, partner) ||
        llvm_purpose_of(&row->record, row->reading, index) != LLVM_DERIVED)
        return;
    uint32_t lanes = llvm_lanes(own), base_lanes = llvm_lanes(partner);
    for (uint32_t lane = 0; lane < lanes; lane++) {
        smv_use use, base;
        fill_use(row, index, SMV_DERIVED, &use);
        pick_lane(&use, lane, lanes);
        fill_use(row, index - 1, SMV_ROOT, &base);
        pick_lane(&base, lane % base_lanes, base_lanes);
        use.base = base.at;
        use.base_constant = base.constant;
        use.base_undefined = base.undefined;
        report(r, &use);
    }
}

static void report_range(use_reporter *r, uint32_t first, uint32_t end, smv_role role)
{
    for (uint32_t i = first; i < end; i++) {
        smv_use use;
        fill_use(r->row, i, role, &use);
        report(r, &use);
    }
}

smv_status llvm_report_uses(const llvm_row *row, const map_sink *sink, uint32_t *count)
{
    const llvm_record *record = &row->record;
    const llvm_state *state = row->map->state;
    use_reporter r = {row, sink, 0, SMV_OK};
    if (row->reading.statepoint) {
        r.status = collect_roots(row);
        for (uint32_t i = 0; i < state->roots.count; i++)
            report(&r, &state->roots.items[i]);
        if (row->map->unit->part.has_role[SMV_DERIVED])
            for (uint32_t i = row->reading.first_pair + 1; i < record->location_count; i += 2)
                report_derived(&r, i);
        report_range(&r, LLVM_FIRST_DEOPT, row->reading.first_pair, SMV_DEOPT);
    } else {
        report_range(&r, 0, record->location_count, SMV_VALUE);
    }
    for (uint32_t i = 0; i < record->live_out_count; i++) {
        smv_use use = {.bit = row->bit + (record->live_outs_at + i * LLVM_LIVE_OUT_SIZE) * 8,
                       .role = SMV_LIVE_OUT};
        llvm_place_use(row->map, llvm_live_out_at(record, i), &use);
        report(&r, &use);
    }
    *count = r.count;
    return r.status;
}
