/* Questions of the whole file and of the code: find, callers, following a slot, and stats. */
#include "lib/replay.h"

static uint64_t selected_pc(void)
{
    return browser_selection(replay.shown)->pc;
}

static void find_lists_rows_to_step_through(void **state)
{
    (void)state;
    start("shop-x86_64");
    type("Froots>2 !/Cart.(add|init)/\n");
    has_focus("8 Results");
    shows("1/4");
    shows("shop.Cart.total() +0x51");
    press("Right n");
    has_focus("2 Safepoints");
    shows("shop.main() +0x54");
    press("[");
    shows("shop.main() +0x22");
    type("Fcalls:Cart.add line:17\n");
    shows("1/1");
    shows("shop.main() +0x86");
    type("Froots>99\n");
    shows("No safepoint matches.");
}

static void hits_can_be_sorted(void **state)
{
    (void)state;
    start("shop-x86_64");
    type("Fshop.main\n");
    assert_int_equal(selected_pc(), 0x22);
    press("s");
    shows("roots▼");
    assert_int_equal(selected_pc(), 0x54);
    press("S");
    assert_int_equal(selected_pc(), 0xa6);
    click_on("line");
    click_on("line▲");
    assert_int_equal(selected_pc(), 0x97);
    press("Esc");
    lacks("8 Results");
    press("8");
    shows("line▼");
}

static void a_term_that_is_not_understood_is_an_error(void **state)
{
    (void)state;
    start("shop-x86_64");
    type("Froot>5\n");
    shows_as("roots", INK_BAD);
    shows("find root>5");
    lacks("8 Results");
    press("Esc");
    type("/cals:x");
    shows_as("calls:", INK_BAD);
    press("Enter");
    shows(" /cals:x");
    lacks("No function matches");
    shows("▶   main()");
}

static void a_search_shows_progress_and_stops(void **state)
{
    (void)state;
    spec_text spec;
    spec_begin(&spec);
    for (unsigned i = 0; i < 1000; i++)
        fprintf(spec.out, "%s{'name': 'f%u', 'frame_size': 8, 'safepoints': [{'offset': 1}]}",
                i ? "," : "", i);
    start_built(spec_end(&spec));
    replay.hurried = true;
    type("Froots=0\n");
    shows("finding · Esc stops");
    press("Esc");
    replay.hurried = false;
    redraw();
    shows("unfinished");
    shows("8 goes on");
    press("8");
    lacks("unfinished");
    shows("1/1000");
}

static void a_key_lists_the_callers(void **state)
{
    (void)state;
    start("shop-x86_64");
    go_to("Cart.add");
    press("C");
    shows("callers of shop.Cart.add(shop.Item) · 1/2");
    shows("shop.main() +0x7a");
    press("Down");
    assert_int_equal(selected_pc(), 0x86);
    go_to("cj_entry$");
    press("C");
    shows("No direct call.");
}

static void keys_follow_a_slot_through_the_code(void **state)
{
    (void)state;
    start("shop-x86_64");
    go_to("Cart.total+0x51");
    press(". . . >");
    has_focus("6 Code");
    shows("▶•+0x51    │  mov    rdi, qword [rbp-56]");
    press(">");
    shows("No later instruction names [rbp-56].");
    press("<");
    shows("▶•+0x42    │  mov    qword [rbp-56], rdi");
    press("<");
    shows("No earlier instruction");
    assert_int_equal(selected_pc(), 0x42);
    press("Esc");
    has_focus("2 Safepoints");
}

static void code_has_jump_arrows_and_addresses(void **state)
{
    (void)state;
    start("shop-x86_64");
    go_to("Cart.total+0x51");
    press("6 z");
    resize(120, 60);
    shows("┌› mov    rdi, qword [r12]");
    shows("└─ jb     +0x3e");
    press("A");
    shows("▶ 0x4a155");
    shows("jb     0x4a142");
    shows("in the file");
    lacks("+0x3e");
    start("mail-aarch64");
    go_to("mail.fill");
    press("6 z");
    resize(120, 90);
    shows("cbnz   x9, +0x3c");
}

static void stats_is_a_page(void **state)
{
    (void)state;
    start("shop-x86_64");
    press("%");
    shows("safepoints  ");
    shows("pc offset");
    type("/delta\n");
    shows("narrower PC offsets");
    type("/Cart.total\n");
    press("Enter");
    has_focus("2 Safepoints");
    shows("shop.Cart.total() +0x2a");
}

RUN_TESTS(TEST(find_lists_rows_to_step_through), TEST(hits_can_be_sorted),
          TEST(a_term_that_is_not_understood_is_an_error), TEST(a_search_shows_progress_and_stops),
          TEST(a_key_lists_the_callers), TEST(keys_follow_a_slot_through_the_code),
          TEST(code_has_jump_arrows_and_addresses), TEST(stats_is_a_page), TEST(closes_cleanly))
