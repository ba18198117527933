/* How ranges, kinds of row and the flags of a location are printed, from a made-up map. */
#include <string.h>

#include "base/array.h"
#include "lib/unit.h"
#include "output/json_map.h"
#include "output/words.h"

enum { RBX = 3, RBP = 6 };
enum { INTERIOR = 1 << SMV_INTERIOR, PINNED = 1 << SMV_PINNED, UNTRACKED = 1 << SMV_UNTRACKED };

static smv_use uses[2];
static smv_row row;
static smv_meaning meaning;
static printer out;
static json_writer json;

/* One row with the root rbx, in a function without uses of its own. */
static int set_up(void **state)
{
    (void)state;
    uses[0] = (smv_use){.at = {-8, RBP, SMV_IN_SLOT, 0}, .flags = UNTRACKED};
    uses[1] = (smv_use){.at = {0, RBX, SMV_IN_REGISTER, 0}};
    row = (smv_row){.offset = 16, .line = 7, .first_use = 1, .use_count = 1};
    meaning = (smv_meaning){.has_frame = true,
                            .frame = {.size = 32, .base = RBP},
                            .rows = &row,
                            .row_count = 1,
                            .uses = uses,
                            .use_count = COUNT_OF(uses),
                            .roles = 1 << SMV_ROOT};
    out = printer_to_memory(1024);
    json = json_start(&out);
    return 0;
}

/* What was printed since the last call, with ' for each ". */
static const char *printed(void)
{
    static char text[1024];
    require(!out.full && out.length < sizeof text);
    for (size_t i = 0; i < out.length; i++)
        text[i] = (char)(out.bytes[i] == '"' ? '\'' : out.bytes[i]);
    text[out.length] = '\0';
    free(out.bytes);
    out = printer_to_memory(sizeof text);
    json = json_start(&out);
    return text;
}

static const char *row_json(void)
{
    json_put_row(&json, NULL, SMV_X86_64, &meaning, 0);
    return printed();
}

static const char *row_text(void)
{
    words_print_row(&out, SMV_X86_64, &meaning, 0);
    return printed();
}

#define LISTS(roots) "'roots': [" roots "], 'derived': [], 'stack_pointers': []"
#define IN_RBX "{'register': 'rbx'}"
#define IN_SLOT "{'base': 'rbp', 'offset': -8, 'untracked': true}"

static void a_call_has_no_end_and_no_kind(void **state)
{
    (void)state;
    assert_string_equal(row_json(), "{'offset': 16, 'line': 7, " LISTS(IN_RBX) "}");
    assert_string_equal(row_text(), "+0x10   line 7    roots rbx");
}

static void a_range_ends_before_its_end(void **state)
{
    (void)state;
    row.end = 48;
    assert_true(smv_row_holds(&row, 47) && !smv_row_holds(&row, 48));
    assert_string_equal(row_json(), "{'offset': 16, 'end': 48, 'line': 7, " LISTS(IN_RBX) "}");
    assert_string_equal(row_text(), "+0x10   line 7    roots rbx; up to +0x30");
    row.kind = SMV_ROW_INTERRUPTIBLE;
    assert_string_equal(row_text(), "+0x10   line 7    roots rbx; up to +0x30; kind interruptible");
}

static void every_other_kind_is_named(void **state)
{
    (void)state;
    static const char *const names[] = {"poll",          "raise", "callback",
                                        "interruptible", "catch", "osr"};
    assert_int_equal(COUNT_OF(names), SMV_ROW_KIND_COUNT - 1);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char expected[256];
        row.kind = (uint8_t)(SMV_ROW_POLL + i);
        snprintf(expected, sizeof expected,
                 "{'offset': 16, 'line': 7, " LISTS(IN_RBX) ", 'kind': '%s'}", names[i]);
        assert_string_equal(row_json(), expected);
        snprintf(expected, sizeof expected, "+0x10   line 7    roots rbx; kind %s", names[i]);
        assert_string_equal(row_text(), expected);
    }
}

static void flags_stand_on_their_location(void **state)
{
    (void)state;
    static const struct {
        uint8_t flags;
        const char *json, *text;
    } cases[] = {
        {INTERIOR, "'interior': true", "(interior)"},
        {PINNED, "'pinned': true", "(pinned)"},
        {UNTRACKED, "'untracked': true", "(untracked)"},
        {INTERIOR | UNTRACKED, "'interior': true, 'untracked': true", "(interior,untracked)"},
        {INTERIOR | PINNED | UNTRACKED, "'interior': true, 'pinned': true, 'untracked': true",
         "(interior,pinned,untracked)"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char expected[256];
        uses[1].flags = cases[i].flags;
        snprintf(expected, sizeof expected,
                 "{'offset': 16, 'line': 7, " LISTS("{'register': 'rbx', %s}") "}", cases[i].json);
        assert_string_equal(row_json(), expected);
        snprintf(expected, sizeof expected, "+0x10   line 7    roots rbx%s", cases[i].text);
        assert_string_equal(row_text(), expected);
    }
}

static void an_untracked_root_stands_once_on_the_function(void **state)
{
    (void)state;
    json_add_frame(&json, SMV_X86_64, &meaning);
    assert_string_equal(printed(), "'frame_size': 32, 'saved': []");
    meaning.function_use_count = 1;
    json_add_frame(&json, SMV_X86_64, &meaning);
    assert_string_equal(printed(), "'frame_size': 32, 'saved': [], 'untracked': [" IN_SLOT "]");
    words_print_function_uses(&out, SMV_X86_64, &meaning);
    assert_string_equal(printed(), "roots [rbp-8](untracked)");
    assert_string_equal(row_json(), "{'offset': 16, 'line': 7, " LISTS(IN_RBX) "}");
    assert_string_equal(row_text(), "+0x10   line 7    roots rbx");
}

static void a_row_that_stands_alone_has_it(void **state)
{
    (void)state;
    meaning.function_use_count = 1;
    json_put_whole_row(&json, NULL, SMV_X86_64, &meaning, 0, NULL);
    assert_string_equal(printed(), "{'offset': 16, 'line': 7, " LISTS(IN_RBX ", " IN_SLOT) "}");
    char text[128] = "";
    FILE *stream = fmemopen(text, sizeof text, "w");
    require(stream);
    words_put_whole_row(stream, SMV_X86_64, &meaning, 0);
    fclose(stream);
    assert_string_equal(text, "+0x10   line 7    roots rbx [rbp-8](untracked)");
}

#define CASE(name) cmocka_unit_test_setup(name, set_up)

RUN_TESTS(CASE(a_call_has_no_end_and_no_kind), CASE(a_range_ends_before_its_end),
          CASE(every_other_kind_is_named), CASE(flags_stand_on_their_location),
          CASE(an_untracked_root_stands_once_on_the_function), CASE(a_row_that_stands_alone_has_it))
