/* Growing arrays. All zero is empty; free `items` when done. */
#ifndef SMVIEW_BASE_ARRAY_H
#define SMVIEW_BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        uint32_t count;                                                                            \
        uint32_t capacity;                                                                         \
    }

#define COUNT_OF(fixed) (sizeof(fixed) / sizeof *(fixed))

/* `items` is the address of the array's pointer. Use the macros below. */
bool array_grow(void *items, uint32_t *capacity, uint64_t wanted, size_t item_size);

/* Each is false when memory runs out, and leaves the array as it was. */
#define ARRAY_RESERVE(array, wanted)                                                               \
    ((wanted) <= (array)->capacity ||                                                              \
     array_grow(&(array)->items, &(array)->capacity, wanted,                                       \
                sizeof *(array)->items)) /* NOLINT(bugprone-sizeof-expression) */
#define ARRAY_PUSH(array, ...)                                                                     \
    (ARRAY_RESERVE(array, (uint64_t)(array)->count + 1) &&                                         \
     ((array)->items[(array)->count++] = (__VA_ARGS__), true))

#endif
