/* What the program's tests cannot reach: a selected function, a reused handle, rows with ranges. */
#include "lib/unit.h"

#include <stdio.h>
#include <string.h>

#include "analysis/lookup/state.h"
#include "smview/build.h"
#include "smview/find.h"
#include "smview/lookup.h"

static const char spec[] =
    "{\"arch\": \"x86_64\", \"functions\": [{\"name\": \"foo\", \"address\": \"0x4a100\", "
    "\"size\": 160, \"frame_size\": 16, \"safepoints\": [{\"offset\": 42}, {\"offset\": 92}]}]}";

typedef struct {
    smv_built built;
    smv_file *file;
    smv_lookup *lookup;
} fixture;

static fixture open_spec(const char *text)
{
    fixture f;
    smv_error error;
    require(smv_build(text, strlen(text), &f.built, &error) == SMV_OK);
    f.file = smv_open_memory(f.built.bytes, f.built.size, NULL, &error);
    require(f.file);
    f.lookup = smv_lookup_new(f.file, NULL);
    require(f.lookup);
    return f;
}

static void close_fixture(fixture f)
{
    smv_lookup_free(f.lookup);
    smv_close(f.file);
    free(f.built.bytes);
}

static const smv_answer *only_answer(fixture f, const char *text)
{
    smv_error error;
    require(smv_lookup_run(f.lookup, text, strlen(text), &error) == SMV_OK);
    require(smv_lookup_answer_count(f.lookup) == 1);
    return smv_lookup_answer_at(f.lookup, 0);
}

static void an_offset_is_in_the_selected_function(void **state)
{
    (void)state;
    fixture f = open_spec(spec);
    smv_error error;
    assert_int_equal(smv_lookup_run(f.lookup, "+0x5c", 5, &error), SMV_INVALID);
    smv_lookup_set_function(f.lookup, 0);
    assert_int_equal(only_answer(f, "+0x5c")->row, 1);
    const smv_answer *answer = only_answer(f, "+ 50");
    assert_int_equal(answer->verdict, SMV_BETWEEN);
    assert_int_equal(answer->before, 0);
    assert_int_equal(answer->after, 1);
    close_fixture(f);
}

/* Synthetic. big is long enough to hold what is also a name, 0xadd, and an address, 0x4a15c. */
static const char jumps[] =
    "{\"arch\": \"x86_64\", \"functions\": ["
    "{\"name\": \"foo\", \"file\": \"main.cj\", \"address\": \"0x4a100\", \"size\": 400,"
    " \"frame_size\": 16, \"safepoints\": [{\"offset\": 92, \"line\": 10},"
    " {\"offset\": 235, \"line\": 12}, {\"offset\": 293, \"line\": 12}]},"
    "{\"name\": \"add\", \"address\": \"0x4a300\", \"size\": 16, \"frame_size\": 16,"
    " \"safepoints\": [{\"offset\": 8}]},"
    "{\"name\": \"line\", \"address\": \"0x4a400\", \"size\": 16, \"frame_size\": 16,"
    " \"safepoints\": [{\"offset\": 10}]},"
    "{\"name\": \"big\", \"address\": \"0x50000\", \"size\": 400000, \"frame_size\": 16,"
    " \"safepoints\": [{\"offset\": 2781}]}]}";

/* Each answer as "foo+eb", with "~" after one off a row and "?" after a guess; or why it fails. */
static const char *answers(fixture f, const char *text)
{
    static char list[1024];
    strbuf words = STRBUF(list);
    smv_error error;
    if (smv_lookup_run(f.lookup, text, strlen(text), &error) != SMV_OK)
        strbuf_put(&words, error.message);
    for (uint32_t i = 0; i < smv_lookup_answer_count(f.lookup); i++) {
        const smv_answer *answer = smv_lookup_answer_at(f.lookup, i);
        if (answer->verdict == SMV_OUTSIDE)
            strbuf_put(&words, answer->how);
        else
            strbuf_add(&words, "%s%s+%x%s%s", i ? " " : "",
                       smv_function_label(f.file, answer->function), (unsigned)answer->offset,
                       answer->verdict == SMV_SAFEPOINT ? "" : "~", answer->guess ? "?" : "");
    }
    return list;
}

static void a_number_or_a_line_is_in_the_selected_function(void **state)
{
    static const struct {
        uint32_t selected;
        const char *query, *answers;
    } cases[] = {
        {0, "0xeb", "foo+eb"},
        {0, "eb", "foo+eb"},
        {0, "+eb", "foo+eb"},
        {0, "235", "foo+eb"},
        {0, "236", "foo+ec~"},
        {0, "125", "foo+125? foo+7d~"},
        {0, "+125", "foo+7d~ foo+125?"},
        {0, "foo+125", "foo+7d~"},
        {0, "add", "add+8"},
        {0, "#1", "add+8"},
        {0, "4a308", "add+8"},
        {0, "0x500",
         "+0x500 is past the end of foo, at +0x190 (hex offset in the selected function)"},
        {3, "add", "big+add add+8"},
        {3, "0x4a15c", "foo+5c big+4a15c~"},
        {3, "0x4a15d", "big+4a15d~ foo+5d~"},
        {0, ":12", "foo+eb foo+125"},
        {0, " : 12", "foo+eb foo+125"},
        {0, "line 12", "foo+eb foo+125"},
        {0, "Line: 12", "foo+eb foo+125"},
        {0, "line 10", "foo+5c line+a"},
        {0, ":11", "foo+0~"},
        {0, ":13",
         "line 13 is past the last safepoint of foo, on line 12; for any function, write "
         "main.cj:13"},
        {1, ":12", "the safepoints of add record no lines"},
        {SMV_NONE, "line 12", "line+c~"},
        {SMV_NONE, ":12", "':12' needs a function or a file: write NAME:12 or FILE:12"},
    };
    (void)state;
    fixture f = open_spec(jumps);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        smv_lookup_set_function(f.lookup, cases[i].selected);
        assert_string_equal(answers(f, cases[i].query), cases[i].answers);
    }
    close_fixture(f);
}

static void a_typed_base_lasts_for_its_run(void **state)
{
    (void)state;
    fixture f = open_spec(spec);
    uint64_t base;
    assert_string_equal(answers(f, "base 0x555555554000"), "");
    assert_true(smv_lookup_base(f.lookup, &base));
    assert_int_equal(base, 0x555555554000);
    assert_string_equal(answers(f, "foo+92"), "foo+5c");
    assert_false(smv_lookup_base(f.lookup, &base));
    close_fixture(f);
}

static const char *completions(fixture f, const char *text)
{
    static char list[1024];
    strbuf words = STRBUF(list);
    smv_matches matches;
    smv_error error;
    smv_status status = smv_complete_name(f.file, text, &matches, &error);
    assert_int_equal(status, matches.count ? SMV_OK : SMV_NOT_FOUND);
    for (uint32_t i = 0; i < matches.count; i++)
        strbuf_add(&words, "%s%u", i ? " " : "", (unsigned)matches.functions[i]);
    free(matches.functions);
    return list;
}

static void names_are_completed(void **state)
{
    (void)state;
    fixture f = open_spec("{\"arch\": \"x86_64\", \"functions\": ["
                          "{\"name\": \"a.totals.f\", \"size\": 8},"
                          "{\"name\": \"a.totalWeight\", \"size\": 8},"
                          "{\"name\": \"a.totally\", \"size\": 8},"
                          "{\"name\": \"shop.Cart.total\", \"size\": 8},"
                          "{\"name\": \"a.subtotal\", \"size\": 8},"
                          "{\"name\": \"x/y.(*Box[...]).Get\", \"size\": 8},"
                          "{\"name\": \"_CN4shop3BagIG_E3mapIG0_HG_\", \"size\": 8}]}");
    assert_string_equal(completions(f, "total"), "3 2 1 0");
    assert_string_equal(completions(f, "TOTALW"), "1");
    assert_string_equal(completions(f, "shop::"), "3 6");
    assert_string_equal(completions(f, "Bag.m"), "6");
    assert_string_equal(completions(f, "_CN4sh"), "6");
    assert_string_equal(completions(f, "box.g"), "5");
    assert_string_equal(completions(f, "y.("), "5");
    assert_string_equal(completions(f, "Cart.totla"), "3");
    assert_string_equal(completions(f, "nothing"), "");
    close_fixture(f);
}

static void an_inferred_base_ends_with_its_run(void **state)
{
    (void)state;
    fixture f = open_spec(spec);
    assert_int_equal(only_answer(f, "#1 0x7f000004a15c in foo ()")->row, 1);
    assert_int_equal(only_answer(f, "0x7f000004a15c")->verdict, SMV_OUTSIDE);
    smv_lookup_set_base(f.lookup, 0x7f0000000000);
    assert_int_equal(only_answer(f, "0x7f000004a15c")->row, 1);
    close_fixture(f);
}

static void a_line_cut_anywhere_gets_an_answer_or_a_message(void **state)
{
    static const char *const lines[] = {
        "#1  0x000055555559e15c in foo (a=1) at main.cj:12",
        "=> 0x55555559e15c <foo+92>:  mov (%rsp),%rax",
        "frame #1: 0x000055555559e15c app`foo + 92 at main.cj:12",
        "55555559e15c foo+0x5c (/opt/app (deleted))",
        "\033[31mat default::foo<T>(/src/main.cj:12)\033]8;;x\a\xef\xbb\xbf",
        "start ip: 0x55555559e100 frame pc: 0x55555559e15c",
        "#01 pc 000000000004a158  /data/app (foo+88) (BuildId: 0123abcd)",
        "foo(0x1)\n/src/main.go:12 +0x5c fp=0xc00004e780 pc=0x44a15c",
        "{\"log\":\"at foo()(:0)\\n\\ud83d\\ude00\\x41\",\"a\":[\"b\"]} k=\"foo 0x5c\"",
        "01 0000002d`1234f7a0 00007ff6`1234abcd app!foo+0x5c [C:\\m.cj @ 12]",
        "#1 0x55555559e15b in foo /m.c:1 (/opt/app+0x4a15b) (BuildId: 01)",
        "symbol=a<b>(c) start_ip=0x59e104 frame_ip=0x59e155 pc_off=81 fa=0x7ffe1000",
        "555555554000-55555555a000 r--p 00000000 08:01 77 /opt/app",
    };
    (void)state;
    fixture f = open_spec(spec);
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        for (size_t start = 0, length = strlen(lines[i]); start < length; start++) {
            for (size_t end = start; end <= length; end++) {
                smv_error error;
                smv_status status = smv_lookup_run(f.lookup, lines[i] + start, end - start, &error);
                assert_int_equal(status, smv_lookup_answer_count(f.lookup) ? SMV_OK : SMV_INVALID);
            }
        }
    }
    close_fixture(f);
}

static void a_large_file_can_be_indexed_in_steps(void **state)
{
    (void)state;
    enum { FUNCTIONS = 3000 };
    static char text[FUNCTIONS * 32];
    char *end = stpcpy(text, "{\"arch\": \"x86_64\", \"functions\": [");
    for (int i = 0; i < FUNCTIONS; i++)
        end +=
            sprintf(end, "{\"name\": \"f%d\", \"size\": 8}%s", i, i + 1 < FUNCTIONS ? "," : "]}");
    fixture f = open_spec(text);
    smv_error error;
    unsigned percent;
    smv_lookup_defer_indexing(f.lookup);
    assert_int_not_equal(smv_lookup_run(f.lookup, "f7", 2, &error), SMV_OK);
    assert_true(smv_lookup_is_indexing(f.lookup, &percent));
    assert_in_range(percent, 1, 99);
    while (smv_lookup_index_some(f.lookup))
        continue;
    assert_int_equal(only_answer(f, "f7")->function, 7);
    assert_false(smv_lookup_is_indexing(f.lookup, &percent));
    smv_matches matches;
    require(smv_complete_name(f.file, "f2", &matches, &error) == SMV_OK);
    assert_int_equal(matches.count, 200);
    assert_int_equal(matches.functions[0], 2);
    assert_int_equal(matches.functions[199], 2088);
    free(matches.functions);
    close_fixture(f);
}

static void a_row_holds_for_its_range(void **state)
{
    (void)state;
    static const brief_row rows[] = {
        {.offset = 4, .end = 10}, {.offset = 10, .end = 12}, {.offset = 20}, {30, .end = 32}};
    static const struct {
        uint64_t offset;
        uint32_t row;
    } cases[] = {{3, SMV_NONE},  {4, 0},  {9, 0},         {10, 1}, {11, 1},
                 {12, SMV_NONE}, {20, 2}, {21, SMV_NONE}, {31, 3}, {32, SMV_NONE}};
    enum { COUNT = COUNT_OF(rows) };
    brief_map *map = calloc(1, sizeof *map + sizeof rows);
    require(map);
    map->count = COUNT;
    for (int reversed = 0; reversed < 2; reversed++) {
        map->unsorted = reversed;
        for (uint32_t i = 0; i < COUNT; i++)
            map->rows[i] = rows[reversed ? COUNT - 1 - i : i];
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            uint32_t row = cases[i].row;
            assert_int_equal(rows_at(map, cases[i].offset),
                             reversed && row != SMV_NONE ? COUNT - 1 - row : row);
        }
    }
    free(map);
}

RUN_TESTS(TEST(a_number_or_a_line_is_in_the_selected_function),
          TEST(a_typed_base_lasts_for_its_run), TEST(names_are_completed),
          TEST(a_row_holds_for_its_range), TEST(a_large_file_can_be_indexed_in_steps),
          TEST(an_offset_is_in_the_selected_function), TEST(an_inferred_base_ends_with_its_run),
          TEST(a_line_cut_anywhere_gets_an_answer_or_a_message))
