/* The Collector pane, in the browser and in the sandbox. */
#include "lib/replay.h"

static void watch(const char *sample, const char *query)
{
    start(sample);
    resize(80, 24);
    go_to(query);
    press("9");
    has_focus("9 Collector");
}

static void a_collection_turns_the_arrows(void **state)
{
    (void)state;
    watch("shop-x86_64", "Cart.total+0x51");
    expect_order("shop.main at +0x8f", "Cart.total at +0x51");
    expect_order("Cart.total at +0x51", "Item.charge at +0x22");
    shows("│ A 1000   │◀─────│  [rbp-32]     1000");
    shows("the values are made up");
    press("Right");
    shows("map: row 0, pc offset 01000100");
    press("Right");
    shows("rbx        ● 2000");
    shows("register table entry 1 0001");
    press("Right");
    shows("This function saved rbx at [rbp-24]");
    press("Right Right");
    shows("rbx, which a callee saved at [rbp-24], is a root");
    press("Right Right");
    shows("map: row 1, slots 010 → slot table entry 2, bitmap 101");
    assert_true(is_at(find("bitmap 101", 0).x + 9, find("bitmap 101", 0).y, "1", STYLE_REVERSE));
    press("Right");
    shows("r12 is derived from [rbp-40], so it moves as far as that did: from 1048 to");
    press("Right Right Right Right");
    shows("│ freed    │      │  [rbp-32]   ● 2060                     │─────▶│ A 2060");
    shows("Every reference reaches its object's copy");
    press("Right");
    shows("[rbp-64]     7200  ! the old stack");
    press("End");
    shows("[rbp-64]   ◆ 9200  into the stack");
    shows("a number, at 9200");
    press("Home");
    lacks("freed");
    press("Down Down");
    shows("[rbp-32] holds 1000, the address of A.");
    press("Esc");
    has_focus("2 Safepoints");
    lacks("Collector");
}

static void it_follows_the_selection_and_gives_way(void **state)
{
    (void)state;
    watch("shop-x86_64", "Cart.total+0x51");
    resize(120, 35);
    press("Right Right Right Right Right Right Right");
    shows("step 7 of");
    shows_as("[rbp-56]", STYLE_POINTED_AT);
    lacks("1 Functions");
    press("2 Up");
    shows("Cart.total at +0x2a");
    shows("a simulation");
    go_to("println+0x3f");
    shows("println at +0x3f");
    go_to("println+0x3e");
    shows("The code has no safepoint at this offset");
    go_to("shipping");
    shows("has no safepoints, so the collector never stops it");
    press("1");
    has_focus("1 Functions");
    lacks("Collector");
}

static void the_sandbox_breaks_it(void **state)
{
    (void)state;
    watch("shop-x86_64", "Cart.total+0x51");
    press("e x");
    shows("Move to a slot or a register of this function first");
    press("Right Right x");
    shows("That is another function's");
    shows("0 edits");
    press("Right Right Right Right Right x");
    shows("▶ [rbp-56]");
    shows("Bit 2 of \"slot table entry 2, bitmap\" is now 0");
    press("End");
    shows("│ freed    │◀─────│▶ [rbp-56]     1080  ! dangling");
    shows("[rbp-56] dangles: it still holds 1080");
    press("u End");
    lacks("dangl");
    press("Home");
    click_on("[rbp-48]");
    press("x End");
    shows("[rbp-48] held the number 1060 and now holds 2040");
    press("u");
    click_on("Cart.total at");
    press("- Right Right Right");
    shows("The search finds no row for that");
    press("End");
    shows("where C was. 4 more");
    press("u");
    click_on("C 1040");
    press("x End");
    click_on("! corrupted");
    shows("r12 moved with [rbp-56], not [rbp-40]");
}

static void a_wrong_prologue_or_offset_shows_too(void **state)
{
    (void)state;
    watch("shop-x86_64", "Item.charge+0x22");
    press("e 4 Home");
    for (int bit = 0; bit < 22; bit++)
        press("Right");
    press("x 9 End");
    shows("[rbp-24]     1060  ! dangling");
    shows("! a number, moved");
    press("u");
    click_on("Item.charge at");
    press("x Right Right Right");
    shows("will go on at +0x22. The search finds no row");
}

static void other_formats_and_small_screens(void **state)
{
    (void)state;
    watch("pair-go", "main.pair+0x2d");
    shows("Go's collector moves no object");
    shows("main.main at");
    resize(160, 40);
    shows("End result");
    lacks("break it");
    press("End");
    shows("[rsp+16]   ● 2000");
    watch("mail-aarch64", "mail.send+0x44");
    use_locale("C");
    press("End");
    shows("[x29-16]   o 2");
    shows("|----->|");
    for (int size = 1; size < 64; size += 3) {
        resize(size, size / 2);
        press("Left Down");
    }
    resize(40, 20);
    shows("[x29+40]");
}

RUN_TESTS(TEST(a_collection_turns_the_arrows), TEST(it_follows_the_selection_and_gives_way),
          TEST(the_sandbox_breaks_it), TEST(a_wrong_prologue_or_offset_shows_too),
          TEST(other_formats_and_small_screens), TEST(closes_cleanly))
