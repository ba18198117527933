/* What the browser shows: the first screen, names, the use of space, rows, bits and spelling. */
#include "lib/replay.h"
#include "tui/term/palette.h"
#include "tui/widgets/names.h"

static void start_at_example(void)
{
    start("shop-x86_64");
    go_to("Cart.total+0x51");
}

/* Synthetic: one function whose rows share a dozen roots, and differ in one. */
static void start_busy(unsigned rows)
{
    spec_text spec;
    spec_begin(&spec);
    fputs("{'name': 'busy', 'frame_size': 512, 'saved': [{'register': 'rbx', 'offset': -8}], "
          "'safepoints': [",
          spec.out);
    for (unsigned row = 0; row < rows; row++) {
        fprintf(spec.out, "%s{'offset': %u, 'line': %u, 'roots': [", row ? "," : "", 16 + 8 * row,
                1000 - row);
        for (unsigned root = 0; root < (row == 5 ? 14 : 12); root++)
            fprintf(spec.out, "{'base': 'rbp', 'offset': -%u},", 104 + 8 * root);
        fprintf(spec.out, "{'base': 'rbp', 'offset': -%u}]}", row < 2 ? 400 : 408);
    }
    fputs("]}", spec.out);
    start_built(spec_end(&spec));
}

static void the_first_screen_has_the_programs_own_code(void **state)
{
    (void)state;
    start("mail-aarch64");
    expect_order("▾ mail (5)", "▶   main()");
    expect_order("▶   main()", "▸ std.collection (2)");
    expect_order("▸ std.collection (2)", "▸ std.core (1)");
    shows("▶ +0x20     30");
    press("End");
    shows("std.core, a library · 1 function");

    spec_text spec;
    spec_begin(&spec);
    fputs("{'name': '_CNat5printHv', 'frame_size': 8, 'safepoints': [{'offset': 1}]},"
          "{'name': '_CN3zoo4restHv', 'frame_size': 8},"
          "{'name': '_CN3zoo4feedHv', 'frame_size': 8, 'safepoints': [{'offset': 2}]},"
          "{'name': '_CN3ant4walkHv', 'frame_size': 8},"
          "{'name': '_CN7zoo.gym3runHv', 'frame_size': 8}",
          spec.out);
    start_built(spec_end(&spec));
    expect_order("▾ zoo (2)", "▶   feed()");
    expect_order("▸ zoo.gym (1)", "▸ ant (1)");
    expect_order("▸ ant (1)", "▸ std.core (1)");
}

static void groups_stay_as_they_were_left(void **state)
{
    (void)state;
    start("mail-aarch64");
    press("End Right s");
    shows("▾ mail");
    shows("▸ std.collection");
    shows("▶ ▾ std.core");
    type("/add\n");
    press("Esc");
    shows("▾ mail");
    shows("▾ std.core");
}

static void expect_fitted(int room, const char *const pairs[][2], size_t count)
{
    listed_name names[8];
    for (size_t i = 0; i < count; i++)
        names[i] = (listed_name){.text = pairs[i][0]};
    names_fit(names, count, room);
    for (size_t i = 0; i < count; i++)
        assert_string_equal(names[i].shown, pairs[i][1]);
}
#define FITTED(room, ...)                                                                          \
    expect_fitted(room, (const char *const[][2]){__VA_ARGS__},                                     \
                  COUNT_OF(((const char *const[][2]){__VA_ARGS__})))

static void names_lose_their_package_and_role_first(void **state)
{
    (void)state;
    static const char wrapper[] =
        "std.math.Int8.pow(std.math.Exponent) [virtual wrapper: Int8 as X]";
    use_locale("C.UTF-8");
    FITTED(57, {wrapper, "std.math.Int8.pow(Exponent) [virtual wrapper: Int8 as X]"});
    FITTED(46, {wrapper, "std.math.Int8.pow(Exponent) [virtual wrapper…]"});
    FITTED(37, {wrapper, "Int8.pow(Exponent) [virtual wrapper…]"});
    FITTED(22, {wrapper, "Int8.pow(Exponent) […]"});
    FITTED(15, {wrapper, "Int8.pow(…) […]"});
    FITTED(20, {"example.com/shop/cart.(*Cart).Total", "cart.(*Cart).Total"});
    FITTED(24, {"std.core.Comparable<T0>.>(T0)", "Comparable<T0>.>(T0)"});
    FITTED(16, {"app.sys.float [variable init]", "float […]"});
    FITTED(16, {"app [file init: App.cj]", "app…App.cj]"},
           {"app [file init: Sys.cj]", "app…Sys.cj]"});
    FITTED(20, {"shop [package init]", "shop [package init]"});
}

static void names_keep_what_tells_them_apart(void **state)
{
    (void)state;
    use_locale("C.UTF-8");
    FITTED(18, {"std.core.Array<midi.core.TrackData>.init()", "Array<…>.init()"});
    FITTED(22, {"std.core.Array<midi.core.TrackData>.init()", "Array<TrackData>.init"},
           {"std.core.Array<midi.core.NoteEvent>.init()", "Array<NoteEvent>.init"});
    FITTED(18, {"std.core.Array<midi.core.TrackData>.init()", "Array<Track…>.init"},
           {"std.core.Array<midi.core.NoteEvent>.init()", "Array<NoteE…>.init"});
    FITTED(24, {"m.Int8.+(Int8) [virtual wrapper: Int8 as Number]", "Int8.+…Number]"},
           {"m.Int8.+(Int8) [virtual wrapper: Int8 as Integer]", "Int8.+…Integer]"});

    spec_text spec;
    spec_begin(&spec);
    fputs("{'name': 'std.core.Array<midi.OneIsAndGoesOn>.init()'},"
          "{'name': 'std.core.Array<midi.OneIsButGoesOn>.init()'},"
          "{'name': 'twin'}, {'name': 'twin'}",
          spec.out);
    start_built(spec_end(&spec));
    resize(80, 24);
    int focused = find("┬", 0).x;
    press("2");
    assert_true(find("┬", 0).x < focused);
    shows("IsA");
    shows("IsB");
    shows(" #2");
    shows(" #3");
}

static int lines_of_rows(void)
{
    return find("3 Tables", 0).y - find("2 Safepoints", 0).y;
}

static void space_follows_content_and_focus(void **state)
{
    (void)state;
    start_busy(3);
    resize(120, 50);
    int few = lines_of_rows();
    start_busy(248);
    resize(120, 50);
    int many = lines_of_rows();
    press("Right");
    int focused = lines_of_rows();
    assert_true(few < many && many < focused && focused > 30);
    press("4");
    assert_true(lines_of_rows() < many);
    shows("row 12");

    start_at_example();
    lacks("call   ");
    resize(200, 50);
    assert_int_equal(find("2 Safepoints", 0).y, find("6 Code", 0).y);
    assert_true(find("call   shop.Item.charge", 0).x > find("▶ +0x51", 0).x + 60);
}

static void a_pane_says_what_it_hides(void **state)
{
    (void)state;
    start_busy(248);
    press("Right");
    shows("1/248  ↓ 2");
    shows("more: 8 live, 1 saved, 3 not live");
    assert_int_equal(canvas_cell(&replay.sheet, 119, find("3 Tables", 0).y - 1)->code, L'↓');
    press("End");
    assert_int_equal(canvas_cell(&replay.sheet, 119, 2)->code, L'↑');
    assert_int_equal(canvas_cell(&replay.sheet, 119, find("3 Tables", 0).y - 1)->code, L'│');

    press("5");
    shows("3 not live");
    press("Space End");
    shows("[rbp-200]  ·");

    /* The registers' strip and the dead slots make way for what is live. */
    start_at_example();
    press("5 2");
    resize(80, 18);
    shows("rbx        ● root");
    lacks("rax rdx");
    shows("2 saved, 1 not live");
}

static void rows_name_their_calls_and_what_changed(void **state)
{
    (void)state;
    start_at_example();
    shows("+0x2a     12  shipping ");
    shows("+0x51     14  Item.charge ");
    press("Up");
    shows("after the call of shop.shipping(Int64)");

    start_busy(8);
    press("Right");
    shows("[rbp-104] [rbp-112]");
    shows("[rbp-400]");
    shows("13 as before");
    shows("13 +[rbp-408] -[rbp-400]");
    shows("15 +[rbp-200] +[rbp-208]");
    shows("13 -[rbp-200] -[rbp-208]");
}

static void bits_are_drawn_as_tables(void **state)
{
    (void)state;
    start_at_example();
    resize(200, 50);
    rect row = find("▶ row 1  10001010 00000000 00000000 00000000  100        010    01", 0);
    assert_true(row.x > 0);
    assert_true(is_at(row.x + 9, row.y - 2, "pc offset", 0));
    assert_true(is_at(row.x + 46, row.y - 2, "registers  slots  line  derived  stack regs", 0));
    assert_true(is_at(row.x + 2, row.y + 1, "row 2  00111110", 0));
    shows("•slot table, entry 2  00011011  101  [rbp-40] [rbp-56]");
    press("4 Right Down");
    assert_int_equal(browser_selection(replay.shown)->bit, 177);
    press("b");
    shows("00000000 00000000 00000000 01111100");
    press("b B");
    shows("00110001 00100000 11001100");
    lacks("└slo");
    press("3 Down");
    shows("┘registers");

    /* Where it is narrow, titles wrap, then long fields are cut, and only then columns go. */
    start_at_example();
    press("4");
    resize(80, 24);
    shows("registers slots line derived regs  slots");
    shows("10001010 00000000 0");
    resize(44, 14);
    lacks("line derived");
    for (int i = 0; i < 46; i++)
        press("Right");
    shows("▶ row 1 … ");
    shows("line derived");
}

static void a_slot_has_one_spelling(void **state)
{
    (void)state;
    start_at_example();
    resize(200, 50);
    shows("mov    qword [rbp-56], rdi");
    lacks("rbp - ");
    shows("○r12 ← [rbp-40]");
    lacks("← r12");
    press("#");
    shows("mov    qword [rbp-0x38], rdi");
    shows("2 → [rbp-0x28] [rbp-0x38]");
    shows("[rbp-0x38]   ● root");
    lacks("[rbp-56]");
    press("#");
    shows("shop.Cart.total() +81");
    shows("add    r12, 16");
    lacks("+0x");
    lacks("0x51");
    press("# #");
    start("mail-aarch64");
    press("6 Home");
    shows("[x29+24]");
    lacks(", #0x10]");
}

static void windows_slots_go_by_the_name_in_the_code(void **state)
{
    (void)state;
    speller how = {
        RADIX_USUAL, SMV_X86_64,
        &(smv_frame){.base = SMV_FRAME_ADDRESS, .has_alias = true, .alias = 6, .alias_bias = 32}};
    assert_string_equal(
        spell_location(how, (smv_location){-48, SMV_FRAME_ADDRESS, SMV_IN_SLOT, 0}).text,
        "[rbp-16]");
    char text[64];
    strbuf words = STRBUF(text);
    spell_text(how, "1 → [fa-48]=[rbp-16] [cold.1]", &words);
    assert_string_equal(text, "1 → [rbp-16] [cold.1]");
}

static void every_symbol_of_lifetimes_is_in_its_legend(void **state)
{
    (void)state;
    spec_text spec;
    spec_begin(&spec);
    fputs("{'name': 'f', 'frame_size': 8, 'safepoints': [{'offset': 1, 'roots': [{'register': "
          "'rbx'}], 'stack_pointers': [{'register': 'rbx'}]}]}",
          spec.out);
    start_built(spec_end(&spec));
    press("7");
    shows("rbx         ◇");
    shows("◇ several");
}

/* That of a level of the colour cube or of the grey, by sRGB's curve. */
static double linear(unsigned level)
{
    static const double known[256] = {
        [95] = 0.1144, [128] = 0.2159, [135] = 0.2423, [175] = 0.4287, [215] = 0.6795, [255] = 1};
    require(!level || known[level] > 0);
    return known[level];
}

static double luminance(int colour)
{
    unsigned rgb = palette_rgb(colour);
    return 0.2126 * linear(rgb >> 16) + 0.7152 * linear(rgb >> 8 & 0xff) +
           0.0722 * linear(rgb & 0xff);
}

/* By WCAG's measure of contrast, and its least for text. */
static void bars_are_legible_in_every_colour(void **state)
{
    (void)state;
    for (style look = 2 * INK_FAINT; look < 2 * INK_COUNT; look++) {
        style bar = look / 2 | (look % 2 ? STYLE_ALTERNATE : 0U) | STYLE_REVERSE;
        palette_pair colours = palette_of(bar, true);
        double ratio = (luminance(colours.fore) + 0.05) / (luminance(colours.back) + 0.05);
        if (colours.back < 0 || (ratio < 4.5 && 1 / ratio < 4.5))
            fail_msg("colour %d on %d has a contrast of %.2f", colours.fore, colours.back, ratio);
    }
}

RUN_TESTS(TEST(the_first_screen_has_the_programs_own_code), TEST(groups_stay_as_they_were_left),
          TEST(names_lose_their_package_and_role_first), TEST(names_keep_what_tells_them_apart),
          TEST(space_follows_content_and_focus), TEST(a_pane_says_what_it_hides),
          TEST(rows_name_their_calls_and_what_changed), TEST(bits_are_drawn_as_tables),
          TEST(a_slot_has_one_spelling), TEST(windows_slots_go_by_the_name_in_the_code),
          TEST(every_symbol_of_lifetimes_is_in_its_legend), TEST(bars_are_legible_in_every_colour),
          TEST(closes_cleanly))
