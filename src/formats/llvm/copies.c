#include "formats/llvm/copies.h"

#include "arch/stack_walk.h"
#include "base/error.h"
#include "base/sort.h"

/* How well an entry describes the code at its address. */
typedef struct {
    bool misplaced; /* one of its records cannot stand where it does */
    bool frame_agrees;
    uint32_t calls; /* that its statepoints follow */
} agreement;

typedef struct {
    uint64_t address;
    uint32_t index; /* in the unit and in the state alike, until entries are taken out */
    agreement with_code;
} copy_candidate;

/* The entries that have one address, in the order of the link. */
typedef struct {
    format_unit *unit;
    llvm_state *state;
    stack_walk *walk;
    copy_candidate *all;
    uint32_t count;
    span code;
} rivals;

static llvm_function *function_of(const rivals *r, uint32_t rival)
{
    return &r->state->functions.items[r->all[rival].index];
}

static span records_of(const rivals *r, uint32_t rival)
{
    return llvm_records(r->state, function_of(r, rival));
}

static agreement compare_with_code(const rivals *r, uint32_t rival, const uint64_t call_depths[2])
{
    const stack_walk *walk = r->walk;
    uint64_t frame_size = llvm_stack_size(r->state, function_of(r, rival));
    agreement found = {.frame_agrees = walk->irregular || walk->unbalanced || walk->cut_short ||
                                       frame_size == call_depths[0] ||
                                       frame_size == call_depths[1]};
    llvm_record record;
    for (span rest = records_of(r, rival); llvm_record_at(rest, &record);
         rest = span_from(rest, record.bytes.size)) {
        uint32_t pc = llvm_record_pc(&record);
        const stack_point *point = stack_point_at(walk, pc);
        if (!point) {
            found.misplaced |= !walk->cut_short || pc < walk->points.count;
        } else if (llvm_read_as(&record, SMV_RECORDS_AUTO).statepoint) {
            /* A statepoint with patch bytes has nops for its call. */
            found.misplaced |= !point->after_call && !point->after_nop;
            found.calls += point->after_call;
        } else {
            found.frame_agrees |= (uint64_t)point->depth == frame_size;
        }
    }
    return found;
}

static smv_status compare_all(const rivals *r, smv_error *error)
{
    stack_walk *walk = r->walk;
    uint64_t wanted = r->unit->functions.items[r->all[0].index].size_known ? r->code.size : 0;
    for (uint32_t i = 0; i < r->count; i++)
        if (function_of(r, i)->last_pc > wanted)
            wanted = function_of(r, i)->last_pc;
    smv_status status = stack_walk_read(walk, r->unit->part.target.arch, r->code, wanted, 0, error);
    if (status != SMV_OK)
        return status;
    /* Calls lie deeper than the frame under pushed arguments, and less deep before the prologue. */
    uint64_t call_depths[2] = {INT64_MAX, INT64_MAX};
    for (uint32_t at = 0; at < walk->points.count; at++) {
        uint64_t depth = (uint64_t)walk->points.items[at].depth_before;
        if (!walk->points.items[at].after_call)
            continue;
        call_depths[0] = depth < call_depths[0] ? depth : call_depths[0];
        call_depths[1] = depth;
    }
    for (uint32_t i = 0; i < r->count; i++)
        r->all[i].with_code = compare_with_code(r, i, call_depths);
    return SMV_OK;
}

static int compare_agreements(agreement a, agreement b)
{
    if (a.misplaced != b.misplaced)
        return a.misplaced ? -1 : 1;
    if (a.frame_agrees != b.frame_agrees)
        return a.frame_agrees ? 1 : -1;
    return (a.calls > b.calls) - (a.calls < b.calls);
}

static bool say_the_same(const rivals *r, uint32_t one, uint32_t other)
{
    span a = records_of(r, one), b = records_of(r, other);
    return a.size == b.size && (!a.size || span_matches(a, 0, b.data, b.size)) &&
           llvm_stack_size(r->state, function_of(r, one)) ==
               llvm_stack_size(r->state, function_of(r, other));
}

/*
 * An entry without rivals is dropped only if the linker kept a definition that has no maps. To
 * tell that from damage, both its records and its frame size must contradict the code.
 */
static smv_status judge_one(const rivals *r, smv_error *error)
{
    llvm_function *function = function_of(r, 0);
    if (!r->unit->part.linked ||
        (function->has_statepoints &&
         stack_may_follow_call(r->unit->part.target.arch, r->code, function->last_pc)) ||
        (!function->has_statepoints && function->last_pc <= r->code.size))
        return SMV_OK;
    smv_status status = compare_all(r, error);
    agreement found = r->all[0].with_code;
    function->dropped = status == SMV_OK && found.misplaced && !found.frame_agrees;
    return status;
}

static smv_status judge_several(const rivals *r, llvm_copies *copies, smv_error *error)
{
    smv_status status = compare_all(r, error);
    if (status != SMV_OK)
        return status;
    uint32_t best = 0;
    for (uint32_t i = 1; i < r->count; i++)
        if (compare_agreements(r->all[i].with_code, r->all[best].with_code) > 0)
            best = i;
    /* Among equals a linker keeps the first, but a strong definition wins wherever it stands. */
    const image_symbol *symbol = image_symbol_at(r->unit->binary, r->all[0].address);
    bool first_wins = !symbol || !symbol->strong, undecided = false;
    agreement kept = r->all[best].with_code;
    for (uint32_t i = 0; i < r->count; i++) {
        /* One object has no two copies: the linker folded functions whose code is the same. */
        bool folded = function_of(r, i)->table == function_of(r, best)->table;
        bool rivalling = compare_agreements(r->all[i].with_code, kept) == 0 &&
                         !say_the_same(r, i, best) && (folded || !first_wins);
        function_of(r, i)->dropped = kept.misplaced || (i != best && !rivalling);
        undecided |= rivalling && !kept.misplaced;
    }
    copies->undecided += undecided;
    return SMV_OK;
}

/* `room` is the distance to the next address that has an entry. */
static smv_status judge(rivals *r, uint64_t room, llvm_copies *copies, smv_error *error)
{
    enum { SHARED_CODE_WALKED = 1 << 20 };
    const format_function *first = &r->unit->functions.items[r->all[0].index];
    const image_section *section = image_section_at(r->unit->binary, first->address);
    if (!section || !section->executable)
        return SMV_OK;
    r->code = span_clip(image_bytes_at(r->unit->binary, first->address), 0,
                        first->size_known && first->size < room ? first->size : room);
    bool whole = true;
    for (uint32_t i = 0; i < r->count; i++)
        whole &= function_of(r, i)->fault == LLVM_WHOLE;
    smv_status status = !whole          ? SMV_OK
                        : r->count == 1 ? judge_one(r, error)
                                        : judge_several(r, copies, error);
    /* Each entry that stays walks the code again, so many of them must not multiply the work. */
    for (uint32_t i = 0, kept = 0; i < r->count; i++)
        if (!function_of(r, i)->dropped && (uint64_t)kept++ * r->code.size < SHARED_CODE_WALKED)
            function_of(r, i)->code_size = r->code.size;
    return status;
}

static int compare_candidates(const void *left, const void *right)
{
    const copy_candidate *a = left, *b = right;
    if (a->address != b->address)
        return a->address < b->address ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static void take_out_dropped(format_unit *unit, llvm_copies *copies)
{
    const llvm_state *state = unit->state;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < unit->functions.count; i++)
        if (!state->functions.items[i].dropped)
            unit->functions.items[kept++] = unit->functions.items[i];
    copies->dropped = unit->functions.count - kept;
    unit->functions.count = kept;
}

smv_status llvm_drop_copies(format_unit *unit, llvm_copies *copies, smv_error *error)
{
    llvm_state *state = unit->state;
    copy_candidate *all = calloc(unit->functions.count, sizeof *all);
    if (!all)
        return error_no_memory(error);
    uint32_t count = 0;
    for (uint32_t i = 0; i < unit->functions.count; i++) {
        const format_function *function = &unit->functions.items[i];
        char cause[64];
        strbuf words = STRBUF(cause);
        if (function->located)
            all[count++] = (copy_candidate){.address = function->address, .index = i};
        else if (state->functions.items[i].fault == LLVM_WHOLE)
            state->functions.items[i].dropped = !llvm_explain_address(unit, function, &words);
    }
    sort_if_needed(all, count, sizeof *all, compare_candidates);
    stack_walk walk = {0};
    smv_status status = SMV_OK;
    for (uint32_t first = 0, end = 0; status == SMV_OK && first < count; first = end) {
        while (end < count && all[end].address == all[first].address)
            end++;
        rivals r = {
            .unit = unit, .state = state, .walk = &walk, .all = all + first, .count = end - first};
        status = judge(&r, end < count ? all[end].address - all[first].address : UINT64_MAX, copies,
                       error);
    }
    stack_walk_free(&walk);
    free(all);
    take_out_dropped(unit, copies);
    return status;
}
