/* Getting somewhere: offsets and names in the prompt, searching, sorting, and taking it back. */
#include "lib/replay.h"

static void start_in_total(void)
{
    start("shop-x86_64");
    press("Up Up");
}

static uint64_t selected_pc(void)
{
    return browser_selection(replay.shown)->pc;
}

static void every_way_to_type_an_offset_reaches_it(void **state)
{
    (void)state;
    static const char *const typed[] = {":0x7c\n", ":7c\n", ":+7c\n", ":124\n", "+7c\n", "0x7c\n"};
    for (size_t i = 0; i < COUNT_OF(typed); i++) {
        start_in_total();
        type(typed[i]);
        shows("shop.Cart.total() +0x7c · cart.cj:12");
    }
    type("::14\n");
    assert_int_equal(selected_pc(), 0x51);
    start_in_total();
    type(":14\n");
    assert_int_equal(selected_pc(), 0x51);
    shows("line 14 of the selected function, as that offset is no safepoint");
    shows("between");
}

static void tab_completes_names(void **state)
{
    (void)state;
    start("shop-x86_64");
    type(":cart.\t");
    shows("go to shop.Cart.total()");
    shows("1 of 3; Tab gives shop.Cart.add(shop.Item)");
    press("Tab");
    shows("go to shop.Cart.add(shop.Item)");
    press("Shift-Tab");
    type("+81\n");
    shows("shop.Cart.total() +0x51");
    type(":shiping\t");
    shows("go to shop.shipping(Int64)");
    press("Ctrl-U");
    type("qqqq\t");
    shows("go to qqqq");
    shows_as("qqqq", INK_BAD);
}

static void a_wrong_name_gets_near_ones(void **state)
{
    (void)state;
    start("shop-x86_64");
    go_to("Cart.totla");
    shows("did you mean shop.Cart.total?");
    shows("▶   main()");
}

static void the_prompt_takes_a_load_base(void **state)
{
    (void)state;
    start("shop-x86_64");
    go_to("base=0x7f1200000000");
    shows("The load base is 0x7f1200000000");
    go_to("0x7f120004a155");
    shows("shop.Cart.total() +0x51");
    press("A");
    shows("▶ 0x7f120004a155");
    shows("in the process");
}

/* Presses keys that must leave every cell as it was. */
static void expect_undone(const char *keys)
{
    size_t size = (size_t)replay.width * (size_t)replay.height * sizeof(cell);
    cell *before = malloc(size);
    require(before);
    memcpy(before, replay.sheet.cells, size);
    press(keys);
    bool same = memcmp(before, replay.sheet.cells, size) == 0;
    free(before);
    if (!same) {
        print_screen();
        fail_msg("'%s' changed the screen", keys);
    }
}

static void cancelling_puts_everything_back(void **state)
{
    (void)state;
    start("shop-x86_64");
    resize(80, 18);
    press("Right Down Down Down Down Down Down Left");
    expect_undone("/ p r i n t Down Esc");
    expect_undone("/ z z Esc");
    expect_undone(": C a Tab Esc");
    expect_undone("F r o Esc");
    type("/cart\n");
    press("Down");
    expect_undone("/ Ctrl-U m a i n Esc");
    press("Right Down");
    expect_undone("/ a d d Esc");
    press("6");
    expect_undone("/ r e t Down Esc");
    press("? PgDn");
    expect_undone("/ s y m b Esc");
    expect_undone(": x Esc");
}

static void a_filter_leaves_the_selection_where_it_should(void **state)
{
    (void)state;
    start("shop-x86_64");
    type("/cartz");
    shows("No function matches");
    shows("shop.main() +0x22");
    press("Backspace Enter Right Left Esc");
    lacks("matches");
    shows("▶   Cart.init");
}

static void a_line_without_a_row_selects_none(void **state)
{
    (void)state;
    start_in_total();
    type("::13\n");
    assert_int_equal(browser_selection(replay.shown)->row, SMV_NONE);
    shows("between");
}

static void help_keeps_other_keys_from_a_mode(void **state)
{
    (void)state;
    start("shop-x86_64");
    go_to("Cart.total");
    press("d ? [");
    shows("That key does nothing here");
    press("q Right");
    shows("shop.Cart.total()");
}

static void slash_searches_the_focused_pane(void **state)
{
    (void)state;
    start("shop-x86_64");
    press("Right");
    type("/CART.ADD");
    assert_int_equal(selected_pc(), 0x7a);
    shows_as("Cart.add", INK_FOUND);
    press("Enter n");
    assert_int_equal(selected_pc(), 0x86);
    press("n");
    assert_int_equal(selected_pc(), 0x7a);
    shows("went on from the top");
    press("N");
    assert_int_equal(selected_pc(), 0x86);
    type("/nowhere\n");
    shows("No line of Safepoints has 'nowhere'");
    assert_int_equal(selected_pc(), 0x86);

    go_to("Cart.total+0x51");
    type("6/rdi+16\n");
    assert_int_equal(selected_pc(), 0x55);
    type("3/bitmap w\n");
    shows("slot_table/bitmap_width");
    type("4/frame size\n");
    assert_int_equal(browser_selection(replay.shown)->bit, 0);
    type("5/saved rbx\n");
    shows("▶ [rbp-24]");
    type("7/rbp-64\n");
    shows("▶ [rbp-64]");
    type("?/several of\n");
    shows_as("several of", INK_FOUND);
}

static void start_long(void)
{
    spec_text spec;
    spec_begin(&spec);
    fputs("{'name': 'long', 'frame_size': 8, 'safepoints': [{'offset': 1}", spec.out);
    for (unsigned row = 2; row <= 30000; row++)
        fprintf(spec.out, ", {'offset': %u, 'line': %u}", row, row == 30000 ? 7777777 : 1);
    fputs("]}", spec.out);
    start_built(spec_end(&spec));
    press("Right");
}

static void a_long_search_shows_progress_and_stops(void **state)
{
    (void)state;
    start_long();
    press("/");
    replay.hurried = true;
    paste("7777777");
    press("Enter");
    shows("searching · Esc stops");
    press("Esc");
    replay.hurried = false;
    redraw();
    assert_int_equal(selected_pc(), 1);
    press("n");
    assert_int_equal(selected_pc(), 30000);

    press("Home PgDn");
    uint64_t whole = selected_pc() - 1;
    press("Home Ctrl-D");
    assert_int_equal(selected_pc() - 1, (whole + 1) / 2);
    press("Ctrl-U");
    assert_int_equal(selected_pc(), 1);
}

static void a_click_on_a_heading_sorts(void **state)
{
    (void)state;
    start("shop-x86_64");
    click_on("map  rows");
    shows("map▼");
    expect_order("  Cart.add(", "  Cart.total(");
    expect_order("  Cart.total(", "  Cart.init(");
    click_on("map▼");
    expect_order("  Cart.init(", "  Cart.add(");
    click_on("name");
    expect_order("  Cart.init(", "  Cart.total(");
    click_on("roots");
    shows("roots▼");
    assert_int_equal(selected_pc(), 0x54);
    expect_order("  +0x86", "  +0x22");
    press("Down");
    assert_int_equal(selected_pc(), 0x5e);
    click_on("offset");
    expect_order("  +0x22", "  +0x86");
}

static void help_starts_at_the_focused_panes_keys(void **state)
{
    (void)state;
    start("shop-x86_64");
    press("? End q 6 ?");
    assert_int_equal(find("In Code", 0).y, 2);
    expect_order("addresses or offsets", "Moving");
    press("q 4 ?");
    assert_int_equal(find("In Bits", 0).y, 2);
}

static void panes_name_only_keys_that_do_something(void **state)
{
    (void)state;
    for (pane_id id = PANE_FUNCTIONS; id < PANE_COUNT; id++) {
        for (const pane_key *own = panes[id]->keys; own && own->keys; own++) {
            char names[64], *rest;
            snprintf(names, sizeof names, "%s", own->keys);
            for (char *name = strtok_r(names, " ", &rest); name;
                 name = strtok_r(NULL, " ", &rest)) {
                int key;
                assert_true(strstr("←→↑↓", name) ||
                            (keys_parse(name, &key) && keys_action(key) != ACTION_COUNT));
            }
        }
    }
}

/* Each key is one that the line of keys offers just then. */
static void the_key_bar_leads_to_the_busiest_rows_bits(void **state)
{
    (void)state;
    start("shop-x86_64");
    resize(80, 24);
    shows(" / filter ");
    type("/main\n");
    shows(" → safepoints ");
    press("Right");
    shows(" s busiest ");
    press("s");
    shows(" 4 bits ");
    press("4");
    shows("shop.main() +0x54");
    shows("▶ row 2 00101010");
}

RUN_TESTS(TEST(every_way_to_type_an_offset_reaches_it), TEST(tab_completes_names),
          TEST(a_wrong_name_gets_near_ones), TEST(the_prompt_takes_a_load_base),
          TEST(cancelling_puts_everything_back),
          TEST(a_filter_leaves_the_selection_where_it_should),
          TEST(a_line_without_a_row_selects_none), TEST(help_keeps_other_keys_from_a_mode),
          TEST(slash_searches_the_focused_pane), TEST(a_long_search_shows_progress_and_stops),
          TEST(a_click_on_a_heading_sorts), TEST(help_starts_at_the_focused_panes_keys),
          TEST(panes_name_only_keys_that_do_something),
          TEST(the_key_bar_leads_to_the_busiest_rows_bits), TEST(closes_cleanly))
