/* What the masks and distances of a Cangjie map stand for on each target. */
#ifndef SMVIEW_FORMATS_CANGJIE_MAP_ABI_H
#define SMVIEW_FORMATS_CANGJIE_MAP_ABI_H

#include "smview/target.h"

typedef struct {
    smv_register frame_base;
    const smv_register *registers; /* by bit of a register mask */
    unsigned register_count;
    const smv_register *saved; /* by bit of the prologue's mask */
    unsigned saved_count;
    int saved_direction; /* the runtime looks at base + direction × distance × slot size */
} cj_abi;

const cj_abi *cj_abi_of(smv_target target);
/* The side of the base on which the code saves `reg`. A distance has no sign to say so. */
int cj_saved_side(const cj_abi *abi, smv_register reg);

#endif
