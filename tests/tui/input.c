/* From a terminal's bytes to events, with a clock that the test moves. */
#include "lib/unit.h"

#include <locale.h>
#include <string.h>

#include "tui/term/input.h"

static input_queue queue;
static int64_t now;
static char heard[4096];

static void start(void)
{
    require(setlocale(LC_CTYPE, "C.UTF-8"));
    input_free(&queue);
    queue = (input_queue){.longest_paste = 32};
    heard[0] = '\0';
}

static void write_key(strbuf *words, int key)
{
    static const char *const names[] = {"Up",   "Down", "Left",   "Right",     "PgUp", "PgDn",
                                        "Home", "End",  "Delete", "Shift-Tab", "F1"};
    if (key >= PRESS_UP)
        strbuf_add(words, "%s ", names[key - PRESS_UP]);
    else if (key == PRESS_ESCAPE || key == PRESS_ENTER)
        strbuf_add(words, "%s ", key == PRESS_ESCAPE ? "Esc" : "Enter");
    else
        strbuf_add(words, key > ' ' && key <= '~' ? "%c " : "U+%x ", key);
}

/* Adds the events that these bytes complete to `heard`. */
static void arrive(const char *bytes, size_t size, int after)
{
    strbuf words = strbuf_over(heard + strlen(heard), sizeof heard - strlen(heard));
    now += after;
    require(input_add(&queue, bytes, size, now));
    for (event next; input_next(&queue, &next);) {
        if (next.kind == EVENT_PASTE) {
            assert_int_equal(strlen(next.text), next.size);
            strbuf_add(&words, "paste(%s) ", next.text);
            continue;
        }
        if (next.kind != EVENT_KEY)
            strbuf_add(&words, "%s(%d,%d) ", next.kind == EVENT_CLICK ? "click" : "wheel", next.x,
                       next.y);
        if (next.kind != EVENT_CLICK)
            write_key(&words, next.key);
    }
}

static void send_text(const char *bytes)
{
    arrive(bytes, strlen(bytes), 0);
}

/* The same events must come however the bytes are cut up. */
static void means(const char *bytes, const char *events)
{
    size_t size = strlen(bytes);
    for (size_t piece = 1; piece <= size; piece++) {
        start();
        for (size_t at = 0; at < size; at += piece)
            arrive(bytes + at, size - at < piece ? size - at : piece, INPUT_ESCAPE_WAIT - 1);
        assert_string_equal(heard, events);
        assert_int_equal(input_wait(&queue), -1);
    }
}

static void each_terminal_has_its_keys(void **state)
{
    (void)state;
    const char *all = "Up Down Right Left PgUp PgDn Home End Delete F1 ";
    /* xterm, then tmux and screen, the Linux console, and rxvt. */
    means("\033OA\033OB\033OC\033OD\033[5~\033[6~\033OH\033OF\033[3~\033OP", all);
    means("\033OA\033OB\033OC\033OD\033[5~\033[6~\033[1~\033[4~\033[3~\033OP", all);
    means("\033[A\033[B\033[C\033[D\033[5~\033[6~\033[1~\033[4~\033[3~\033[[A", all);
    means("\033[A\033[B\033[C\033[D\033[5~\033[6~\033[7~\033[8~\033[3~\033[11~", all);
    means("\033[H\033[F\033[Z\033OM\r\n\b\177\003",
          "Home End Shift-Tab Enter Enter Enter U+7f U+7f U+3 ");
}

static void the_terminals_own_spellings_come_first(void **state)
{
    (void)state;
    static const key_sequence own[] = {
        {"\033\t", PRESS_BACK_TAB}, {"", PRESS_END}, {"\033[M", PRESS_F1}, {"\013", PRESS_UP}};
    start();
    queue.own_keys = own;
    queue.own_key_count = COUNT_OF(own);
    send_text("\033\t\033[");
    send_text("M\013\033[Bx");
    assert_string_equal(heard, "Shift-Tab F1 Up Down x ");
}

static void unknown_sequences_are_skipped_whole(void **state)
{
    (void)state;
    means("a\033[57;9qb\033[1;5Ac\033[15~d\033[[Be\033[3$f\033O2Pg\033[?1;2ch", "a b c d e f g h ");
    means("\033[99999999999999999999~\033[1;2;3;4;5;6~\033[201~\033[~x", "x ");
    means("\033[1;\033[Ax\033[2\ry", "Up x Enter y ");
}

static void esc_alone_waits_for_a_silence(void **state)
{
    (void)state;
    start();
    send_text("\033");
    arrive("", 0, INPUT_ESCAPE_WAIT - 1);
    assert_string_equal(heard, "");
    assert_int_equal(input_wait(&queue), 1);
    arrive("", 0, 1);
    assert_string_equal(heard, "Esc ");
    send_text("[A");
    assert_string_equal(heard, "Esc [ A ");
    means("\033q\033\033[A", "Esc q Esc Up ");
}

static void half_a_sequence_waits_longer_and_is_dropped(void **state)
{
    (void)state;
    start();
    send_text("\033[");
    arrive("", 0, INPUT_SEQUENCE_WAIT - 1);
    send_text("B\033[<0;");
    arrive("", 0, INPUT_SEQUENCE_WAIT);
    send_text("q\xe6\x8a");
    arrive("", 0, INPUT_SEQUENCE_WAIT);
    send_text("x");
    assert_string_equal(heard, "Down q x ");
}

static void the_mouse_has_two_forms(void **state)
{
    (void)state;
    means("\033[<0;6;9M\033[<0;6;9m\033[<64;300;1M\033[<65;1;2M\033[<16;2;2M",
          "click(5,8) wheel(299,0) Up wheel(0,1) Down click(1,1) ");
    means("\033[M &)\033[M#&)\033[M`\377!\033[Ma!!", "click(5,8) wheel(222,0) Up wheel(0,0) Down ");
    means("\033[<2;6;9M\033[<32;6;9M\033[<66;6;9M\033[<0;0;0M\033[<0;6Mx", "x ");
}

static void characters_are_decoded(void **state)
{
    (void)state;
    means("é折😀", "U+e9 U+6298 U+1f600 ");
    means("\x80x\xe6y\xffz\xf4\x90\x80\x80\xc3\033[A", "x y z Up ");
}

static void a_paste_is_one_event(void **state)
{
    (void)state;
    means("\033[200~q\n\033[A\033[201\033[201~\033OB", "paste(q\n\033[A\033[201) Down ");
    means("\033[200~a\033[201~:\033[200~\033[201~\033[200~b\033[201~\r",
          "paste(a) : paste() paste(b) Enter ");
    means("\033[200~0123456789abcdef0123456789ABCDEF and more\033[201~q",
          "paste(0123456789abcdef0123456789ABCDEF) q ");
}

static void a_paste_without_its_end_is_over_after_a_silence(void **state)
{
    (void)state;
    start();
    send_text("\033[200~cut short");
    arrive("", 0, INPUT_PASTE_WAIT - 1);
    assert_string_equal(heard, "");
    arrive("", 0, 1);
    send_text("q");
    assert_string_equal(heard, "paste(cut short) q ");
}

static void any_bytes_leave_the_queue_working(void **state)
{
    (void)state;
    static const char alphabet[] = "\033\033\033[[[OM<;;0122~~$A\0\r\xe6\x8a\xff";
    uint32_t seed = 1;
    for (int round = 0; round < 20000; round++) {
        char bytes[24];
        for (size_t i = 0; i < sizeof bytes; i++) {
            seed = seed * 1664525 + 1013904223;
            bytes[i] = alphabet[(seed >> 16) % (sizeof alphabet - 1)];
        }
        start();
        require(input_add(&queue, bytes, sizeof bytes, now));
        require(input_add(&queue, "", 0, now += INPUT_PASTE_WAIT));
        for (event next; input_next(&queue, &next);)
            continue;
        send_text("\033[A");
        assert_string_equal(heard, "Up ");
    }
    start();
}

RUN_TESTS(TEST(each_terminal_has_its_keys), TEST(the_terminals_own_spellings_come_first),
          TEST(unknown_sequences_are_skipped_whole), TEST(esc_alone_waits_for_a_silence),
          TEST(half_a_sequence_waits_longer_and_is_dropped), TEST(the_mouse_has_two_forms),
          TEST(characters_are_decoded), TEST(a_paste_is_one_event),
          TEST(a_paste_without_its_end_is_over_after_a_silence),
          TEST(any_bytes_leave_the_queue_working))
