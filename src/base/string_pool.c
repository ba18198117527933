#include "base/string_pool.h"

#include <stdlib.h>
#include <string.h>

static bool add_block(string_pool *pool)
{
    char *block =
        pool->blocks.count < UINT32_MAX / STRING_POOL_BLOCK ? malloc(STRING_POOL_BLOCK) : NULL;
    if (!block || !ARRAY_PUSH(&pool->blocks, block)) {
        free(block);
        return false;
    }
    pool->used = 0;
    return true;
}

string_id string_pool_add(string_pool *pool, const char *text)
{
    uint32_t size = (uint32_t)strlen(text) + 1;
    if ((!pool->blocks.count || size > STRING_POOL_BLOCK - pool->used) && !add_block(pool))
        return 0;
    string_id id = pool->blocks.count * STRING_POOL_BLOCK + pool->used;
    memcpy(pool->blocks.items[pool->blocks.count - 1] + pool->used, text, size);
    pool->used += size;
    return id;
}

void string_pool_free(string_pool *pool)
{
    while (pool->blocks.count)
        free(pool->blocks.items[--pool->blocks.count]);
    free(pool->blocks.items);
    *pool = (string_pool){0};
}
