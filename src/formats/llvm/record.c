#include "formats/llvm/record.h"

static uint32_t aligned(uint32_t size)
{
    return (size + 7) / 8 * 8;
}

bool llvm_record_at(span rest, llvm_record *record)
{
    record->location_count = span_u16(rest, LLVM_LOCATION_COUNT_AT);
    record->live_outs_at = aligned(llvm_location_start(record->location_count)) + 4;
    record->live_out_count = span_u16(rest, record->live_outs_at - 2);
    uint32_t size = aligned(record->live_outs_at + record->live_out_count * LLVM_LIVE_OUT_SIZE);
    record->bytes = span_clip(rest, 0, size);
    return record->bytes.size == size;
}

static uint32_t leading(const llvm_record *record, uint32_t index)
{
    return (uint32_t)llvm_location_at(record, index).offset;
}

/* What rules out any reading as a statepoint. */
static const char *why_unreadable(const llvm_record *record)
{
    uint32_t count = record->location_count;
    for (uint32_t i = 0; i < LLVM_FIRST_DEOPT; i++)
        if (i >= count || llvm_location_at(record, i).kind != LLVM_CONSTANT)
            return "it does not start with three constants";
    if (leading(record, LLVM_DEOPT_COUNT) > count - LLVM_FIRST_DEOPT)
        return "its third constant is more than the locations that follow";
    if ((count - LLVM_FIRST_DEOPT - leading(record, LLVM_DEOPT_COUNT)) % 2 &&
        !llvm_is_direct(record, count - 1))
        return "its last location would be a base without a derived pointer";
    return NULL;
}

/* What LLVM does not write in a statepoint, though it could be read. */
static const char *why_unlikely(const llvm_record *record)
{
    enum { LAST_CONVENTION = 1023, ALL_FLAGS = 3 };
    if (leading(record, LLVM_CONVENTION) > LAST_CONVENTION)
        return "its first constant is no calling convention";
    if (leading(record, LLVM_FLAGS) > ALL_FLAGS)
        return "its second constant is no set of statepoint flags";
    return record->live_out_count ? "it has live-outs, as only patchpoints do" : NULL;
}

llvm_reading llvm_read_as(const llvm_record *record, smv_records choice)
{
    if (choice == SMV_RECORDS_STACKMAP)
        return (llvm_reading){0};
    const char *objection = why_unreadable(record);
    if (!objection && choice == SMV_RECORDS_AUTO)
        objection = why_unlikely(record);
    if (objection)
        return (llvm_reading){.objection = objection};
    return (llvm_reading){true, NULL, LLVM_FIRST_DEOPT + leading(record, LLVM_DEOPT_COUNT)};
}
