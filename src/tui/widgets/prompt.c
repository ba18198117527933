#include "tui/widgets/prompt.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "output/text.h"

void prompt_start(prompt *line, const char *label, const char *text)
{
    snprintf(line->label, sizeof line->label, "%s", label);
    prompt_replace(line, text);
}

void prompt_replace(prompt *line, const char *text)
{
    snprintf(line->text, sizeof line->text, "%s", text);
    line->cursor = strlen(line->text);
}

static prompt_outcome insert(prompt *line, const char *text, size_t size)
{
    char *at = line->text + line->cursor;
    if (strlen(line->text) + size >= sizeof line->text)
        return PROMPT_FULL;
    memmove(at + size, at, strlen(at) + 1);
    for (size_t i = 0; i < size; i++)
        at[i] = (char)(strchr("\t\r\n", text[i]) ? ' ' : text[i]);
    line->cursor += size;
    return PROMPT_CHANGED;
}

static prompt_outcome cut(prompt *line, size_t from, size_t to)
{
    memmove(line->text + from, line->text + to, strlen(line->text + to) + 1);
    line->cursor = from;
    return PROMPT_CHANGED;
}

static prompt_outcome move_to(prompt *line, size_t cursor)
{
    line->cursor = cursor;
    return PROMPT_MOVED;
}

static size_t before(const prompt *line)
{
    size_t at = line->cursor;
    while (at > 0 && (line->text[--at] & 0xc0) == 0x80)
        continue;
    return at;
}

static size_t after(const prompt *line)
{
    wchar_t code;
    const char *rest = line->text + line->cursor;
    return line->cursor + (*rest ? text_decode(rest, &code) : 0);
}

static size_t word_start(const prompt *line)
{
    size_t at = line->cursor;
    while (at > 0 && line->text[at - 1] == ' ')
        at--;
    while (at > 0 && line->text[at - 1] != ' ')
        at--;
    return at;
}

static prompt_outcome type(prompt *line, int key)
{
    char bytes[MB_LEN_MAX];
    mbstate_t shift = {0};
    size_t size = key < ' ' || key >= PRESS_UP ? (size_t)-1 : wcrtomb(bytes, (wchar_t)key, &shift);
    return size == (size_t)-1 ? PROMPT_IGNORED : insert(line, bytes, size);
}

static prompt_outcome paste(prompt *line, const char *text)
{
    text += strspn(text, " \t\r\n");
    size_t size = strlen(text);
    while (size && strchr(" \t\r\n", text[size - 1]))
        size--;
    return insert(line, text, size);
}

prompt_outcome prompt_handle(prompt *line, const event *input)
{
    if (input->kind != EVENT_KEY)
        return input->kind == EVENT_PASTE ? paste(line, input->text) : PROMPT_IGNORED;
    switch (input->key) {
    case PRESS_ENTER:
        return PROMPT_ACCEPTED;
    case PRESS_ESCAPE:
    case CONTROL('G'):
        return PROMPT_CANCELLED;
    case PRESS_BACKSPACE:
        return *line->text ? cut(line, before(line), line->cursor) : PROMPT_CANCELLED;
    case PRESS_DELETE:
    case CONTROL('D'):
        return cut(line, line->cursor, after(line));
    case CONTROL('W'):
        return cut(line, word_start(line), line->cursor);
    case CONTROL('U'):
        return cut(line, 0, line->cursor);
    case CONTROL('K'):
        return cut(line, line->cursor, strlen(line->text));
    case PRESS_LEFT:
    case CONTROL('B'):
        return move_to(line, before(line));
    case PRESS_RIGHT:
    case CONTROL('F'):
        return move_to(line, after(line));
    case PRESS_HOME:
    case CONTROL('A'):
        return move_to(line, 0);
    case PRESS_END:
    case CONTROL('E'):
        return move_to(line, strlen(line->text));
    default:
        return type(line, input->key);
    }
}

bool prompt_says_yes(const char *text)
{
    return *text == 'y' || *text == 'Y';
}

void prompt_draw(const prompt *line, pen p)
{
    char typed[PROMPT_CAPACITY];
    snprintf(typed, sizeof typed, "%.*s", (int)line->cursor, line->text);
    pen_format(&p, INK_ACCENT | STYLE_BOLD, " %s", line->label);
    const char *shown = typed;
    for (int width = canvas_width(typed); *shown && width >= pen_room(&p);) {
        text_glyph glyph = text_glyph_at(shown, !text_is_unicode());
        width -= (int)glyph.width;
        shown += glyph.length;
    }
    pen_text(&p, INK_PLAIN, shown);
    p.sheet->cursor_x = pen_room(&p) ? p.x : -1;
    p.sheet->cursor_y = p.y;
    pen_text(&p, INK_PLAIN, line->text + line->cursor);
}
