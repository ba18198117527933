#include "tui/term/terminal.h"

#include <curses.h>
#include <errno.h>
#include <poll.h>
#include <resolv.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#include "base/array.h"
#include "output/text.h"
#include "smview/lookup.h"
#include "tui/term/palette.h"

enum {
    /* Curses numbers a terminal's own extra keys from KEY_MAX up. */
    KEY_PASTE_BEGINS = KEY_MAX + 0x1000,
    ESCAPE_DELAY_MS = 10,
    WORK_BEFORE_PAINT_MS = 2,
    PAINT_WHILE_WORKING_MS = 60,
    PASTE_PATIENCE_MS = 1000,
    IDLE_MS = 250, /* bounds the wait for a signal that slips in just before poll() */
};

static const char paste_begins[] = "\033[200~";

static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP};

static volatile sig_atomic_t ending_signal, suspend_asked;

typedef struct {
    screen shown;
    FILE *keyboard;
    canvas sheet;
    bool coloured;
    bool done;
    const char *failure;
    ARRAY(char) pasted;
    size_t ahead_at, ahead_size; /* in `pasted`: what was read of the next paste */
} terminal;

static void note_signal(int number)
{
    if (number == SIGTSTP)
        suspend_asked = 1;
    else
        ending_signal = number;
}

static void send_sequence(const char *sequence)
{
    fputs(sequence, stdout);
    fflush(stdout);
}

static void enter(void)
{
    refresh();
    send_sequence("\033[?2004h");
}

static void leave(void)
{
    send_sequence("\033[?2004l");
    endwin();
}

static void suspend(void)
{
    suspend_asked = 0;
    leave();
    signal(SIGTSTP, SIG_DFL);
    raise(SIGTSTP);
    signal(SIGTSTP, note_signal);
    /* A job that is killed wakes in the background, where taking the terminal would stop it. */
    if (ending_signal)
        return;
    /* The window may have changed while another program had it. */
    raise(SIGWINCH);
    enter();
}

static short pair_of(style look)
{
    return (short)(1 + 2 * (look & STYLE_INK) + !!(look & STYLE_ALTERNATE));
}

static bool start_colours(void)
{
    const char *refused = getenv("NO_COLOR");
    if ((refused && *refused) || !has_colors() || start_color() == ERR ||
        use_default_colors() == ERR)
        return false;
    for (style each = 0; each < 2 * INK_COUNT; each++) {
        style look = each / 2 | (each % 2 ? STYLE_ALTERNATE : 0U);
        init_pair(pair_of(look), (short)palette_index(look, COLORS >= 256), -1);
    }
    return true;
}

static attr_t attributes_of(const terminal *t, style look)
{
    bool shaded = t->coloured && COLORS >= 256;
    attr_t attributes = A_NORMAL;
    if (look & STYLE_BOLD || (look & STYLE_ALTERNATE && !shaded))
        attributes |= A_BOLD;
    else if ((look & STYLE_INK) == INK_FAINT && !shaded)
        attributes |= A_DIM;
    if (look & STYLE_UNDERLINE)
        attributes |= A_UNDERLINE;
    return look & STYLE_REVERSE ? attributes | A_REVERSE : attributes;
}

static void paint(terminal *t)
{
    canvas *sheet = &t->sheet;
    if (!canvas_reset(sheet, COLS, LINES)) {
        t->failure = "out of memory";
        return;
    }
    t->shown.draw(t->shown.self, sheet);
    for (int y = 0; y < sheet->height; y++) {
        for (int x = 0; x < sheet->width; x++) {
            const cell *here = canvas_cell(sheet, x, y);
            cchar_t drawn;
            if (here->code && setcchar(&drawn, (wchar_t[]){here->code, here->accent, 0},
                                       attributes_of(t, here->look),
                                       (short)(t->coloured ? pair_of(here->look) : 0), NULL) == OK)
                mvadd_wch(y, x, &drawn);
        }
    }
    curs_set(sheet->cursor_x >= 0);
    move(sheet->cursor_y, sheet->cursor_x < 0 ? 0 : sheet->cursor_x);
    refresh();
}

/* OSC 52 reaches the user's own clipboard, even through ssh. */
static void copy_to_clipboard(const char *text)
{
    size_t size = strlen(text);
    size_t capacity = size / 3 * 4 + 8;
    char *encoded = malloc(capacity);
    if (encoded && b64_ntop((const unsigned char *)text, size, encoded, capacity) >= 0) {
        printf("\033]52;c;%s\a", encoded);
        fflush(stdout);
    }
    free(encoded);
}

/*
 * Returns to curses the keys read after a paste. The text of a further paste is kept here instead,
 * as read_paste() goes around curses and would not find it there.
 */
static void hand_back(terminal *t, const char *rest)
{
    const char *end = t->pasted.items + t->pasted.count;
    const char *next = memmem(rest, (size_t)(end - rest), paste_begins, strlen(paste_begins));
    if (next) {
        t->ahead_at = (size_t)(next - t->pasted.items) + strlen(paste_begins);
        t->ahead_size = t->pasted.count - t->ahead_at;
        ungetch(KEY_PASTE_BEGINS);
    }
    for (const char *typed = next ? next : end; typed > rest;)
        ungetch((unsigned char)*--typed);
}

/* Curses reads a byte at a time, which is too slow for a paste; it has read nothing ahead. */
static bool read_paste(terminal *t, event *input)
{
    static const char end[] = "\033[201~";
    enum { END_SIZE = sizeof end - 1, CHUNK = 1 << 16, KEPT = SMV_MAX_QUERY_TEXT + 1 + END_SIZE };
    struct pollfd keys = {.fd = fileno(t->keyboard), .events = POLLIN};
    if (!ARRAY_RESERVE(&t->pasted, CHUNK + 1U))
        return false;
    memmove(t->pasted.items, t->pasted.items + t->ahead_at, t->ahead_size);
    t->pasted.count = (uint32_t)t->ahead_size;
    t->ahead_size = 0;
    for (size_t searched = 0;;) {
        char *text = t->pasted.items;
        const char *stop = memmem(text + searched, t->pasted.count - searched, end, END_SIZE);
        if (stop) {
            hand_back(t, stop + END_SIZE);
            t->pasted.count = (uint32_t)(stop - text);
            break;
        }
        if (t->pasted.count > KEPT) {
            /* Enough is kept to be refused as too long, and to see the end arrive. */
            memmove(text + KEPT - END_SIZE, text + t->pasted.count - END_SIZE, END_SIZE);
            t->pasted.count = KEPT;
        }
        searched = t->pasted.count < END_SIZE ? 0 : t->pasted.count - END_SIZE;
        if (ending_signal || !ARRAY_RESERVE(&t->pasted, t->pasted.count + CHUNK + 1U) ||
            poll(&keys, 1, PASTE_PATIENCE_MS) <= 0)
            break;
        ssize_t got = read(keys.fd, t->pasted.items + t->pasted.count, CHUNK);
        if (got <= 0)
            break;
        t->pasted.count += (uint32_t)got;
    }
    t->pasted.items[t->pasted.count] = '\0';
    *input = (event){.kind = EVENT_PASTE, .text = t->pasted.items, .size = t->pasted.count};
    return true;
}

static bool read_mouse(event *input)
{
    MEVENT mouse;
    if (getmouse(&mouse) != OK)
        return false;
    *input = (event){.kind = mouse.bstate & BUTTON1_PRESSED ? EVENT_CLICK : EVENT_WHEEL,
                     .key = mouse.bstate & BUTTON4_PRESSED ? PRESS_UP : PRESS_DOWN,
                     .x = mouse.x,
                     .y = mouse.y};
    return mouse.bstate & (BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED);
}

/*
 * Takes the rest of an escape sequence, which would otherwise act as many keys. Curses does not
 * look for keys in bytes that were handed back to it, so a known one is queued again as its code.
 */
static bool take_sequence(void)
{
    int next = getch();
    if (next != '[' && next != 'O') {
        if (next != ERR)
            ungetch(next);
        return false;
    }
    char sequence[16] = {PRESS_ESCAPE, (char)next};
    size_t size = 2;
    do {
        next = getch();
        if (size < sizeof sequence - 1)
            sequence[size++] = (char)next;
    } while (next >= ' ' && next < '@');
    int code = key_defined(sequence);
    if (code > 0 && code != KEY_MOUSE) /* getmouse() would have no report for it */
        ungetch(code);
    return true;
}

static bool translate(terminal *t, wint_t code, bool special, event *input)
{
    static const int specials[][2] = {
        {KEY_UP, PRESS_UP},
        {KEY_DOWN, PRESS_DOWN},
        {KEY_LEFT, PRESS_LEFT},
        {KEY_RIGHT, PRESS_RIGHT},
        {KEY_PPAGE, PRESS_PAGE_UP},
        {KEY_NPAGE, PRESS_PAGE_DOWN},
        {KEY_HOME, PRESS_HOME},
        {KEY_END, PRESS_END},
        {KEY_DC, PRESS_DELETE},
        {KEY_BTAB, PRESS_BACK_TAB},
        {KEY_F(1), PRESS_F1},
        {KEY_ENTER, PRESS_ENTER},
        {KEY_BACKSPACE, PRESS_BACKSPACE},
    };
    *input = (event){.kind = EVENT_KEY, .key = (int)code};
    if (!special) {
        if (code == PRESS_ESCAPE)
            return !take_sequence();
        if (code == CONTROL('L'))
            clearok(curscr, TRUE);
        input->key = code == '\r' ? PRESS_ENTER : code == '\b' ? PRESS_BACKSPACE : input->key;
        return code != CONTROL('L');
    }
    for (size_t i = 0; i < COUNT_OF(specials); i++) {
        if (specials[i][0] == (int)code) {
            input->key = specials[i][1];
            return true;
        }
    }
    return code == KEY_MOUSE ? read_mouse(input) : code == KEY_PASTE_BEGINS && read_paste(t, input);
}

static long milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* Works until that is finished, a key waits or the time is up. Returns whether any is left. */
static bool work_for(terminal *t, long duration, bool until_key)
{
    struct pollfd keys = {.fd = fileno(t->keyboard), .events = POLLIN};
    for (long deadline = milliseconds() + duration; t->shown.work(t->shown.self);)
        if (milliseconds() >= deadline || (until_key && poll(&keys, 1, 0) != 0))
            return true;
    return false;
}

/* What the terminal itself does on Ctrl-C, so that a script around the program stops too. */
static void interrupt(const terminal *t)
{
    kill(tcgetpgrp(fileno(t->keyboard)) == getpgrp() ? 0 : getpid(), SIGINT);
}

/* Takes every key that waits, so that painting never falls behind. Returns whether any did. */
static bool take_input(terminal *t)
{
    bool any = false;
    wint_t code;
    for (int kind; !t->done && !ending_signal && (kind = get_wch(&code)) != ERR; any = true) {
        event input;
        if (!translate(t, code, kind == KEY_CODE_YES, &input))
            continue;
        effect result = t->shown.handle(t->shown.self, &input);
        t->done = result.quit;
        if (input.kind == EVENT_KEY && input.key == CONTROL('C') && !result.took_interrupt)
            interrupt(t);
        if (result.copied)
            copy_to_clipboard(result.copied);
        work_for(t, WORK_BEFORE_PAINT_MS, false);
    }
    return any;
}

static void run(terminal *t)
{
    struct pollfd keys = {.fd = fileno(t->keyboard), .events = POLLIN};
    bool stale = true;
    while (!t->done && !t->failure && !ending_signal) {
        if (suspend_asked)
            suspend();
        stale |= take_input(t);
        if (t->done || ending_signal)
            break;
        if (stale)
            paint(t);
        stale = t->shown.work(t->shown.self);
        if (stale)
            work_for(t, PAINT_WHILE_WORKING_MS, true);
        /* Curses would only report "no key" for ever. */
        if (poll(&keys, 1, stale ? 0 : IDLE_MS) > 0 &&
            keys.revents & (POLLHUP | POLLERR | POLLNVAL))
            t->done = true;
    }
}

/* As a signal it would also end a script around the program, before a screen could ask. */
static void take_interrupt_as_key(void)
{
    struct termios modes;
    if (tcgetattr(STDOUT_FILENO, &modes) != 0 || modes.c_cc[VINTR] != CONTROL('C'))
        return;
    modes.c_cc[VINTR] = _POSIX_VDISABLE;
    tcsetattr(STDOUT_FILENO, TCSANOW, &modes);
    def_prog_mode();
}

static void configure(terminal *t)
{
    cbreak();
    take_interrupt_as_key();
    noecho();
    nonl();
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    set_escdelay(ESCAPE_DELAY_MS);
    define_key(paste_begins, KEY_PASTE_BEGINS);
    /* Multiplexers send these whatever TERM says. */
    for (const char *const *key = (const char *[]){"\033[1~", "\033[4~", "\033[H", "\033[F", NULL};
         *key; key += 2) {
        define_key(key[0], KEY_HOME);
        define_key(key[1], KEY_END);
    }
    mouseinterval(0);
    mousemask(BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED, NULL);
    t->coloured = start_colours();
}

const char *terminal_run(screen shown)
{
    terminal t = {.shown = shown,
                  .keyboard = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "r")};
    if (!t.keyboard) {
        shown.release(shown.self);
        return "the browser needs a terminal to read keys from";
    }
    /* Handlers that are set first keep curses from setting its own. */
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        if (signal(signals[i], note_signal) == SIG_IGN)
            signal(signals[i], SIG_IGN);
    SCREEN *display = newterm(NULL, stdout, t.keyboard);
    if (display && cursor_address) {
        configure(&t);
        enter();
        run(&t);
    } else {
        t.failure = "the terminal that TERM names is unknown or cannot move its cursor; "
                    "'smview dump' needs none";
    }
    /* First, as unsaved work must not wait for a terminal that hangs. */
    shown.release(shown.self);
    if (display && !cursor_address)
        endwin();
    else if (display && !isendwin())
        leave();
    if (display)
        delscreen(display);
    clearerr(stdout);
    canvas_free(&t.sheet);
    free(t.pasted.items);
    if (t.keyboard != stdin)
        fclose(t.keyboard);
    return t.failure;
}

void terminal_finish(void)
{
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        if (signal(signals[i], SIG_DFL) == SIG_IGN)
            signal(signals[i], SIG_IGN);
    if (ending_signal)
        raise(ending_signal);
}
