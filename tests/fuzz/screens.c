/* Keys, pastes, clicks and resizes, on every kind of screen. */
#include <string.h>

#include "base/array.h"
#include "fuzz.h"
#include "tui/browser/browser.h"
#include "tui/learn/course.h"
#include "tui/screens/compare.h"
#include "tui/term/stack.h"

/* A byte below 0x80 is that key. The others, with the bytes that they take: */
enum {
    SPECIAL_KEY = 0x80, /* plus the distance from PRESS_UP */
    WIDE_KEY = 0x90,
    CLICK = 0xa0,  /* x, y */
    WHEEL = 0xb0,  /* x, y */
    RESIZE = 0xc0, /* width, height */
    PASTE = 0xd0,  /* size, text */
    HURRY = 0xe0,  /* from now on, or no longer, events come before the work is done */
    MOST_EVENTS = 96,
};

typedef struct {
    screen shown;
    canvas sheet;
    int width, height;
    bool hurried;
    const uint8_t *next, *end;
} typist;

static uint8_t take(typist *p)
{
    return p->next < p->end ? *p->next++ : 0;
}

static void draw(typist *p)
{
    while (p->shown.work(p->shown.self) == WORK_BUSY && !p->hurried)
        continue;
    if (!canvas_reset(&p->sheet, p->width, p->height))
        return;
    p->shown.draw(p->shown.self, &p->sheet);
}

/* No control character may reach the terminal. */
static void inspect(const canvas *sheet)
{
    for (int i = 0; sheet->cells && i < sheet->width * sheet->height; i++) {
        wchar_t code = sheet->cells[i].code;
        insist(code == 0 || (code >= ' ' && code < 0x7f) || code >= 0xa0);
    }
}

/* False once the last screen has quit. */
static bool play_one(typist *p)
{
    static const int wide[] = {0xe9, 0x301, 0x6298, 0x202e, 0x1f600, 0x9b, 0xfeff, 0xd800};
    uint8_t code = take(p);
    event input = {.kind = EVENT_KEY, .key = code};
    char *pasted = NULL;
    if (code >= HURRY) {
        p->hurried = !p->hurried;
        return true;
    }
    if (code >= PASTE) {
        size_t size = take(p), left = (size_t)(p->end - p->next);
        size = size < left ? size : left;
        pasted = fuzz_text(p->next, size);
        p->next += size;
        input = (event){.kind = EVENT_PASTE, .text = pasted, .size = size};
    } else if (code >= RESIZE) {
        p->width = take(p);
        p->height = take(p) % 64;
        return true;
    } else if (code >= CLICK) {
        input.kind = code >= WHEEL ? EVENT_WHEEL : EVENT_CLICK;
        input.key = code % 2 ? PRESS_UP : PRESS_DOWN;
        input.x = take(p);
        input.y = take(p) % 64;
    } else if (code >= WIDE_KEY) {
        input.key = wide[code % COUNT_OF(wide)];
    } else if (code >= SPECIAL_KEY) {
        input.key = PRESS_UP + (code - SPECIAL_KEY) % (PRESS_F1 - PRESS_UP + 1);
    }
    effect outcome = p->shown.handle(p->shown.self, &input);
    while (outcome.postponed) {
        p->shown.work(p->shown.self);
        outcome = p->shown.handle(p->shown.self, &input);
    }
    if (outcome.copied)
        fuzz_touch(outcome.copied);
    free(pasted);
    return !outcome.quit;
}

void fuzz_play(screen first, const uint8_t *events, size_t size)
{
    if (!first.self)
        return;
    screen_stack stack = {{first}, 1};
    typist p = {stack_screen(&stack), .width = 100, .height = 28, .next = events,
                .end = events + size};
    draw(&p);
    for (int i = 0; i < MOST_EVENTS && p.next < p.end && play_one(&p); i++) {
        /* A terminal does not paint between keys that come together. */
        if (!p.hurried || i % 4 == 0)
            draw(&p);
        inspect(&p.sheet);
    }
    canvas_free(&p.sheet);
    stack_release(&stack);
}

static void play_diff(smv_file *old_file, const uint8_t *events, size_t size)
{
    smv_error error;
    smv_file *new_file = fuzz_open("changed");
    compared_files files = {new_file ? smv_diff_begin(old_file, new_file, size % 2, &error) : NULL,
                            {old_file, new_file},
                            {"old", "new"}};
    if (files.diff)
        fuzz_play(compare_open(&files), events, size);
    smv_diff_free(files.diff);
    smv_close(new_file);
}

/* A lesson may name any file, and the fuzzer has no business outside the samples. */
static bool stays_among_samples(const lesson *parsed)
{
    for (uint32_t i = 0; i < parsed->steps.count; i++) {
        const char *name = parsed->steps.items[i].settings[STEP_FILE];
        if (name && strchr(name, '/'))
            return false;
    }
    return true;
}

/* A lesson, then perhaps a NUL and the events to play it with. */
void fuzz_lesson(const uint8_t *data, size_t size)
{
    static const uint8_t usual[] = "nnnn12\n?\n\n\n\n\na?";
    const uint8_t *end = memchr(data, 0, size);
    size_t length = end ? (size_t)(end - data) : size;
    smv_error error;
    course_lesson only = {.folder = "."};
    course all = {.lessons = {&only, 1, 1}, .data_folder = getenv("FUZZ_SAMPLES")};
    if (lesson_parse(&only.parsed, (const char *)data, length, &error) == SMV_OK &&
        stays_among_samples(&only.parsed) && course_rehearse(&all, 0, &error) == SMV_OK)
        fuzz_play(course_open(&all, 0), end ? end + 1 : usual,
                  end ? size - length - 1 : sizeof usual - 1);
    lesson_free(&only.parsed);
}

/* The first byte picks the screen and its file. */
void fuzz_keys(const uint8_t *data, size_t size)
{
    static const char *const files[] = {"shop-x86_64",  "mail-aarch64", "meter-arm",
                                        "lookup",       "llvm/linked",  "go/linked",
                                        "ocaml/linked", "cangjie/gnu.a"};
    if (size == 0)
        return;
    smv_file *file = fuzz_open(files[data[0] % COUNT_OF(files)]);
    browser_options options = {.path = "app", .source_root = getenv("FUZZ_SAMPLES")};
    if (file && data[0] / COUNT_OF(files) % 8 == 7)
        play_diff(file, data + 1, size - 1);
    else if (file)
        fuzz_play(browser_screen(browser_new(file, &options)), data + 1, size - 1);
    smv_close(file);
}
