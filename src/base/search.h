/* The one binary search. */
#ifndef SMVIEW_BASE_SEARCH_H
#define SMVIEW_BASE_SEARCH_H

#include <stdint.h>

/*
 * Sets the uint32_t `index` to the first position from `first` up to `end` at which the expression
 * `is_before` is false, or else to `end`. The expression reads `index`, and must be true for all
 * positions up to some point and false from there on:
 *
 *     SEARCH(at, 0, count, rows[at].offset < offset);
 */
#define SEARCH(index, first, end, is_before)                                                       \
    do {                                                                                           \
        uint32_t search_low = (first);                                                             \
        for (uint32_t search_high = (end); search_low < search_high;) {                            \
            (index) = search_low + (search_high - search_low) / 2;                                 \
            if (is_before)                                                                         \
                search_low = (index) + 1;                                                          \
            else                                                                                   \
                search_high = (index);                                                             \
        }                                                                                          \
        (index) = search_low;                                                                      \
    } while (0)

#endif
