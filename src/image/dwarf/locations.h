/* What a DWARF location expression says, if that is only a register or a place in the frame. */
#ifndef SMVIEW_IMAGE_DWARF_LOCATIONS_H
#define SMVIEW_IMAGE_DWARF_LOCATIONS_H

#include <elfutils/libdw.h>

#include "image/dwarf/variables.h"

typedef struct {
    enum {
        PIECE_ELSEWHERE, /* absent, constant, static or computed */
        PIECE_IN_REGISTER,
        PIECE_IN_MEMORY, /* at `offset` from `base` */
        PIECE_BEHIND,    /* at the address that lies there */
    } kind;
    smv_register base; /* a register, IMAGE_CFA or PIECE_FRAME_BASE */
    int64_t offset;
    uint64_t size; /* 0 for the whole variable */
} location_piece;

enum { PIECE_FRAME_BASE = 0xfffd, MOST_PIECES = 64 };

/* Returns how many pieces it wrote. Those past the last, and from one of bits on, are left out. */
unsigned location_read(const Dwarf_Op *operations, size_t count,
                       location_piece pieces[MOST_PIECES]);

/*
 * For a compiler with `loose_pieces`: drops repeats, and is false unless what remains is sure to be
 * the whole of a variable of `size` bytes.
 */
bool location_tighten(location_piece *pieces, unsigned *count, uint64_t size);

#endif
