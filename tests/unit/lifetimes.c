#include "smview/lifetimes.h"

#include "lib/unit.h"

enum { RBX = 3, RBP = 6, R12 = 12 };
enum { ROOT = 1 << SMV_ROOT, DERIVED = 1 << SMV_DERIVED, STACK = 1 << SMV_STACK_POINTER };

static smv_location slot(int32_t offset)
{
    return (smv_location){offset, RBP, SMV_IN_SLOT, 0};
}

static smv_location reg(smv_register number)
{
    return (smv_location){0, number, SMV_IN_REGISTER, 0};
}

static int read_example(void **state)
{
    const smv_use uses[] = {
        {.at = slot(-56)},
        {.at = reg(R12)},
        {.at = slot(-40)},
        {.at = reg(R12), .base = slot(-40), .role = SMV_DERIVED},
        {.at = slot(-40), .role = SMV_STACK_POINTER},
        {.at = reg(RBX)},
    };
    const smv_row rows[] = {{.first_use = 0, .use_count = 2},
                            {.first_use = 2, .use_count = 3},
                            {.first_use = 5, .use_count = 0},
                            {.first_use = 5, .use_count = 1}};
    smv_meaning meaning = {.rows = rows, .row_count = 4, .uses = uses, .use_count = 6};
    smv_error error;
    *state = smv_lifetimes_new();
    return !*state || smv_lifetimes_read(*state, &meaning, &error) != SMV_OK;
}

static int free_example(void **state)
{
    smv_lifetimes_free(*state);
    return 0;
}

static void locations_are_distinct_and_ordered(void **state)
{
    const smv_location expected[] = {reg(RBX), reg(R12), slot(-40), slot(-56)};
    assert_int_equal(smv_lifetimes_count(*state), 4);
    for (uint32_t i = 0; i < 4; i++) {
        assert_int_equal(smv_location_compare(smv_lifetimes_location(*state, i), expected[i]), 0);
        assert_int_equal(smv_lifetimes_find(*state, expected[i]), i);
    }
    assert_int_equal(smv_lifetimes_find(*state, slot(-48)), SMV_NONE);
}

static void each_cell_has_all_its_roles(void **state)
{
    const unsigned grid[5][5] = {{0, 0, 0, ROOT}, {ROOT, DERIVED}, {0, ROOT | STACK}, {ROOT}};
    for (uint32_t location = 0; location < 5; location++)
        for (uint32_t row = 0; row < 5; row++)
            assert_int_equal(smv_lifetimes_roles(*state, location, row), grid[location][row]);
}

static void changes_are_since_the_row_before(void **state)
{
    const smv_role_change r12[] = {{ROOT, 0}, {DERIVED, ROOT}, {0, DERIVED}, {0, 0}};
    for (uint32_t row = 0; row < 4; row++) {
        assert_int_equal(smv_lifetimes_change(*state, 1, row).gained, r12[row].gained);
        assert_int_equal(smv_lifetimes_change(*state, 1, row).lost, r12[row].lost);
    }
    assert_int_equal(smv_lifetimes_change(*state, 0, 4).lost, 0);
}

/* As a dense grid, this would have ten billion cells. */
static void a_handle_is_reused_for_huge_and_empty_maps(void **state)
{
    enum { COUNT = 100000 };
    static smv_use uses[COUNT];
    static smv_row rows[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        uses[i].at = slot(-8 * (int32_t)i);
        rows[i] = (smv_row){.first_use = i, .use_count = 1};
    }
    smv_meaning meaning = {.rows = rows, .row_count = COUNT, .uses = uses, .use_count = COUNT};
    smv_error error;
    assert_int_equal(smv_lifetimes_read(*state, &meaning, &error), SMV_OK);
    assert_int_equal(smv_lifetimes_count(*state), COUNT);
    assert_int_equal(smv_lifetimes_roles(*state, 777, 777), ROOT);
    assert_int_equal(smv_lifetimes_roles(*state, 777, 778), 0);

    assert_int_equal(smv_lifetimes_read(*state, &(smv_meaning){0}, &error), SMV_OK);
    assert_int_equal(smv_lifetimes_count(*state), 0);
    assert_int_equal(smv_lifetimes_roles(*state, 0, 0), 0);
}

static void a_constant_is_no_location(void **state)
{
    const smv_use uses[] = {{.at.place = SMV_IS_CONSTANT}, {.at = reg(RBX)}};
    const smv_row row = {.use_count = 2};
    smv_meaning meaning = {.rows = &row, .row_count = 1, .uses = uses, .use_count = 2};
    smv_error error;
    assert_int_equal(smv_lifetimes_read(*state, &meaning, &error), SMV_OK);
    assert_int_equal(smv_lifetimes_count(*state), 1);
    assert_int_equal(smv_lifetimes_find(*state, reg(RBX)), 0);
}

#define WITH_EXAMPLE(name) cmocka_unit_test_setup_teardown(name, read_example, free_example)

RUN_TESTS(WITH_EXAMPLE(locations_are_distinct_and_ordered),
          WITH_EXAMPLE(each_cell_has_all_its_roles), WITH_EXAMPLE(changes_are_since_the_row_before),
          WITH_EXAMPLE(a_handle_is_reused_for_huge_and_empty_maps),
          WITH_EXAMPLE(a_constant_is_no_location))
