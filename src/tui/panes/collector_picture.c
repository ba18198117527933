/*
 * The stack between the two heaps. An object stands on the line of the first word that points at
 * it, so most arrows are straight; the others take a lane. A collection turns them from left to
 * right.
 */
#include <inttypes.h>
#include <stdio.h>

#include "tui/panes/collector.h"

enum { LANES = 3, GAP = LANES + 3, NAME_CELLS = 13, WIDEST_STACK = 52, NARROWEST_STACK = 28 };

typedef enum { SIDE_OLD, SIDE_NEW, SIDE_NONE } arrow_side;

typedef struct {
    arrow_side side;
    uint32_t from, to; /* lines */
    style look;
} picture_arrow;

/* All arrows of one side that end on one line share it. */
typedef struct {
    uint32_t to, first, last;
    style look;
} arrow_lane;

typedef struct {
    const view_state *view;
    const collection *shown;
    const machine *m;
    int heap_width, stack_width;
    /* Those that reach into sight. */
    struct {
        arrow_lane lane;
        arrow_side side;
        int column;
    } lanes[64];
    unsigned lane_count;
} heap_picture;

static bool has_registers(const machine *m)
{
    return m->words.items[m->words.count - 1].frame == m->frame_count;
}

uint32_t collector_line_count(const machine *m)
{
    return m->words.count + m->frame_count + has_registers(m) + 1;
}

uint32_t collector_line_of_word(const machine *m, uint32_t word)
{
    return word + m->words.items[word].frame + 1;
}

uint32_t collector_line_of_frame(const machine *m, unsigned frame)
{
    uint32_t line = frame;
    for (uint32_t i = 0; i < m->words.count && m->words.items[i].frame < frame; i++)
        line++;
    return line;
}

uint32_t collector_word_on(const machine *m, uint32_t line)
{
    for (uint32_t above = 1; above <= m->frame_count + 1 && above <= line; above++)
        if (line - above < m->words.count && collector_line_of_word(m, line - above) == line)
            return line - above;
    return SMV_NONE;
}

static picture_arrow arrow_of(const machine *m, uint32_t index)
{
    const machine_word *word = &m->words.items[index];
    bool intact = machine_is_intact(m, index);
    picture_arrow arrow = {SIDE_NONE, collector_line_of_word(m, index), .look = INK_BAD};
    if (word->content == HOLDS_STACK_ADDRESS) {
        arrow.side = intact ? SIDE_NEW : SIDE_NONE;
        arrow.to = collector_line_of_word(m, word->target);
        arrow.look = paint_group(SMV_GROUP_HEADER);
    } else if (word->content != HOLDS_NUMBER) {
        arrow.side = word->value == word->first_value ? SIDE_OLD : intact ? SIDE_NEW : SIDE_NONE;
        arrow.to = collector_line_of_word(m, m->objects.items[word->target].word);
        arrow.look = !intact ? INK_BAD | STYLE_BOLD : arrow.side == SIDE_NEW ? INK_GOOD : INK_PLAIN;
    }
    return arrow;
}

static int lane_column(const heap_picture *pic, const picture_arrow *arrow)
{
    for (unsigned i = 0; i < pic->lane_count; i++)
        if (pic->lanes[i].side == arrow->side && pic->lanes[i].lane.to == arrow->to)
            return pic->lanes[i].column;
    return -1;
}

static arrow_lane lane_for(const machine *m, const picture_arrow *arrow)
{
    arrow_lane lane = {arrow->to, arrow->to, arrow->to, arrow->look};
    for (uint32_t i = 0; i < m->words.count; i++) {
        picture_arrow other = arrow_of(m, i);
        if (other.side == arrow->side && other.to == arrow->to) {
            lane.first = other.from < lane.first ? other.from : lane.first;
            lane.last = other.from > lane.last ? other.from : lane.last;
        }
    }
    return lane;
}

/* An arrow for which no lane is free becomes a stub. */
static void assign_lanes(heap_picture *pic, uint32_t top, uint32_t end)
{
    for (uint32_t i = 0; i < pic->m->words.count && pic->lane_count < COUNT_OF(pic->lanes); i++) {
        picture_arrow arrow = arrow_of(pic->m, i);
        if (arrow.side == SIDE_NONE || arrow.from == arrow.to || lane_column(pic, &arrow) >= 0 ||
            (arrow.from < top && arrow.to < top) || (arrow.from >= end && arrow.to >= end))
            continue;
        arrow_lane lane = lane_for(pic->m, &arrow);
        unsigned taken = 0;
        for (unsigned j = 0; j < pic->lane_count; j++)
            if (pic->lanes[j].side == arrow.side && pic->lanes[j].lane.first <= lane.last &&
                lane.first <= pic->lanes[j].lane.last)
                taken |= 1U << pic->lanes[j].column;
        int column = __builtin_ctz(~taken);
        pic->lanes[pic->lane_count].lane = lane;
        pic->lanes[pic->lane_count].side = arrow.side;
        pic->lanes[pic->lane_count++].column = column < LANES ? column : LANES;
    }
}

typedef struct {
    unsigned lines; /* LINE_LEFT stands for "towards the stack" */
    style look;
    bool head;
} gap_cell;

static void draw_across(gap_cell cells[GAP], int from, int to, style look)
{
    for (int x = from; x <= to; x++)
        cells[x] = (gap_cell){LINE_LEFT | LINE_RIGHT, look, false};
}

/* The cells count from the stack outwards. Where two arrows cross, the level one lies on top. */
static void plot_gap(const heap_picture *pic, gap_cell cells[GAP], arrow_side side, uint32_t line)
{
    uint32_t word = collector_word_on(pic->m, line);
    picture_arrow own =
        word == SMV_NONE ? (picture_arrow){.side = SIDE_NONE} : arrow_of(pic->m, word);
    bool leaves = own.side == side;
    bool inward = word != SMV_NONE && pic->m->words.items[word].content == HOLDS_NUMBER;
    const arrow_lane *joined = NULL;
    int x = 0;
    for (unsigned i = 0; i < pic->lane_count; i++) {
        const arrow_lane *lane = &pic->lanes[i].lane;
        if (pic->lanes[i].side != side || pic->lanes[i].column == LANES || line < lane->first ||
            line > lane->last)
            continue;
        cells[1 + pic->lanes[i].column] = (gap_cell){LINE_UP | LINE_DOWN, lane->look, false};
        if (lane->to == (leaves ? own.to : line)) {
            joined = lane;
            x = 1 + pic->lanes[i].column;
        }
    }
    if (!joined) {
        int end = own.to == line ? GAP - 1 : 0;
        if (leaves) {
            draw_across(cells, 0, end, own.look);
            cells[end].head = true;
        }
        return;
    }
    bool arrives = joined->to == line, outward = arrives && !inward;
    draw_across(cells, leaves || !outward ? 0 : x, outward ? GAP - 1 : x, joined->look);
    cells[x].lines = (line > joined->first ? LINE_UP : 0U) |
                     (line < joined->last ? LINE_DOWN : 0U) |
                     (leaves || !outward ? LINE_LEFT : 0U) | (outward ? LINE_RIGHT : 0U);
    cells[outward ? GAP - 1 : 0].head = arrives;
    if (arrives && inward)
        cells[0].lines = 0;
}

static void put_gap(pen *p, const heap_picture *pic, arrow_side side, uint32_t line)
{
    gap_cell cells[GAP] = {{0}};
    plot_gap(pic, cells, side, line);
    for (int i = 0; i < GAP; i++) {
        gap_cell here = cells[side == SIDE_OLD ? GAP - 1 - i : i];
        unsigned level = here.lines & (LINE_LEFT | LINE_RIGHT);
        if (side == SIDE_OLD && (level == LINE_LEFT || level == LINE_RIGHT))
            here.lines ^= LINE_LEFT | LINE_RIGHT;
        pen_text(p, here.look,
                 !here.head                        ? canvas_junction(here.lines)
                 : side == SIDE_OLD || !here.lines ? "◀"
                                                   : "▶");
    }
}

static void put_object(pen p, const heap_picture *pic, arrow_side side, uint32_t word)
{
    const machine *m = pic->m;
    if (word == SMV_NONE || m->words.items[word].content == HOLDS_STACK_ADDRESS)
        return;
    uint32_t number = m->words.items[word].target;
    const heap_object *object = &m->objects.items[number];
    if (object->word != word)
        return;
    const gc_step *step = &pic->shown->steps.items[pic->shown->at];
    style look = step->object == number ? STYLE_REVERSE : 0U;
    spelled name = collector_object_name(number);
    if (side == SIDE_NEW && object->copy)
        pen_format(&p, look | INK_GOOD | STYLE_BOLD, " %s %" PRIu64 " ", name.text, object->copy);
    else if (side == SIDE_OLD && m->heap_freed)
        pen_text(&p, INK_FAINT, " freed");
    else if (side == SIDE_OLD && object->copy)
        pen_format(&p, INK_FAINT, " %s copied", name.text);
    else if (side == SIDE_OLD)
        pen_format(&p, look | STYLE_BOLD, " %s %" PRIu64 " ", name.text, object->address);
}

/* One line of an empty box. */
static void put_sides(pen box, unsigned vertical, bool ruled)
{
    pen_text(&box, INK_FAINT, canvas_junction(vertical | (ruled ? LINE_RIGHT : 0U)));
    pen_repeat(&box, INK_FAINT, ruled ? "─" : " ", pen_room(&box) - 1);
    pen_text(&box, INK_FAINT, canvas_junction(vertical | (ruled ? LINE_LEFT : 0U)));
}

static unsigned verticals(const machine *m, uint32_t line)
{
    return (line ? LINE_UP : 0U) | (line + 1 < collector_line_count(m) ? LINE_DOWN : 0U);
}

static void put_heap(pen *p, const heap_picture *pic, arrow_side side, uint32_t line)
{
    pen box = pen_take(p, pic->heap_width), inside = box;
    unsigned vertical = verticals(pic->m, line);
    if (!(pic->m->roles >> SMV_ROOT & 1))
        return;
    put_sides(box, vertical, vertical != (LINE_UP | LINE_DOWN));
    inside.x++;
    inside.right--;
    if (line == 0)
        pen_text(&inside, STYLE_BOLD, side == SIDE_OLD ? " old heap " : " new heap ");
    put_object(inside, pic, side, collector_word_on(pic->m, line));
}

static void put_function(pen *p, style look, const machine *m, unsigned frame)
{
    const mapped_function *own = &m->frames[frame].original;
    pen_brief_name(p, look, words_function(own->file, own->function, false),
                   smv_function_package_length(own->file, own->function), false);
}

static void put_owner(pen *p, const machine *m, unsigned frame)
{
    pen_text(p, INK_FAINT, "of ");
    put_function(p, INK_FAINT, m, frame);
}

static bool is_pointed_at(const machine *m, uint32_t word)
{
    for (uint32_t i = 0; i < m->words.count; i++)
        if (m->words.items[i].content == HOLDS_STACK_ADDRESS && m->words.items[i].target == word)
            return true;
    return false;
}

static void put_frame(pen *p, const view_state *view, const machine *m, unsigned frame)
{
    pen_text(p, INK_PLAIN, " ");
    if (frame == m->frame_count) {
        pen_text(p, STYLE_BOLD, "registers ");
        return;
    }
    spelled offset = spell_offset(view_speller(view), m->frames[frame].offset);
    pen name = *p;
    name.right -= canvas_width(offset.text) + (int)sizeof " at ";
    put_function(&name, STYLE_BOLD, m, frame);
    p->x = name.x;
    pen_format(p, INK_PLAIN, " at %s ", offset.text);
}

static void put_word(pen *p, const view_state *view, const collection *shown, uint32_t index)
{
    const machine *m = &shown->state;
    const machine_word *word = &m->words.items[index];
    unsigned roles = collection_roles_met(shown, index);
    const char *fault = collector_fault(m, index);
    int start = p->x - p->left;
    pen_text(p,
             paint_location_ink(word->unplaced ? (smv_location){.place = SMV_IN_SLOT} : word->at),
             collector_word_name(view, m, index).text);
    pen_skip_to(p, start + NAME_CELLS - 3);
    pen_format(p, INK_ACCENT, " %s ", roles ? paint_roles(roles) : " ");
    pen_format(p,
               fault                              ? INK_BAD | STYLE_BOLD
               : word->value != word->first_value ? INK_GOOD | STYLE_BOLD
                                                  : INK_PLAIN,
               "%" PRIu64 "  ", word->value);
    if (fault)
        pen_text(p, INK_BAD | STYLE_BOLD, fault);
    else if (word->owner != word->frame && word->frame < m->frame_count)
        pen_format(p, paint_group(SMV_GROUP_PROLOGUE), "saved %s",
                   smv_register_name(view->arch, word->owner_calls_it.reg));
    else if (word->content == HOLDS_DERIVED)
        pen_format(p, INK_FAINT, "inside %s", collector_object_name(word->target).text);
    else if (word->content == HOLDS_STACK_ADDRESS)
        pen_text(p, INK_FAINT, "into the stack");
    else if (word->content == HOLDS_NUMBER && is_pointed_at(m, index))
        pen_format(p, INK_FAINT, "a number, at %" PRIu64, machine_address_of(m, index));
    else if (word->content == HOLDS_NUMBER)
        pen_text(p, INK_FAINT, "a number");
    else if (word->frame == m->frame_count && m->frame_count > 1)
        put_owner(p, m, word->owner);
}

void collector_put_line(pen *p, const view_state *view, const collection *shown, uint32_t line)
{
    const machine *m = &shown->state;
    uint32_t word = collector_word_on(m, line);
    if (word != SMV_NONE)
        put_word(p, view, shown, word);
    for (unsigned frame = 0; word == SMV_NONE && frame < m->frame_count + has_registers(m); frame++)
        if (collector_line_of_frame(m, frame) == line)
            put_frame(p, view, m, frame);
}

static void put_stack(pen *p, const heap_picture *pic, uint32_t line, bool is_cursor)
{
    pen box = pen_take(p, pic->stack_width), inside = box;
    bool ruled = collector_word_on(pic->m, line) == SMV_NONE;
    put_sides(box, verticals(pic->m, line), ruled);
    inside.left = ++inside.x;
    inside.right--;
    pen_text(&inside, is_cursor ? INK_ACCENT : INK_FAINT, is_cursor ? "▶" : ruled ? "─" : " ");
    pen_text(&inside, INK_PLAIN, ruled ? "" : " ");
    collector_put_line(&inside, pic->view, pic->shown, line);
    if (is_cursor && inside.right > inside.left)
        pen_restyle(&inside, STYLE_BOLD);
}

void collector_draw(canvas *sheet, rect area, const view_state *view, const collection *shown,
                    uint32_t top, uint32_t cursor)
{
    const machine *m = &shown->state;
    heap_picture pic = {view, shown, m, .heap_width = 12};
    for (uint64_t size = m->region_size; size > 10000; size /= 10)
        pic.heap_width++;
    pic.heap_width += m->region_size > 1000;
    int room = area.width - 2 * (pic.heap_width + GAP);
    bool has_heaps = room >= NARROWEST_STACK;
    pic.stack_width = !has_heaps ? area.width : room < WIDEST_STACK ? room : WIDEST_STACK;
    assign_lanes(&pic, top, top + (uint32_t)area.height);
    for (uint32_t line = top; line < collector_line_count(m) && (int)(line - top) < area.height;
         line++) {
        pen p = pen_at(sheet, area, (int)(line - top));
        if (has_heaps) {
            pen_skip_to(&p, (room - pic.stack_width) / 2);
            put_heap(&p, &pic, SIDE_OLD, line);
            put_gap(&p, &pic, SIDE_OLD, line);
        }
        put_stack(&p, &pic, line, line == cursor);
        if (has_heaps) {
            put_gap(&p, &pic, SIDE_NEW, line);
            put_heap(&p, &pic, SIDE_NEW, line);
        }
    }
}
