/* Memory that is freed all at once. All zero is empty. */
#ifndef SMVIEW_BASE_ARENA_H
#define SMVIEW_BASE_ARENA_H

#include <stddef.h>

typedef struct {
    struct arena_block *newest;
} arena;

/* A NUL-terminated copy of `length` bytes, or NULL when memory runs out. */
char *arena_copy(arena *pool, const char *text, size_t length);
void arena_free(arena *pool);

#endif
