#include "tui/term/terminal.h"

#include <curses.h>
#include <errno.h>
#include <poll.h>
#include <resolv.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>

#include "base/array.h"
#include "output/text.h"
#include "smview/lookup.h"
#include "tui/term/clock.h"
#include "tui/term/input.h"
#include "tui/term/palette.h"

enum {
    WORK_BEFORE_PAINT_MS = 2, /* so that brief work shows no progress */
    PAINT_WHILE_WORKING_MS = 20,
    IDLE_MS = 250, /* bounds the wait for a signal that slips in just before poll() */
    MAX_OWN_KEYS = 16,
};

static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGWINCH};

static volatile sig_atomic_t ending_signal, suspend_asked, resized;

typedef struct {
    screen shown;
    FILE *keyboard;
    input_queue input;
    key_sequence own_keys[MAX_OWN_KEYS];
    event postponed;
    bool has_postponed;
    canvas sheet;
    bool coloured;
    bool working;
    bool stale; /* the screen may have changed since it was painted */
    bool done;
    const char *failure;
} terminal;

static void note_signal(int number)
{
    if (number == SIGTSTP)
        suspend_asked = 1;
    else if (number == SIGWINCH)
        resized = 1;
    else
        ending_signal = number;
}

static void send_sequence(const char *sequence)
{
    fputs(sequence, stdout);
    fflush(stdout);
}

/* Asks for marks around a paste and for mouse reports, in the newer form if there is one. */
static void enter(void)
{
    refresh();
    send_sequence(key_mouse ? "\033[?2004h\033[?1000h\033[?1006h" : "\033[?2004h");
}

static void leave(void)
{
    send_sequence(key_mouse ? "\033[?1006l\033[?1000l\033[?2004l" : "\033[?2004l");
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
    resized = 1;
    enter();
}

static void follow_resize(terminal *t)
{
    struct winsize size;
    resized = 0;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row && size.ws_col)
        resize_term(size.ws_row, size.ws_col);
    clearok(curscr, TRUE);
    t->stale = true;
}

static bool start_colours(void)
{
    const char *refused = getenv("NO_COLOR");
    return !(refused && *refused) && has_colors() && start_color() != ERR &&
           use_default_colors() != ERR;
}

static bool set_character(const terminal *t, const cell *here, cchar_t *drawn)
{
    style look = here->look;
    bool shaded = t->coloured && COLORS >= 256;
    palette_pair colours = t->coloured ? palette_of(look, shaded) : (palette_pair){-1, -1};
    bool barred = colours.back >= 0;
    attr_t attributes = look & STYLE_REVERSE && !barred ? A_REVERSE : A_NORMAL;
    /* With eight colours, bold black is grey. */
    if (look & STYLE_BOLD || (look & STYLE_ALTERNATE && !shaded))
        attributes |= barred && colours.fore == COLOR_BLACK ? A_NORMAL : A_BOLD;
    else if ((look & STYLE_INK) == INK_FAINT && !shaded && !(look & STYLE_REVERSE))
        attributes |= A_DIM;
    if (look & STYLE_UNDERLINE)
        attributes |= A_UNDERLINE;
    int pair = colours.fore < 0 ? 0 : alloc_pair(colours.fore, colours.back);
    return setcchar(drawn, (wchar_t[]){here->code, here->accent, 0}, attributes,
                    (short)(pair < 0 ? 0 : pair), NULL) == OK;
}

static void paint(terminal *t)
{
    canvas *sheet = &t->sheet;
    t->stale = false;
    if (!canvas_reset(sheet, COLS, LINES)) {
        t->failure = "out of memory";
        return;
    }
    t->shown.draw(t->shown.self, sheet);
    for (int y = 0; y < sheet->height; y++) {
        for (int x = 0; x < sheet->width; x++) {
            const cell *here = canvas_cell(sheet, x, y);
            cchar_t drawn;
            if (here->code && set_character(t, here, &drawn))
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

/* Waits up to `patience` milliseconds for bytes, and queues them. */
static void read_input(terminal *t, int patience)
{
    char bytes[1 << 14];
    struct pollfd keys = {.fd = fileno(t->keyboard), .events = POLLIN};
    int ready = poll(&keys, 1, patience);
    if (ready < 0)
        return;
    ssize_t got = ready ? read(keys.fd, bytes, sizeof bytes) : 0;
    /* The terminal has gone away. */
    if (ready && (got == 0 || (got < 0 && errno != EINTR && errno != EAGAIN)))
        t->done = true;
    if (got >= 0 && !input_add(&t->input, bytes, (size_t)got, clock_milliseconds()))
        t->failure = "out of memory";
}

static void work(terminal *t)
{
    work_state state = t->shown.work(t->shown.self);
    t->stale |= t->working || state != WORK_IDLE;
    t->working = state == WORK_BUSY;
    t->done |= state == WORK_QUIT;
}

/* What the terminal itself does on Ctrl-C, so that a script around the program stops too. */
static void interrupt(const terminal *t)
{
    kill(tcgetpgrp(fileno(t->keyboard)) == getpgrp() ? 0 : getpid(), SIGINT);
}

static void deliver(terminal *t, const event *input)
{
    if (input->kind == EVENT_KEY && input->key == CONTROL('L')) {
        clearok(curscr, TRUE);
        t->stale = true;
        return;
    }
    effect result = t->shown.handle(t->shown.self, input);
    bool interrupts = input->kind == EVENT_KEY && input->key == CONTROL('C');
    t->has_postponed = result.postponed;
    if (result.postponed) {
        t->postponed = *input;
        return;
    }
    t->stale = true;
    t->done |= result.quit;
    if (interrupts && !result.took_interrupt)
        interrupt(t);
    if (result.copied)
        copy_to_clipboard(result.copied);
    /* If progress shows already, nothing is gained by waiting. */
    int64_t deadline = t->working ? 0 : clock_milliseconds() + WORK_BEFORE_PAINT_MS;
    do
        work(t);
    while (t->working && clock_milliseconds() <= deadline);
}

static bool goes_on(const terminal *t)
{
    return !t->done && !t->failure && !ending_signal;
}

/*
 * Takes the events that wait, but none after `deadline`, when a paint is due. Returns whether
 * there were any, and sets `*more` if it stopped for that reason.
 */
static bool take_events(terminal *t, int64_t deadline, bool *more)
{
    bool any = false;
    event input = t->postponed;
    *more = false;
    while (!*more && goes_on(t) && (t->has_postponed || input_next(&t->input, &input))) {
        deliver(t, &input);
        if (t->has_postponed)
            break;
        any = true;
        *more = clock_milliseconds() >= deadline;
    }
    return any;
}

/* Paints at once after events, and at a steady rate during work. */
static void run(terminal *t)
{
    int64_t due = 0;
    t->stale = true;
    while (goes_on(t)) {
        if (suspend_asked)
            suspend();
        if (resized && goes_on(t))
            follow_resize(t);
        work(t);
        bool more;
        bool any = take_events(t, clock_milliseconds() + PAINT_WHILE_WORKING_MS / 2, &more);
        if (t->stale && goes_on(t) && (any || !t->working || clock_milliseconds() >= due)) {
            due = clock_milliseconds() + PAINT_WHILE_WORKING_MS;
            paint(t);
            /* Drawing can start work. */
            work(t);
        }
        int wait = input_wait(&t->input);
        bool hurried = t->working || t->stale || t->has_postponed || more;
        if (goes_on(t))
            read_input(t, hurried ? 0 : wait < 0 || wait > IDLE_MS ? IDLE_MS : wait);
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

static void learn_keys(terminal *t)
{
    const key_sequence listed[MAX_OWN_KEYS] = {
        {key_up, PRESS_UP},         {key_down, PRESS_DOWN},     {key_left, PRESS_LEFT},
        {key_right, PRESS_RIGHT},   {key_ppage, PRESS_PAGE_UP}, {key_npage, PRESS_PAGE_DOWN},
        {key_home, PRESS_HOME},     {key_end, PRESS_END},       {key_dc, PRESS_DELETE},
        {key_btab, PRESS_BACK_TAB}, {key_f1, PRESS_F1},         {key_enter, PRESS_ENTER},
    };
    /* One byte more than a query may have, so that a longer paste is refused. */
    t->input = (input_queue){.longest_paste = SMV_MAX_QUERY_TEXT + 1, .own_keys = t->own_keys};
    for (size_t i = 0; i < COUNT_OF(listed); i++)
        if (listed[i].bytes)
            t->own_keys[t->input.own_key_count++] = listed[i];
}

static void configure(terminal *t)
{
    cbreak();
    take_interrupt_as_key();
    noecho();
    nonl();
    /* Curses reads no keys, but this has the terminal spell them as terminfo says. */
    keypad(stdscr, TRUE);
    typeahead(-1);
    learn_keys(t);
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
        if (signal(signals[i], note_signal) == SIG_IGN && signals[i] != SIGWINCH)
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
    input_free(&t.input);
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
