/* Searches of a synthetic program, and the ways to type and mistype their terms. */
#include "smview/search.h"

#include <stdio.h>
#include <string.h>

#include "lib/unit.h"
#include "smview/build.h"

#define RBX "{\"register\": \"rbx\"}"
#define SLOT(offset) "{\"base\": \"rbp\", \"offset\": " #offset "}"

/*
 * 0 calls 1, the nameless 0x1304, rax and 1 again, this time without a row.
 * 1 calls itself, and jumps to its own start. 2 calls into the middle of 1, and then jumps to 1.
 */
/* clang-format off */
static const char spec[] =
    "{\"arch\": \"x86_64\", \"functions\": ["
    "{\"name\": \"_CN4shop4Cart5totalHv\", \"address\": \"0x1004\", \"file\": \"My Cart（1）.cj\","
    " \"frame_size\": 72, \"code\": \"55 e8fa000000 e8f5020000 ffd0 e8ee000000 c3\", \"safepoints\": ["
    "  {\"offset\": 6, \"line\": 10, \"roots\": [" RBX "]},"
    "  {\"offset\": 11, \"line\": 20, \"roots\": [" SLOT(-16) ", " SLOT(-24) "]},"
    "  {\"offset\": 13}]},"
    "{\"name\": \"_CN4shop3addHll\", \"address\": \"0x1104\", \"frame_size\": 8,"
    " \"code\": \"55 e8faffffff ebf8\", \"safepoints\": [{\"offset\": 6, \"line\": 3}]},"
    "{\"name\": \"Frame<T>.operator > go:id\", \"address\": \"0x1204\", \"frame_size\": 8,"
    " \"code\": \"55 e8fbfeffff e9f5feffff\", \"safepoints\": [{\"offset\": 6}]}]}";
/* clang-format on */

static smv_built built;
static smv_file *file;

static int open_example(void **state)
{
    (void)state;
    smv_error error;
    require(smv_build(spec, sizeof spec - 1, &built, &error) == SMV_OK);
    file = smv_open_memory(built.bytes, built.size, &(smv_options){.threads = 2}, &error);
    return !file;
}

static int close_example(void **state)
{
    (void)state;
    smv_close(file);
    free(built.bytes);
    return 0;
}

/* Runs the search and frees it. Each hit is "FUNCTION+OFFSET", with "?" if it has no row. */
static const char *hits_of(smv_search *search, bool with_callees)
{
    static char text[512];
    smv_error error;
    for (uint32_t steps = 0; smv_search_percent(search) < 100; steps++) {
        assert_int_equal(smv_search_percent(search), 100 * steps / 3);
        assert_int_equal(smv_search_continue(search, 1, &error), SMV_OK);
    }
    char *end = stpcpy(text, "");
    for (uint32_t i = 0; i < smv_search_count(search); i++) {
        const smv_hit *hit = smv_search_at(search, i);
        end += sprintf(end, "%s%u+%u%s", i ? " " : "", hit->function, hit->offset,
                       hit->row == SMV_NONE ? "?" : "");
        if (with_callees)
            end += sprintf(end, " line %u roots %u %s;", hit->line, hit->roots,
                           hit->callee ? hit->callee : "-");
    }
    assert_int_equal(smv_search_unread_count(search), 0);
    smv_search_free(search);
    return text;
}

static void expect(const char *terms, const char *hits)
{
    smv_error error;
    smv_search *search = smv_search_begin(file, terms, &error);
    if (!search)
        fail_msg("'%s': %s", terms, error.message);
    const char *found = hits_of(search, false);
    if (strcmp(found, hits) != 0)
        fail_msg("'%s' finds '%s'", terms, found);
}

static void expect_refusal(const char *terms, const char *words)
{
    smv_error error;
    if (smv_search_begin(file, terms, &error))
        fail_msg("'%s' is accepted", terms);
    if (error.status != SMV_INVALID || !strstr(error.message, words))
        fail_msg("'%s': %s", terms, error.message);
}

static void hits_name_their_callees(void **state)
{
    (void)state;
    smv_error error;
    assert_string_equal(hits_of(smv_search_begin(file, "", &error), true),
                        "0+6 line 10 roots 1 shop.add(Int64, Int64); 0+11 line 20 roots 2 0x1304; "
                        "0+13 line 0 roots 0 -; 1+6 line 3 roots 0 shop.add(Int64, Int64); "
                        "2+6 line 0 roots 0 shop.add(Int64, Int64)+0x1;");
    char text[SMV_MAX_NAME];
    uint32_t callee;
    smv_code *code = smv_code_new();
    require(code && smv_code_read(code, file, 0, &error) == SMV_OK);
    assert_string_equal(smv_code_callee(code, 6, text, &callee), "shop.add(Int64, Int64)");
    assert_int_equal(callee, 1);
    assert_null(smv_code_callee(code, 1, text, &callee));
    assert_int_equal(callee, SMV_NONE);
    smv_code_free(code);
}

static void row_terms_hold_for_one_row(void **state)
{
    (void)state;
    expect("calls:add", "0+6 1+6 2+6");
    expect("calls:3addHll total", "0+6");
    expect("calls:/^shop.*\\)$/", "0+6 1+6");
    expect("calls:add(Int64, Int64) line:3", "1+6");
    expect("!calls:add", "0+11 0+13");
    expect("calls:add roots>1", "");
    expect("uses:rbx line:20", "");
    expect("uses:[rbp-24]", "0+11");
    expect("no:roots cart", "0+13");
    expect("line<=10", "0+6 1+6");
    expect("line!=10", "0+11 1+6");
    expect("rows=3 offset>6", "0+11 0+13");
    expect("size<9", "1+6");
}

static void terms_are_taken_as_people_type_them(void **state)
{
    (void)state;
    static const char *const ways[] = {
        "roots>1",
        "ROOTS > 1",
        "roots >1",
        "roots> 1",
        "'roots > 1'",
        "“roots>=0x2”",
        "roots:2",
        "roots:>1",
        "roots=>2",
        "roots==2",
        "ｒｏｏｔｓ＞１",
        "roots》1",
        "roots\u3000≥\u00a02",
        "!\"roots<2\"",
        "line：20",
        "line:11-20",
        "line: 11 - 20",
        "line=11..0x14",
        "line:11–20",
        "offset=b",
        "offset:+0xb",
        "calls: 0x13",
        "calls:'0x1304'",
        "calls:\"/^0X/\"",
        "calls:/^0x|a z/i",
    };
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++)
        expect(ways[i], "0+11");
    expect("file:\"my cart（1）\" line:10", "0+6");
}

static void names_that_look_like_terms_are_found(void **state)
{
    (void)state;
    static const char *const names[] = {"Frame<T>", "frame",     "operator >",  "\"operator >\"",
                                        "go:id",    "/\\<T\\>/", "name:frame<", "/r > g/"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        expect(names[i], "2+6");
    expect("Array<Int64>", "");
    expect("\"> operator\"", "");
}

static void mistakes_are_errors(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"root>5", "root>5: not a term, nor part of any name; did you mean roots>5?"},
        {"cart rotos >= 5", "did you mean roots>=5?"},
        {"\"root > 5\"", "did you mean roots>5?"},
        {"cals:Add", "did you mean calls:Add?"},
        {"callee=add", "did you mean calls:add?"},
        {"cart.cj:10", "did you mean file:cart.cj line:10?"},
        {"+0xb", "did you mean offset=0xb?"},
        {"colour:red", "terms look like"},
        {"5<roots", "terms look like"},
        {"roots>x", "roots>x: roots is compared with a whole number"},
        {"roots>1.5", "whole number"},
        {"roots>18446744073709551616", "whole number"},
        {"line:20-10", "ends before it starts"},
        {"roots>", "half typed"},
        {"has:de", "it could be has:derived has:deopt"},
        {"calls:", "half typed"},
        {"calls: roots>5", "half typed"},
        {"calls:/add", "with a slash at its end"},
        {"calls:\"add", "half typed"},
        {"roots", "which a shell wants in quotes"},
        {"frame 8", "needs a comparison"},
        {"line:3 or line:10", "all terms must hold"},
        {"/[a/", "not a regular expression"},
        {"/\\p{L}/", "backslash"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_refusal(cases[i][0], cases[i][1]);
}

static void slow_patterns_are_refused(void **state)
{
    (void)state;
    expect_refusal("/(a*)\\1b/", "back-references");
    static const char *const slow[] = {"/a{999}{999}/", "/a++++++++++++++++++++++++/", "/(a*)*b/",
                                       "/a.*a.{40}b/", "/(\\b|^)(\\b|^)(\\b|^)(\\b|^)(\\b|^)/"};
    for (size_t i = 0; i < sizeof slow / sizeof *slow; i++)
        expect_refusal(slow[i], "too long");
    expect("/^([a-z]+\\.)+[A-Z]\\w*\\.(total|sum)\\(.*\\)$/ line:10", "0+6");
    expect("/^a$|^b$|^c$|^d$|^e$|[a-z]+[0-9a-f]{16}/", "");
}

static void callers_include_jumps_and_calls_without_rows(void **state)
{
    (void)state;
    smv_error error;
    assert_string_equal(hits_of(smv_search_callers(file, 1, &error), false),
                        "0+6 0+13? 1+6 2+6 2+6?");
    assert_string_equal(hits_of(smv_search_callers(file, 0, &error), false), "");
}

#define WITH_EXAMPLE(name) cmocka_unit_test_setup_teardown(name, open_example, close_example)

RUN_TESTS(WITH_EXAMPLE(hits_name_their_callees), WITH_EXAMPLE(row_terms_hold_for_one_row),
          WITH_EXAMPLE(terms_are_taken_as_people_type_them),
          WITH_EXAMPLE(names_that_look_like_terms_are_found), WITH_EXAMPLE(mistakes_are_errors),
          WITH_EXAMPLE(slow_patterns_are_refused),
          WITH_EXAMPLE(callers_include_jumps_and_calls_without_rows))
