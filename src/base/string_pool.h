/* Strings that are known by a 32-bit id, for tables in which pointers would take too much room. */
#ifndef SMVIEW_BASE_STRING_POOL_H
#define SMVIEW_BASE_STRING_POOL_H

#include "base/array.h"

enum { STRING_POOL_BLOCK = 1 << 16 };

/* No string has the id 0. */
typedef uint32_t string_id;

/* All zero is empty. Strings never move, and are freed all at once. */
typedef struct {
    ARRAY(char *) blocks;
    uint32_t used; /* of the last block */
} string_pool;

/* Copies `text`, which is shorter than a block. 0 when memory runs out, or after 4 GiB. */
string_id string_pool_add(string_pool *pool, const char *text);
void string_pool_free(string_pool *pool);

/* NULL for 0. */
static inline const char *string_pool_at(const string_pool *pool, string_id id)
{
    return id ? pool->blocks.items[id / STRING_POOL_BLOCK - 1] + id % STRING_POOL_BLOCK : NULL;
}

#endif
