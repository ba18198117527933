/*
 * From bitmaps and object records to slots, as the runtime does it. `delta` is how far the stack
 * pointer is below its value on entry. Offsets are in bytes from the stack pointer.
 */
#ifndef SMVIEW_FORMATS_GO_FRAME_H
#define SMVIEW_FORMATS_GO_FRAME_H

#include "formats/go/layout.h"

/* One word lies between: the return address, or the caller's saved link register. */
static inline int64_t go_arguments_start(int64_t delta)
{
    return delta + GO_WORD;
}

/* The frame's top word holds a saved frame pointer. */
static inline int64_t go_locals_end(int64_t delta)
{
    return delta > 0 ? delta - GO_WORD : 0;
}

/* The slot of bit 0 in the bitmaps of `piece`. */
int64_t go_first_slot(const go_layout *layout, go_kind piece, int64_t delta);
/* Whether the runtime would read those bitmaps. It gives up if they are then missing. */
bool go_is_scanned(const go_layout *layout, go_kind piece, int64_t delta);
/* The first set bit at or after `bit` in a bitmap that exists, or the bitmap's width. */
uint32_t go_next_pointer(const go_layout *layout, go_kind piece, uint32_t bitmap, uint32_t bit);

/* The bitmap that a value of the stack map index selects. */
static inline uint32_t go_bitmap_of(int32_t index)
{
    return index == -1 ? 0 : (uint32_t)index;
}

typedef struct {
    int32_t offset; /* from the end of the locals if negative, else from the arguments' start */
    int32_t size;
    int32_t pointer_bytes; /* negative if `mask` leads to a program that writes the mask */
    uint32_t mask;
} go_object;

go_object go_object_at(const go_layout *layout, uint32_t number);
int64_t go_object_slot(go_object object, int64_t delta);

/* "safe", "unsafe" and so on, for a value of the unsafe-point table. */
const char *go_unsafe_state(int32_t value);

#endif
