#include "formats/common/pool.h"

#include <stdlib.h>

enum { FEWEST_BUCKETS = 16 };

span byte_pool_value(const byte_pool *pool, uint32_t number)
{
    pooled_value value = pool->values.items[number - 1];
    return (span){(pool->lender ? pool->lender : pool->bytes.items) + value.start, value.size};
}

/* The bucket that holds `value`, or the free one where it belongs. */
static uint32_t *bucket_of(const byte_pool *pool, span value)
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
        span held = byte_pool_value(pool, *bucket);
        if (held.size == value.size && span_matches(held, 0, value.data, value.size))
            return bucket;
    }
}

static bool double_buckets(byte_pool *pool)
{
    uint64_t count = pool->buckets.count ? (uint64_t)pool->buckets.count * 2 : FEWEST_BUCKETS;
    if (!ARRAY_RESERVE(&pool->buckets, count))
        return false;
    pool->buckets.count = (uint32_t)count;
    memset(pool->buckets.items, 0, count * sizeof *pool->buckets.items);
    for (uint32_t number = 1; number <= byte_pool_count(pool); number++)
        *bucket_of(pool, byte_pool_value(pool, number)) = number;
    return true;
}

static bool keep(byte_pool *pool, const uint8_t *value, size_t size)
{
    if (pool->lender)
        return ARRAY_PUSH(&pool->values, (pooled_value){(size_t)(value - pool->lender), size});
    uint64_t end = (uint64_t)pool->bytes.count + size;
    if (!ARRAY_RESERVE(&pool->bytes, end) ||
        !ARRAY_PUSH(&pool->values, (pooled_value){pool->bytes.count, size}))
        return false;
    memcpy(pool->bytes.items + pool->bytes.count, value, size);
    pool->bytes.count = (uint32_t)end;
    return true;
}

bool byte_pool_enter(byte_pool *pool, const void *value, size_t size, uint32_t *number)
{
    *number = 0;
    if (!size)
        return true;
    if (byte_pool_count(pool) >= pool->buckets.count / 2 && !double_buckets(pool))
        return false;
    uint32_t *bucket = bucket_of(pool, (span){value, size});
    if (!*bucket) {
        if (!keep(pool, value, size))
            return false;
        *bucket = byte_pool_count(pool);
    }
    *number = *bucket;
    return true;
}

void byte_pool_free(byte_pool *pool)
{
    free(pool->bytes.items);
    free(pool->values.items);
    free(pool->buckets.items);
}
