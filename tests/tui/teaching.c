/* Stepping, the sandbox, pictures, and every lesson played to its end. */
#include "lib/replay.h"

#include <glob.h>
#include <unistd.h>

#include "tui/learn/course.h"

static char *read_file(const char *path, size_t *size)
{
    char *text = calloc(1, LESSON_MAX_SIZE);
    FILE *in = fopen(path, "rb");
    require(text && in);
    *size = fread(text, 1, LESSON_MAX_SIZE - 1, in);
    fclose(in);
    return text;
}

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

static course one_lesson(const char *text, size_t size, smv_status *status, smv_error *error)
{
    static char data[4096];
    static course_lesson only;
    snprintf(data, sizeof data, "%s/data", getenv("BUILD_DIR"));
    only = (course_lesson){.folder = data};
    course all = {{&only, 1, 1}, data};
    *status = lesson_parse(&only.parsed, text, size, error);
    if (*status == SMV_OK)
        *status = course_rehearse(&all, 0, error);
    return all;
}

static void play(const char *path, const char *answer)
{
    size_t size;
    smv_status status;
    smv_error error;
    char *text = read_file(path, &size);
    course all = one_lesson(text, size, &status, &error);
    if (status != SMV_OK)
        fail_msg("%s: %s", path, error.message);
    stop();
    start_screen(course_open(&all, 0));
    resize(80, 24);
    for (int i = 0; i < 40 && find(" answer: ", STYLE_BOLD).x < 0; i++) {
        /* The text must leave room for the panes. */
        assert_in_range(find("┌", 0).y, 2, 8);
        press("Space");
    }
    type("rip\n ");
    type("77777\n");
    lacks("Right:");
    type(answer);
    press("Enter");
    shows("Right:");
    press("Space");
    shows("  done");
    stop();
    lesson_free(&all.lessons.items->parsed);
    free(text);
}

static void every_lesson_can_be_passed(void **state)
{
    (void)state;
    /* Worked out from the samples' specs, as a learner would type them. */
    static const char *const answers[] = {
        "[rbp-40], [rbp-32]", "14",  "0x38", "rbp - 32", "21",       "RBX and r14", "x29+40 x29+32",
        "[x29-2072]",         "r12", "rdi",  "6",        "[rbp-24]", "19",
    };
    char pattern[4096];
    glob_t found;
    snprintf(pattern, sizeof pattern, "%s/data/lessons/*.lesson", getenv("SOURCE_DIR"));
    require(glob(pattern, 0, NULL, &found) == 0);
    assert_int_equal(found.gl_pathc, sizeof answers / sizeof *answers);
    for (size_t i = 0; i < found.gl_pathc; i++)
        play(found.gl_pathv[i], answers[i]);
    globfree(&found);
}

static void a_search_shows_each_probe(void **state)
{
    (void)state;
    static const char text[] = "\uFEFFsmview lesson 1\r\n@title T\r\n@file shop-x86_64.elf \r\n"
                               "@at shop.main\r\n@search 0x86\r\nOne\r\ntwo.\r\n";
    smv_status status;
    smv_error error;
    course all = one_lesson(text, sizeof text - 1, &status, &error);
    assert_int_equal(status, SMV_OK);
    stop();
    start_screen(course_open(&all, 0));
    shows(" One two. ");
    press("Space Space");
    shows("the last row, number 8, is at +0xa6");
    press("Space");
    shows("number 4, is at +0x7a: too low");
    press("Space");
    shows("number 6, is at +0x8f: too high");
    press("Space");
    shows("Probe 5 for +0x86: the middle row, number 5, is at +0x86: that is the one");
    stop();
    lesson_free(&all.lessons.items->parsed);
}

static void a_faulty_lesson_names_its_line(void **state)
{
    (void)state;
#define HEAD "smview lesson 1\n@title T\n@file shop-x86_64.elf\n"
    static const char *const cases[][2] = {
        {"", "line 1: a lesson begins"},
        {"smview lesson 2\n", "version 2 is unknown"},
        {"smview lesson 1\n@title T\nText", "needs @file or @explain"},
        {HEAD "---\n", "this step has no text"},
        {HEAD "@colour red\n", "line 4: there is no setting @colour"},
        {HEAD "Text\n---\n@field rows/9\nText", "line 6: there is no field 'rows/9'"},
        {HEAD "@show windows\nText", "there is no pane 'windows'"},
        {HEAD "@at nowhere\nText", "nowhere"},
        {HEAD "@ask riddles\nText", "there is no question 'riddles'"},
        {HEAD "@file absent.elf\nText", "absent.elf: No such file"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        smv_status status;
        smv_error error = {0};
        course all = one_lesson(cases[i][0], strlen(cases[i][0]), &status, &error);
        lesson_free(&all.lessons.items->parsed);
        if (status == SMV_OK || !strstr(error.message, cases[i][1]))
            fail_msg("wanted '%s', got '%s'", cases[i][1], error.message);
    }
}

RUN_TESTS(TEST(stepping_fills_the_tables_in), TEST(a_flipped_bit_changes_or_breaks_the_meaning),
          TEST(edits_are_laid_out_again), TEST(saving_asks_and_spares_the_open_file),
          TEST(every_lesson_can_be_passed), TEST(a_search_shows_each_probe),
          TEST(a_faulty_lesson_names_its_line), TEST(closes_cleanly))
