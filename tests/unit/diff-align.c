/* Alignment of rows, on seeded random lists with known edits. */
#include "analysis/diff/align.h"

#include "lib/unit.h"

enum { MOST_ROWS = 60000 };

/* Each row has one root, in the slot that its kind says. */
typedef struct {
    smv_row rows[MOST_ROWS];
    smv_use uses[MOST_ROWS];
    uint32_t count;
} list;

static list old_list, new_list;
static uint64_t seed;

static uint32_t random_below(uint32_t limit)
{
    seed = diff_mix(seed, 0);
    return (uint32_t)(seed % limit);
}

static void add(list *to, uint32_t kind, uint32_t line)
{
    to->uses[to->count] = (smv_use){.at = {(int32_t)kind * -8, 6, SMV_IN_SLOT, 0}};
    to->rows[to->count] = (smv_row){.line = line, .first_use = to->count, .use_count = 1};
    to->count++;
}

static void add_to_both(uint32_t kind, uint32_t line)
{
    add(&old_list, kind, line);
    add(&new_list, kind, line);
}

typedef struct {
    uint32_t changed;
    uint32_t alone;
    uint32_t last_alone; /* its row */
} outcome;

/* Also verifies that every row appears once and in order, and empties the lists. */
static outcome align(void)
{
    smv_meaning a = {.rows = old_list.rows, .row_count = old_list.count, .uses = old_list.uses};
    smv_meaning b = {.rows = new_list.rows, .row_count = new_list.count, .uses = new_list.uses};
    diff_row_pairs pairs = {0};
    require(diff_align(&a, &b, &pairs));
    outcome result = {0};
    uint32_t next[SMV_SIDE_COUNT] = {0, 0};
    for (uint32_t i = 0; i < pairs.count; i++) {
        const uint32_t *row = pairs.items[i].row;
        for (smv_side side = 0; side < SMV_SIDE_COUNT; side++)
            if (row[side] != SMV_NONE)
                require(row[side] == next[side]++);
        if (row[SMV_OLD] == SMV_NONE || row[SMV_NEW] == SMV_NONE) {
            result.alone++;
            result.last_alone = row[row[SMV_OLD] == SMV_NONE];
        } else {
            result.changed += a.uses[row[SMV_OLD]].at.offset != b.uses[row[SMV_NEW]].at.offset;
        }
    }
    assert_int_equal(next[SMV_OLD], a.row_count);
    assert_int_equal(next[SMV_NEW], b.row_count);
    free(pairs.items);
    old_list.count = new_list.count = 0;
    return result;
}

static void a_change_at_the_end_of_a_run_is_no_shift(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 200; i++) {
        add(&old_list, i <= 100, i + 1);
        add(&new_list, i < 100, i + 2);
    }
    outcome result = align();
    assert_int_equal(result.changed, 1);
    assert_int_equal(result.alone, 0);
}

static void lines_tell_which_of_equal_rows_is_new(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 9; i++) {
        if (i != 4)
            add(&old_list, 1, 10 + i);
        add(&new_list, 1, 10 + i);
    }
    outcome result = align();
    assert_int_equal(result.alone, 1);
    assert_int_equal(result.last_alone, 4);
}

static void scattered_edits_in_a_huge_function_are_found(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 50000; i++) {
        add_to_both(random_below(20), i);
        for (uint32_t n = 0; (i == 5000 || i == 30000) && n < 2000; n++)
            add(i == 5000 ? &new_list : &old_list, 100, 0);
        if (i % 1000 == 500)
            new_list.uses[new_list.count - 1].at.offset = 8;
    }
    outcome result = align();
    assert_int_equal(result.changed, 50);
    assert_int_equal(result.alone, 4000);
}

static void a_huge_function_without_landmarks_is_aligned_too(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 20000; i++) {
        add_to_both(i % 3, 0);
        if (i % 2000 == 7)
            add(&new_list, 100, 0);
    }
    outcome result = align();
    assert_int_equal(result.changed, 0);
    assert_int_equal(result.alone, 10);
}

static void unrelated_lists_of_any_shape_keep_their_rows(void **state)
{
    (void)state;
    static const uint32_t sizes[] = {0, 1, 2, 40, 257, 300, 3000};
    enum { SIZES = COUNT_OF(sizes) };
    for (uint32_t shape = 0; shape < 2 * SIZES * SIZES; shape++) {
        uint32_t kinds = shape < SIZES * SIZES ? 2 : 9;
        uint32_t old_count = sizes[shape % SIZES], new_count = sizes[shape / SIZES % SIZES];
        while (old_list.count < old_count)
            add(&old_list, random_below(kinds), 0);
        while (new_list.count < new_count)
            add(&new_list, random_below(kinds), 0);
        assert_int_equal(align().alone % 2, (old_count + new_count) % 2);
    }
}

RUN_TESTS(TEST(a_change_at_the_end_of_a_run_is_no_shift),
          TEST(lines_tell_which_of_equal_rows_is_new),
          TEST(scattered_edits_in_a_huge_function_are_found),
          TEST(a_huge_function_without_landmarks_is_aligned_too),
          TEST(unrelated_lists_of_any_shape_keep_their_rows))
