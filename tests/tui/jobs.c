/* Long work: the screen goes on while it runs, and Esc puts things back. No test reads a clock. */
#include <semaphore.h>

#include "lib/replay.h"
#include "tui/screens/compare.h"
#include "tui/term/job.h"

/* A job that does not end until the test lets it. */
typedef struct {
    job_list list;
    job task;
    sem_t halfway, may_end;
    bool told_to_go_on;
    int runs, finished, undone;
} gate;

static void run_to_the_gate(void *context, job *self)
{
    gate *g = context;
    g->runs++;
    job_report(self, 2, 5);
    sem_post(&g->halfway);
    sem_wait(&g->may_end);
    g->told_to_go_on = job_report(self, 5, 5);
}

static void count_finish(void *context)
{
    ((gate *)context)->finished++;
}

static void count_undo(void *context)
{
    ((gate *)context)->undone++;
}

static void start_gated(gate *g, job_length length)
{
    static const job_type type = {
        .run = run_to_the_gate, .finish = count_finish, .undo = count_undo};
    *g = (gate){0};
    require(sem_init(&g->halfway, 0, 0) == 0 && sem_init(&g->may_end, 0, 0) == 0);
    jobs_open(&g->list);
    jobs_add(&g->list, &g->task, &type, g);
    job_start(&g->task, "waiting", length);
    assert_int_equal(jobs_work(&g->list), WORK_BUSY);
    sem_wait(&g->halfway);
}

static void open_gate(gate *g)
{
    sem_post(&g->may_end);
    jobs_wait(&g->list);
    jobs_close(&g->list);
}

static bool describes(const gate *g, const char *expected)
{
    char text[128];
    strbuf words = STRBUF(text);
    jobs_describe(&g->list, &words);
    return strstr(text, expected);
}

static void a_job_shows_progress_and_finishes_once(void **state)
{
    (void)state;
    gate g;
    start_gated(&g, JOB_LONG);
    assert_true(describes(&g, "waiting 40% · Esc stops"));
    assert_false(jobs_hold(&g.list, &(event){.kind = EVENT_KEY, .key = 'j'}));
    assert_int_equal(g.finished, 0);
    open_gate(&g);
    assert_true(g.told_to_go_on && g.finished == 1 && g.undone == 0);
}

static void cancelling_does_not_wait_for_the_job(void **state)
{
    (void)state;
    gate g;
    start_gated(&g, JOB_BRIEF);
    assert_false(jobs_hold(&g.list, &(event){.kind = EVENT_KEY, .key = PRESS_ESCAPE}));
    assert_true(jobs_cancel(&g.list));
    assert_int_equal(g.undone, 1);
    assert_false(describes(&g, "waiting"));
    assert_false(jobs_cancel(&g.list));
    open_gate(&g);
    assert_true(!g.told_to_go_on && g.finished == 0);
}

static void a_new_start_follows_the_old_run(void **state)
{
    (void)state;
    gate g;
    start_gated(&g, JOB_LONG);
    job_start(&g.task, "waiting", JOB_INSTANT);
    assert_int_equal(g.runs, 1);
    sem_post(&g.may_end);
    open_gate(&g);
    assert_true(g.runs == 2 && g.finished == 1);
}

static void a_quiet_job_leaves_esc_to_the_screen(void **state)
{
    (void)state;
    gate g;
    start_gated(&g, JOB_QUIET);
    assert_false(describes(&g, "Esc") || jobs_cancel(&g.list));
    open_gate(&g);
    assert_int_equal(g.finished, 1);
}

/* Synthetic: "zebra", then "long" with 1,500 rows, then more functions than are sorted at once. */
static smv_built large_program(unsigned frame_size)
{
    spec_text spec;
    spec_begin(&spec);
    FILE *out = spec.out;
    fputs("{'name': 'zebra', 'frame_size': 8, "
          "'safepoints': [{'offset': 7}]}, "
          "{'name': 'long', 'frame_size': 8, 'safepoints': [{'offset': 1}",
          out);
    for (unsigned row = 2; row <= 1500; row++)
        fprintf(out, ", {'offset': %u}", row);
    fputs("]}", out);
    for (unsigned i = 0; i < 5000; i++)
        fprintf(out, ", {'name': 'f%04u', 'frame_size': %u}", i, frame_size);
    return spec_end(&spec);
}

static void start_hurried(void)
{
    start_built(large_program(8));
    replay.hurried = true;
}

static void let_jobs_end(void)
{
    replay.hurried = false;
    redraw();
}

static void esc_stops_a_sort_and_keeps_the_order(void **state)
{
    (void)state;
    start_hurried();
    press("s");
    shows("sorting · Esc stops");
    shows("zebra");
    press("Esc");
    let_jobs_end();
    shows("Stopped.");
    shows("zebra");
    lacks("name▲");
    press("s");
    shows("name▲");
    lacks("zebra");
}

static void esc_after_r_brings_back_the_readable_names(void **state)
{
    (void)state;
    start_built(large_program(8));
    press("s");
    replay.hurried = true;
    press("r Esc");
    let_jobs_end();
    shows("name▲");
    lacks("raw name");
}

static void esc_stops_a_filter_and_brings_back_the_one_before(void **state)
{
    (void)state;
    start_built(large_program(8));
    press("/ f 4 9 Enter");
    shows("100 matches");
    press("/ Backspace Backspace 1");
    shows("1000 matches");
    replay.hurried = true;
    press("2 3 Enter Esc");
    shows("Stopped.");
    let_jobs_end();
    shows("100 matches");
    shows("f4900");
}

static void stepping_waits_for_the_function_that_a_job_will_select(void **state)
{
    (void)state;
    start_hurried();
    press("/ f 4 9 Enter d");
    assert_true(replay.postponed);
    while (replay.postponed)
        press("d");
    shows("may select another function");
    let_jobs_end();
    press("d");
    shows("read on");
    assert_int_equal(browser_selection(replay.shown)->function, 4902);
}

static void a_jump_holds_against_a_filter_that_ends_later(void **state)
{
    (void)state;
    start_hurried();
    press("/ f 4 9 Enter");
    browser_show(replay.shown, 7, (choice){0});
    let_jobs_end();
    assert_int_equal(browser_selection(replay.shown)->function, 7);
    lacks("matches");
}

static void help_stays_open_when_a_search_ends(void **state)
{
    (void)state;
    start_hurried();
    press(": f 0 0 0 5 Enter");
    do
        press("?");
    while (replay.postponed);
    let_jobs_end();
    shows("Help");
    assert_int_equal(browser_selection(replay.shown)->function, 7);
}

static void a_long_function_can_be_left_or_stopped(void **state)
{
    (void)state;
    start_hurried();
    press("Down");
    shows("decoding · Esc stops");
    press("Down");
    lacks("decoding");
    assert_int_equal(browser_selection(replay.shown)->function, 2);
    press("Up Esc");
    let_jobs_end();
    lacks("+0x1 ");
    press("Right");
    assert_true(replay.postponed);
    press("Right End");
    assert_int_equal(browser_selection(replay.shown)->row, 1499);
}

static void the_list_counts_long_functions_aside(void **state)
{
    (void)state;
    start_built(large_program(8));
    shows("1500");
    replay.hurried = true;
    browser *fresh = browser_new(replay.file, &(browser_options){.path = "built"});
    stack_release(&replay.stack);
    start_screen(browser_screen(fresh));
    shows("grouping");
    shows("long");
    lacks("1500");
    let_jobs_end();
    shows("1500");
}

static void esc_stops_a_check_and_c_goes_on(void **state)
{
    (void)state;
    start_hurried();
    press("c");
    shows("checking · Esc stops");
    press("Esc");
    let_jobs_end();
    lacks("in 5002 functions");
    press("c");
    shows("in 5002 functions");
}

static void a_comparison_shows_progress(void **state)
{
    (void)state;
    smv_built built[] = {large_program(8), large_program(24)};
    smv_error error;
    compared_files files = {.paths = {"before", "after"}};
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++)
        files.files[side] = smv_open_memory(built[side].bytes, built[side].size, NULL, &error);
    files.diff = smv_diff_begin(files.files[SMV_OLD], files.files[SMV_NEW], false, &error);
    stop();
    replay.hurried = true;
    start_screen(compare_open(&files));
    shows("comparing · Esc stops");
    let_jobs_end();
    shows("5000 changed");
    stop();
    smv_diff_free(files.diff);
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
        smv_close(files.files[side]);
        free(built[side].bytes);
    }
}

RUN_TESTS(TEST(a_job_shows_progress_and_finishes_once), TEST(cancelling_does_not_wait_for_the_job),
          TEST(a_new_start_follows_the_old_run), TEST(a_quiet_job_leaves_esc_to_the_screen),
          TEST(esc_stops_a_sort_and_keeps_the_order),
          TEST(esc_after_r_brings_back_the_readable_names),
          TEST(esc_stops_a_filter_and_brings_back_the_one_before),
          TEST(stepping_waits_for_the_function_that_a_job_will_select),
          TEST(a_jump_holds_against_a_filter_that_ends_later),
          TEST(help_stays_open_when_a_search_ends), TEST(a_long_function_can_be_left_or_stopped),
          TEST(the_list_counts_long_functions_aside), TEST(esc_stops_a_check_and_c_goes_on),
          TEST(a_comparison_shows_progress), TEST(closes_cleanly))
