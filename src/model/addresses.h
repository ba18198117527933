/* The one index from address to function. Each unit's is built when it is first asked. */
#ifndef SMVIEW_MODEL_ADDRESSES_H
#define SMVIEW_MODEL_ADDRESSES_H

#include <stdatomic.h>

#include "formats/common/format.h"

typedef struct {
    atomic_bool built;
    uint32_t count;  /* of the functions whose code is located */
    uint32_t *order; /* their numbers in the unit; NULL if that is simply 0, 1, 2… */
} address_index;

/*
 * A unit's located functions are ranked from 0 by address, then by number. This is how many start
 * below `address`. When memory runs out the file fails, and the unit seems to have none.
 */
uint32_t addresses_rank(smv_file *file, const format_unit *unit, uint64_t address);
/* The function of that rank, or SMV_NONE. Call the function above first: it builds the index. */
uint32_t addresses_function(const format_unit *unit, uint32_t rank);
/* The first function to start at or after `address`, or SMV_NONE. `start` gets where it does. */
uint32_t addresses_from(smv_file *file, const format_unit *unit, uint64_t address, uint64_t *start);

#endif
