/* The tables of an image, one for each object linked in, and where each function's records are. */
#ifndef SMVIEW_FORMATS_LLVM_TABLES_H
#define SMVIEW_FORMATS_LLVM_TABLES_H

#include "arch/stack_walk.h"
#include "formats/common/format.h"
#include "formats/llvm/record.h"
#include "image/dwarf/lines.h"

enum { LLVM_VERSION = 3, LLVM_REGISTER_LIMIT = 256, LLVM_RSP = 7, LLVM_SP = 31 };
/* In bytes. */
enum { LLVM_HEADER_SIZE = 16, LLVM_FUNCTION_SIZE = 24, LLVM_CONSTANT_SIZE = 8 };

typedef struct {
    span bytes; /* to the end of the section */
    uint64_t address;
    uint64_t file_offset;
    uint32_t function_count;
    uint32_t constant_count;
    uint32_t record_count;
} llvm_table;

typedef enum {
    LLVM_WHOLE,
    LLVM_OVERRUN,    /* its next record runs past the section */
    LLVM_PAST_COUNT, /* it claims more records than the table has left */
    LLVM_LOST,       /* an overrun in an earlier function hides where its records start */
} llvm_fault;

/* A format_function's handle is the index of one of these. */
typedef struct {
    uint64_t records_at; /* in its table */
    uint64_t records_size;
    uint64_t code_size;    /* how much of the code at its address may be walked */
    uint32_t last_pc;      /* the highest of its records' */
    uint32_t record_count; /* those that are whole */
    uint32_t table;
    uint32_t entry; /* its place among the table's functions */
    smv_register base;
    uint8_t fault; /* an llvm_fault */
    bool dropped;  /* see copies.h */
    bool unsorted;
    bool has_statepoints;
    bool has_plain_records;
    bool pooled; /* a location of its is a constant index */
} llvm_function;

typedef struct {
    ARRAY(llvm_table) tables;
    ARRAY(llvm_function) functions;

    /* What map.c worked out for the function that was read last. */
    const llvm_function *prepared;
    ARRAY(uint32_t) constants;
    ARRAY(struct llvm_place) order;
    stack_walk walk;
    bool pushes; /* `walk` is this function's, and `usual_depth` is known */
    int32_t usual_depth;
    ARRAY(smv_use) roots; /* room for one row's */
} llvm_state;

/* Walks every record once, and fills in `state` and the unit's functions and part. */
smv_status llvm_find_tables(format_unit *unit, llvm_state *state, smv_error *error);
/* Says why a function is not located. False if the linker left its address 0. */
bool llvm_explain_address(const format_unit *unit, const format_function *function, strbuf *words);

static inline uint64_t llvm_entry_start(uint32_t entry)
{
    return LLVM_HEADER_SIZE + (uint64_t)entry * LLVM_FUNCTION_SIZE;
}

static inline uint64_t llvm_constant_start(const llvm_table *table, uint32_t index)
{
    return llvm_entry_start(table->function_count) + (uint64_t)index * LLVM_CONSTANT_SIZE;
}

static inline span llvm_records(const llvm_state *state, const llvm_function *function)
{
    return span_clip(state->tables.items[function->table].bytes, function->records_at,
                     function->records_size);
}

static inline uint64_t llvm_stack_size(const llvm_state *state, const llvm_function *function)
{
    return span_u64(state->tables.items[function->table].bytes,
                    llvm_entry_start(function->entry) + 8);
}

#endif
