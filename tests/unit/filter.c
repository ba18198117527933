#include "smview/filter.h"

#include <string.h>

#include "lib/unit.h"
#include "smview/build.h"

#define RBX "{\"register\": \"rbx\"}"
#define SLOT(offset) "{\"base\": \"rbp\", \"offset\": " #offset "}"

/* Tests name these functions by their numbers. The last is damaged after it is built. */
/* clang-format off */
static const char spec[] =
    "{\"arch\": \"x86_64\", \"functions\": ["
    "{\"name\": \"_CN4shop4Cart5totalHv\", \"directory\": \"C:\\\\src\", \"file\": \"cart.cj\","
    " \"frame_size\": 72, \"safepoints\": [{\"offset\": 1, \"roots\": [" SLOT(-40) "],"
    " \"derived\": [{\"location\": {\"register\": \"r12\"}, \"base\": " SLOT(-40) "}]}]},"
    "{\"name\": \"_CN4mail4shopHv\", \"file\": \"mail.cj\", \"frame_size\": 8000,"
    " \"safepoints\": [{\"offset\": 1, \"roots\": [" SLOT(-16) ", " SLOT(-7000) "]}]},"
    "{\"name\": \"hash_notes\", \"frame_size\": 24,"
    " \"safepoints\": [{\"offset\": 1, \"stack_pointers\": [" RBX "]}]},"
    "{\"name\": \"entry\"},"
    "{\"name\": \"leaf\", \"frame_size\": 8},"
    "{\"name\": \"broken\", \"frame_size\": 8}]}";
/* clang-format on */

static smv_built built;
static smv_file *file;
static smv_filter *filter;

static int open_example(void **state)
{
    (void)state;
    smv_error error;
    require(smv_build(spec, sizeof spec - 1, &built, &error) == SMV_OK);
    file = smv_open_memory(built.bytes, built.size, NULL, &error);
    require(file);
    const smv_table *table = smv_part_at(file, 0)->tables;
    while (!table->holds_maps)
        table++;
    uint64_t last_byte = table->file_offset + table->size - 1;
    smv_close(file);
    built.bytes[last_byte - 1] = built.bytes[last_byte] = 0xff;
    file = smv_open_memory(built.bytes, built.size, NULL, &error);
    require(file);
    filter = smv_filter_new(file);
    return !filter;
}

static int close_example(void **state)
{
    (void)state;
    smv_filter_free(filter);
    smv_close(file);
    free(built.bytes);
    return 0;
}

static const char *matching(void)
{
    static char numbers[8];
    char *end = numbers;
    for (uint32_t i = 0; i < smv_function_count(file); i++)
        if (smv_filter_matches(filter, i))
            *end++ = (char)('0' + i);
    *end = '\0';
    return numbers;
}

static void expect_hinting(const char *text, const char *numbers, const char *hint)
{
    smv_error error;
    if (smv_filter_set(filter, text, &error) != SMV_OK)
        fail_msg("'%s': %s", text, error.message);
    if (strcmp(matching(), numbers) != 0 || strcmp(smv_filter_hint(filter), hint) != 0)
        fail_msg("'%s' matches '%s' and hints '%s'", text, matching(), smv_filter_hint(filter));
}

static void expect(const char *text, const char *numbers)
{
    expect_hinting(text, numbers, "");
}

static void words_match_names(void **state)
{
    (void)state;
    expect("", "012345");
    expect("SHOP", "01");
    expect(" total\tshop\r\n", "0");
    expect("4cart5", "0");
    expect("shop !cart", "1");
    expect("has", "2");
    expect("has notes", "2");
    expect("has s notes", "2");
    expect("file::x", "");
}

static void terms_match_what_they_say(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"file:src/CART", "0"},
        {"file: mail.cj", "1"},
        {"package:shop", "0"},
        {"member:x", ""},
        {"!member:x", "012345"},
        {"has:roots", "01"},
        {"has:derived", "0"},
        {"has:stack-pointers", "2"},
        {"has:rows", "012"},
        {"no:rows has:map", "45"},
        {"no:map", "3"},
        {"!no:map", "01245"},
        {"is:run-length", "1"},
        {"is:damaged", "5"},
        {"uses:r12", "0"},
        {"uses:RBX", "2"},
        {"uses:[rbp-40]", "0"},
        {"uses:rbp-0x10", "1"},
        {"uses:[rbp-16] uses:r12", ""},
        {"uses:r12 !uses:[rbp-16]", "0"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect(cases[i][0], cases[i][1]);
}

static void comparisons_and_patterns_match(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"roots>1", "1"},
        {"roots>=1", "01"},
        {"roots<1", "2"},
        {"roots!=1", "12"},
        {"!roots>1", "02345"},
        {"roots<0", ""},
        {"derived=1", "0"},
        {"stack_pointers > 0", "2"},
        {"offset:1 rows=1", "012"},
        {"line<5", ""},
        {"frame>=0x48", "01"},
        {"frame:9-72", "02"},
        {"frame!=9..72 has:rows", "1"},
        {"map-bytes=0", "3"},
        {"/^(leaf|ENTRY)$/", "34"},
        {"/^_CN\\dm/", "1"},
        {"!/shop\\./", "12345"},
        {"package:/^shop$/", "0"},
        {"file:/^mail/", "1"},
        {"file:/src/", "0"},
        {"file:/cart/", "0"},
        {"file:/src/cart", "0"},
        {"name:has", "2"},
        {"Array<Int64>", ""},
        {"operator >", ""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect(cases[i][0], cases[i][1]);
}

static void phrases_are_terms(void **state)
{
    (void)state;
    expect("has derived pointers", "0");
    expect("Has Stack Pointers hash", "2");
    expect("has derived poi", "0");
    expect("run-length", "1");
    expect("!run-length shop", "0");
    expect("uses r12", "0");
    expect("uses [rbp - 40] cart", "0");
    expect("no map", "3");
    expect("no safepoints", "345");
}

static void half_typed_terms_give_hints(void **state)
{
    (void)state;
    expect_hinting("has:r", "012345", "has:roots has:rows");
    expect_hinting("shop is:", "01", "is:run-length is:damaged");
    expect_hinting("no m", "012345", "no:map");
    expect_hinting("run-", "012345", "is:run-length");
    expect_hinting("file:", "012345", "file:TEXT");
    expect_hinting("uses:rb", "012345", "uses:rbx uses:rbp");
    expect_hinting("uses:[rbp-4", "012345", "uses:REGISTER uses:[REGISTER-OFFSET]");
    expect_hinting("roots >= 0x", "012345", "roots>=NUMBER");
    expect_hinting("line:130-14", "012345", "line:FIRST-LAST");
    expect_hinting("leaf /^l", "4", "/RE/, with a slash at its end");
    expect_hinting("calls:\"a b", "012345", "\"TEXT\"");
    expect_hinting("!", "012345", "!WORD !TERM");
}

static void a_refusal_changes_nothing(void **state)
{
    (void)state;
    smv_error error;
    char long_text[SMV_MAX_FILTER + 2] = {0};
    expect("leaf", "4");
    assert_int_equal(smv_filter_set(filter, "has: wings", &error), SMV_INVALID);
    assert_non_null(strstr(error.message, "has: wings: has: and no: take roots"));
    assert_int_equal(smv_filter_set(filter, "uses:x19", &error), SMV_INVALID);
    assert_string_equal(error.message, "uses:x19: not a register or slot of x86-64");
    assert_int_equal(smv_filter_set(filter, "root>5", &error), SMV_INVALID);
    assert_int_equal(smv_filter_set(filter, "shop /(/", &error), SMV_INVALID);
    memset(long_text, 'a', sizeof long_text - 1);
    assert_int_equal(smv_filter_set(filter, long_text, &error), SMV_TOO_LARGE);
    for (size_t i = 1; i < sizeof long_text - 1; i += 2)
        long_text[i] = ' ';
    assert_int_equal(smv_filter_set(filter, long_text + 1, &error), SMV_TOO_LARGE);
    assert_string_equal(matching(), "4");
}

/* Returns how many keystrokes narrowed. */
static size_t type_key_by_key(const char *text)
{
    char typed[64] = "", before[8];
    size_t narrowed = 0;
    smv_error error;
    expect("", "012345");
    for (size_t i = 0; text[i]; i++) {
        memcpy(before, matching(), sizeof before);
        typed[i] = text[i];
        if ((text[i + 1] & 0xc0) == 0x80)
            continue;
        if (smv_filter_set(filter, typed, &error) != SMV_OK)
            fail_msg("'%s': %s", typed, error.message);
        narrowed += smv_filter_narrows(filter);
        if (smv_filter_narrows(filter) && strspn(matching(), before) != strlen(matching()))
            fail_msg("'%s' claims to narrow", typed);
    }
    return narrowed;
}

static void narrowing_is_claimed_only_when_true(void **state)
{
    (void)state;
    assert_int_equal(type_key_by_key("shop cart"), 9);
    static const char *const texts[] = {"!entry",      "has derived pointers", "uses:rbp-40 no map",
                                        "run-length",  "has stack pointers",   "uses:rbp-0x10",
                                        "frame<7200",  "!frame>7200",          "frame:8-8000",
                                        "frame!=7200", "/leaf|entry/",         "!ｌｅａｆ"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        assert_in_range(type_key_by_key(texts[i]), 1, strlen(texts[i]) - 1);
    for (uint32_t i = 0; i < smv_filter_term_count(); i++)
        assert_true(type_key_by_key(smv_filter_term_at(i).syntax) > 0);
}

static bool narrows_from(const char *first, const char *second)
{
    smv_error error;
    require(smv_filter_set(filter, first, &error) == SMV_OK);
    require(smv_filter_set(filter, second, &error) == SMV_OK);
    return smv_filter_narrows(filter);
}

static void a_tighter_comparison_narrows(void **state)
{
    (void)state;
    static const char *const pairs[][2] = {
        {"roots>1", "roots>10"},   {"roots<10", "roots<1"}, {"line:1-9", "line:2-3"},
        {"!roots>10", "!roots>1"}, {"calls:a", "calls:ab"}, {"/a/", "/a/ b"},
    };
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        assert_true(narrows_from(pairs[i][0], pairs[i][1]));
        assert_false(narrows_from(pairs[i][1], pairs[i][0]));
    }
    assert_false(narrows_from("/a/", "/a|b/"));
    assert_false(narrows_from("roots>1", "derived>1"));
}

#define WITH_EXAMPLE(name) cmocka_unit_test_setup_teardown(name, open_example, close_example)

RUN_TESTS(WITH_EXAMPLE(words_match_names), WITH_EXAMPLE(terms_match_what_they_say),
          WITH_EXAMPLE(comparisons_and_patterns_match), WITH_EXAMPLE(a_tighter_comparison_narrows),
          WITH_EXAMPLE(phrases_are_terms), WITH_EXAMPLE(half_typed_terms_give_hints),
          WITH_EXAMPLE(a_refusal_changes_nothing),
          WITH_EXAMPLE(narrowing_is_claimed_only_when_true))
