/* Work on several threads: its order, and analyses that must not depend on how many there are. */
#include "base/parallel.h"

#include <stdatomic.h>

#include "base/strbuf.h"
#include "lib/code-fixtures.h"
#include "smview/check.h"
#include "smview/diff.h"
#include "smview/stats.h"

enum { THREADS = 5, ITEMS = 20000, FUNCTIONS = 700, SPEC_SIZE = 1 << 22 };

typedef struct {
    uint32_t results[THREADS * PARALLEL_SLOTS_PER_THREAD];
    atomic_bool busy[THREADS], clashed;
    atomic_uint done;
    uint32_t merged, last;
} squares;

static void square(void *context, unsigned worker, unsigned slot, uint32_t item)
{
    squares *s = context;
    if (atomic_exchange(&s->busy[worker], true))
        s->clashed = true;
    s->results[slot] = item * item;
    s->done++;
    s->busy[worker] = false;
}

static bool take(void *context, unsigned slot, uint32_t item)
{
    squares *s = context;
    if (item != s->merged++ || s->results[slot] != item * item || s->busy[0])
        s->clashed = true;
    return item != s->last;
}

static void results_come_in_order(void **state)
{
    (void)state;
    for (unsigned threads = 1; threads <= THREADS; threads++) {
        squares s = {.last = ITEMS};
        assert_true(parallel_run(&(parallel_job){&s, threads, square, take}, ITEMS));
        assert_int_equal(s.merged, ITEMS);
        assert_int_equal(s.done, ITEMS);
        assert_false(s.clashed);
    }
}

static void a_stop_wastes_little(void **state)
{
    (void)state;
    squares s = {.last = 100};
    assert_false(parallel_run(&(parallel_job){&s, THREADS, square, take}, ITEMS));
    assert_int_equal(s.merged, 101);
    assert_in_range(s.done, 101, 101 + parallel_slots(THREADS));
    assert_false(s.clashed);
}

/* Every seventh function has a row past its end, names repeat, and one map is large. */
static fixture varied(unsigned changed_every, unsigned threads)
{
    char *spec = malloc(SPEC_SIZE);
    require(spec);
    strbuf words = strbuf_over(spec, SPEC_SIZE);
    strbuf_add(&words, "{'arch': 'x86_64', 'functions': [");
    for (unsigned i = 0; i < FUNCTIONS; i++) {
        unsigned rows = i == 333 ? 5000 : 1 + i % 9;
        strbuf_add(&words, "%s{'name': 'f%u', 'size': %u, 'frame_size': %u, 'safepoints': [",
                   i ? "," : "", i % 300, rows + (i % 7 ? 1 : 0), i % changed_every ? 64 : 80);
        for (unsigned row = 0; row < rows; row++)
            strbuf_add(&words, "%s{'offset': %u, 'roots': [{'base': 'rbp', 'offset': -%u}]}",
                       row ? "," : "", row + 2, 8 + row % 5 * 8);
        strbuf_add(&words, "]}");
    }
    strbuf_add(&words, "]}");
    fixture made = fixture_open(spec);
    free(spec);
    smv_close(made.file);
    smv_error error;
    made.file = smv_open_memory(made.built.bytes, made.built.size,
                                &(smv_options){.threads = threads}, &error);
    require(made.file);
    return made;
}

static void findings_keep_the_order_of_the_file(void **state)
{
    (void)state;
    fixture made = varied(FUNCTIONS, THREADS);
    smv_check *check = smv_check_new(made.file);
    require(check);
    while (smv_check_step(check, 250))
        continue;
    assert_null(smv_check_error(check));
    assert_int_equal(smv_check_status(check)->functions_done, FUNCTIONS);
    uint32_t errors = 0;
    for (uint32_t i = 0; i < smv_check_count(check); i++) {
        const smv_finding *finding = smv_check_at(check, i);
        assert_true(!i || finding->function >= smv_check_at(check, i - 1)->function);
        if (finding->severity == SMV_ERROR)
            assert_int_equal(finding->function, 7 * errors++);
    }
    assert_int_equal(errors, FUNCTIONS / 7);
    smv_check_free(check);
    fixture_close(made);
}

static void stats_in_steps_equal_those_of_one_thread(void **state)
{
    (void)state;
    fixture one = varied(3, 1), several = varied(3, THREADS);
    smv_stats *expected = smv_stats_new(one.file);
    smv_survey *survey = smv_survey_begin(several.file);
    require(expected && survey && smv_survey_continue(survey, FUNCTIONS / 2));
    assert_in_range(smv_survey_percent(survey), 49, 50);
    assert_false(smv_survey_continue(survey, FUNCTIONS));
    assert_int_equal(smv_survey_percent(survey), 100);
    smv_stats *stats = smv_survey_finish(survey);
    require(stats);
    assert_int_equal(stats->maps, FUNCTIONS);
    assert_int_equal(stats->largest[0].function, 333);
    assert_int_equal(stats->rows, expected->rows);
    assert_memory_equal(stats->shares, expected->shares, sizeof stats->shares);

    survey = smv_survey_begin(several.file);
    require(survey && smv_survey_continue(survey, 1));
    assert_null(smv_survey_finish(survey));
    smv_stats_free(stats);
    smv_stats_free(expected);
    fixture_close(one);
    fixture_close(several);
}

static void a_diff_in_steps_pairs_namesakes_in_order(void **state)
{
    (void)state;
    fixture before = varied(FUNCTIONS, THREADS), after = varied(10, 1);
    smv_error error;
    smv_diff *diff = smv_diff_begin(before.file, after.file, false, &error);
    require(diff);
    unsigned steps = 0;
    for (unsigned percent = 0; percent < 100; percent = smv_diff_percent(diff), steps++) {
        assert_int_equal(smv_diff_continue(diff, 100, &error), SMV_OK);
        assert_in_range(smv_diff_percent(diff), percent, 100);
    }
    assert_in_range(steps, FUNCTIONS / 100, 2 * FUNCTIONS / 100);
    assert_int_equal(smv_diff_pair_count(diff), FUNCTIONS);
    for (uint32_t i = 0; i < FUNCTIONS; i++) {
        assert_int_equal(smv_diff_pair(diff, i)->function[SMV_NEW], i);
        assert_int_equal(smv_diff_pair(diff, i)->differs, i && i % 10 == 0 ? SMV_DIFFERS_FRAME : 0);
    }
    assert_int_equal(smv_diff_state_count(diff, SMV_DIFF_CHANGED), FUNCTIONS / 10 - 1);
    smv_diff_free(diff);
    fixture_close(before);
    fixture_close(after);
}

RUN_TESTS(TEST(results_come_in_order), TEST(a_stop_wastes_little),
          TEST(findings_keep_the_order_of_the_file), TEST(stats_in_steps_equal_those_of_one_thread),
          TEST(a_diff_in_steps_pairs_namesakes_in_order))
