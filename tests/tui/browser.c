/* The browser around its panes: the list, going places, odd names, damage and any size. */
#include "lib/replay.h"

static void the_filter_is_live(void **state)
{
    (void)state;
    start("shop-x86_64");
    type("/cart.");
    shows("3 matches");
    type("to");
    shows("1 match");
    shows("shop.Cart.total() +0x2a");
    type("z");
    shows("No function matches");
    press("Ctrl-U");
    type("4Item6");
    shows("▶   Item.charge");
    press("Ctrl-W");
    type("has derived pointers");
    press("Down Enter");
    shows("2 matches");
    shows("▶   Cart.total");
    press("Esc");
    lacks("matches");
    shows("▶   Cart.total");
    type("/折\n");
    shows("▶   折扣");
    go_to("shop.main");
    shows("▶   main()");
}

static void the_list_sorts_groups_and_switches_names(void **state)
{
    (void)state;
    start("shop-x86_64");
    press("s");
    expect_order("  Cart.add", "  Cart.init");
    shows("▶   main()");
    press("s");
    expect_order("▶   main()", "  Cart.add");
    press("S");
    expect_order("  Cart.add", "▶   main()");
    shows("▾ shop (7)");
    shows("▸ std.core (2)");
    lacks("println(");
    press("Left Down Right");
    shows("▸ shop (7)");
    shows("  println(Int64)");
    press("t");
    shows("cart.cj (4)");
    press("t");
    shows("  shop.Cart.total()");
    press("r");
    shows("_CN4shop4Cart5totalHv");
}

static void the_list_sorts_by_the_names_that_it_shows(void **state)
{
    (void)state;
    start("shop-x86_64");
    press("t t s");
    expect_order("  shop.Cart.init", "  shop.Cart.total");
    expect_order("  shop.shipping", "  shop.折");
    press("r");
    expect_order("  _CNat7println", "  cj_entry$");
    expect_order("HCN4shop6CouponEl ", "  _CN4shop8shipping");
}

static void go_to_takes_every_form(void **state)
{
    (void)state;
    static const char *const queries[] = {"Cart.total+81", "_CN4shop4Cart5totalHv+0x51", "0x4a155",
                                          "cart.cj:14"};
    for (size_t i = 0; i < sizeof queries / sizeof *queries; i++) {
        start("shop-x86_64");
        go_to(queries[i]);
        shows("shop.Cart.total() +0x51 · cart.cj:14");
    }
    go_to("+0x7c");
    shows("shop.Cart.total() +0x7c");
    go_to("nowhere");
    shows("shop.Cart.total() +0x7c");
    shows_as("nowhere", INK_BAD);
    press(": Up Up Up Enter");
    shows("shop.Cart.total() +0x51");
}

static void a_stray_pc_never_snaps(void **state)
{
    (void)state;
    start("shop-x86_64");
    go_to("Cart.total+0x50");
    assert_int_equal(browser_selection(replay.shown)->row, SMV_NONE);
    shows("between +0x2a and +0x51");
    expect_order("  +0x2a     12", "▶ +0x50 is not a safepoint");
    expect_order("▶ +0x50 is not a safepoint", "  +0x51     14");
    lacks("● root");
    press("Down");
    assert_int_equal(browser_selection(replay.shown)->pc, 0x51);
    go_to("+0x50");
    press("Up");
    assert_int_equal(browser_selection(replay.shown)->pc, 0x2a);
}

static void history_goes_back_and_forward(void **state)
{
    (void)state;
    start("shop-x86_64");
    go_to("Cart.total+0x51");
    go_to("shop.main+0x86");
    press("[");
    shows("shop.Cart.total() +0x51");
    press("[");
    has_focus("1 Functions");
    shows("▶   main()");
    press("[");
    shows("no earlier jump");
    press("] ]");
    shows("shop.main() +0x86");
}

static void results_have_threads_roots_and_the_blamed(void **state)
{
    (void)state;
    start("shop-x86_64");
    paste("cjthread #3 state: running name: x\n"
          "#0  0x55555559e1b6 in _CN4shop4Item6chargeHCN4shop6CouponEPl\n"
          "#1  0x55555559e155 in _CN4shop4Cart5totalHv\n"
          "cjthread #4 state: pending name: y\n"
          "#0  0x55555559e155 in _CN4shop4Cart5totalHv at shop/cart.cj:99\n"
          "#1  main+0x86 [shop] ?\n");
    shows_as("cjthread #3 state: running", STYLE_BOLD);
    shows("rbx [rbp-40] [rbp-56]");
    shows("1 line not understood");
    press("Down");
    shows("rbx is saved by shop.Item.charge");
    click_on("cjthread #4 state");
    shows("▶ mismatch");
    shows("the row has line 14");
    paste("runtime: bad pointer in frame shop.Cart.total at 0x7ffe0fc8: 0x2a\n"
          "visit frame 0x55555559e194-@0x55555559e1b6, fp 0x7ffe0f00\n"
          "visit frame 0x55555559e104-@0x55555559e155, fp 0x7ffe1000\n");
    shows("▶ safepoint      shop.Cart.total() +0x51");
    shows("blamed [rbp-56]");
    shows("[rbp-56] at 0x7ffe0fc8 is BLAMED");
    shows("0x7ffe0fd8");
}

static void a_pasted_trace_is_a_list(void **state)
{
    (void)state;
    start("shop-x86_64");
    paste("Program received signal SIGSEGV\r\n"
          "\033[31m#0  0x00007ffff7a01234 in Collect () from /lib/libruntime.so\033[0m\r"
          "#1  0x000055555559e155 in _CN4shop4Cart5totalHv () at cart.cj:14\r"
          "#2  0x000055555559e25a in _CN4shop4mainHv () at main.cj:17\r");
    has_focus("8 Results");
    shows("  outside");
    shows("▶ safepoint      shop.Cart.total() +0x51");
    shows("0x555555554000");
    press("Right n");
    shows("shop.main() +0x86 · main.cj:17");
    press("n");
    shows("This is the last result");
    press("8 Esc");
    lacks("Results");
    go_to("nowhere");
    press("8 Up Up");
    shows("not in this file");
    go_to("0x55555559e12e");
    shows("shop.Cart.total() +0x2a");
    shows("from an earlier trace");
    press("n");
    type("f7ffe1000\n");
    press("n");
    lacks("0x7ffe0f");
    press("N");
    shows("0x7ffe0fd8");
    press("c 8");
    shows("▶ safepoint      shop.Cart.total() +0x51");
}

static const char odd_spec[] =
    "{'arch': 'x86_64', 'stack_pointer_columns': true, 'functions': ["
    "{'name': 'red\\u001b[31m\\u202e\\u009b', 'file': '\\u0007.cj', 'frame_size': 16},"
    "{'name': '很长很长很长很长很长很长很长很长很长很长的名字', 'file': '文件.cj', 'frame_size': "
    "16},"
    "{'name': 'broken', 'size': 64, 'frame_size': 16, 'safepoints': [{'offset': 1, 'line': 3},"
    " {'offset': 305419896, 'roots': [{'register': 'rbx'}]}]}]}";

static void names_stay_text_and_keep_their_ends(void **state)
{
    (void)state;
    start_built(built_from(odd_spec));
    press("Home");
    shows("red\\x1b[31m\\u202e\\u009b");
    shows("\\x07.cj");
    for (int width = 72; width < 80; width++) {
        resize(width, 24);
        rect name = find("的名字", 0);
        assert_true(name.x > 0);
        assert_true(is_at(find("┬", 0).x, name.y, "│", 0));
    }
    use_locale("C");
    press("Down ? q 7 o q");
    shows("\\u5b57");
    for (int i = 0; i < replay.width * replay.height; i++)
        assert_in_range(replay.sheet.cells[i].code, ' ', '~');
}

static void a_damaged_map_is_marked_and_found(void **state)
{
    (void)state;
    smv_built built = built_from(odd_spec);
    uint8_t *row = memmem(built.bytes, built.size, "\x78\x56\x34\x12\x01", 5);
    require(row);
    row[4] = 3;
    start_built(built);
    press("Home");
    shows_as("! broken", INK_BAD);
    press("End");
    shows("broken is damaged: rows/1/registers at bit");
    shows("+0x1       3");
    shows("! 3 → past");
    press("Home c");
    has_focus("8 Results");
    shows("1 error");
    shows("▶ ! broken");
    press("Right");
    shows_as("registers", STYLE_REVERSE);
    start("mail-aarch64");
    press("c");
    shows("0 errors, 0 warnings in 8 functions");
}

static void unsorted_rows_are_found_with_a_warning(void **state)
{
    (void)state;
    smv_built built = built_from(odd_spec);
    uint8_t *row = memmem(built.bytes, built.size, "\x78\x56\x34\x12\x01", 5);
    require(row);
    memset(row, 0, 4);
    start_built(built);
    go_to("broken+1");
    assert_int_equal(browser_selection(replay.shown)->row, 0);
    shows("out of order");
}

static void pages_open_and_close(void **state)
{
    (void)state;
    start("shop-x86_64");
    press("2 ?");
    shows("fill the screen with this pane");
    press("End");
    shows("has:derived");
    press("q o");
    assert_false(replay.quit);
    shows("safepoints, barriers, stack-pointer columns");
    press("Esc z");
    has_focus("2 Safepoints");
    lacks("frame of 56 bytes");
}

static void expect_in_manual(const char *name, const char *line)
{
    char path[4096];
    static char manual[1 << 15];
    snprintf(path, sizeof path, "%s/doc/guide/%s", getenv("SOURCE_DIR"), name);
    FILE *in = fopen(path, "r");
    require(in);
    manual[fread(manual, 1, sizeof manual - 1, in)] = '\0';
    require(fclose(in) == 0);
    if (!strstr(manual, line))
        fail_msg("doc/guide/%s lacks: %s", name, line);
}

static void every_key_and_term_is_in_the_manual(void **state)
{
    (void)state;
    use_locale("C.UTF-8");
    for (action what = 0; what < ACTION_COUNT; what++) {
        char line[256];
        strbuf words = STRBUF(line);
        strbuf_add(&words, "| `");
        keys_spell(&words, what);
        strbuf_add(&words, "` | %s |", keys_help(what));
        expect_in_manual("keys.md", line);
    }
    for (uint32_t i = 0; i < smv_filter_term_count(); i++) {
        char line[256];
        smv_filter_term term = smv_filter_term_at(i);
        snprintf(line, sizeof line, "| `%s` | %s |", term.syntax, term.help);
        expect_in_manual("find.md", line);
    }
}

static void no_key_has_two_actions(void **state)
{
    (void)state;
    use_locale("C");
    for (action what = 0; what < ACTION_COUNT; what++) {
        char names[256], *rest;
        strbuf words = STRBUF(names);
        keys_spell(&words, what);
        for (char *name = strtok_r(names, " ", &rest); name && what != ACTION_PANE;
             name = strtok_r(NULL, " ", &rest)) {
            int key;
            assert_true(keys_parse(name, &key));
            assert_int_equal(keys_action(key), what);
        }
    }
}

static void any_size_draws_whole_cells(void **state)
{
    (void)state;
    start("mail-aarch64");
    go_to("mail.cj:31");
    for (const char *view = "123456789?od"; *view; view++) {
        type((char[]){*view, 0});
        for (int width = 1; width < 130; width += 1 + width / 6) {
            for (int height = 1; height < 40; height += 1 + height / 4) {
                resize(width, height);
                press(height % 2 ? "Down" : "PgUp");
                for (int y = 0; y < height; y++)
                    assert_true(canvas_cell(&replay.sheet, 0, y)->code >= ' ');
            }
        }
    }
    start("shop-x86_64");
    resize(80, 24);
    shows("3 Tables  4 Bits  5 Frame");
    resize(50, 12);
    shows("shop.main()");
    lacks("rbx");
}

RUN_TESTS(TEST(the_filter_is_live), TEST(the_list_sorts_groups_and_switches_names),
          TEST(the_list_sorts_by_the_names_that_it_shows), TEST(go_to_takes_every_form),
          TEST(a_stray_pc_never_snaps), TEST(history_goes_back_and_forward),
          TEST(a_pasted_trace_is_a_list), TEST(results_have_threads_roots_and_the_blamed),
          TEST(names_stay_text_and_keep_their_ends), TEST(a_damaged_map_is_marked_and_found),
          TEST(unsorted_rows_are_found_with_a_warning), TEST(pages_open_and_close),
          TEST(every_key_and_term_is_in_the_manual), TEST(no_key_has_two_actions),
          TEST(any_size_draws_whole_cells), TEST(closes_cleanly))
