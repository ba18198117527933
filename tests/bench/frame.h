/* The slots of a function's frame, as its map would name them. It owes nothing to the verifier. */
#ifndef SMVIEW_TESTS_BENCH_FRAME_H
#define SMVIEW_TESTS_BENCH_FRAME_H

#include "smview/code.h"

enum { FRAME_SLOT = 8 };

/* Each is a depth: the bytes below the stack pointer on entry. */
typedef struct {
    int64_t bottom;   /* the stack pointer, at a row without a shift */
    int64_t base;     /* where the register points that slots count from, likewise */
    int64_t links[2]; /* the return address and the caller's frame pointer; 0 if not in the frame */
    bool base_is_sp;
    smv_register reg;
} frame_layout;

/* It reads the function's prologue into `code`. */
frame_layout frame_of(smv_file *file, uint32_t function, const smv_meaning *meaning,
                      smv_code *code);

/* How many slots lie between the row's stack pointer and the frame's top. */
uint32_t frame_slot_count(const frame_layout *frame, const smv_row *row);
/* One of them, counted from the top. False for the two links, which no compiler would list. */
bool frame_slot(const frame_layout *frame, const smv_row *row, uint32_t index, smv_location *slot);

#endif
