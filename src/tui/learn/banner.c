/* The text above the panes: the step's, or its question and the answer as far as it is worked. */
#include <string.h>

#include "tui/learn/steps.h"

enum { READABLE_WIDTH = 100, LONGEST_LINE = 1024, WORKING_LINES = 5 };

/* Draws `size` bytes of text from a line on, if there is a sheet. Returns the line after them. */
static int put_paragraph(canvas *sheet, rect area, int line, style look, const char *text,
                         size_t size)
{
    int indent = 0;
    for (const char *end = text + size; text < end; line++) {
        char piece[LONGEST_LINE];
        snprintf(piece, sizeof piece, "%.*s", (int)(end - text), text);
        size_t length = (size_t)(canvas_line_end(piece, area.width - indent) - piece);
        length = length ? length : strlen(piece);
        if (sheet) {
            pen p = pen_at(sheet, area, line);
            pen_skip_to(&p, indent);
            pen_format(&p, look, "%.*s", (int)length, piece);
        }
        indent = indent || *text == ' ' ? 4 : 0;
        text += length + (text[length] == ' ');
    }
    return line;
}

static int put_text(canvas *sheet, rect area, const char *text, bool asks)
{
    int line = 0;
    while (*text) {
        size_t size = strcspn(text, "\n");
        style look = *text == ' ' ? INK_ACCENT : asks && !text[size] ? STYLE_BOLD : INK_PLAIN;
        line = put_paragraph(sheet, area, line, look, text, size);
        text += size + (text[size] == '\n');
    }
    return line;
}

static int put_steps(const player *p, canvas *sheet, rect area, int line, unsigned first)
{
    for (unsigned i = first; i < p->steps_worked; i++) {
        char plain[sizeof p->worked.steps->text + 16], text[2 * sizeof plain];
        strbuf words = STRBUF(text);
        snprintf(plain, sizeof plain, " %u. %s", i + 1, p->worked.steps[i].text);
        spell_derivation(view_speller(&p->shown->view), plain, &words);
        line = put_paragraph(sheet, area, line,
                             i + 1 == p->steps_worked ? INK_ACCENT | STYLE_BOLD : INK_PLAIN, text,
                             words.length);
    }
    return line;
}

/* The earliest steps make way, so that the panes keep their room. */
int player_banner(void *owner, canvas *sheet, rect area)
{
    const player *p = owner;
    bool asks = p->asking != QUESTION_NONE;
    const char *text =
        asks && p->current != &p->posed ? p->fresh_text : p->played->steps.items[p->step].text;
    area.width = area.width < READABLE_WIDTH ? area.width : READABLE_WIDTH;
    if (p->bare)
        return 0;
    if (!asks || !p->steps_worked)
        return put_text(sheet, area, text, asks);
    int room = put_text(NULL, area, text, asks);
    room = room > WORKING_LINES ? room : WORKING_LINES;
    int line = put_text(sheet, area, strrchr(text, '\n') ? strrchr(text, '\n') + 1 : text, asks);
    unsigned first = 0;
    while (first + 1 < p->steps_worked && put_steps(p, NULL, area, line, first) > room)
        first++;
    line = put_steps(p, sheet, area, line, first);
    return line > room ? line : room;
}
