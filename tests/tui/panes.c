/* Each link between the panes, in both directions, on the format's worked example. */
#include "lib/replay.h"

enum {
    SLOTS = INK_GROUP + SMV_GROUP_SLOTS,
    REGISTERS = INK_GROUP + SMV_GROUP_REGISTERS,
    CURSOR = INK_ACCENT | STYLE_REVERSE,
};

static void start_at_example(void)
{
    start("shop-x86_64");
    go_to("Cart.total+0x51");
}

static void arrows_alone_reach_every_pane_and_come_back(void **state)
{
    (void)state;
    for (int width = 40; width <= 120; width += 40) {
        start("shop-x86_64");
        resize(width, width == 120 ? 35 : 24);
        press("Up Up Right");
        has_focus("2 ");
        press("Down Right Down");
        shows_as("2 → [rbp-40] [rbp-", CURSOR);
        press("Right");
        shows_as("entry 2", CURSOR);
        press("Right Down Right");
        has_focus("4 Bits");
        assert_int_equal(browser_selection(replay.shown)->bit, 318);
        for (int i = 0; i < 40 && find("4 Bits", CURSOR).x >= 0; i++)
            press("Down");
        has_focus("5 ");
        press("Right");
        has_focus("7 Li");
        press("Right Right");
        has_focus("6 Code");
        for (int i = 0; i < 500 && find("1 Functions", CURSOR).x < 0; i++)
            press("Left");
        has_focus("1 Functions");
    }
}

static void a_function_fills_every_pane(void **state)
{
    (void)state;
    start("shop-x86_64");
    resize(200, 50);
    press("Up Up");
    shows("▶ +0x2a     12  shipping");
    shows("2 rbx [rbp-40]");
    shows("frame of 72 bytes");
    shows("[rbp-24]   saved rbx");
    shows("12 │ var sum = shipping(items.size)");
    press("End Right Down");
    shows("This function has no map.");
    press("Home Down Down Down");
    shows("This function's map has no safepoints.");
    shows("frame of 24 bytes");
}

static void a_row_lights_its_fields_bits_registers_and_slots(void **state)
{
    (void)state;
    start_at_example();
    resize(200, 50);
    press("3");
    shows("▶  ▾ row 1");
    shows_as("10001010 00000000", STYLE_REVERSE);
    lacks_as("01010100 00000000", STYLE_REVERSE);
    shows_as("slot table", SLOTS | STYLE_POINTED_AT);
    shows_as("RBX", REGISTERS | STYLE_BOLD);
    shows("r12        ○ derived from [rbp-40]");
    shows("[rbp-40]   ● root  base of r12");
    shows("[rbp-64]   ◆ stack pointer");
    press("2 Down");
    shows("RDI");
    lacks("RBX");
    lacks("● root");
}

static void a_field_selects_its_row_and_lights_what_it_points_at(void **state)
{
    (void)state;
    start_at_example();
    resize(200, 50);
    press("B Right Down");
    shows("slots: bits 155–157 = 2 → slot entry 2: base -40, bits 0, 2 set");
    shows_as("010", SLOTS | STYLE_REVERSE);
    shows_as("[rbp-56]", SLOTS | STYLE_POINTED_AT);
    lacks_as("[rbp-64]", STYLE_POINTED_AT);
    shows_as("01101110", SLOTS | STYLE_POINTED_AT);
    press("Down Down Down Down Down");
    assert_int_equal(browser_selection(replay.shown)->row, 2);
    shows("▶ +0x7c");
}

static void an_index_leads_to_its_entry_and_back(void **state)
{
    (void)state;
    start_at_example();
    press("Right Down Down Down Right");
    shows("derived_table/1");
    press("Down Down Down Right Right Right");
    shows_as("0x1000 → r12", CURSOR);
    press("Left");
    shows("derived_table/2/registers");
    press("Esc");
    shows("rows/1/derived");
    press("Left");
    has_focus("2 Safepoints");
}

static void an_entry_marks_the_rows_that_use_it(void **state)
{
    (void)state;
    start_at_example();
    press("Right Right");
    shows("register_table/1");
    shows(" •+0x2a");
    shows("▶•+0x51");
    shows("  +0x7c");
    /* Entry 2 is used only through the derived table. */
    press("Down");
    shows("  +0x2a");
    shows("▶•+0x51");
    press("Down");
    shows("▶ +0x51");
    shows(" •+0x7c");
    shows_as("rdi", REGISTERS | STYLE_POINTED_AT);
}

static void a_bit_selects_its_field_row_and_location(void **state)
{
    (void)state;
    start_at_example();
    press("4 Left");
    shows("rows/0/stack_slots");
    shows("▶ +0x2a");
    press("Right");
    shows("rows/1/pc_offset");
    press("3 Down Right 4 Right Right Right");
    shows("rbx is named by bit 251");
    shows("▶ rbx");
    shows(" •+0x2a");
}

static void a_location_marks_its_rows_and_selects_its_bit(void **state)
{
    (void)state;
    start_at_example();
    press("5 Down");
    shows_as("rbx        ● root", CURSOR);
    shows(" •+0x2a");
    shows("  +0x7c");
    press("End Up");
    assert_int_equal(browser_selection(replay.shown)->bit, 320);
    shows("slot_table/2/bitmap");
    shows("  +0x2a");
    shows("live at 1 of 3 safepoints");
    press("2 Up Down 5");
    shows("named by bit 320");
    press("Up Up");
    shows("prologue/rbx");
}

static void bits_can_be_flipped_to_the_usual_order(void **state)
{
    (void)state;
    start_at_example();
    shows("10001010");
    press("b");
    shows("01010001");
    press("4 Left");
    assert_int_equal(browser_selection(replay.shown)->bit, 121);
}

static void code_interleaves_rows_and_marks_the_selected_root(void **state)
{
    (void)state;
    start_at_example();
    press("6 z");
    shows("call   shop.Item.charge(");
    shows("═ line 14  3 roots  rbx [rbp-40] [rbp-56]");
    assert_int_equal(find("═ line 14", 0).y, find("call   shop.Item.charge(", 0).y + 1);
    press(". .");
    shows_as("[rbp-40]", SLOTS | STYLE_POINTED_AT);
    lacks_as("[rbp-56]", STYLE_POINTED_AT);
    press("Up");
    assert_int_equal(browser_selection(replay.shown)->row, SMV_NONE);
    shows("is not a safepoint");
    press("Down Right");
    shows("Item.charge(…) +0x22");
    press("Left");
    shows("shop.Cart.total() +0x51");
}

static void lifetimes_show_roles_and_changes(void **state)
{
    (void)state;
    start_at_example();
    press("7");
    shows("rbx         ●─● ×");
    shows("r12         · ○ ×  +derived");
    shows("[rbp-64]    · ◆ ×  +stack pointer");
    press("Right");
    shows("From +0x51 to +0x7c: rbx -root, rdi +stack pointer");
    shows("RDI");
    press("Down Down");
    shows("▶ rdi        ◆ stack pointer");
}

static void a_frame_pointer_gives_addresses_and_finds_slots(void **state)
{
    (void)state;
    start_at_example();
    press("f");
    paste("rbp            0x7ffe1000      0x7ffe1000\r\n");
    press("Enter");
    shows("[rbp-40]   0x7ffe0fd8");
    type("a7ffe0fcb\n");
    shows("[rbp-56] at 0x7ffe0fc8: ● root");
    type("a0x7ffe0fd0\n");
    shows("[rbp-48] at 0x7ffe0fd0: not live");
    type("fzz\n");
    shows("'zz' is not an address");
}

static void the_mouse_selects_in_every_pane(void **state)
{
    (void)state;
    start("shop-x86_64");
    click_on("Cart.total()");
    click_on("+0x51");
    has_focus("2 Safepoints");
    click_on("2 → line 14");
    shows("rows/1/line");
    click_on("R12");
    shows("r12: ○ derived from [rbp-40]");
    click_on("+0x7c");
    click_on("00111110");
    assert_int_equal(browser_selection(replay.shown)->bit, 176);
    click_on("7 Lifetimes");
    click_on("○ ×");
    assert_int_equal(browser_selection(replay.shown)->row, 1);
    deliver((event){.kind = EVENT_WHEEL, .key = PRESS_UP, .x = 5, .y = 5});
    assert_int_equal(browser_selection(replay.shown)->function, 0);
    has_focus("7 Lifetimes");
}

static void each_pane_copies_its_own(void **state)
{
    (void)state;
    start_at_example();
    press("y");
    assert_non_null(strstr(replay.copied, "shop.Cart.total()+0x51   line 14   roots rbx [rbp-40]"));
    press("1 r y");
    assert_string_equal(replay.copied, "_CN4shop4Cart5totalHv");
    press("4 y");
    assert_int_equal(strlen(replay.copied), 2 * 47);
    assert_memory_equal(replay.copied, "8c0433323332a304", 16);
    press("5 End y");
    assert_string_equal(replay.copied, "[rbp-64]");
}

static void start_bare(const char *triple, const void *bytes, size_t size)
{
    smv_error error;
    smv_options options = {.raw = true, .raw_stack_pointers = true};
    stop();
    require(smv_target_parse(triple, &options.raw_target));
    start_on(smv_open_memory(bytes, size, &options, &error));
}

static void a_narrow_screen_wraps_the_selected_row(void **state)
{
    (void)state;
    start_at_example();
    resize(80, 24);
    shows_as("◆[rbp-64]", CURSOR);
    assert_int_equal(find("+0x7c", 0).y, find("▶ +0x51", 0).y + 2);
    click_on("+0x7c");
    assert_int_equal(browser_selection(replay.shown)->row, 2);
}

static void targets_have_their_own_frames(void **state)
{
    (void)state;
    static const char windows[] = "\x0c\x03\x7c\x38\x21\x16\x22\x12\x72\x04\x3c\x00\x00\x00\x15\x01"
                                  "\x92\x10\x0c\x06\x06\xf0\xa8\x0a";
    start_bare("x86_64-pc-windows-gnu", windows, sizeof windows - 1);
    shows("rsi [fa-64]");
    shows("[fa-48]    saved xmm6");
    start("mail-aarch64");
    shows("[x29+24]   saved x19");
    resize(200, 50);
    press("2 Down");
    shows("X19");
    start("meter-arm");
    shows("[r11-16]   saved r4");
}

RUN_TESTS(TEST(arrows_alone_reach_every_pane_and_come_back), TEST(a_function_fills_every_pane),
          TEST(a_row_lights_its_fields_bits_registers_and_slots),
          TEST(a_field_selects_its_row_and_lights_what_it_points_at),
          TEST(an_index_leads_to_its_entry_and_back), TEST(an_entry_marks_the_rows_that_use_it),
          TEST(a_bit_selects_its_field_row_and_location),
          TEST(a_location_marks_its_rows_and_selects_its_bit),
          TEST(bits_can_be_flipped_to_the_usual_order),
          TEST(code_interleaves_rows_and_marks_the_selected_root),
          TEST(lifetimes_show_roles_and_changes),
          TEST(a_frame_pointer_gives_addresses_and_finds_slots),
          TEST(the_mouse_selects_in_every_pane), TEST(each_pane_copies_its_own),
          TEST(a_narrow_screen_wraps_the_selected_row), TEST(targets_have_their_own_frames),
          TEST(closes_cleanly))
