/* Checking in steps, and its limits. The kinds of finding are in check-findings.sh. */
#include "smview/check.h"
#include "base/span.h"
#include "base/strbuf.h"
#include "lib/code-fixtures.h"

enum { ROWS = 40, CALL_SIZE = 5 };

/* Each row of "calls" is inside a call but the last, which is past the end. */
static fixture faulty(void)
{
    char spec[4096];
    strbuf words = STRBUF(spec);
    strbuf_add(&words, "{'arch': 'x86_64', 'functions': [{'name': 'sound', 'size': 4},"
                       "{'name': 'calls', 'frame_size': 8, 'code': '55");
    for (unsigned i = 0; i < ROWS; i++)
        strbuf_add(&words, "e800000000");
    strbuf_add(&words, "', 'safepoints': [");
    for (unsigned i = 0; i < ROWS; i++)
        strbuf_add(&words, "{'offset': %u},", 2 + i * CALL_SIZE);
    strbuf_add(&words, "{'offset': 999}]}, {'name': 'short', 'size': 4, 'frame_size': 8,"
                       "'safepoints': [{'offset': 5}]}]}");
    return fixture_open(spec);
}

static void steps_add_findings_up_to_the_limit(void **state)
{
    (void)state;
    fixture made = faulty();
    smv_check *check = smv_check_new(made.file);
    require(check);
    const smv_check_progress *progress = smv_check_status(check);
    assert_int_equal(progress->function_count, 3);
    assert_true(smv_check_step(check, 1));
    assert_int_equal(progress->functions_done, 1);
    assert_int_equal(smv_check_count(check), 0);

    assert_true(smv_check_step(check, 1));
    assert_int_equal(progress->errors, 1);
    assert_int_equal(progress->warnings, ROWS);
    assert_int_equal(smv_check_count(check), SMV_MAX_FUNCTION_FINDINGS);
    assert_string_equal(smv_check_at(check, 0)->kind, "pc-past-end");
    assert_int_equal(smv_check_at(check, 0)->row, ROWS);

    assert_false(smv_check_step(check, 100));
    assert_false(smv_check_step(check, 100));
    assert_int_equal(smv_check_count(check), SMV_MAX_FUNCTION_FINDINGS + 1);
    assert_int_equal(smv_check_at(check, SMV_MAX_FUNCTION_FINDINGS)->function, 2);
    assert_null(smv_check_error(check));
    smv_check_free(check);
    fixture_close(made);
}

static void endless_sharing_is_refused(void **state)
{
    (void)state;
    enum { FUNCTIONS = 400, SHARED_ROWS = 500, ROOTS = 400, SPEC_SIZE = 1 << 23, DESCRIPTOR = 28 };
    char *spec = malloc(SPEC_SIZE);
    require(spec);
    strbuf words = strbuf_over(spec, SPEC_SIZE);
    strbuf_add(&words, "{'arch': 'x86_64', 'functions': [{'name': 'f', 'frame_size': 8, "
                       "'size': 1, 'safepoints': [");
    for (unsigned row = 0; row < SHARED_ROWS; row++) {
        strbuf_add(&words, "%s{'offset': %u, 'roots': [", row ? "," : "", row + 2);
        for (unsigned root = 1; root <= ROOTS; root++)
            strbuf_add(&words, "{'base':'rbp','offset':-%u}%s", root * 8,
                       root < ROOTS ? "," : "]}");
    }
    strbuf_add(&words, "]}");
    for (unsigned i = 1; i < FUNCTIONS; i++)
        strbuf_add(&words, ", {'name': 'g', 'size': 1, 'frame_size': 0}");
    strbuf_add(&words, "]}");
    fixture made = fixture_open(spec);
    free(spec);

    /* Point every descriptor at the first one's map. */
    uint8_t *first = made.built.bytes + smv_part_at(made.file, 0)->tables[0].file_offset;
    uint32_t distance = span_u32((span){first, DESCRIPTOR}, 0);
    smv_close(made.file);
    for (size_t i = 1; i < FUNCTIONS; i++)
        for (unsigned byte = 0; byte < 4; byte++)
            first[i * DESCRIPTOR + byte] = (uint8_t)((distance - i * DESCRIPTOR) >> 8 * byte);
    smv_error error;
    made.file = smv_open_memory(made.built.bytes, made.built.size, NULL, &error);
    require(made.file);

    smv_check *check = smv_check_new(made.file);
    require(check && !smv_check_step(check, FUNCTIONS) && smv_check_error(check));
    assert_int_equal(smv_check_error(check)->status, SMV_TOO_LARGE);
    assert_in_range(smv_check_status(check)->functions_done, 1, FUNCTIONS - 1);
    smv_check_free(check);
    fixture_close(made);
}

RUN_TESTS(TEST(steps_add_findings_up_to_the_limit), TEST(endless_sharing_is_refused))
