/* One frame descriptor: what the collector knows at one return address. */
#ifndef SMVIEW_FORMATS_OCAML_DESCRIPTOR_H
#define SMVIEW_FORMATS_OCAML_DESCRIPTOR_H

#include "formats/ocaml/program.h"

/* Bytes into a descriptor. */
enum { ML_FRAME_AT = 8, ML_LIVE_COUNT_AT = 10, ML_LIVE_AT = 12 };
/* In the frame word. Frames are whole words, so no compiler that is known sets ML_SPARE_FLAG. */
enum { ML_DEBUG_FLAG = 1, ML_ALLOC_FLAG = 2, ML_SPARE_FLAG = 4, ML_CALLBACK = 0xffff };

/* Any of these hides where the next descriptor starts. */
typedef enum {
    ML_SOUND,
    ML_CUT_SHORT, /* the table ends before its fixed fields do */
    ML_NOT_CODE,  /* its return address is in no code */
    ML_UNKNOWN_FLAG,
    ML_OVERRUN, /* the table ends before its lists do */
} ml_fault;

typedef struct {
    const ml_table *table;
    uint32_t position;
    uint32_t next; /* the position of the descriptor after it */
    span bytes;    /* with its padding; at most the fixed fields if it has a fault */
    ml_fault fault;
    uint64_t return_address;
    uint32_t frame_size; /* without the flags; 0 for a callback */
    bool callback;
    bool allocates;
    uint32_t live_count;
    /* Where its lists start and end, in bytes from its own start. */
    uint32_t allocs_at; /* the count, which the lengths follow */
    uint32_t alloc_count;
    uint32_t debug_at;
    uint32_t debug_count;
    uint32_t end;
} ml_descriptor;

ml_descriptor ml_descriptor_at(const ml_program *program, uint32_t table, uint32_t position);

/* Reads a stretch of descriptors, up to and including the first with a fault. */
typedef struct {
    const ml_program *program;
    uint32_t table;
    uint32_t position;
    uint64_t left;
    ml_descriptor descriptor;
} ml_walk;

ml_walk ml_walk_table(const ml_program *program, uint32_t table);
ml_walk ml_walk_run(const ml_program *program, const ml_run *run);
bool ml_walk_next(ml_walk *walk);

static inline uint16_t ml_live(const ml_descriptor *descriptor, uint32_t index)
{
    return span_u16(descriptor->bytes, ML_LIVE_AT + (uint64_t)index * 2);
}

/* The size of a block in words, without its header. */
static inline uint32_t ml_alloc_words(const ml_descriptor *descriptor, uint32_t index)
{
    return span_u8(descriptor->bytes, (uint64_t)descriptor->allocs_at + 1 + index) + 1U;
}

/* The position of the first location that a debug offset leads to, unchecked; 0 for none. */
uint64_t ml_debug_target(const ml_descriptor *descriptor, uint32_t index);

/* False for a register number that the target lacks. */
bool ml_live_location(const ml_program *program, uint16_t live, smv_location *location);

#endif
