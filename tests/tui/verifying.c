/* Verifying in the browser and the sandbox, and asking why a location is a root. */
#include "lib/replay.h"

#include "tui/browser/state.h"

/* Each is a piece of the shop's spec, and what takes its place. */
static const char *const dropped_root[] = {"{\"register\":\"rbx\"},{\"register\":\"r14\"}]",
                                           "{\"register\":\"rbx\"}]"};
static const char *const wrong_frame[] = {"\"size\":140,\n   \"frame_size\":72",
                                          "\"size\":140,\n   \"frame_size\":80"};
static const char *const dropped_row[] = {
    "{\"offset\":55,\"line\":14,\"roots\":[{\"register\":\"rbx\"}],\"derived\":[],"
    "\"stack_pointers\":[]},",
    ""};

/* The synthetic shop with those faults, up to a NULL, on a small screen. */
static void start_with(const char *const *const faults[])
{
    char path[4096];
    snprintf(path, sizeof path, "%s/data/shop-x86_64.json", getenv("SOURCE_DIR"));
    char *spec = read_file(path, &(size_t){0});
    for (; *faults; faults++) {
        const char *old = (*faults)[0], *new = (*faults)[1];
        char *at = strstr(spec, old);
        require(at);
        memmove(at + strlen(new), at + strlen(old), strlen(at + strlen(old)) + 1);
        for (; *new; new ++)
            *at++ = *new;
    }
    start_built(built_from(spec));
    free(spec);
    resize(80, 24);
}
#define start_faulty(...) start_with((const char *const *const[]){__VA_ARGS__, NULL})

static void start_small(const char *query)
{
    start("shop-x86_64");
    resize(80, 24);
    go_to(query);
}

static void the_samples_are_sound(void **state)
{
    (void)state;
    static const char *const samples[][2] = {
        {"shop-x86_64", "No findings · analysed 9 of 9 functions, 23 rows"},
        {"pair-cangjie", "No findings · analysed 1 of 1 function, 4 rows"},
        {"mail-aarch64", "No findings · analysed 8 of 8 functions, 21 rows"},
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        start(samples[i][0]);
        press("V");
        has_focus("8 Results");
        shows(samples[i][1]);
        lacks("skipped");
    }
}

static void skipped_functions_are_listed_with_the_reason(void **state)
{
    (void)state;
    start("meter-arm");
    uint32_t selected = browser_selection(replay.shown)->function;
    press("V");
    shows("Nothing verified · analysed 0 of ");
    lacks("No findings");
    assert_int_equal(browser_selection(replay.shown)->function, selected);
    press("Down");
    shows("▶ skipped");
    shows("Not verified");
    const char *reason = replay.shown->view.found.verified.skipped.items[0].reason;
    assert_true(*reason);
    assert_string_equal(replay.shown->view.evidence.text, reason);
    press("Esc");
    go_to("main");
    type("Wr4\n");
    shows("Cannot tell · r4 at ");
}

static void a_finding_selects_its_place_and_shows_its_path(void **state)
{
    (void)state;
    start_faulty(dropped_root);
    press("V");
    shows("1 error, 0 warnings · analysed 9 of 9 functions");
    shows("▶ error   shop.Cart.add(");
    shows_as("Error: missing-root · r14 at +0x2e", INK_BAD);
    expect_order("+0x1f  mov    r14, qword [rdi]", "+0x2e  ═ line 20  1 root  rbx");
    expect_order("+0x2e  ═ line 20", "+0x32  mov    rcx, qword [r14+8]");
    use_locale("C");
    redraw();
    shows("|    +0x2e  = line 20");
    use_locale("C.UTF-8");

    press("Right y");
    has_focus("6 Code");
    assert_non_null(strstr(replay.copied, "missing-root · r14 at +0x2e"));
    press("End Right");
    assert_int_equal(browser_selection(replay.shown)->pc, 0x32);
    shows("inc    rdi");
    shows("◀ 1 ");
    press("Left");
    lacks("inc    rdi");
    assert_int_equal(browser_selection(replay.shown)->pc, 0x2e);
    press("Left");
    has_focus("8 Results");
    press("5");
    shows("r14: not live at this safepoint");
    press("8 Esc 6");
    lacks("missing-root");
    lacks("◀");
    press("8");
    shows("Error: missing-root");
}

static void a_long_path_is_drawn_tightly_or_scrolls(void **state)
{
    (void)state;
    static const char *const dropped_slot[] = {"-40},{\"base\":\"rbp\",\"offset\":-56}]", "-40}]"};
    start_faulty(dropped_slot, dropped_root, wrong_frame);
    press("V End");
    shows("2  +0x42  mov    qword [rbp-56], rdi ");
    shows("+0x55  mov    rcx, qword [rdi+16]");
    resize(50, 14);
    press("Right");
    lacks("+0x55  mov");
    press("End");
    shows("+0x55  mov");
}

static void a_finding_may_have_no_row(void **state)
{
    (void)state;
    start_faulty(wrong_frame, dropped_row);
    press("V");
    shows("Error: frame-mismatch");
    shows("shop.Cart.total()");
    assert_false(browser_selection(replay.shown)->has_pc);
    press("Right n");
    has_focus("6 Code");
    shows("Error: missing-root · rbx at +0x37");
    shows("+0x37  ═ no row");
    press("2");
    shows("+0x37 is not a safepoint");
}

static void verifying_can_be_stopped_and_resumed(void **state)
{
    (void)state;
    start_faulty(dropped_root);
    replay.hurried = true;
    press("V");
    shows("verifying · Esc stops");
    press("Esc");
    shows("unfinished");
    lacks("No findings");
    replay.hurried = false;
    press("V");
    shows("1 error");
    lacks("unfinished");
}

static void why_answers_for_any_location(void **state)
{
    (void)state;
    start_small("Cart.add+0x2e");
    press(". W");
    has_focus("6 Code");
    shows(" · rbx at +0x2e");
    shows("on entry to the function");
    shows("+0x42  mov    qword [r12], rbx");
    press(".");
    shows_as("Listed, rightly · r14 at +0x2e", INK_GOOD);
    type("W[rbp - 40]\n");
    shows("Not listed, rightly · [rbp-40] at +0x2e");
    press("#");
    shows("[rbp-0x28] at +0x2e");
    type("Wnothing at all\n");
    shows("is not a register, nor a slot written like [rbp-0x10]");
    press("2 Down 6");
    shows("Listed, rightly · [rbp-0x28] at +0x52");
    press("Esc");
    lacks("rightly");
    press("6 Home W");
    shows("W asks about a row");

    start_faulty(dropped_root);
    go_to("Cart.add+0x2e");
    type("Wr14\n");
    shows_as("Not listed, wrongly · r14", INK_BAD);
    press("Esc");
    has_focus("2 Safepoints");
}

static void no_key_waits_for_an_answer(void **state)
{
    (void)state;
    start_small("Cart.add+0x2e");
    replay.hurried = true;
    press(". W .");
    assert_false(replay.postponed);
    shows("Verifying… · r14");
    replay.hurried = false;
    redraw();
    shows("Listed, rightly · r14");
}

static void a_bare_map_has_no_answer(void **state)
{
    (void)state;
    start_small("Cart.add");
    const view_state *view = &replay.shown->view;
    smv_options options = smv_bare_options(view->part);
    static uint8_t bytes[256];
    uint32_t size = smv_map_size(view->map);
    require(size <= sizeof bytes);
    for (uint32_t i = 0; i < size; i++)
        bytes[i] = smv_map_byte(view->map, i);
    stop();
    start_on(smv_open_memory(bytes, size, &options, &(smv_error){0}));
    type("Wrbx\n");
    shows("Cannot tell · rbx");
    shows("without code");
    press("e");
    shows("verify: cannot tell: ");
}

static void the_sandbox_verifies_each_edit(void **state)
{
    (void)state;
    start_small("Cart.add+0x2e");
    press("e");
    shows("verify: no findings");
    replay.hurried = true;
    press(". . -");
    shows("verify: missing-root +0x2e");
    replay.hurried = false;
    press(". -");
    shows("1 more: V");
    press("V");
    shows("Error: missing-root · rbx at +0x2e · 1 of 2");
    press("V");
    shows("Error: missing-root · r14 at +0x2e · 2 of 2");
    shows("+0x1f  mov    r14, qword [rdi]");
    type("+r14\n");
    shows("Listed, rightly · r14");
    type("+rbx\n");
    shows("verify: no findings");
    type("+frame 80\n");
    shows("verify: frame-mismatch");
    press("q y");
    type("Wr14\n");
    shows("Listed, rightly · r14");
}

static void the_sandbox_has_code_but_no_other_function(void **state)
{
    (void)state;
    start_small("Cart.total+0x51");
    press("e 6 Right");
    shows("call   shop.Item.charge");
    shows("▶ +0x51");
    resize(180, 45);
    press("3 Down 4 Right Right x");
    shows("verify: cannot tell: the map is broken");
}

RUN_TESTS(TEST(the_samples_are_sound), TEST(skipped_functions_are_listed_with_the_reason),
          TEST(a_finding_selects_its_place_and_shows_its_path),
          TEST(a_long_path_is_drawn_tightly_or_scrolls), TEST(a_finding_may_have_no_row),
          TEST(verifying_can_be_stopped_and_resumed), TEST(why_answers_for_any_location),
          TEST(no_key_waits_for_an_answer), TEST(a_bare_map_has_no_answer),
          TEST(the_sandbox_verifies_each_edit), TEST(the_sandbox_has_code_but_no_other_function),
          TEST(closes_cleanly))
