/* What the masks and distances of a Cangjie map stand for on each target. */
#ifndef SMVIEW_FORMATS_CANGJIE_MAP_ABI_H
#define SMVIEW_FORMATS_CANGJIE_MAP_ABI_H

#include "formats/common/conventions.h"
#include "smview/error.h"
#include "smview/target.h"

typedef struct {
    smv_register frame_base;
    const smv_register *registers; /* by bit of a register mask */
    unsigned register_count;
    unsigned root_register_count; /* the first so many can hold a reference */
    const smv_register *saved;    /* by bit of the prologue's mask */
    unsigned saved_count;
    int saved_direction; /* the runtime looks at base + direction × distance × slot size */
    bool has_alias;      /* the code reaches the frame through another register than the base: */
    smv_register alias;
    unsigned function_alignment; /* of the link word before a function */
    uint8_t filler;              /* what `build` writes between functions, */
    uint8_t first_byte;          /* and at the start of one whose code is not given */
} cj_abi;

/* NULL for a target that Cangjie lacks. */
const cj_abi *cj_abi_of(smv_target target);
/* Fails for such a target. */
smv_status cj_check_target(smv_target target, smv_error *error);
/* Those that it has, as a spec names them: "x86_64, aarch64 or arm". */
extern const char cj_architecture_names[];
/* The side of the base on which the code saves `reg`. A distance has no sign to say so. */
int cj_saved_side(const cj_abi *abi, smv_register reg);
/* As `registers` in runtime_conventions. */
const runtime_registers *cj_runtime_registers(smv_target target);

#endif
