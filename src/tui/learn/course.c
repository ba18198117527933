#include "tui/learn/course.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "tui/learn/passes.h"
#include "tui/panes/paint.h"
#include "tui/widgets/layout.h"

typedef struct {
    course *all;
    uint32_t cursor, top;
    rect list;
    bool playing;
    player current;
    dice luck;
    int failure; /* why a pass was not kept, or 0 */
} classroom;

player course_player(const course *all, uint32_t number)
{
    const course_lesson *chosen = &all->lessons.items[number];
    return (player){.played = &chosen->parsed, .folders = {chosen->folder, all->data_folder}};
}

smv_status course_rehearse(const course *all, uint32_t number, smv_error *error)
{
    player rehearsal = course_player(all, number);
    smv_status status = SMV_OK;
    for (uint32_t step = 0; status == SMV_OK && step < rehearsal.played->steps.count; step++)
        status = player_go(&rehearsal, step);
    player_close(&rehearsal);
    *error = status == SMV_OK ? rehearsal.doubt : rehearsal.error;
    return status;
}

static void play(classroom *room, uint32_t number)
{
    room->cursor = number;
    room->playing = true;
    room->current = course_player(room->all, number);
    room->current.luck.state = dice_throw(&room->luck, UINT32_MAX);
    player_go(&room->current, 0);
}

/* At once, as the user may leave by any way. */
static void note_pass(classroom *room)
{
    course_lesson *played = &room->all->lessons.items[room->cursor];
    if (played->passed || !player_has_passed(&room->current))
        return;
    played->passed = true;
    if (room->all->keeps_passes && !passes_add(played))
        room->failure = errno;
}

static effect handle_in_lesson(classroom *room, const event *input)
{
    effect outcome = player_handle(&room->current, input);
    note_pass(room);
    player_state state = room->current.state;
    if (state == PLAYING)
        return outcome;
    player_close(&room->current);
    room->playing = false;
    if (state == PLAYER_FINISHED)
        room->cursor += room->cursor + 1 < room->all->lessons.count;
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
    char text[256];
    snprintf(text, sizeof text,
             "Your progress cannot be kept for the next run: the folder smview "
             "under XDG_STATE_HOME, or ~/.local/state, cannot be written: %s.",
             strerror(room->failure));
    canvas_paragraph(sheet, plan.explanation, room->failure ? INK_BAD : INK_FAINT,
                     room->failure
                         ? text
                         : "A lesson takes a minute or two, and is done when you have answered its "
                           "question. The course's Cangjie programs are synthetic.");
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
        room->luck.state = all->seed;
        while (room->cursor + 1 < all->lessons.count && all->lessons.items[room->cursor].passed)
            room->cursor++;
        if (first != SMV_NONE)
            play(room, first);
    }
    return (screen){room, handle, draw, work, release};
}
