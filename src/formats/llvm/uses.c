#include "formats/llvm/uses.h"

#include "base/error.h"
#include "base/search.h"

enum { POINTER_SIZE = 8, BATCH_ROOTS = 1024, MOST_EFFORT = 1 << 26 };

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
    if (row->shift && llvm_counts_from(location, row->map->state->arch->stack_pointer))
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

/* Goes through a statepoint's bases and allocas, and through the lanes of each. */
typedef struct {
    uint32_t location;
    uint32_t lane;
    uint32_t count; /* of the roots so far */
} root_cursor;

static bool next_root(const llvm_row *row, root_cursor *at, smv_use *root)
{
    const llvm_record *record = &row->record;
    if (at->location < record->location_count &&
        llvm_purpose_of(record, row->reading, at->location) == LLVM_DERIVED)
        at->location++;
    if (at->location >= record->location_count)
        return false;
    uint32_t lanes = llvm_lanes(llvm_location_at(record, at->location));
    fill_use(row, at->location, SMV_ROOT, root);
    pick_lane(root, at->lane, lanes);
    at->count++;
    if (++at->lane == lanes) {
        at->location++;
        at->lane = 0;
    }
    return true;
}

typedef struct {
    int64_t value; /* the offset or the constant */
    uint32_t kind; /* the place and the register */
    bool reported;
} root_key;

/* Distinct roots, sorted. */
typedef struct {
    uint32_t count;
    root_key keys[BATCH_ROOTS];
} root_batch;

/* NULL if the batch lacks `root` and it is not to be added. There must be room to add it. */
static root_key *find_root(root_batch *batch, const smv_use *root, bool add)
{
    root_key *keys = batch->keys;
    root_key key = {root->at.place == SMV_IS_CONSTANT ? root->constant : root->at.offset,
                    (uint32_t)root->at.place << 16 | root->at.reg, false};
    uint32_t at;
    SEARCH(at, 0, batch->count,
           keys[at].kind != key.kind ? keys[at].kind < key.kind : keys[at].value < key.value);
    if (at < batch->count && keys[at].kind == key.kind && keys[at].value == key.value)
        return &keys[at];
    if (!add)
        return NULL;
    memmove(keys + at + 1, keys + at, (batch->count++ - at) * sizeof key);
    keys[at] = key;
    return &keys[at];
}

/* Fills the batch with the roots from `start` on, and marks those that also come before it. */
static void fill_batch(use_reporter *r, root_cursor start, root_batch *batch)
{
    const llvm_row *row = r->row;
    smv_use root;
    batch->count = 0;
    for (root_cursor at = start;
         at.count < start.count + BATCH_ROOTS && next_root(row, &at, &root);)
        find_root(batch, &root, true);
    for (root_cursor at = {.location = row->reading.first_pair};
         at.count < start.count && next_root(row, &at, &root);) {
        root_key *repeat = find_root(batch, &root, false);
        if (repeat)
            repeat->reported = true;
    }
    *row->effort += start.count;
    if (*row->effort > MOST_EFFORT) {
        error_format(row->map->error, SMV_TOO_LARGE,
                     "its records compare more than the limit of %d roots", MOST_EFFORT);
        r->status = error_classify(row->map->error, SMV_FAULT_TOTAL);
    }
}

/*
 * A base is named again for each pointer derived from it, and only its first mention is a use.
 * The direct lookup must not allocate, so repeats are found in batches of a fixed size.
 */
static void report_roots(use_reporter *r)
{
    root_batch batch;
    batch.count = 0;
    smv_use root;
    root_cursor at = {.location = r->row->reading.first_pair};
    for (root_cursor start = at; r->status == SMV_OK && next_root(r->row, &at, &root); start = at) {
        if (start.count == SMV_MAX_ROW_USES) {
            r->status = too_many(r->row->map);
            return;
        }
        if (start.count && start.count % BATCH_ROOTS == 0)
            fill_batch(r, start, &batch);
        root_key *key = find_root(&batch, &root, true);
        if (!key->reported)
            report(r, &root);
        key->reported = true;
    }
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
    use_reporter r = {row, sink, 0, SMV_OK};
    if (row->reading.statepoint) {
        report_roots(&r);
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
