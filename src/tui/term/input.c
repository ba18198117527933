#include "tui/term/input.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { LONGEST_SEQUENCE = 256, MAX_NUMBERS = 3 };

/* The bits of a mouse report's button. */
enum { MOUSE_MODIFIERS = 4 | 8 | 16, MOUSE_LEFT = 0, WHEEL_UP = 64, WHEEL_DOWN = 65 };

static const char paste_ends[] = "\033[201~";

/* What the bytes at the front of the queue are. */
typedef struct {
    enum { UNFINISHED, SKIPPED, FOUND, PASTE_BEGINS } kind;
    size_t size;
    event found;
} token;

/* "Esc [ < 0 ; 6 ; 9 M" */
typedef struct {
    char prefix; /* or 0 */
    int numbers[MAX_NUMBERS];
    unsigned count;
    char final;
} control_sequence;

static token key_token(int key, size_t size)
{
    return (token){key ? FOUND : SKIPPED, size, {.kind = EVENT_KEY, .key = key}};
}

/* Terminals count cells from 1. */
static token mouse_token(int button, int x, int y, size_t size)
{
    button &= ~MOUSE_MODIFIERS;
    bool wheel = button == WHEEL_UP || button == WHEEL_DOWN;
    if ((!wheel && button != MOUSE_LEFT) || x < 1 || y < 1)
        return (token){.kind = SKIPPED, .size = size};
    return (token){FOUND,
                   size,
                   {.kind = wheel ? EVENT_WHEEL : EVENT_CLICK,
                    .key = button == WHEEL_UP ? PRESS_UP : PRESS_DOWN,
                    .x = x - 1,
                    .y = y - 1}};
}

/* "Esc [ A" or "Esc O A". 0 for none. */
static int lettered_key(char letter)
{
    static const int keys[] = {
        ['A'] = PRESS_UP,    ['B'] = PRESS_DOWN, ['C'] = PRESS_RIGHT,
        ['D'] = PRESS_LEFT,  ['F'] = PRESS_END,  ['H'] = PRESS_HOME,
        ['M'] = PRESS_ENTER, ['P'] = PRESS_F1,   ['Z'] = PRESS_BACK_TAB,
    };
    return (unsigned char)letter < COUNT_OF(keys) ? keys[(unsigned char)letter] : 0;
}

/* "Esc [ 5 ~". 0 for none. */
static int numbered_key(int number)
{
    static const int keys[] = {
        [1] = PRESS_HOME,      [3] = PRESS_DELETE, [4] = PRESS_END, [5] = PRESS_PAGE_UP,
        [6] = PRESS_PAGE_DOWN, [7] = PRESS_HOME,   [8] = PRESS_END, [11] = PRESS_F1,
    };
    return number < (int)COUNT_OF(keys) ? keys[number] : 0;
}

static token interpret(const control_sequence *sequence, size_t size)
{
    const int *numbers = sequence->numbers;
    if (sequence->prefix == '<' && sequence->count == 3 && sequence->final == 'M')
        return mouse_token(numbers[0], numbers[1], numbers[2], size);
    if (sequence->prefix || sequence->count != (sequence->final == '~'))
        return (token){.kind = SKIPPED, .size = size};
    if (numbers[0] == 200)
        return (token){.kind = PASTE_BEGINS, .size = size};
    return key_token(sequence->count ? numbered_key(numbers[0]) : lettered_key(sequence->final),
                     size);
}

static void add_parameter(control_sequence *sequence, char byte)
{
    if (byte != ';' && (byte < '0' || byte > '9')) {
        sequence->prefix = byte;
        return;
    }
    if (sequence->count == 0)
        sequence->count = 1;
    sequence->count += byte == ';';
    if (byte == ';' || sequence->count > MAX_NUMBERS)
        return;
    int *number = &sequence->numbers[sequence->count - 1];
    if (*number <= UINT16_MAX)
        *number = *number * 10 + (byte - '0');
}

/* `bytes` begin with "Esc [" or "Esc O". */
static token read_sequence(const char *bytes, size_t size)
{
    const unsigned char *raw = (const unsigned char *)bytes;
    bool bracket = size > 2 && bytes[1] == '[';
    /* The older form of a mouse report: three numbers, each as one byte. */
    if (bracket && bytes[2] == 'M')
        return size < 6 ? (token){0} : mouse_token(raw[3] - ' ', raw[4] - ' ', raw[5] - ' ', 6);
    /* The Linux console's F1 to F5. */
    if (bracket && bytes[2] == '[')
        return size < 4 ? (token){0} : key_token(bytes[3] == 'A' ? PRESS_F1 : 0, 4);
    control_sequence sequence = {0};
    for (size_t at = 2; at < size; at++) {
        if (raw[at] < ' ' || raw[at] > '~' || at == LONGEST_SEQUENCE)
            return (token){.kind = SKIPPED, .size = at};
        /* rxvt ends shifted keys with "$". */
        if (raw[at] >= '@' || raw[at] == '$') {
            sequence.final = bytes[at];
            return interpret(&sequence, at + 1);
        }
        add_parameter(&sequence, bytes[at]);
    }
    return (token){0};
}

static token read_character(const char *bytes, size_t size)
{
    wchar_t code = 0;
    size_t length = mbrtowc(&code, bytes, size, &(mbstate_t){0});
    if (length == (size_t)-2)
        return (token){0};
    if (length == (size_t)-1 || length == 0 || (uint32_t)code >= PRESS_UP)
        return (token){.kind = SKIPPED, .size = 1};
    return key_token(code == '\r'   ? PRESS_ENTER
                     : code == '\b' ? PRESS_BACKSPACE
                                    : (int)code,
                     length);
}

static token read_token(const input_queue *queue, const char *bytes, size_t size)
{
    for (size_t i = 0; i < queue->own_key_count; i++) {
        const key_sequence *own = &queue->own_keys[i];
        size_t length = strlen(own->bytes);
        if (length && memcmp(bytes, own->bytes, size < length ? size : length) == 0)
            return size < length ? (token){0} : key_token(own->key, length);
    }
    if (bytes[0] != PRESS_ESCAPE)
        return read_character(bytes, size);
    if (size == 1)
        return (token){0};
    return bytes[1] == '[' || bytes[1] == 'O' ? read_sequence(bytes, size)
                                              : key_token(PRESS_ESCAPE, 1);
}

static size_t waiting(const input_queue *queue)
{
    return queue->bytes.count - queue->taken;
}

static bool is_lone_escape(const input_queue *queue)
{
    return waiting(queue) == 1 && queue->bytes.items[queue->taken] == PRESS_ESCAPE;
}

int input_wait(const input_queue *queue)
{
    if (!queue->pasting && !waiting(queue))
        return -1;
    int64_t patience = queue->pasting          ? INPUT_PASTE_WAIT
                       : is_lone_escape(queue) ? INPUT_ESCAPE_WAIT
                                               : INPUT_SEQUENCE_WAIT;
    int64_t left = queue->arrived + patience - queue->now;
    return left < 0 ? 0 : (int)left;
}

/* Moves bytes from the queue to the paste. Those that there is no room for are dropped. */
static void keep_pasted(input_queue *queue, size_t size)
{
    uint32_t room = queue->longest_paste - queue->pasted.count;
    uint32_t kept = size < room ? (uint32_t)size : room;
    if (ARRAY_RESERVE(&queue->pasted, (uint64_t)queue->pasted.count + kept + 1)) {
        memcpy(queue->pasted.items + queue->pasted.count, queue->bytes.items + queue->taken, kept);
        queue->pasted.count += kept;
        queue->pasted.items[queue->pasted.count] = '\0';
    }
    queue->taken += (uint32_t)size;
}

static bool read_paste(input_queue *queue, event *next)
{
    const char *bytes = queue->bytes.items + queue->taken;
    size_t size = waiting(queue), mark = strlen(paste_ends);
    const char *end = memmem(bytes, size, paste_ends, mark);
    if (!end && input_wait(queue) > 0) {
        /* The last few bytes may be the start of the closing mark. */
        keep_pasted(queue, size > mark ? size - mark : 0);
        return false;
    }
    keep_pasted(queue, end ? (size_t)(end - bytes) : size);
    queue->taken += end ? (uint32_t)mark : 0;
    queue->pasting = false;
    *next = (event){.kind = EVENT_PASTE,
                    .text = queue->pasted.count ? queue->pasted.items : "",
                    .size = queue->pasted.count};
    return true;
}

bool input_next(input_queue *queue, event *next)
{
    while (!queue->pasting && waiting(queue)) {
        token front = read_token(queue, queue->bytes.items + queue->taken, waiting(queue));
        if (front.kind == UNFINISHED && input_wait(queue) > 0)
            return false;
        if (front.kind == UNFINISHED)
            front = key_token(is_lone_escape(queue) ? PRESS_ESCAPE : 0, waiting(queue));
        queue->taken += (uint32_t)front.size;
        queue->pasting = front.kind == PASTE_BEGINS;
        queue->pasted.count = 0;
        if (front.kind == FOUND) {
            *next = front.found;
            return true;
        }
    }
    return queue->pasting && read_paste(queue, next);
}

bool input_add(input_queue *queue, const char *bytes, size_t size, int64_t now)
{
    queue->now = now;
    if (size == 0)
        return true;
    size_t kept = waiting(queue);
    if (!ARRAY_RESERVE(&queue->bytes, (uint64_t)kept + size))
        return false;
    memmove(queue->bytes.items, queue->bytes.items + queue->taken, kept);
    memcpy(queue->bytes.items + kept, bytes, size);
    queue->bytes.count = (uint32_t)(kept + size);
    queue->taken = 0;
    queue->arrived = now;
    return true;
}

void input_free(input_queue *queue)
{
    free(queue->bytes.items);
    free(queue->pasted.items);
}
