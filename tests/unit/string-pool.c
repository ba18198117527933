#include "base/string_pool.h"

#include <stdio.h>
#include <string.h>

#include "lib/unit.h"

static void strings_stay_where_they_are_across_blocks(void **state)
{
    (void)state;
    enum { COUNT = 30000 };
    static string_id ids[COUNT];
    string_pool pool = {0};
    string_id empty = string_pool_add(&pool, "");
    const char *first = string_pool_at(&pool, empty);
    char text[32];
    for (unsigned i = 0; i < COUNT; i++) {
        snprintf(text, sizeof text, "name %u", i);
        ids[i] = string_pool_add(&pool, text);
    }
    assert_true(pool.blocks.count > 2);
    for (unsigned i = 0; i < COUNT; i++) {
        snprintf(text, sizeof text, "name %u", i);
        assert_string_equal(string_pool_at(&pool, ids[i]), text);
    }
    assert_string_equal(first, "");
    assert_ptr_equal(string_pool_at(&pool, empty), first);
    assert_null(string_pool_at(&pool, 0));
    string_pool_free(&pool);
}

static void a_string_may_fill_a_block(void **state)
{
    (void)state;
    static char full[STRING_POOL_BLOCK];
    memset(full, 'x', sizeof full - 1);
    string_pool pool = {0};
    string_id filling = string_pool_add(&pool, full), next = string_pool_add(&pool, "");
    assert_int_equal(pool.blocks.count, 2);
    assert_string_equal(string_pool_at(&pool, filling), full);
    assert_string_equal(string_pool_at(&pool, next), "");
    string_pool_free(&pool);
}

RUN_TESTS(TEST(strings_stay_where_they_are_across_blocks), TEST(a_string_may_fill_a_block))
