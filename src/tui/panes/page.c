#include "tui/panes/page.h"

#include <string.h>

#include "tui/panes/paint.h"

pen *page_next(page *writer, uint32_t function)
{
    const pane_turn *turn = writer->turn;
    uint32_t number = writer->next++;
    ((page_state *)turn->state)->leads |= function != SMV_NONE;
    if (number == writer->sought)
        writer->function = function;
    if (number == writer->sought && writer->found)
        return writer->found;
    bool shown = writer->sheet && number - turn->window->top < (uint32_t)turn->area.height;
    writer->line =
        shown ? pen_at(writer->sheet, turn->area, (int)(number - turn->window->top)) : (pen){0};
    return &writer->line;
}

void page_heading(page *writer, const char *text)
{
    if (writer->next)
        page_next(writer, SMV_NONE);
    pen_format(page_next(writer, SMV_NONE), STYLE_BOLD, " %s", text);
}

void page_line(void *writer, const char *name, const char *text)
{
    const page *own = writer;
    int column = GUTTER + own->name_width;
    pen *p = page_next(writer, SMV_NONE);
    pen_skip_to(p, GUTTER);
    pen_format(p, INK_ACCENT, "%s ", name);
    for (;;) {
        pen_skip_to(p, column);
        const char *end = canvas_line_end(text, own->turn->area.width - column - 1);
        pen_format(p, INK_PLAIN, "%.*s", (int)(end - text), text);
        if (end == text || !*end)
            return;
        text = end + strspn(end, " ");
        p = page_next(writer, SMV_NONE);
    }
}

/* Returns the function that the sought line leads to. */
static uint32_t write(page writer)
{
    page_state *own = writer.turn->state;
    writer.function = SMV_NONE;
    writer.turn->self->write_page(&writer);
    own->length = writer.next;
    return writer.function;
}

void page_draw(const pane_turn *turn, canvas *sheet)
{
    const page_state *own = turn->state;
    write((page){.turn = turn, .sought = SMV_NONE});
    uint32_t top =
        pane_scroll(turn, own->leads ? own->cursor : SMV_NONE, own->length, turn->area.height);
    write((page){.turn = turn, .sheet = sheet, .sought = SMV_NONE});
    pen selected = pen_at(sheet, turn->area, own->leads ? (int)(own->cursor - top) : -1);
    pen_text(&selected, INK_ACCENT, "▶");
    paint_cursor(&selected, true);
}

uint32_t page_lines(const pane_turn *turn, uint32_t *cursor)
{
    const page_state *own = turn->state;
    /* Where the last page is showing, a match lies below the top. */
    *cursor = own->leads || own->cursor - turn->window->top < (uint32_t)turn->area.height
                  ? own->cursor
                  : turn->window->top;
    return own->length;
}

void page_put_line(const pane_turn *turn, pen *p, uint32_t line)
{
    write((page){.turn = turn, .sought = line, .found = p});
}

intent page_go_to_line(const pane_turn *turn, uint32_t line)
{
    page_state *own = turn->state;
    own->cursor = line;
    if (!own->leads)
        turn->window->top = line;
    return (intent){0};
}

static uint32_t function_at_cursor(const pane_turn *turn)
{
    const page_state *own = turn->state;
    return own->leads ? write((page){.turn = turn, .sought = own->cursor}) : SMV_NONE;
}

intent page_act(const pane_turn *turn, action what)
{
    page_state *own = turn->state;
    uint32_t height = (uint32_t)turn->area.height;
    uint32_t line = own->leads ? own->cursor : turn->window->top;
    uint32_t count = own->leads ? own->length : own->length > height ? own->length - height + 1 : 1;
    if (keys_move(what == ACTION_FOLD ? ACTION_PAGE_DOWN : what, &line, count, turn->area.height))
        return page_go_to_line(turn, line);
    uint32_t function = is_inward(what) ? function_at_cursor(turn) : SMV_NONE;
    if (function == SMV_NONE)
        return (intent){.back = is_outward(what) || (what == ACTION_OPEN && !own->leads)};
    intent going = choose(SELECT_FUNCTION, function);
    going.open = PANE_SAFEPOINTS;
    going.jump = true;
    return going;
}

intent page_click(const pane_turn *turn, int x, int y)
{
    (void)x;
    const page_state *own = turn->state;
    uint32_t line = turn->window->top + (uint32_t)y;
    return own->leads && line < own->length ? page_go_to_line(turn, line) : (intent){0};
}

const char *page_hint(const pane_turn *turn)
{
    return function_at_cursor(turn) == SMV_NONE ? NULL : "that function";
}
