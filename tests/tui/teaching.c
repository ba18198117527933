/* Stepping, the sandbox and pictures. */
#include "lib/replay.h"

#include <unistd.h>

static void stepping_fills_the_tables_in(void **state)
{
    (void)state;
    start("shop-x86_64");
    go_to("Cart.total");
    press("d");
    shows("12 → 8 more bits");
    lacks("prologue");
    lacks("+0x2a");
    press("PgDn PgDn PgDn Right Right");
    shows("registers      1 → not read yet");
    shows("▶ +0x2a");
    lacks("+0x2a     12");
    lacks("→ rbx");
    press("End");
    shows("+0x51     14   3 +[rbp-56] +○r12");
    press("Right");
    shows("That was the last read");
    press("PgUp PgUp PgUp PgUp");
    lacks("r12 ← [rbp-40]");
    shows("+0x51     14");
    press("Home Left Esc");
    has_focus("2 Safepoints");
    shows("r12 ← [rbp-40]");
}

static void start_sandbox(void)
{
    start("shop-x86_64");
    resize(180, 45);
    go_to("Cart.total+0x51");
    press("e");
    shows("Sandbox · 47 bytes · 0 edits");
}

static void a_flipped_bit_changes_or_breaks_the_meaning(void **state)
{
    (void)state;
    start_sandbox();
    press("x");
    shows("▶ +0x50");
    shows("51→50");
    press("u 3 Down 4 Right Right x");
    shows("Broken: rows/1/registers at bit 152: index 5 is past the register table");
    type("+line 3\n");
    shows("The map is broken");
    press("u");
    shows("+0x51     14   3 rbx [rbp-40] [rbp-56]");
    press("u");
    shows("nothing to undo");
    press("U");
    shows("1 edit");
}

static void edits_are_laid_out_again(void **state)
{
    (void)state;
    start_sandbox();
    type("+[rbp - 200]\n");
    shows("rbx [rbp-40] [rbp-56] [rbp-200]");
    shows("Sandbox · 47 → ");
    type("+row 0x60\n+line 99\n+root r15\n+derived rax from r15\n+stack rdi\n");
    shows("+0x60     99   1 r15");
    shows("rax ← r15");
    type("+row 96\n");
    shows("6 edits");
    type("+root [rbp-3]\n+bogus\n");
    shows("'bogus' is not a register");
    press(". -");
    lacks("rax ← r15");
    press("-");
    lacks("+0x60");
    press("q");
    shows("leave anyway?");
    press("n q y");
    shows("1 Functions");
    lacks("[rbp-200]");
}

static void save_as(const char *key, const char *path)
{
    press(key);
    press("Ctrl-U");
    type(path);
    press("Enter");
}

static void saving_asks_and_spares_the_open_file(void **state)
{
    (void)state;
    char folder[] = "teaching-XXXXXX";
    require(mkdtemp(folder) && chdir(folder) == 0);
    size_t size;
    start_sandbox();
    save_as("w", "map.bin");
    type("+root r15\n");
    save_as("w", "map.bin");
    shows("overwrite it?");
    press("n");
    free(read_file("map.bin", &size));
    assert_int_equal(size, 47);
    save_as("w", replay.path);
    shows("That is the open file");
    save_as("w", "missing/map.bin");
    shows("Cannot write");
    save_as("w", "map.bin");
    press("y");
    free(read_file("map.bin", &size));
    assert_int_equal(size, 51);
    save_as("w", "spec.json");
    press("q");
    shows("1 Functions");

    char *spec = read_file("spec.json", &size);
    start_built(built_from(spec));
    press("2 Down");
    shows("rbx r15 [rbp-40] [rbp-56]");
    free(spec);

    start_built(built_from("{'arch': 'arm', 'stack_pointer_columns': false, 'functions': "
                           "[{'name': 'a<b>&\\u001b'}]}"));
    save_as("v", "screen.svg");
    char *picture = read_file("screen.svg", &size);
    assert_non_null(strstr(picture, ">a&#60;b&#62;&#38;\\x1b</text>"));
    assert_null(strstr(picture, "save"));
    free(picture);
    require(!unlink("map.bin") && !unlink("spec.json") && !unlink("screen.svg") && !chdir("..") &&
            !rmdir(folder));
}

RUN_TESTS(TEST(stepping_fills_the_tables_in), TEST(a_flipped_bit_changes_or_breaks_the_meaning),
          TEST(edits_are_laid_out_again), TEST(saving_asks_and_spares_the_open_file),
          TEST(closes_cleanly))
