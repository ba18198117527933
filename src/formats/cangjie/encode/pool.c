#include "formats/cangjie/encode/pool.h"

#include <stdlib.h>

enum { FEWEST_BUCKETS = 16 };

span cj_pool_value(const cj_pool *pool, uint32_t number)
{
    uint32_t start = number > 1 ? pool->ends.items[number - 2] : 0;
    return (span){pool->bytes.items + start, pool->ends.items[number - 1] - start};
}

/* The bucket that holds `value`, or the free one where it belongs. */
static uint32_t *bucket_of(const cj_pool *pool, span value)
{
    /* Seeded by an address, so that no file can hold values prepared to collide. */
    uint64_t hash = (uintptr_t)pool->buckets.items + value.size;
    for (size_t i = 0; i < value.size; i += 4) {
        hash = (hash ^ span_u32(value, i)) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 32;
    }
    for (;; hash++) {
        uint32_t *bucket = &pool->buckets.items[hash & (pool->buckets.count - 1)];
        if (!*bucket)
            return bucket;
        span held = cj_pool_value(pool, *bucket);
        if (held.size == value.size && span_matches(held, 0, value.data, value.size))
            return bucket;
    }
}

static bool double_buckets(cj_pool *pool)
{
    uint64_t count = pool->buckets.count ? (uint64_t)pool->buckets.count * 2 : FEWEST_BUCKETS;
    if (!ARRAY_RESERVE(&pool->buckets, count))
        return false;
    pool->buckets.count = (uint32_t)count;
    memset(pool->buckets.items, 0, count * sizeof *pool->buckets.items);
    for (uint32_t number = 1; number <= cj_pool_count(pool); number++)
        *bucket_of(pool, cj_pool_value(pool, number)) = number;
    return true;
}

bool cj_pool_enter(cj_pool *pool, const void *value, size_t size, uint32_t *number)
{
    *number = 0;
    if (!size)
        return true;
    if (cj_pool_count(pool) >= pool->buckets.count / 2 && !double_buckets(pool))
        return false;
    uint32_t *bucket = bucket_of(pool, (span){value, size});
    if (!*bucket) {
        uint64_t end = (uint64_t)pool->bytes.count + size;
        if (!ARRAY_RESERVE(&pool->bytes, end) || !ARRAY_PUSH(&pool->ends, (uint32_t)end))
            return false;
        memcpy(pool->bytes.items + pool->bytes.count, value, size);
        pool->bytes.count = (uint32_t)end;
        *bucket = cj_pool_count(pool);
    }
    *number = *bucket;
    return true;
}

void cj_pool_free(cj_pool *pool)
{
    free(pool->bytes.items);
    free(pool->ends.items);
    free(pool->buckets.items);
}
