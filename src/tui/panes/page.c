#include "tui/panes/page.h"

#include <string.h>

#include "tui/panes/paint.h"

static uint32_t last_top(const page_state *own, rect area)
{
    return own->length > (uint32_t)area.height ? own->length - (uint32_t)area.height : 0;
}

page page_begin(const pane_turn *turn, canvas *sheet, int name_width)
{
    page_state *own = turn->state;
    if (own->top > last_top(own, turn->area))
        own->top = last_top(own, turn->area);
    own->length = 0;
    return (page){sheet, turn->area, name_width, own};
}

static pen next_line(page *writer)
{
    int64_t y = (int64_t)writer->state->length++ - writer->state->top;
    return pen_at(writer->sheet, writer->area, y < 0 || y > writer->area.height ? -1 : (int)y);
}

void page_heading(page *writer, const char *text)
{
    if (writer->state->length)
        next_line(writer);
    pen p = next_line(writer);
    pen_format(&p, STYLE_BOLD, " %s", text);
}

void page_line(void *writer, const char *name, const char *text)
{
    const page *own = writer;
    int column = GUTTER + own->name_width;
    pen p = next_line(writer);
    pen_skip_to(&p, GUTTER);
    pen_format(&p, INK_ACCENT, "%s ", name);
    for (;;) {
        pen_skip_to(&p, column);
        const char *end = canvas_line_end(text, own->area.width - column - 1);
        pen_format(&p, INK_PLAIN, "%.*s", (int)(end - text), text);
        if (end == text || !*end)
            return;
        text = end + strspn(end, " ");
        p = next_line(writer);
    }
}

intent page_act(const pane_turn *turn, action what)
{
    page_state *own = turn->state;
    keys_move(what == ACTION_FOLD ? ACTION_PAGE_DOWN : what, &own->top,
              last_top(own, turn->area) + 1, turn->area.height);
    return (intent){.back = is_outward(what) || what == ACTION_OPEN};
}

void page_status(const pane_turn *turn, strbuf *words)
{
    const page_state *own = turn->state;
    if (own->top < last_top(own, turn->area))
        strbuf_add(words, "↓ more");
}
