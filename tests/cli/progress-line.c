/* When the progress line is drawn and erased, on a pseudo-terminal and by a made-up clock. */
#include "config.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "cli/progress.h"
#include "lib/unit.h"

#define DRAWN(percent) "\rsmview: working, " percent "%"
#define ERASED "\r                    \r"

static uint64_t now;
static int master, terminal, other;

static uint64_t read_clock(void)
{
    return now;
}

/* A new terminal, and a new start of the program. */
static void start(bool output_to_terminal)
{
    master = posix_openpt(O_RDWR | O_NOCTTY);
    require(master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0);
    terminal = open(ptsname(master), O_RDWR | O_NOCTTY);
    other = open("/dev/null", O_WRONLY);
    require(terminal >= 0 && other >= 0);
    now = 0;
    progress_setup(terminal, output_to_terminal ? terminal : other, read_clock);
}

static void stop(void)
{
    progress_end();
    close(other);
    close(terminal);
    close(master);
}

/* What has reached the terminal since the last call. A mark tells when all of it has. */
static const char *received(void)
{
    static char text[256];
    require(write(terminal, "$", 1) == 1);
    for (char *end = text;; end++) {
        require(end < text + sizeof text && read(master, end, 1) == 1);
        if (*end == '$') {
            *end = '\0';
            return text;
        }
    }
}

static const char *shown_at(uint64_t time, unsigned percent)
{
    now = time;
    progress_show(2ULL * percent, 200);
    return received();
}

static void it_waits_a_second_and_then_a_tenth(void **state)
{
    (void)state;
    start(false);
    progress_begin("working", true);
    assert_string_equal(shown_at(999, 10), "");
    assert_string_equal(shown_at(1000, 20), DRAWN("20"));
    assert_string_equal(shown_at(1099, 30), "");
    assert_string_equal(shown_at(1100, 40), DRAWN("40"));
    progress_end();
    assert_string_equal(received(), ERASED);
    assert_string_equal(shown_at(2000, 50), "");
    stop();
}

static void it_comes_back_after_a_message(void **state)
{
    (void)state;
    start(false);
    progress_begin("working", false);
    progress_erase();
    assert_string_equal(shown_at(500, 10), "");
    assert_string_equal(shown_at(1000, 20), DRAWN("20"));
    progress_erase();
    progress_erase();
    assert_string_equal(shown_at(1001, 30), ERASED DRAWN("30"));
    stop();
}

static void it_keeps_out_of_output_on_the_terminal(void **state)
{
    (void)state;
    start(true);
    progress_begin("working", true);
    assert_string_equal(shown_at(1000, 10), "");
    progress_begin("working", false);
    assert_string_equal(shown_at(2000, 20), DRAWN("20"));
    stop();
}

static void it_keeps_off_a_pager(void **state)
{
    (void)state;
    start(false);
    struct termios lines, keys;
    require(tcgetattr(terminal, &lines) == 0);
    keys = lines;
    keys.c_lflag &= ~(tcflag_t)ICANON;
    progress_begin("working", true);
    require(tcsetattr(terminal, TCSANOW, &keys) == 0);
    assert_string_equal(shown_at(1000, 10), "");
    require(tcsetattr(terminal, TCSANOW, &lines) == 0);
    assert_string_equal(shown_at(2000, 20), DRAWN("20"));
    stop();
}

static void a_closed_pipe_erases_it(void **state)
{
    (void)state;
    signal(SIGPIPE, SIG_DFL);
    start(false);
    pid_t child = fork();
    if (child == 0) {
        now = 1000;
        progress_begin("working", true);
        progress_show(1, 2);
        raise(SIGPIPE);
        _exit(0);
    }
    int status;
    require(child > 0 && waitpid(child, &status, 0) == child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGPIPE);
    assert_string_equal(received(), DRAWN("50") ERASED);
    stop();
}

RUN_TESTS(TEST(it_waits_a_second_and_then_a_tenth), TEST(it_comes_back_after_a_message),
          TEST(it_keeps_out_of_output_on_the_terminal), TEST(it_keeps_off_a_pager),
          TEST(a_closed_pipe_erases_it))
