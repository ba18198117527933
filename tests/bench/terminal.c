/*
 * terminal COMMAND... < KEYS: runs the browser on a pseudo-terminal and times its repaints.
 * Each line of KEYS is a mark and the bytes of one key. After "." the next key waits until the
 * browser is idle; after "!" only for the repaint, so that it arrives during any long work.
 * Prints, in microseconds, "start TIME" and for each key that changed the screen
 * "key LINE TO-ITS-REPAINT TO-ITS-LAST-PAINT LONGEST-WITHOUT-A-PAINT".
 * A line with a mark alone sends nothing, and times the work that is under way.
 */
#include <poll.h>
#include <pty.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    PATIENCE_US = 30000000,
    PAINT_GAP_MS = 2,   /* a silence that ends a paint */
    NO_PAINT_US = 40000 /* an idle browser that is silent for this long had nothing to change */
};

typedef struct {
    int master;
    pid_t child;
    bool ended; /* a comparison of equal files does so by itself */
    char paint[1 << 16];
} subject;

static long microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static void fail(const char *cause)
{
    fprintf(stderr, "terminal: %s\n", cause);
    exit(2);
}

/* Returns when its last byte came, or 0 if none did. */
static long read_paint(subject *s)
{
    struct pollfd output = {.fd = s->master, .events = POLLIN};
    long last = 0;
    size_t size = 0;
    while (size < sizeof s->paint - 1 && poll(&output, 1, PAINT_GAP_MS) > 0) {
        ssize_t got = read(s->master, s->paint + size, sizeof s->paint - 1 - size);
        s->ended = got <= 0;
        if (s->ended)
            break;
        size += (size_t)got;
        last = microseconds();
    }
    s->paint[size] = '\0';
    return last;
}

/* Asleep, and with no job's thread beside the screen's. */
static bool is_idle(const subject *s)
{
    enum { FIELDS_FROM_STATE_TO_THREADS = 17 };
    char text[512];
    snprintf(text, sizeof text, "/proc/%d/stat", (int)s->child);
    FILE *status = fopen(text, "r");
    if (!status || !fgets(text, sizeof text, status))
        fail("cannot read the browser's state from /proc");
    fclose(status);
    const char *field = strstr(text, ") S ");
    for (int i = 0; field && i <= FIELDS_FROM_STATE_TO_THREADS; i++)
        field = strchr(field + 1, ' ');
    return field && strncmp(field, " 1 ", 3) == 0;
}

static void time_key(subject *s, unsigned line, const char *key, bool until_idle)
{
    long sent = microseconds(), first = 0, last = sent, gap = 0;
    if (s->ended || write(s->master, key, strlen(key)) < 0)
        fail("the browser ended early");
    while (!s->ended && (until_idle || !first)) {
        bool idle = is_idle(s);
        long painted = read_paint(s);
        first = first ? first : painted;
        gap = painted - last > gap ? painted - last : gap;
        last = painted ? painted : last;
        if (!painted && idle && (first || microseconds() - sent > NO_PAINT_US))
            break;
    }
    if (first)
        printf("key %u %ld %ld %ld\n", line, first - sent, last - sent, gap);
}

static void start(subject *s, char **command)
{
    int messages = dup(STDERR_FILENO);
    setenv("TERM", "xterm-256color", 1);
    long started = microseconds();
    s->child = forkpty(&s->master, NULL, NULL, &(struct winsize){.ws_row = 50, .ws_col = 160});
    if (s->child == 0) {
        dup2(messages, STDERR_FILENO);
        execvp(command[0], command);
    }
    if (s->child <= 0)
        fail("cannot start the browser");
    /* The last word on the last line. On a busy machine it can come in pieces. */
    long painted = 0;
    for (const char *wanted = "quit"; *wanted;) {
        if (s->ended || microseconds() - started > PATIENCE_US)
            fail("the first screen never came");
        painted = read_paint(s);
        for (const char *at = s->paint; *at && *wanted; at++)
            wanted = *at == *wanted ? wanted + 1 : &"quit"[*at == 'q'];
    }
    printf("start %ld\n", painted - started);
}

int main(int argc, char **argv)
{
    static subject s;
    if (argc < 2)
        fail("usage: terminal COMMAND... < KEYS");
    start(&s, argv + 1);
    char key[1024];
    for (unsigned line = 1; fgets(key, sizeof key, stdin); line++) {
        key[strcspn(key, "\n")] = '\0';
        time_key(&s, line, key + 1, *key == '.');
    }
    if (!s.ended && write(s.master, "q", 1) < 0)
        fail("cannot send a key");
    while (read(s.master, s.paint, sizeof s.paint) > 0)
        continue;
    int status;
    return waitpid(s.child, &status, 0) < 0 || status != 0;
}
