#include "base/arena.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK_SIZE = 64 * 1024 };

struct arena_block {
    struct arena_block *older;
    size_t used;
    size_t size;
    char bytes[];
};

char *arena_copy(arena *pool, const char *text, size_t length)
{
    struct arena_block *block = pool->newest;
    if (!block || block->size - block->used <= length) {
        size_t size = length < BLOCK_SIZE ? BLOCK_SIZE : length + 1;
        block = malloc(sizeof *block + size);
        if (!block)
            return NULL;
        *block = (struct arena_block){.older = pool->newest, .size = size};
        pool->newest = block;
    }
    char *copy = block->bytes + block->used;
    memcpy(copy, text, length);
    copy[length] = '\0';
    block->used += length + 1;
    return copy;
}

void arena_free(arena *pool)
{
    while (pool->newest) {
        struct arena_block *older = pool->newest->older;
        free(pool->newest);
        pool->newest = older;
    }
}
