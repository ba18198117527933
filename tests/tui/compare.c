/* The screen that compares two files. */
#include "lib/replay.h"

#include "tui/screens/compare.h"

static void two_files_show_side_by_side(void **state)
{
    (void)state;
#define SPEC(second, extra)                                                                        \
    "{'arch': 'x86_64', 'stack_pointer_columns': false, 'functions': [{'name': 'same', "           \
    "'frame_size': 8}, {'name': 'changed', 'frame_size': 8, 'safepoints': [{'offset': 1, 'line': " \
    "1}, {'line': 2, 'offset': " second "]}]}" extra "]}"
    smv_built old = built_from(SPEC("9, 'roots': [{'register': 'rbx'}, {'register': 'r12'}", ""));
    smv_built new = built_from(SPEC("11, 'roots': [{'register': 'rbx'}", ", {'name': 'fresh'}"));
    smv_error error;
    compared_files files = {.files = {smv_open_memory(old.bytes, old.size, NULL, &error),
                                      smv_open_memory(new.bytes, new.size, NULL, &error)},
                            .paths = {"before", "after"}};
    files.diff = smv_diff_begin(files.files[SMV_OLD], files.files[SMV_NEW], false, &error);
    stop();
    start_screen(compare_open(&files));
    shows("1 added · 1 changed · 1 same");
    shows("+ fresh");
    shows_as("-r12", INK_BAD);
    assert_int_equal(find("+0x9", 0).y, find("+0xb", 0).y);
    lacks("   same");
    press("a");
    shows("   same");
    type("/fre");
    lacks("~ changed");
    press("Esc Up ?");
    shows("next and previous difference");
    press("q Right");
    shows("old +0x9 -root r12");
    press("Right");
    shows("changed +0xb");
    press("q o");
    shows("changed +0x9");
    press("q");
    assert_false(replay.quit);
    for (int size = 1; size < 12; size++)
        resize(size, size);
    stop();
    smv_diff_free(files.diff);
    smv_close(files.files[SMV_OLD]);
    smv_close(files.files[SMV_NEW]);
    free(old.bytes);
    free(new.bytes);
}

RUN_TESTS(TEST(two_files_show_side_by_side), TEST(closes_cleanly))
