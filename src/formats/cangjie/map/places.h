/* The registers and slots that a pair of table entries names, one at a time and in order. */
#ifndef SMVIEW_FORMATS_CANGJIE_MAP_PLACES_H
#define SMVIEW_FORMATS_CANGJIE_MAP_PLACES_H

#include "formats/cangjie/map/layout.h"

enum {
    CJ_GROUP_SLOTS = 31,
    /* Bounds the work on one map: many rows can share one enormous, nearly empty bitmap. */
    CJ_MAX_EFFORT = 1 << 26,
};

typedef enum { CJ_LITERAL, CJ_RUN, CJ_END, CJ_CUT_SHORT } cj_token_kind;

typedef struct {
    cj_token_kind kind;
    uint32_t width;  /* CJ_END and CJ_CUT_SHORT take all that is left */
    uint32_t value;  /* a literal's bits, or a run's fill bit */
    uint32_t groups; /* of 31 slots, that it covers */
} cj_token;

/* The token at `bit` of a run-length bitmap that ends at `end`, which is past `bit`. */
cj_token cj_token_at(span bytes, uint32_t bit, uint32_t end);

/* The base offset of a slot entry that exists. */
int32_t cj_slot_base(const cj_layout *layout, uint32_t index);

typedef struct {
    smv_location at;   /* the current place, */
    uint32_t bit;      /* the bit that names it, */
    uint64_t position; /* and its number in its mask or bitmap */
    smv_status status; /* why there is no next one */

    const cj_layout *layout;
    smv_error *error;
    uint64_t *effort;
    uint32_t register_index;
    uint32_t slot_index;
    uint64_t mask;    /* registers still to come */
    uint64_t pending; /* slots still to come from the bits last read, */
    uint64_t ones;    /* or from a run */
    uint32_t pending_bit;
    uint64_t pending_position;
    uint64_t next_position;
    uint32_t next_bit;
    uint32_t end_bit;
    int32_t base;
} cj_places;

/* Each index is 0 or that of an entry that exists. `*effort` counts up to CJ_MAX_EFFORT. */
void cj_places_begin(cj_places *places, const cj_layout *layout, uint32_t register_index,
                     uint32_t slot_index, uint64_t *effort, smv_error *error);
bool cj_places_next(cj_places *places);

/* Whether `index` is that of an entry which exists. */
static inline bool cj_has_entry(const cj_layout *layout, cj_column table, uint64_t index)
{
    return layout->whole && index >= 1 && index <= layout->tables[table].count;
}

/* How many roots a row has, as far as that can be told. */
uint32_t cj_root_count(const cj_layout *layout, uint32_t row, uint64_t *effort);

#endif
