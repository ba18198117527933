#include "tui/term/keys.h"

#include <string.h>

#include "base/array.h"
#include "output/text.h"

enum { MAX_KEYS = 3 };

static const struct {
    int keys[MAX_KEYS];
    const char *help;
    const char *heading;
} bindings[ACTION_COUNT] = {
    [ACTION_UP] = {{PRESS_UP, 'k'}, "up", "Moving"},
    [ACTION_DOWN] = {{PRESS_DOWN, 'j'}, "down", NULL},
    [ACTION_PAGE_UP] = {{PRESS_PAGE_UP, CONTROL('B')}, "a page up", NULL},
    [ACTION_PAGE_DOWN] = {{PRESS_PAGE_DOWN, CONTROL('F')}, "a page down", NULL},
    [ACTION_HALF_UP] = {{CONTROL('U')}, "half a page up", NULL},
    [ACTION_HALF_DOWN] = {{CONTROL('D')}, "half a page down", NULL},
    [ACTION_FIRST] = {{PRESS_HOME, 'g'}, "to the first", NULL},
    [ACTION_LAST] = {{PRESS_END, 'G'}, "to the last", NULL},
    [ACTION_RIGHT] = {{PRESS_RIGHT, 'l'}, "drill in; in Bits and Lifetimes, move right", NULL},
    [ACTION_LEFT] = {{PRESS_LEFT, 'h'}, "come back; in Bits and Lifetimes, move left", NULL},
    [ACTION_OPEN] = {{PRESS_ENTER}, "drill in, or follow an index or a call", NULL},
    [ACTION_BACK] = {{PRESS_ESCAPE, PRESS_BACKSPACE}, "come back, close, cancel", NULL},
    [ACTION_FOLD] = {{' '}, "open or close a table, a group or a path", NULL},
    [ACTION_NEXT_PANE] = {{PRESS_TAB}, "next pane", "Panes"},
    [ACTION_PREVIOUS_PANE] = {{PRESS_BACK_TAB}, "previous pane", NULL},
    [ACTION_PANE] = {{0}, "that pane; 6 is Code, 7 Lifetimes, 8 Results, 9 Collector", NULL},
    [ACTION_ZOOM] = {{'z'}, "fill the screen with this pane", NULL},
    [ACTION_FILTER] = {{'/'}, "search this pane as you type; in Functions, filter", "Finding"},
    [ACTION_GO_TO] = {{':', '0'},
                      "go to an offset, name, address or line; or just paste a trace",
                      NULL},
    [ACTION_FIND] = {{'F'}, "find safepoints in the whole file: roots>5, calls:NAME", NULL},
    [ACTION_CALLERS] = {{'C'}, "list the function's callers", NULL},
    [ACTION_NEXT_RESULT] = {{'n'}, "next frame, match or finding", NULL},
    [ACTION_PREVIOUS_RESULT] = {{'N'}, "previous frame, match or finding", NULL},
    [ACTION_HISTORY_BACK] = {{'['}, "back to before the last jump", NULL},
    [ACTION_HISTORY_FORWARD] = {{']'}, "forward again", NULL},
    [ACTION_NEXT_LOCATION] = {{'.'}, "select the row's next register or slot", NULL},
    [ACTION_PREVIOUS_LOCATION] = {{','}, "select the row's previous register or slot", NULL},
    [ACTION_NEXT_TOUCH] = {{'>'}, "next instruction that touches that location", NULL},
    [ACTION_PREVIOUS_TOUCH] = {{'<'}, "previous instruction that touches it", NULL},
    [ACTION_FRAME_POINTER] = {{'f'}, "give the frame pointer's value, to see addresses", NULL},
    [ACTION_FIND_SLOT] = {{'a'}, "find the slot at a stack address", NULL},
    [ACTION_CHECK] = {{'c'}, "check every map, and list the findings", NULL},
    [ACTION_VERIFY] = {{'V'}, "verify every map against its code, and list the findings", NULL},
    [ACTION_WHY] = {{'W'}, "why is this register or slot a root here, or why not?", NULL},
    [ACTION_SORT] = {{'s'}, "sort the functions, rows or results by their next column", "Showing"},
    [ACTION_REVERSE] = {{'S'}, "reverse the order", NULL},
    [ACTION_GROUP] = {{'t'}, "group by package, file, or module or member", NULL},
    [ACTION_RAW_NAMES] = {{'r'}, "raw or readable names", NULL},
    [ACTION_RADIX] = {{'#'}, "offsets and slots as usual, all in hex, or all in decimal", NULL},
    [ACTION_ADDRESSES] = {{'A'}, "offsets or addresses in Code", NULL},
    [ACTION_BYTES] = {{'B'}, "tables or plain bytes in Bits", NULL},
    [ACTION_BIT_ORDER] = {{'b'}, "first bit or most significant bit on the left", NULL},
    [ACTION_OVERVIEW] = {{'o'}, "overview of the file", NULL},
    [ACTION_STATS] = {{'%'}, "stats: where the bits go, and what other encodings would save", NULL},
    [ACTION_STEP] = {{'d'}, "decode this map one read at a time", "Learning"},
    [ACTION_SANDBOX] = {{'e'}, "edit a copy of this map in the sandbox", NULL},
    [ACTION_FLIP] = {{'x'}, "in the sandbox, flip the selected bit", NULL},
    [ACTION_ADD] = {{'+'},
                    "in the sandbox, add a root, row or line; elsewhere, go to an offset",
                    NULL},
    [ACTION_REMOVE] = {{'-', PRESS_DELETE},
                       "in the sandbox, remove the selected location or row",
                       NULL},
    [ACTION_UNDO] = {{'u'}, "in the sandbox, undo", NULL},
    [ACTION_REDO] = {{'U', CONTROL('R')}, "in the sandbox, redo", NULL},
    [ACTION_SAVE] = {{'w'}, "in the sandbox, save a spec or a bare map", NULL},
    [ACTION_COPY] = {{'y'}, "copy the selection to the clipboard", "Other"},
    [ACTION_PICTURE] = {{'v'}, "save the screen as an SVG picture", NULL},
    [ACTION_RELOAD] = {{'R'}, "read the file again", NULL},
    [ACTION_HELP] = {{'?', PRESS_F1}, "this help", NULL},
    [ACTION_QUIT] = {{'q'}, "close a page, or quit", NULL},
};

static const struct {
    int key;
    const char *name;
    const char *symbol;
} names[] = {
    {PRESS_UP, "Up", "↑"},
    {PRESS_DOWN, "Down", "↓"},
    {PRESS_LEFT, "Left", "←"},
    {PRESS_RIGHT, "Right", "→"},
    {PRESS_PAGE_UP, "PgUp", NULL},
    {PRESS_PAGE_DOWN, "PgDn", NULL},
    {PRESS_HOME, "Home", NULL},
    {PRESS_END, "End", NULL},
    {PRESS_DELETE, "Delete", NULL},
    {PRESS_BACK_TAB, "Shift-Tab", NULL},
    {PRESS_F1, "F1", NULL},
    {PRESS_TAB, "Tab", NULL},
    {PRESS_ENTER, "Enter", NULL},
    {PRESS_ESCAPE, "Esc", NULL},
    {PRESS_BACKSPACE, "Backspace", NULL},
    {' ', "Space", NULL},
};

action keys_action(int key)
{
    if (key >= '1' && key <= '9')
        return ACTION_PANE;
    for (action what = 0; key && what < ACTION_COUNT; what++)
        for (int i = 0; i < MAX_KEYS; i++)
            if (bindings[what].keys[i] == key)
                return what;
    return ACTION_COUNT;
}

const char *keys_heading(action what)
{
    return bindings[what].heading;
}

const char *keys_help(action what)
{
    return bindings[what].help;
}

static void spell(strbuf *words, int key)
{
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i].key == key) {
            bool symbol = names[i].symbol && text_is_unicode();
            strbuf_add(words, "%s", symbol ? names[i].symbol : names[i].name);
            return;
        }
    }
    strbuf_add(words, key < ' ' ? "Ctrl-%c" : "%c", key < ' ' ? key + '@' : key);
}

void keys_spell(strbuf *words, action what)
{
    if (what == ACTION_PANE)
        strbuf_add(words, "1–9");
    for (int i = 0; i < MAX_KEYS && bindings[what].keys[i]; i++) {
        strbuf_add(words, "%s", i ? " " : "");
        spell(words, bindings[what].keys[i]);
    }
}

bool keys_parse(const char *name, int *key)
{
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        *key = names[i].key;
        if (strcmp(name, names[i].name) == 0)
            return true;
    }
    if (strncmp(name, "Ctrl-", strlen("Ctrl-")) == 0 && strlen(name) == strlen("Ctrl-X")) {
        *key = CONTROL(name[strlen("Ctrl-")]);
        return true;
    }
    wchar_t code = 0;
    bool single = *name && !name[text_decode(name, &code)];
    *key = (int)code;
    return single;
}

int keys_lines(action what, int page)
{
    int stride = page > 1 ? page - 1 : 1;
    const int steps[] = {
        [ACTION_UP] = -1,
        [ACTION_DOWN] = 1,
        [ACTION_PAGE_UP] = -stride,
        [ACTION_PAGE_DOWN] = stride,
        [ACTION_HALF_UP] = -(stride + 1) / 2,
        [ACTION_HALF_DOWN] = (stride + 1) / 2,
    };
    return steps[what];
}

bool keys_move(action what, uint32_t *cursor, uint32_t count, int page)
{
    if (what > ACTION_LAST || count == 0)
        return false;
    /* From nowhere, the first move lands on the first line. */
    int64_t moved = what == ACTION_FIRST ? 0
                    : what == ACTION_LAST
                        ? count
                        : (*cursor < count ? (int64_t)*cursor : -1) + keys_lines(what, page);
    *cursor = moved < 0 ? 0 : moved >= count ? count - 1 : (uint32_t)moved;
    return true;
}
