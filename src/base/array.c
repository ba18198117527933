#include "base/array.h"

#include <stdlib.h>
#include <string.h>

bool array_grow(void *items, uint32_t *capacity, uint64_t wanted, size_t item_size)
{
    /* Grow a huge array by less, so that it still fits under a limit on address space. */
    enum { HUGE_BYTES = 1 << 26 };
    uint32_t more = *capacity / (*capacity > HUGE_BYTES / item_size ? 8 : 2);
    uint64_t grown = (uint64_t)*capacity + more + 8;
    if (grown < wanted)
        grown = wanted;
    if (grown >= UINT32_MAX || grown > SIZE_MAX / item_size)
        return false;
    void *old;
    memcpy(&old, items, sizeof old);
    void *moved = realloc(old, (size_t)grown * item_size);
    if (!moved)
        return false;
    memcpy(items, &moved, sizeof moved);
    *capacity = (uint32_t)grown;
    return true;
}
