/* Copies of a map with one seeded fault. */
#ifndef SMVIEW_TESTS_BENCH_CHANGES_H
#define SMVIEW_TESTS_BENCH_CHANGES_H

#include "frame.h"

typedef enum { DROP_ROOT, ADD_SLOT, MOVE_FRAME, CHANGE_KINDS } change_kind;

typedef struct {
    smv_meaning meaning;
    bool has_location; /* false for a changed frame size */
    smv_location location;
    smv_row *rows; /* what `meaning` points at */
    smv_use *uses;
    smv_saved *saved;
} changed_map;

/* The next of a seed's numbers, from 0 up to `limit`. */
uint32_t random_below(uint64_t *seed, uint32_t limit);

/* In how many ways the row can be changed so. MOVE_FRAME does not look at the row. */
uint32_t change_choices(change_kind kind, const smv_meaning *own, const frame_layout *frame,
                        uint32_t row);
/* Makes one of them. False when memory runs out; free it either way. */
bool change_make(changed_map *changed, change_kind kind, const smv_meaning *own,
                 const frame_layout *frame, uint32_t row, uint32_t choice);
void change_free(changed_map *changed);

#endif
