/* Every lesson played to its end, with right answers and with slips; and lessons of one's own. */
#include "lib/replay.h"

#include <glob.h>
#include <unistd.h>

#include "teach/quiz/slips.h"
#include "tui/browser/state.h"
#include "tui/learn/passes.h"

enum { MOST_SLIPS = 6, FRESH_QUESTIONS = 4 };

/* Worked out from the samples' specs, as a learner would type them. */
static const struct {
    const char *right;
    const char *slips[MOST_SLIPS][2]; /* what is typed, and a part of what is said to it */
} course_answers[] = {
    {"[rbp-40][rbp-32]", {{"rbp+32 rbp+40", "wrong sign"}, {"rbp-32", "there is 1 more"}}},
    {"2+4+8 = 14", {{"7", "other bit order"}, {"0111", "the bits themselves"}}},
    {"0x38 bytes", {{"12", "tag for the value"}, {"28", "other bit order"}, {"38", "write 0x"}}},
    {"rbp - 32",
     {{"rbp+32", "wrong sign"},
      {"rbp-16", "other bit order"},
      {"rbp-4", "counts in bytes"},
      {"4", "stops at the numbers"}}},
    {"line 15",
     {{"3", "index for the entry"},
      {"16", "counting from 0"},
      {"30", "other bit order"},
      {"18", "index leads in the other bit order"}}},
    {"RBX and %r14",
     {{"rsi r15", "counting bits from 1"},
      {"rax r11", "other bit order"},
      {"none", "there are 2"},
      {"3 14", "stops at the numbers"}}},
    {"[rbp−32] [rbp−40].",
     {{"rbp+224 rbp+216", "misses the sign"},
      {"rbp-32 rbp-24", "wrong way"},
      {"rbp-40 rbp-48", "counting bits from 1"},
      {"rbp+7 rbp-1", "other bit order"}}},
    {"[x29, #-2072]",
     {{"x29-88", "leaves out the groups"},
      {"x29-2080", "counting bits from 1"},
      {"x29+2072", "wrong sign"}}},
    {"r12",
     {{"4", "index for the entry"}, {"rbx r14", "other bit order"}, {"rbp-40", "but as a root"}}},
    {"rdi",
     {{"3", "index for the entry"},
      {"r12", "counting from 0"},
      {"rsi", "the entry before"},
      {"rbp-56", "neighbouring row"}}},
    {"6", {{"4", "counts only the halving"}, {"rax", "is not a number"}}},
    {"x19, [x29, #40]",
     {{"x19 x29-16", "counting from 0"},
      {"x20 x29-16", "counting from 0"},
      {"x19 x29-40", "wrong sign"},
      {"x19 x20", "but as a derived pointer"}}},
    {"19", {{"51200", "other bit order"}, {"13", "write 0x"}}},
    {"[rsp+8]",
     {{"rsp-8", "wrong sign"},
      {"rsp+4096", "other bit order"},
      {"first", "'first' is not a register"}}},
    {"R14", {{"r12", "r12"}, {"rbp-40", "No. [rbp-40] "}, {"none", "there is 1"}}},
};

static course one_lesson(const char *text, size_t size, smv_status *status, smv_error *error)
{
    static char data[4096];
    static course_lesson only;
    snprintf(data, sizeof data, "%s/data", getenv("BUILD_DIR"));
    only = (course_lesson){.folder = data};
    course all = {{&only, 1, 1}, .data_folder = data};
    *status = lesson_parse(&only.parsed, text, size, error);
    if (*status == SMV_OK)
        *status = course_rehearse(&all, 0, error);
    return all;
}

static course parsed_lesson(const char *text)
{
    smv_status status;
    smv_error error;
    course all = one_lesson(text, strlen(text), &status, &error);
    if (status != SMV_OK)
        fail_msg("%s", error.message);
    return all;
}

static course course_lesson_at(size_t number)
{
    char pattern[4096];
    glob_t found;
    snprintf(pattern, sizeof pattern, "%s/data/lessons/*.lesson", getenv("SOURCE_DIR"));
    require(glob(pattern, 0, NULL, &found) == 0 && found.gl_pathc == COUNT_OF(course_answers));
    char *text = read_file(found.gl_pathv[number], &(size_t){0});
    course all = parsed_lesson(text);
    free(text);
    globfree(&found);
    return all;
}

/* A lesson without its list, so that a test can see the question. */
static player lone;

static effect handle_alone(void *self, const event *input)
{
    return player_handle(self, input);
}

static void draw_alone(void *self, canvas *sheet)
{
    player_draw(self, sheet);
}

static work_state work_alone(void *self)
{
    return player_work(self);
}

static void release_alone(void *self)
{
    player_close(self);
}

static void play(const course *all, const char *locale)
{
    stop();
    lone = course_player(all, 0);
    require(player_go(&lone, 0) == SMV_OK);
    start_screen((screen){&lone, handle_alone, draw_alone, work_alone, release_alone});
    use_locale(locale);
    resize(80, 24);
}

static void finish(course *all)
{
    stop();
    lesson_free(&all->lessons.items->parsed);
}

/* The panes have room, only long lists are cut short or scroll, and ASCII is ASCII. */
static void expect_whole_screen(void)
{
    layout plan = browser_layout(lone.shown);
    const pane_window *window = &lone.shown->windows[lone.shown->focus];
    bool scrolls = lone.shown->focus == PANE_TABLES || lone.shown->focus == PANE_CODE;
    bool whole = plan.banner.height <= 7 && (scrolls || (!window->above && !window->below));
    for (int i = 0; i < replay.width * replay.height; i++) {
        wchar_t code = replay.sheet.cells[i].code;
        whole &= scrolls || (code != L'…' && code != '~');
        whole &= text_is_unicode() || (code <= '~' && code != '\\');
    }
    if (!whole) {
        print_screen();
        fail_msg("the screen is not whole");
    }
}

static void read_to_question(void)
{
    for (expect_whole_screen(); lone.asking != QUESTION_OPEN; expect_whole_screen()) {
        require(lone.state == PLAYING);
        press("Space");
    }
}

static course lesson_at_question(size_t number)
{
    course all = course_lesson_at(number);
    play(&all, "C.UTF-8");
    read_to_question();
    return all;
}

static void answer(const char *text)
{
    paste(text);
    press("Enter");
}

/* The notice may be broken over two lines. */
static void expect_said(const char *words)
{
    if (!strstr(lone.shown->notice, words))
        fail_msg("%s: wanted '%s', got '%s'", lone.played->title, words, lone.shown->notice);
    expect_whole_screen();
}

static void type_answer(const quiz_answer *given)
{
    char text[512];
    strbuf words = STRBUF(text);
    answer_put(&words, given, lone.current->part->target.arch, &(smv_frame){0});
    answer(text);
}

/* Returns the kinds of slip, each as 1 << slip_kind. */
static unsigned make_every_slip(void)
{
    static slip_list slips;
    unsigned kinds = 0;
    slips_list(lone.current, &slips);
    for (unsigned i = 0; i < slips.count; i++) {
        type_answer(&slips.items[i].answer);
        expect_said(slips.items[i].words);
        assert_int_equal(lone.asking, QUESTION_OPEN);
        kinds |= 1U << slips.items[i].kind;
    }
    return kinds;
}

static void play_course(const char *locale)
{
    unsigned kinds = 0;
    for (size_t i = 0; i < COUNT_OF(course_answers); i++) {
        course all = course_lesson_at(i);
        play(&all, locale);
        read_to_question();
        for (size_t j = 0; j < MOST_SLIPS && course_answers[i].slips[j][0]; j++) {
            answer(course_answers[i].slips[j][0]);
            expect_said(course_answers[i].slips[j][1]);
        }
        kinds |= make_every_slip();
        assert_false(player_has_passed(&lone));
        answer(course_answers[i].right);
        expect_said("Right:");
        for (; lone.step + 1 < lone.played->steps.count; expect_whole_screen())
            press("Space");
        assert_true(player_has_passed(&lone));
        press("Space");
        assert_int_equal(lone.state, PLAYER_FINISHED);
        finish(&all);
    }
    assert_int_equal(kinds, (1U << SLIP_KIND_COUNT) - 1);
}

static void every_lesson_names_each_slip_and_can_be_passed(void **state)
{
    (void)state;
    play_course("C.UTF-8");
}

static void and_so_in_ascii(void **state)
{
    (void)state;
    play_course("C");
}

static void work_out(void)
{
    press("?");
    lacks("Help");
    assert_int_not_equal(lone.worked.count, 0);
    for (expect_whole_screen(); lone.asking == QUESTION_WORKING; expect_whole_screen())
        press("Space");
    shows("The answer is");
}

static void every_lesson_works_its_answer_out_and_asks_anew(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(course_answers); i++) {
        course all = lesson_at_question(i);
        work_out();
        for (int round = 0; round < FRESH_QUESTIONS; round++) {
            quiz_answer before = lone.current->right;
            assert_int_equal(lone.solved > lone.step, round > 1);
            press("a");
            shows("Another, ");
            expect_whole_screen();
            assert_false(answer_equals(&before, &lone.current->right));
            if (round == 0) {
                work_out();
                continue;
            }
            make_every_slip();
            type_answer(&lone.current->right);
            expect_said("Right:");
        }
        finish(&all);
    }
}

static void a_lesson_shows_only_its_bits(void **state)
{
    (void)state;
    course all = lesson_at_question(1);
    shows(" 0  1  1  1 ");
    shows(" 1  2  4  8 ");
    lacks("pc offset");
    press("End Right Right Down");
    shows("bit 347");
    press("?");
    shows("0111 = 2 + 4 + 8 = 14");
    press("B");
    shows("pc offset");
    finish(&all);

    all = course_lesson_at(0);
    play(&all, "C.UTF-8");
    shows("[rbp-56]");
    lacks("r12");
    lacks("[rbp-64]");
    finish(&all);
}

static void a_revealed_answer_goes_field_by_field(void **state)
{
    (void)state;
    course all = lesson_at_question(4);
    press("?");
    shows("1. row 2, line: 110 = 1 + 2 = 3 → line table entry 3, counting from 1");
    lacks("15");
    press("Space");
    shows("2. line table entry 3: 11110 = 1 + 2 + 4 + 8 = 15");
    shows("The answer is 15");
    finish(&all);

    all = lesson_at_question(7);
    lacks("00001111 11111111");
    press("?");
    shows("= 32752 - 32768 for the last");
    shows("entry 1           00001111 11111111");
    finish(&all);
}

static void the_first_lesson_needs_no_bits(void **state)
{
    (void)state;
    course all = lesson_at_question(0);
    press("? Space Space");
    shows("[rbp-24] holds the number 1000");
    shows("3. [rbp-40] holds 1040, the address of C. So it is a root.");
    lacks("bitmap");
    press("a");
    lacks("mask");
    finish(&all);
}

static void a_fresh_question_practises_its_lesson(void **state)
{
    (void)state;
    course all = lesson_at_question(7);
    for (int round = 0; round < FRESH_QUESTIONS; round++) {
        work_out();
        press("a");
        shows("fill  groups");
        assert_true(lone.current->right.places[0].offset < -8 * 31);
    }
    finish(&all);
    all = course_lesson_at(3);
    play(&all, "C.UTF-8");
    press("n n n");
    shows("bit, worth");
    read_to_question();
    work_out();
    press("a");
    shows("In which slot is ");
    finish(&all);
}

static void the_planted_bug_is_in_view_and_then_found(void **state)
{
    (void)state;
    course all = lesson_at_question(14);
    shows("mov    r14, qword [rdi]");
    shows("═ line 20  1 root  rbx");
    shows("mov    rcx, qword [r14+8]");
    lacks("missing-root");
    press("?");
    shows("▶ +0x1f");
    while (lone.asking == QUESTION_WORKING)
        press("Space");
    press("a");
    shows("One root was taken out of the map of ");
    shows("call ");
    press("Ctrl-N");
    shows("Error: missing-root · r14 at +0x2e");
    press("Space");
    shows("Error: bogus-root");
    press("Space");
    shows("Not listed, rightly · rbx at +0x52");
    finish(&all);
}

static void the_prompts_tell_the_truth(void **state)
{
    (void)state;
    course all = lesson_at_question(5);
    for (int letter = '!'; letter <= '~'; letter++) {
        char typed[16];
        if (letter == '?')
            continue;
        snprintf(typed, sizeof typed, "answer: %c", letter);
        type(typed + strlen("answer: "));
        shows(typed);
        press("Backspace Backspace Backspace");
        shows("4 of 4");
    }
    type("none\n");
    shows("No: there are 2.");
    shows("F1 help");
    press("r F1");
    shows("In Bits");
    press("q");
    type("rb");
    press("Ctrl-P");
    shows("3 of 4");
    press("n");
    type("rb?");
    shows("The answer is rbx r14");
    press("p n Ctrl-N");
    assert_int_equal(lone.state, PLAYER_FINISHED);
    assert_false(player_has_passed(&lone));
    play(&all, "C.UTF-8");
    read_to_question();
    press("Esc");
    assert_int_equal(lone.state, PLAYER_LEFT);
    finish(&all);
}

static void open_list(course *all)
{
    stop();
    all->keeps_passes = true;
    all->lessons.items->passed = false;
    passes_load(all);
    start_screen(course_open(all, SMV_NONE));
}

static void a_pass_is_kept_between_runs(void **state)
{
    (void)state;
    char folder[] = "/tmp/smview-XXXXXX", path[64];
    require(mkdtemp(folder));
    setenv("XDG_STATE_HOME", folder, 1);
    course all = course_lesson_at(1);
    open_list(&all);
    press("Space Space Space ? Space");
    open_list(&all);
    lacks("Bit order  done");
    press("Space Space Space 1 4 Enter");
    open_list(&all);
    shows("Bit order  done");
    all.lessons.items->own_path = "/another/lesson";
    open_list(&all);
    lacks("Bit order  done");

    snprintf(path, sizeof path, "%s/smview/lessons-passed", folder);
    setenv("XDG_STATE_HOME", path, 1);
    press("Space Space Space 1 4 Enter q");
    shows("Bit order  done");
    shows("Your progress cannot be kept");
    require(unlink(path) == 0);
    *strrchr(path, '/') = '\0';
    require(rmdir(path) == 0 && rmdir(folder) == 0);
    finish(&all);
}

/* It has every setting and question of the first release. */
static void a_released_lesson_plays_as_it_did(void **state)
{
    (void)state;
    course all = parsed_lesson(
        "smview lesson 1\n@title Old\n@file shop-x86_64.elf\n@at Cart.total+0x51\n"
        "@field slot_table/2/base\nA\n@ask value slot_table/2/base\n---\n"
        "@show c\n@location r12\nB\n@ask width header/frame_size\n---\n"
        "@show safepoints frame\nC\n@ask names rows/1/slots\n---\nD\n@ask roots\n---\n"
        "E\n@ask derived\n---\nF\n@ask stack pointers\n---\nG\n@ask line\n---\n"
        "@search 0x51\nH\n@ask probes 0x51\n---\n"
        "@explain varint 300\n@show tables\nI\n");
    static const char *const steps[][2] = {
        {"4b3ec  80", "216"},
        {"6 Code", "12"},
        {"5 Registers", "rbp-40 rbp-56"},
        {"D", "rbx rbp-40 rbp-56"},
        {"E", "r12"},
        {"F", "[rbp-64]"},
        {"G", "14"},
        {"Space go on", "3"},
    };
    play(&all, "C.UTF-8");
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        shows(steps[i][0]);
        while (player_is_demonstrating(&lone))
            press("Space");
        answer(steps[i][1]);
        shows("Right:");
        press("Space");
    }
    shows("300");
    assert_true(player_has_passed(&lone));
    finish(&all);
}

static void a_slot_may_be_typed_by_either_name(void **state)
{
    (void)state;
    course all = parsed_lesson("smview lesson 1\n@title T\n@file pair-go.elf\n@at main.pair+0x53\n"
                               "Which?\n@ask roots\n");
    static const char *const answers[] = {"rsp+8 rsp+16", "rsp+48 rsp+56",
                                          "[rsp+8]=[rsp+48] [rsp+16]=[rsp+56]"};
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        play(&all, "C.UTF-8");
        answer(answers[i]);
        shows("Right:");
    }
    press("a");
    shows("Another, from the same file. In local bitmaps, bit 0 is [rsp+16]");
    finish(&all);
}

static void what_is_not_known_is_not_marked(void **state)
{
    (void)state;
    course all =
        parsed_lesson("smview lesson 1\n@title T\n@file pair-llvm.elf\n@at pair\n"
                      "A\n@ask names records/1/locations/5/offset\n---\n"
                      "@file shop-x86_64.elf\n@at Cart.total\nB\n@ask names prologue/mask\n---\n"
                      "C\n@ask names rows/0/stack_registers\n---\n"
                      "@file pair-go.elf\n@at main.pair+0x2d\nD\n@ask line\n---\n"
                      "@file shop-x86_64.elf\n@at Cart.total\nE\n@ask fault\n");
    play(&all, "C.UTF-8");
    for (int step = 0; step < 2; step++) {
        shows("No answer is asked for: smview cannot tell");
        press("Space");
    }
    answer("none");
    shows("Right:");
    press("Space ?");
    shows("smview cannot work it out");
    press("Space");
    shows("No answer is asked for: smview finds no wrong location");
    finish(&all);
}

static void a_value_may_fill_64_bits(void **state)
{
    (void)state;
    quiz_answer huge, negative;
    char text[32];
    strbuf words = STRBUF(text);
    require(answer_read(&huge, "0xffffffffffffffff", SMV_X86_64, &(smv_frame){0}, &words));
    require(answer_read(&negative, "-1", SMV_X86_64, &(smv_frame){0}, &words));
    assert_false(answer_equals(&huge, &negative));
    answer_put(&words, &huge, SMV_X86_64, &(smv_frame){0});
    assert_string_equal(text, "18446744073709551615");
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
    shows("number 4, is at +0x7a: too low, so try");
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
        {HEAD "@bits rows/9\nText", "line 4: there is no field 'rows/9'"},
        {HEAD "@bits 3-900\nText", "@bits takes one range of the map's"},
        {HEAD "@pointers all\nText", "@pointers takes roots, derived and stack"},
        {HEAD "@collect steps\nText", "it needs the collector in @show"},
        {HEAD "@show collector\n@collect slowly\nText", "line 5: @collect takes steps or end"},
        {HEAD "@verify map\nText", "line 4: @verify needs the code in @show"},
        {HEAD "@show code\n@verify all\nText", "line 5: 'all' is not a register"},
        {HEAD "@edit rbx\nText", "@edit begins with + or -"},
        {HEAD "@edit -r15\nText", "line 4: The selected row does not name"},
        {HEAD "@at base=0x1000\nText", "it names no place"},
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

RUN_TESTS(TEST(every_lesson_names_each_slip_and_can_be_passed), TEST(and_so_in_ascii),
          TEST(every_lesson_works_its_answer_out_and_asks_anew), TEST(a_lesson_shows_only_its_bits),
          TEST(a_revealed_answer_goes_field_by_field), TEST(the_first_lesson_needs_no_bits),
          TEST(a_fresh_question_practises_its_lesson),
          TEST(the_planted_bug_is_in_view_and_then_found), TEST(the_prompts_tell_the_truth),
          TEST(a_pass_is_kept_between_runs), TEST(a_released_lesson_plays_as_it_did),
          TEST(a_slot_may_be_typed_by_either_name), TEST(what_is_not_known_is_not_marked),
          TEST(a_value_may_fill_64_bits), TEST(a_search_shows_each_probe),
          TEST(a_faulty_lesson_names_its_line), TEST(closes_cleanly))
