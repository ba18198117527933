/* Distinct values, numbered from 1 in order of first use. All zero is empty. */
#ifndef SMVIEW_FORMATS_CANGJIE_ENCODE_POOL_H
#define SMVIEW_FORMATS_CANGJIE_ENCODE_POOL_H

#include "base/array.h"
#include "base/span.h"

typedef struct {
    ARRAY(uint8_t) bytes;
    ARRAY(uint32_t) ends;    /* of each value in `bytes` */
    ARRAY(uint32_t) buckets; /* a power of two of numbers, 0 where free */
} cj_pool;

/* The value's number, which is 0 for one of no bytes. False when memory runs out. */
bool cj_pool_enter(cj_pool *pool, const void *value, size_t size, uint32_t *number);
span cj_pool_value(const cj_pool *pool, uint32_t number);
void cj_pool_free(cj_pool *pool);

static inline uint32_t cj_pool_count(const cj_pool *pool)
{
    return pool->ends.count;
}

#endif
