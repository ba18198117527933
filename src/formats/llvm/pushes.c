#include "formats/llvm/pushes.h"

#include "arch/stack_walk.h"
#include "base/error.h"

typedef struct {
    llvm_state *state;
    smv_arch arch;
    stack_walk walk;
    llvm_function *function;
    span records;
    span code;
} push_finder;

/* The lowest offset from the stack pointer that the record names; INT32_MAX for none. */
static int32_t lowest_slot(const push_finder *f, const llvm_record *record)
{
    int32_t lowest = INT32_MAX;
    for (uint32_t i = 0; i < record->location_count; i++) {
        llvm_location location = llvm_location_at(record, i);
        if (llvm_counts_from(location, f->state->arch->stack_pointer) && location.offset < lowest)
            lowest = location.offset;
    }
    return lowest;
}

static bool may_push(const push_finder *f)
{
    llvm_record record;
    for (span rest = f->records; llvm_record_at(rest, &record);
         rest = span_from(rest, record.bytes.size))
        if (stack_may_drop_arguments(f->arch, f->code, llvm_record_pc(&record)) &&
            lowest_slot(f, &record) != INT32_MAX)
            return true;
    return false;
}

static bool depth_at(const push_finder *f, const llvm_record *record, int32_t *depth)
{
    const stack_point *point = stack_point_at(&f->walk, llvm_record_pc(record));
    if (point)
        *depth =
            llvm_read_as(record, SMV_RECORDS_AUTO).statepoint ? point->depth_before : point->depth;
    return point;
}

static int32_t least_depth(const push_finder *f)
{
    int32_t least = INT32_MAX, depth;
    llvm_record record;
    for (span rest = f->records; llvm_record_at(rest, &record);
         rest = span_from(rest, record.bytes.size))
        if (depth_at(f, &record, &depth) && depth < least)
            least = depth;
    return least;
}

static smv_status find_shifts(push_finder *f, smv_error *error)
{
    uint64_t frame_size = llvm_stack_size(f->state, f->function);
    bool fixed = frame_size <= INT32_MAX / 2;
    smv_status status = stack_walk_read(&f->walk, f->arch, f->code, f->function->last_pc,
                                        fixed ? (int32_t)frame_size : 0, error);
    if (status != SMV_OK || f->walk.unbalanced)
        return status;
    /* Where the code does not show the frame's size, the least depth stands for it. */
    int32_t usual = fixed && !f->walk.irregular ? (int32_t)frame_size : least_depth(f), depth;
    f->function->shifts.first = f->state->shifts.count;
    llvm_record record;
    for (uint32_t at = 0; llvm_record_at(span_from(f->records, at), &record);
         at += (uint32_t)record.bytes.size) {
        /* No slot lies among the arguments. */
        if (!depth_at(f, &record, &depth) || depth <= usual ||
            depth - usual > lowest_slot(f, &record))
            continue;
        if (!ARRAY_PUSH(&f->state->shifts, (llvm_shift){at, usual - depth}))
            return error_no_memory(error);
        f->function->shifts.count++;
    }
    return SMV_OK;
}

smv_status llvm_find_pushes(format_unit *unit, smv_error *error)
{
    push_finder f = {.state = unit->state, .arch = unit->part.target.arch};
    /* Where a call pushes nothing, the prologue makes room for all arguments. */
    if (!arch_call_pushes(f.state->arch))
        return SMV_OK;
    smv_status status = SMV_OK;
    for (uint32_t i = 0; status == SMV_OK && i < unit->functions.count; i++) {
        const format_function *code = &unit->functions.items[i];
        f.function = &f.state->functions.items[code->handle];
        f.records = llvm_records(f.state, f.function);
        f.code = span_clip(image_bytes_at(unit->binary, code->address), 0, f.function->code_size);
        if (f.code.size && !llvm_is_too_large(f.function) && may_push(&f))
            status = find_shifts(&f, error);
    }
    stack_walk_free(&f.walk);
    return status;
}
