/*
 * One function's map: its table's header, its own entry, the pooled constants that it uses and its
 * records. These lie apart in the file, and their bits are numbered as if they were joined.
 */
#ifndef SMVIEW_FORMATS_LLVM_MAP_H
#define SMVIEW_FORMATS_LLVM_MAP_H

#include "formats/common/failure.h"
#include "formats/llvm/tables.h"

enum { LLVM_ENTRY_BIT = LLVM_HEADER_SIZE * 8 };
enum { LLVM_CONSTANTS_BIT = LLVM_ENTRY_BIT + LLVM_FUNCTION_SIZE * 8 };

typedef struct {
    const format_unit *unit;
    const format_function *code;
    const llvm_state *state;
    const llvm_table *table;
    const llvm_function *function;
    span records;
    uint32_t records_bit;
    smv_error *error;
} llvm_map;

smv_status llvm_map_open(llvm_map *map, const format_unit *unit, const format_function *function,
                         smv_error *error);
smv_status llvm_report_bytes(const llvm_map *map, const map_sink *sink);
/* The row of the record `number` in the file's order, which is at `place`. */
uint32_t llvm_row_of(const llvm_map *map, uint32_t number, llvm_place place);
/* The first bit of a pooled constant that the function uses, or SMV_NONE if the pool lacks it. */
uint32_t llvm_constant_bit(const llvm_map *map, uint32_t index);

/* The shift of the slots that count from the stack pointer, in the record `at` that byte. */
int32_t llvm_shift_of(const llvm_map *map, uint32_t at);

/* For map_fail(): the field `path` at `bit`, which is in the function's entry or its records. */
map_place llvm_field_place(const llvm_map *map, uint32_t bit, const char *path);
/* Why the function has fewer records than it claims, or SMV_OK. */
smv_status llvm_report_fault(const llvm_map *map);

/* Field 1 is the stack size, and 2 the number of records. */
static inline uint64_t llvm_entry_field(const llvm_map *map, unsigned field)
{
    return span_u64(map->table->bytes, llvm_entry_start(map->function->entry) + field * 8ULL);
}

/* The pool index of one of the constants that the function uses. */
static inline uint32_t llvm_used_constant(const llvm_map *map, uint32_t number)
{
    return map->state->constants.items[map->function->constants.first + number];
}

/* Where a row's record is. Only for a function whose records are unsorted. */
static inline llvm_place llvm_place_of_row(const llvm_map *map, uint32_t row)
{
    return map->state->order.items[map->function->order.first + row];
}

/* LLVM's mark for `undef` and `poison`. It is pooled as it is, or sign-extended from 32 bits. */
static inline bool llvm_is_undefined(const smv_use *use)
{
    const int64_t mark = 0xfefefefe;
    return use->at.place == SMV_IS_CONSTANT &&
           (use->constant == mark || use->constant == sign_extend((uint64_t)mark, 32));
}

/* Sets the place, constant and size of `use`. Filling it in place is what keeps `dump` fast. */
static inline void llvm_place_use(const llvm_map *map, llvm_location location, smv_use *use)
{
    use->size = location.size;
    use->constant = 0;
    if (location.kind == LLVM_REGISTER) {
        use->at = (smv_location){0, location.reg, SMV_IN_REGISTER, 0};
    } else if (llvm_has_register(location)) {
        use->at = (smv_location){location.offset, location.reg,
                                 location.kind == LLVM_DIRECT ? SMV_IS_ADDRESS : SMV_IN_SLOT, 0};
    } else {
        use->constant = location.offset;
        if (location.kind == LLVM_CONSTANT_INDEX)
            use->constant = (int64_t)span_u64(
                map->table->bytes, llvm_constant_start(map->table, (uint32_t)location.offset));
        use->at = (smv_location){(int32_t)use->constant, 0, SMV_IS_CONSTANT, 0};
    }
}

#endif
