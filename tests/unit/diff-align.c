/* Pairing of rows, on synthetic lists with known edits. */
#include "analysis/diff/match.h"

#include "lib/unit.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 60000 };

/* Each row has one root, in the slot that its kind says. */
typedef struct {
    smv_row rows[MOST_ROWS];
    smv_use uses[MOST_ROWS];
    uint64_t callees[MOST_ROWS];
    uint32_t count;
} list;

static list old_list, new_list;
static uint64_t seed;
static uint32_t twins[MOST_ROWS]; /* of the old rows, after align() */

static uint32_t random_below(uint32_t limit)
{
    seed = diff_mix(seed, 0);
    return (uint32_t)(seed % limit);
}

static void add(list *to, uint32_t kind, uint32_t line)
{
    to->uses[to->count] = (smv_use){.at = {(int32_t)kind * -8, 6, SMV_IN_SLOT, 0}};
    to->rows[to->count] = (smv_row){.line = line, .first_use = to->count, .use_count = 1};
    to->callees[to->count++] = CALLEE_UNKNOWN;
}

static void add_call(list *to, uint32_t kind, uint32_t line, uint64_t callee)
{
    add(to, kind, line);
    to->callees[to->count - 1] = callee;
    to->rows[to->count - 1].offset = (to == &old_list ? 5 : 1000) * (uint64_t)to->count;
}

static void add_to_both(uint32_t kind, uint32_t line)
{
    add(&old_list, kind, line);
    add(&new_list, kind, line);
}

typedef struct {
    uint32_t changed;
    uint32_t alone;
    uint32_t moved;
    uint32_t last_alone; /* its row */
} outcome;

/* Also verifies that every row appears once, in order unless it moved, and empties the lists. */
static outcome align(void)
{
    smv_meaning a = {.rows = old_list.rows, .row_count = old_list.count, .uses = old_list.uses};
    smv_meaning b = {.rows = new_list.rows, .row_count = new_list.count, .uses = new_list.uses};
    diff_row_pairs pairs = {0};
    diff_matcher matcher = {0};
    require(diff_match(&matcher, (const smv_meaning *[]){&a, &b},
                       (const uint64_t *[]){old_list.callees, new_list.callees}, &pairs));
    outcome result = {0};
    uint32_t next[SMV_SIDE_COUNT] = {0, 0}, old_rows = 0;
    static bool seen[MOST_ROWS];
    memset(seen, 0, sizeof seen);
    for (uint32_t i = 0; i < pairs.count; i++) {
        const uint32_t *row = pairs.items[i].row;
        if (row[SMV_NEW] != SMV_NONE)
            require(row[SMV_NEW] == next[SMV_NEW]++);
        if (row[SMV_OLD] != SMV_NONE) {
            bool moved = matcher.moved.items[row[SMV_OLD]];
            require(!seen[row[SMV_OLD]] && (moved || row[SMV_OLD] >= next[SMV_OLD]));
            seen[row[SMV_OLD]] = true;
            twins[row[SMV_OLD]] = row[SMV_NEW];
            next[SMV_OLD] = moved ? next[SMV_OLD] : row[SMV_OLD];
            result.moved += moved;
            old_rows++;
        }
        if (row[SMV_OLD] == SMV_NONE || row[SMV_NEW] == SMV_NONE) {
            result.alone++;
            result.last_alone = row[row[SMV_OLD] == SMV_NONE];
        } else {
            result.changed += a.uses[row[SMV_OLD]].at.offset != b.uses[row[SMV_NEW]].at.offset;
        }
    }
    assert_int_equal(old_rows, a.row_count);
    assert_int_equal(next[SMV_NEW], b.row_count);
    free(pairs.items);
    diff_matcher_free(&matcher);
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

/* "f10 g12 -0": a call of f on line 10, of g on 12, and no call without a line. ? is unknown. */
static void add_calls(list *to, uint32_t kind, const char *text)
{
    for (char *end; *text; text = end + (*end == ' ')) {
        uint64_t callee = *text == '-'   ? CALLEE_NONE
                          : *text == '?' ? CALLEE_UNKNOWN
                                         : (uint64_t)*text;
        add_call(to, kind, (uint32_t)strtoul(text + 1, &end, 10), callee);
    }
}

/* Each old row's new one, as a digit or "-". No two rows of a pair have the same root. */
static const char *pairs_of(const char *old_calls, const char *new_calls)
{
    static char text[16];
    add_calls(&old_list, 1, old_calls);
    add_calls(&new_list, 2, new_calls);
    uint32_t count = old_list.count;
    align();
    for (uint32_t row = 0; row < count; row++)
        text[row] = "0123456789-"[twins[row] == SMV_NONE ? 10 : twins[row]];
    text[count] = '\0';
    return text;
}

static void callees_come_before_position(void **state)
{
    (void)state;
    assert_string_equal(pairs_of("s33 -0 c34 g37 a38", "s34 -0 c35 g38 n39 b39 b39 a39"), "01237");
    assert_string_equal(pairs_of("f0 g0 h0", "g0 h0 k0"), "-01");
    assert_string_equal(pairs_of("f10 g11 h12", "f10 k11 h12"), "0-2");
    assert_string_equal(pairs_of("f10 -0 h12", "f10 k0 h12"), "0-2");
}

static void lines_tell_calls_of_one_function_apart(void **state)
{
    (void)state;
    assert_string_equal(pairs_of("f10 f13 f17 f18", "f110 f117 f118"), "0-12");
    assert_string_equal(pairs_of("f10 f13 f17 f18", "f10 f13 f15 f21 f22"), "0134");
    assert_string_equal(pairs_of("?10 ?13 ?17 ?18", "?110 ?117 ?118"), "0-12");
    /* Nothing around them moved, so these are two calls. */
    assert_string_equal(pairs_of("g8 f12 h20", "g8 f15 h20"), "0-2");
}

static void reordered_blocks_keep_their_pairs(void **state)
{
    (void)state;
    assert_string_equal(pairs_of("f10 p11 p14 f19 p20", "f15 f24 p25 p19 p16"), "04312");
    assert_string_equal(pairs_of("f10 g10 h11", "g10 f10 h11"), "102");
    assert_string_equal(pairs_of("f0 -0 g0 h0 k0", "g0 h0 k0 f0 -0"), "34012");
    /* A statement that was moved down. */
    assert_string_equal(pairs_of("s1 f2 g3 h4 k5", "s1 g2 h3 f4 k5"), "03124");
}

static void roots_that_changed_rows_are_no_move(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 8; i++) {
        add_call(&old_list, i, 7, 'f');
        add_call(&new_list, (i + 1) % 8, 7, 'f');
    }
    outcome result = align();
    assert_int_equal(result.changed, 8);
    assert_int_equal(result.moved, 0);
}

static void a_huge_function_may_be_reordered_and_edited(void **state)
{
    (void)state;
    enum { ROWS = 20000, STRIDE = 7919 };
    for (uint32_t i = 0; i < ROWS; i++)
        add_call(&old_list, 1, 1 + i, 'a' + random_below(20));
    for (uint32_t i = 0; i < ROWS; i++) {
        uint32_t from = i * STRIDE % ROWS;
        add_call(&new_list, 2, 1 + from + from / 1000 * 3, old_list.callees[from]);
    }
    align();
    for (uint32_t i = 0; i < ROWS; i++)
        require(twins[i * STRIDE % ROWS] == i);
}

RUN_TESTS(TEST(callees_come_before_position), TEST(lines_tell_calls_of_one_function_apart),
          TEST(reordered_blocks_keep_their_pairs), TEST(roots_that_changed_rows_are_no_move),
          TEST(a_huge_function_may_be_reordered_and_edited),
          TEST(a_change_at_the_end_of_a_run_is_no_shift),
          TEST(lines_tell_which_of_equal_rows_is_new),
          TEST(scattered_edits_in_a_huge_function_are_found),
          TEST(a_huge_function_without_landmarks_is_aligned_too),
          TEST(unrelated_lists_of_any_shape_keep_their_rows))
