#include "tui/learn/course.h"

#include <inttypes.h>
#include <stdlib.h>

#include "tui/learn/player.h"
#include "tui/panes/paint.h"
#include "tui/widgets/layout.h"

typedef struct {
    course *all;
    uint32_t cursor, top;
    rect list;
    bool playing;
    player current;
} classroom;

static player player_of(const course *all, uint32_t number)
{
    const course_lesson *chosen = &all->lessons.items[number];
    return (player){.played = &chosen->parsed, .folders = {chosen->folder, all->data_folder}};
}

smv_status course_rehearse(const course *all, uint32_t number, smv_error *error)
{
    player rehearsal = player_of(all, number);
    smv_status status = SMV_OK;
    for (uint32_t step = 0; status == SMV_OK && step < rehearsal.played->steps.count; step++)
        status = player_go(&rehearsal, step);
    player_close(&rehearsal);
    *error = rehearsal.error;
    return status;
}

static void play(classroom *room, uint32_t number)
{
    room->cursor = number;
    room->playing = true;
    room->current = player_of(room->all, number);
    player_go(&room->current, 0);
}

static effect handle_in_lesson(classroom *room, const event *input)
{
    effect outcome = player_handle(&room->current, input);
    player_state state = room->current.state;
    if (state == PLAYING)
        return outcome;
    player_close(&room->current);
    room->playing = false;
    if (state == PLAYER_FINISHED) {
        room->all->lessons.items[room->cursor].passed |= !room->current.skipped;
        room->cursor += room->cursor + 1 < room->all->lessons.count;
    }
    return outcome;
}

static effect handle(void *self, const event *input)
{
    classroom *room = self;
    if (room->playing)
        return handle_in_lesson(room, input);
    uint32_t clicked = room->top + (uint32_t)(input->y - room->list.y);
    action what = input->kind == EVENT_CLICK ? ACTION_COUNT : keys_action(input->key);
    if (input->kind == EVENT_CLICK && rect_holds(room->list, input->x, input->y) &&
        clicked < room->all->lessons.count)
        play(room, clicked);
    else if (what == ACTION_OPEN || what == ACTION_RIGHT || what == ACTION_FOLD)
        play(room, room->cursor);
    else
        keys_move(what, &room->cursor, room->all->lessons.count, room->list.height);
    return (effect){.quit = what == ACTION_QUIT};
}

static void draw_list(classroom *room, canvas *sheet)
{
    paint_scroll(&room->top, room->cursor, room->all->lessons.count, room->list.height);
    uint32_t number = room->top;
    for (int y = 0; y < room->list.height && number < room->all->lessons.count; y++, number++) {
        const course_lesson *listed = &room->all->lessons.items[number];
        pen p = pen_at(sheet, room->list, y);
        paint_gutter(&p, number == room->cursor, false);
        pen_format(&p, INK_FAINT, "%2" PRIu32 "  ", number + 1);
        pen_text(&p, INK_PLAIN, listed->parsed.title);
        pen_text(&p, INK_GOOD, listed->passed ? "  done" : "");
        if (number == room->cursor)
            paint_cursor(&p, true);
    }
}

static void draw(void *self, canvas *sheet)
{
    static const key_hint hints[] = {{"↑↓", "choose"}, {"Space", "start"}, {"q", "quit"}};
    classroom *room = self;
    if (room->playing) {
        player_draw(&room->current, sheet);
        return;
    }
    layout plan = layout_frame(sheet->width, sheet->height);
    pen heading = pen_at(sheet, plan.heading, 0);
    pen_text(&heading, STYLE_BOLD, " Learn to read a stack map");
    if (plan.outlined)
        canvas_outline(sheet, &plan.body, 1);
    room->list = layout_inside(&plan, plan.body);
    draw_list(room, sheet);
    canvas_paragraph(sheet, plan.explanation, INK_FAINT,
                     "Each lesson takes a minute or two and ends with a question. The programs in "
                     "them are synthetic; the panes are the real ones.");
    paint_hints(pen_at(sheet, plan.keys, 0), hints, COUNT_OF(hints), 1);
}

static work_state work(void *self)
{
    return player_work(&((classroom *)self)->current);
}

static void release(void *self)
{
    player_close(&((classroom *)self)->current);
    free(self);
}

screen course_open(course *all, uint32_t first)
{
    classroom *room = calloc(1, sizeof *room);
    if (room) {
        room->all = all;
        if (first != SMV_NONE)
            play(room, first);
    }
    return (screen){room, handle, draw, work, release};
}
