/* The tables of an image, one for each object linked in, and where each function's records are. */
#ifndef SMVIEW_FORMATS_LLVM_TABLES_H
#define SMVIEW_FORMATS_LLVM_TABLES_H

#include "formats/common/format.h"
#include "formats/llvm/abi.h"
#include "formats/llvm/record.h"
#include "image/dwarf/lines.h"

enum { LLVM_VERSION = 3, LLVM_REGISTER_LIMIT = 256 };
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

/* One function's share of an array in llvm_state. */
typedef struct {
    uint32_t first;
    uint32_t count;
} llvm_share;

typedef struct {
    uint32_t pc;
    uint32_t at; /* in the function's records */
} llvm_place;

/* A record whose slots count from a stack pointer that pushed arguments have moved. */
typedef struct {
    uint32_t at; /* in the function's records */
    int32_t shift;
} llvm_shift;

/* A format_function's handle is the index of one of these. */
typedef struct {
    uint64_t records_at; /* in its table */
    uint64_t records_size;
    uint64_t code_size;    /* how much of the code at its address may be walked */
    uint32_t last_pc;      /* the highest of its records' */
    uint32_t record_count; /* those that are whole */
    uint32_t table;
    uint32_t entry; /* its place among the table's functions */
    llvm_share constants, order, shifts;
    smv_register base;
    uint8_t fault; /* an llvm_fault */
    bool dropped;  /* see copies.h */
    bool unsorted;
    bool has_statepoints;
    bool has_plain_records;
    bool pooled; /* a location of its is a constant index */
} llvm_function;

/* Nothing in it changes once the file is open. */
typedef struct {
    const architecture *arch;
    bool has_register[LLVM_REGISTER_LIMIT];
    bool has_lines; /* the image has DWARF for some code */
    ARRAY(llvm_table) tables;
    ARRAY(llvm_function) functions;
    /* Most functions have no share in these. */
    ARRAY(uint32_t) constants; /* the pool indices that a function uses, ascending */
    ARRAY(llvm_place) order;   /* its records by PC, if the file has them in another order */
    ARRAY(llvm_shift) shifts;  /* in the file's order */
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

/* Past either limit, a function's records are not read. */
enum { LLVM_MAX_RECORD_BYTES = 1 << 27 };
static inline bool llvm_is_too_large(const llvm_function *function)
{
    return function->record_count > SMV_MAX_ROWS || function->records_size > LLVM_MAX_RECORD_BYTES;
}

static inline uint64_t llvm_stack_size(const llvm_state *state, const llvm_function *function)
{
    return span_u64(state->tables.items[function->table].bytes,
                    llvm_entry_start(function->entry) + 8);
}

#endif
