/* Driving screens without a terminal: keys go in, and the canvas, styles included, is checked. */
#ifndef SMVIEW_TESTS_REPLAY_H
#define SMVIEW_TESTS_REPLAY_H

#include "lib/unit.h"

#include <stdio.h>
#include <string.h>

#include "output/text.h"
#include "smview/build.h"
#include "tui/browser/browser.h"
#include "tui/panes/pane.h"
#include "tui/term/stack.h"

static struct {
    smv_file *file;
    void *bytes;
    char path[4096];
    browser *shown; /* the first screen, if that is a browser */
    screen_stack stack;
    canvas sheet;
    int width, height;
    bool hurried;   /* jobs get no turn, so the screen stays as it is while they run */
    bool postponed; /* the last event */
    bool quit;
    char copied[4096];
} replay;

static inline void draw_now(void)
{
    require(canvas_reset(&replay.sheet, replay.width, replay.height));
    stack_screen(&replay.stack).draw(&replay.stack, &replay.sheet);
}

/* Returns whether there was any. */
static inline bool finish_work(void)
{
    work_state state;
    bool any = false;
    while ((state = stack_screen(&replay.stack).work(&replay.stack)) == WORK_BUSY)
        any = true;
    replay.quit |= state == WORK_QUIT;
    return any;
}

/* Drawing can start work. */
static inline void redraw(void)
{
    if (!replay.hurried)
        finish_work();
    draw_now();
    if (!replay.hurried && finish_work())
        draw_now();
}

static inline void resize(int width, int height)
{
    replay.width = width;
    replay.height = height;
    redraw();
}

static inline void stop(void)
{
    stack_release(&replay.stack);
    smv_close(replay.file);
    free(replay.bytes);
    canvas_free(&replay.sheet);
    memset(&replay, 0, sizeof replay);
}

static inline void use_locale(const char *name)
{
    setenv("LC_ALL", name, 1);
    text_start();
}

static inline void start_screen(screen first)
{
    require(first.self);
    use_locale("C.UTF-8");
    replay.stack = (screen_stack){{first}, 1};
    resize(120, 35);
}

static inline void start_on(smv_file *file)
{
    static char sources[4096];
    snprintf(sources, sizeof sources, "%s/data", getenv("SOURCE_DIR"));
    require(file);
    replay.file = file;
    replay.shown =
        browser_new(file, &(browser_options){.path = replay.path, .source_root = sources});
    start_screen(browser_screen(replay.shown));
}

/* On a sample in data/. */
static inline void start(const char *sample)
{
    smv_error error;
    stop();
    snprintf(replay.path, sizeof replay.path, "%s/data/%s.elf", getenv("BUILD_DIR"), sample);
    start_on(smv_open(replay.path, NULL, &error));
}

static inline char *read_file(const char *path, size_t *size)
{
    enum { MOST = 1 << 20 };
    char *text = calloc(1, MOST);
    FILE *in = fopen(path, "rb");
    require(text && in);
    *size = fread(text, 1, MOST - 1, in);
    fclose(in);
    return text;
}

/* A spec whose quotes are written as apostrophes, built into bytes that the caller frees. */
static inline smv_built built_from(const char *spec)
{
    smv_error error;
    smv_built built;
    char *text = strdup(spec);
    require(text);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    if (smv_build(text, strlen(text), &built, &error) != SMV_OK)
        fail_msg("%s", error.message);
    free(text);
    return built;
}

typedef struct {
    FILE *out;
    char *text;
    size_t size;
} spec_text;

/* Write the functions of a synthetic program to `out`, as for built_from(). */
static inline void spec_begin(spec_text *spec)
{
    spec->out = open_memstream(&spec->text, &spec->size);
    require(spec->out);
    fputs("{'arch': 'x86_64', 'stack_pointer_columns': true, 'functions': [", spec->out);
}

static inline smv_built spec_end(spec_text *spec)
{
    fputs("]}", spec->out);
    require(fclose(spec->out) == 0);
    smv_built built = built_from(spec->text);
    free(spec->text);
    return built;
}

static inline void start_built(smv_built built)
{
    smv_error error;
    stop();
    replay.bytes = built.bytes;
    snprintf(replay.path, sizeof replay.path, "built");
    start_on(smv_open_memory(built.bytes, built.size, NULL, &error));
}

static inline void deliver(event input)
{
    screen top = stack_screen(&replay.stack);
    effect outcome = top.handle(top.self, &input);
    replay.quit = outcome.quit;
    replay.postponed = outcome.postponed;
    if (outcome.copied)
        snprintf(replay.copied, sizeof replay.copied, "%s", outcome.copied);
    redraw();
}

/* Names of keys, between spaces. */
static inline void press(const char *keys)
{
    while (*(keys += strspn(keys, " "))) {
        char name[32];
        event input = {.kind = EVENT_KEY};
        keys += snprintf(name, sizeof name, "%.*s", (int)strcspn(keys, " "), keys);
        require(keys_parse(name, &input.key));
        deliver(input);
    }
}

static inline void type(const char *text)
{
    for (wchar_t code; *text;) {
        text += text_decode(text, &code);
        deliver((event){.kind = EVENT_KEY, .key = (int)code});
    }
}

static inline void paste(const char *text)
{
    deliver((event){.kind = EVENT_PASTE, .text = text, .size = strlen(text)});
}

static inline void go_to(const char *query)
{
    type(":");
    type(query);
    press("Enter");
}

static inline void print_screen(void)
{
    for (int y = 0; y < replay.height; y++) {
        fputs("# ", stderr);
        for (int x = 0; x < replay.width; x++)
            if (canvas_cell(&replay.sheet, x, y)->code)
                fprintf(stderr, "%lc", (wint_t)canvas_cell(&replay.sheet, x, y)->code);
        putc('\n', stderr);
    }
}

/* Whether `text` starts at a cell, all of it in a style that has `look`'s marks and any ink of it.
 */
static inline bool is_at(int x, int y, const char *text, style look)
{
    for (wchar_t code; *text;) {
        text += text_decode(text, &code);
        const cell *here = canvas_cell(&replay.sheet, x, y);
        style marks = look & ~(style)STYLE_INK;
        if (!here || here->code != code || (here->look & marks) != marks ||
            (look & STYLE_INK && (here->look ^ look) & STYLE_INK))
            return false;
        x += wcwidth(code);
    }
    return true;
}

/* The first place where it is; x is -1 if there is none. */
static inline rect find(const char *text, style look)
{
    for (int y = 0; y < replay.height; y++)
        for (int x = 0; x < replay.width; x++)
            if (is_at(x, y, text, look))
                return (rect){x, y, canvas_width(text), 1};
    return (rect){.x = -1};
}

#define expect_styled(text, look, wanted)                                                          \
    do {                                                                                           \
        if ((find(text, look).x >= 0) != (wanted)) {                                               \
            print_screen();                                                                        \
            fail_msg("'%s' is %s the screen", text, (wanted) ? "not on" : "on");                   \
        }                                                                                          \
    } while (0)
#define shows(text) expect_styled(text, 0, true)
#define lacks(text) expect_styled(text, 0, false)
#define shows_as(text, look) expect_styled(text, look, true)
#define lacks_as(text, look) expect_styled(text, look, false)
#define has_focus(title) shows_as(title, INK_ACCENT | STYLE_REVERSE | STYLE_BOLD)

static inline void expect_order(const char *first, const char *second)
{
    shows(first);
    shows(second);
    assert_true(find(first, 0).y < find(second, 0).y);
}

static inline void click_on(const char *text)
{
    shows(text);
    rect spot = find(text, 0);
    deliver((event){.kind = EVENT_CLICK, .x = spot.x, .y = spot.y});
}

/* The last test of each program, so that nothing is left for the leak checker. */
static inline void closes_cleanly(void **state)
{
    (void)state;
    start("shop-x86_64");
    press("q");
    assert_true(replay.quit);
    stop();
}

#endif
