/* Distinct values, numbered from 1 in order of first use. All zero is empty. */
#ifndef SMVIEW_FORMATS_COMMON_POOL_H
#define SMVIEW_FORMATS_COMMON_POOL_H

#include "base/array.h"
#include "base/span.h"

typedef struct {
    size_t start, size; /* in the pool's `lender`, or else in its `bytes` */
} pooled_value;

typedef struct {
    /* Set this if all values lie in one buffer that outlasts the pool: they are then not copied. */
    const uint8_t *lender;
    ARRAY(uint8_t) bytes;
    ARRAY(pooled_value) values;
    ARRAY(uint32_t) buckets; /* a power of two of numbers, 0 where free */
} byte_pool;

/* The value's number, which is 0 for one of no bytes. False when memory runs out. */
bool byte_pool_enter(byte_pool *pool, const void *value, size_t size, uint32_t *number);
span byte_pool_value(const byte_pool *pool, uint32_t number);
void byte_pool_free(byte_pool *pool);

static inline uint32_t byte_pool_count(const byte_pool *pool)
{
    return pool->values.count;
}

#endif
