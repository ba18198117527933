/* The screen that compares two files. */
#include "lib/replay.h"

#include "tui/screens/compare.h"

static compared_files files;
static smv_built built[SMV_SIDE_COUNT];

static void start_comparing(const char *old_spec, const char *new_spec)
{
    smv_error error;
    files = (compared_files){.paths = {"before", "after"}};
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
        built[side] = built_from(side == SMV_OLD ? old_spec : new_spec);
        files.files[side] = smv_open_memory(built[side].bytes, built[side].size, NULL, &error);
    }
    files.diff = smv_diff_begin(files.files[SMV_OLD], files.files[SMV_NEW], false, &error);
    stop();
    start_screen(compare_open(&files));
}

static void stop_comparing(void)
{
    for (int size = 1; size < 12; size++)
        resize(size * size, size);
    stop();
    smv_diff_free(files.diff);
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
        smv_close(files.files[side]);
        free(built[side].bytes);
    }
}

static void two_files_show_side_by_side(void **state)
{
    (void)state;
#define SPEC(second, extra)                                                                        \
    "{'arch': 'x86_64', 'stack_pointer_columns': false, 'functions': [{'name': 'same', "           \
    "'frame_size': 8}, {'name': 'changed', 'frame_size': 8, 'safepoints': [{'offset': 1, 'line': " \
    "1}, {'line': 2, 'offset': " second "]}]}" extra "]}"
    start_comparing(SPEC("9, 'roots': [{'register': 'rbx'}, {'register': 'r12'}", ""),
                    SPEC("11, 'roots': [{'register': 'rbx'}", ", {'name': 'fresh'}"));
    lacks("Calls");
    shows("1 added · 1 changed · 1 same");
    shows("+ fresh");
    shows_as("-r12", INK_BAD);
    assert_int_equal(find("+0x9", 0).y, find("+0xb", 0).y);
    lacks("   same");
    press("a");
    shows("   same");
    type("/fre");
    lacks("~ changed");
    press("Esc ?");
    shows("next and previous difference");
    press("q Right");
    shows("old +0x9 -root r12");
    press("Right");
    shows("changed +0xb");
    press("q o");
    shows("changed +0x9");
    press("q");
    assert_false(replay.quit);
    stop_comparing();
}

#define FILE_OF(functions) "{'arch': 'x86_64', 'functions': [" functions "]}"
#define FUNCTION(name, rows) "{'name': '" name "', 'frame_size': 104, 'safepoints': [" rows "]}"
#define ROW(offset, roots) "{'offset': " #offset ", 'line': " #offset ", 'roots': [" roots "]}"
#define SLOT(distance) "{'base': 'rbp', 'offset': -" #distance "}"
#define FOUR_SLOTS SLOT(8) "," SLOT(16) "," SLOT(24) "," SLOT(32)

/* In the file's order: one whose slot moved, one that gains roots, and one that gains rows. */
static void start_with_three(void)
{
    start_comparing(
        FILE_OF(FUNCTION("shifted", ROW(1, SLOT(8))) "," FUNCTION(
            "rooted", ROW(1, "")) "," FUNCTION("longer", ROW(1, ""))),
        FILE_OF(FUNCTION("shifted", ROW(1, SLOT(16))) "," FUNCTION(
            "rooted", ROW(1, FOUR_SLOTS)) "," FUNCTION("longer",
                                                       ROW(1, "") "," ROW(2, "") "," ROW(
                                                           3, "") "," ROW(4, ""))));
}

static void is_above(const char *upper, const char *lower)
{
    shows(upper);
    assert_true(find(upper, 0).y < find(lower, 0).y);
}

static void functions_are_ranked_by_their_sums(void **state)
{
    (void)state;
    start_with_three();
    shows("+3      +4   in all: bytes");
    shows("rows 3 to 6, roots 1 to 5");
    shows("+3       · ~ longer");
    shows("bytes▼");
    is_above("~ longer", "~ rooted");
    is_above("~ rooted", "~ shifted");
    press("s s");
    shows("roots▼");
    is_above("~ rooted", "~ longer");
    shows("changed: rooted");
    press("s");
    shows("by place in the file");
    is_above("~ shifted", "~ rooted");
    click_on(" rows ");
    shows("rows▼");
    is_above("~ longer", "~ rooted");
    click_on("rows▼");
    is_above("~ rooted", "~ longer");
    press("S");
    is_above("~ longer", "~ rooted");
    stop_comparing();
}

static void i_ignores_renumbered_slots(void **state)
{
    (void)state;
    start_with_three();
    press("End");
    shows_as("-[rbp-8]", INK_BAD);
    press("i");
    shows("2 changed · 1 same · renumbering ignored");
    lacks("shifted");
    shows("~ rooted");
    press("a End Right");
    shows("= +0x1");
    shows("only renumbered");
    press("i");
    shows("3 changed");
    shows("old +0x1 -root [rbp-8]");
    stop_comparing();
}

static void cancelling_a_filter_puts_everything_back(void **state)
{
    (void)state;
    start_with_three();
    type("/r");
    press("Enter Right End");
    shows("new +0x4 has no counterpart");
    type("/oo");
    lacks("~ longer");
    type("z");
    shows("No function matches.");
    press("Esc");
    shows("1/2 · /r ");
    shows("new +0x4 has no counterpart");
    press("Esc");
    lacks("shifted");
    press("Esc");
    shows("~ shifted");
    stop_comparing();
}

static void the_selected_row_shows_all_its_locations(void **state)
{
    (void)state;
    start_with_three();
    resize(80, 24);
    press("Down");
    lacks_as("+[rbp-32]", INK_GOOD);
    press("Right");
    shows_as("+[rbp-32]", STYLE_REVERSE);
    lacks("←");
    press("#");
    shows_as("+[rbp-0x20]", STYLE_REVERSE);
    press("#");
    shows("new +1 +root");
    stop_comparing();
}

static void half_a_page_is_less_than_a_page(void **state)
{
    (void)state;
    char spec[4096];
    strbuf words = STRBUF(spec);
    strbuf_put(&words, "{'arch': 'x86_64', 'functions': [{'name': 'kept'}");
    for (int i = 0; i < 40; i++)
        strbuf_add(&words, ", {'name': 'f%d'}", i);
    strbuf_put(&words, "]}");
    start_comparing(FILE_OF("{'name': 'kept'}"), spec);
    press("Ctrl-D Ctrl-D Ctrl-U");
    shows(" 7/40");
    press("Home PgDn");
    shows(" 13/40");
    stop_comparing();
}

static void long_names_keep_what_tells_them_apart(void **state)
{
    (void)state;
#define LONG_NAME(type)                                                                            \
    "{'name': "                                                                                    \
    "'std.collection.ArrayList<std.core.Option<std.core.Array<std.collection.LinkedList<std.core." \
    "Range<" type ">>>>>.putIfAbsent(std.core.String)'}"
    start_comparing(FILE_OF("{'name': 'kept'}"),
                    FILE_OF("{'name': 'kept'}," LONG_NAME("Apple") "," LONG_NAME("Pear")));
    resize(80, 24);
    assert_int_equal(find("Apple", 0).y + 1, find("Pear", INK_GOOD).y);
    shows_as("putIfAbsent", INK_GOOD);
    stop_comparing();
}

static void rows_name_their_calls(void **state)
{
    (void)state;
#define CALLER(code, rows)                                                                         \
    FILE_OF("{'name': 'caller', 'address': '0x1000', 'size': 10, 'code': '" code "', "             \
            "'frame_size': 24, 'safepoints': [" rows "]}, "                                        \
            "{'name': 'weigh', 'address': '0x1020', 'size': 1}, "                                  \
            "{'name': 'pack', 'address': '0x1030', 'size': 1}, "                                   \
            "{'name': 'ship', 'address': '0x1040', 'size': 1}")
    start_comparing(CALLER("e81b000000e826000000", ROW(5, SLOT(8)) "," ROW(10, "")),
                    CALLER("e82b000000e836000000", ROW(5, SLOT(16)) "," ROW(10, "")));
    assert_int_equal(find("weigh", 0).y, find("- +0x5", 0).y);
    assert_int_equal(find("pack", 0).y, find("~ +0xa", 0).y);
    assert_int_equal(find("pack", 0).y, find("~ +0x5", 0).y);
    assert_int_equal(find("ship", 0).y, find("+ +0xa", 0).y);
    click_on("ship");
    shows("ship:   new +0xa has no counterpart");
    stop_comparing();
}

RUN_TESTS(TEST(two_files_show_side_by_side), TEST(functions_are_ranked_by_their_sums),
          TEST(i_ignores_renumbered_slots), TEST(cancelling_a_filter_puts_everything_back),
          TEST(the_selected_row_shows_all_its_locations), TEST(half_a_page_is_less_than_a_page),
          TEST(long_names_keep_what_tells_them_apart), TEST(rows_name_their_calls),
          TEST(closes_cleanly))
