/* Sorting what is nearly always in order already, as most tables of a binary are. */
#ifndef SMVIEW_BASE_SORT_H
#define SMVIEW_BASE_SORT_H

#include <stdint.h>
#include <stdlib.h>

static inline int compare_numbers(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

/* qsort(), unless one pass shows that there is no need. */
static inline void sort_if_needed(void *items, size_t count, size_t size,
                                  int (*compare)(const void *, const void *))
{
    const char *bytes = items;
    for (size_t i = 1; i < count; i++) {
        if (compare(bytes + (i - 1) * size, bytes + i * size) > 0) {
            qsort(items, count, size, compare);
            return;
        }
    }
}

#endif
