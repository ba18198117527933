/* One record: its extent, its locations, and whether it is a statepoint. */
#ifndef SMVIEW_FORMATS_LLVM_RECORD_H
#define SMVIEW_FORMATS_LLVM_RECORD_H

#include "base/span.h"
#include "smview/file.h"

/* In bytes. */
enum { LLVM_RECORD_HEAD = 16, LLVM_LOCATION_SIZE = 12, LLVM_LIVE_OUT_SIZE = 4 };

/* Where fields start in a record, and in a location. */
enum { LLVM_PC_AT = 8, LLVM_LOCATION_COUNT_AT = 14 };
enum { LLVM_SIZE_AT = 2, LLVM_REGISTER_AT = 4, LLVM_OFFSET_AT = 8 };

typedef enum {
    LLVM_REGISTER = 1,
    LLVM_DIRECT,
    LLVM_INDIRECT,
    LLVM_CONSTANT,
    LLVM_CONSTANT_INDEX,
} llvm_location_kind;

typedef struct {
    int32_t offset; /* or the constant, or its index in the pool */
    uint16_t size;
    uint16_t reg;
    uint8_t kind; /* an llvm_location_kind, if the file is sound */
} llvm_location;

/* The locations that every statepoint starts with. */
enum { LLVM_CONVENTION, LLVM_FLAGS, LLVM_DEOPT_COUNT, LLVM_FIRST_DEOPT };

typedef struct {
    span bytes;
    uint32_t location_count;
    uint32_t live_out_count;
    uint32_t live_outs_at; /* the first of them, in `bytes` */
} llvm_record;

/* What a location is for. */
typedef enum {
    LLVM_PLAIN,
    LLVM_LEADING,
    LLVM_DEOPT,
    LLVM_BASE,
    LLVM_DERIVED,
    LLVM_ALLOCA,
} llvm_purpose;

typedef struct {
    bool statepoint;
    const char *objection; /* why it cannot be a statepoint; NULL if it can, or was not asked */
    uint32_t first_pair;   /* the location after the deopt values */
} llvm_reading;

/* The record that `rest` starts with. False if it does not fit. */
bool llvm_record_at(span rest, llvm_record *record);
llvm_reading llvm_read_as(const llvm_record *record, smv_records choice);

static inline uint64_t llvm_record_id(const llvm_record *record)
{
    return span_u64(record->bytes, 0);
}

static inline uint32_t llvm_record_pc(const llvm_record *record)
{
    return span_u32(record->bytes, LLVM_PC_AT);
}

static inline uint32_t llvm_location_start(uint32_t index)
{
    return LLVM_RECORD_HEAD + index * LLVM_LOCATION_SIZE;
}

/* All zeros, which is no kind, unless the record holds the whole location. */
static inline llvm_location llvm_location_at(const llvm_record *record, uint32_t index)
{
    if (!span_holds(record->bytes, llvm_location_start(index), LLVM_LOCATION_SIZE))
        return (llvm_location){0};
    const uint8_t *at = record->bytes.data + llvm_location_start(index);
    return (llvm_location){(int32_t)span_known_number(at + LLVM_OFFSET_AT, 4),
                           (uint16_t)span_known_number(at + LLVM_SIZE_AT, 2),
                           (uint16_t)span_known_number(at + LLVM_REGISTER_AT, 2), at[0]};
}

static inline llvm_location llvm_live_out_at(const llvm_record *record, uint32_t index)
{
    uint32_t word = span_u32(record->bytes, record->live_outs_at + index * LLVM_LIVE_OUT_SIZE);
    return (llvm_location){0, (uint16_t)(word >> 24), (uint16_t)word, LLVM_REGISTER};
}

static inline bool llvm_has_register(llvm_location location)
{
    return location.kind >= LLVM_REGISTER && location.kind <= LLVM_INDIRECT;
}

static inline bool llvm_counts_from(llvm_location location, smv_register base)
{
    return (location.kind == LLVM_DIRECT || location.kind == LLVM_INDIRECT) && location.reg == base;
}

static inline bool llvm_same_place(llvm_location a, llvm_location b)
{
    return a.kind == b.kind && a.reg == b.reg && a.offset == b.offset;
}

static inline bool llvm_is_direct(const llvm_record *record, uint32_t index)
{
    return llvm_location_at(record, index).kind == LLVM_DIRECT;
}

static inline llvm_purpose llvm_purpose_of(const llvm_record *record, llvm_reading reading,
                                           uint32_t location)
{
    if (!reading.statepoint)
        return LLVM_PLAIN;
    if (location < reading.first_pair)
        return location < LLVM_FIRST_DEOPT ? LLVM_LEADING : LLVM_DEOPT;
    /* Nothing counts the allocas after the pairs, but only they are addresses in the frame. */
    uint32_t base = location - (location - reading.first_pair) % 2;
    if (base + 1 == record->location_count ||
        (llvm_is_direct(record, base) && llvm_is_direct(record, base + 1)))
        return LLVM_ALLOCA;
    return location == base ? LLVM_BASE : LLVM_DERIVED;
}

#endif
