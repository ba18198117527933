/* Bits as tables: a record to a line, and its cells in columns. The window's top is a bit. */
#include <string.h>

#include "tui/panes/bits.h"
#include "tui/panes/bits_columns.h"
#include "tui/panes/summary.h"

enum { MAX_BLOCK = 128, MAX_LINKED = 4, LINES_BEFORE_LINKED = 5 };

/* Records that follow each other and are alike, as many as there are lines for. */
typedef struct {
    bit_record records[MAX_BLOCK];
    unsigned count;
    bit_columns table;
    int y, heading_lines;
    bool goes_on; /* below the last line */
} record_block;

static const smv_field *field_at(const pane_turn *turn, uint32_t field)
{
    return smv_map_field(turn->view->map, field);
}

/* A header that is too wide for a line has a field on each. */
static bool record_at(const pane_turn *turn, uint32_t bit, bit_record *record)
{
    const smv_map *map = turn->view->map;
    if (!records_at(map, bit, record))
        return false;
    if (field_at(turn, record->owner)->name &&
        !columns_hold(map, record, turn->area.width - GUTTER))
        records_narrow(map, record, records_cell_at(map, bit));
    return true;
}

static bool holds(const bit_record *record, uint32_t bit)
{
    return bit >= record->bit && bit < record->end;
}

static unsigned cell_index(const pane_turn *turn, const bit_record *record, uint32_t bit)
{
    unsigned index = 0;
    while (index + 1 < record->count && field_at(turn, record->cells[index + 1])->bit <= bit)
        index++;
    return index;
}

/* The record so many lines from another, or as far as there are any. */
static bit_record walk(const pane_turn *turn, bit_record from, int lines)
{
    bit_record next;
    for (; lines < 0 && from.bit && record_at(turn, from.bit - 1, &next); lines++)
        from = next;
    for (; lines > 0 && record_at(turn, from.end, &next); lines--)
        from = next;
    return from;
}

/* False if no line is left from `y` on, or no bit. */
static bool read_block(const pane_turn *turn, uint32_t bit, int y, record_block *block)
{
    const smv_map *map = turn->view->map;
    int lines = turn->area.height - y;
    bit_record next;
    if (lines < 1 || !record_at(turn, bit, &next))
        return false;
    unsigned wanted = 0;
    block->count = 0;
    do {
        if (holds(&next, turn->view->at.bit))
            wanted = cell_index(turn, &next, turn->view->at.bit);
        block->records[block->count++] = next;
        block->goes_on =
            record_at(turn, next.end, &next) && records_alike(map, block->records, &next);
    } while (block->goes_on && block->count < MAX_BLOCK && (int)block->count < lines);
    columns_fit(&block->table, map, block->records, block->count, turn->area.width - GUTTER,
                wanted);
    block->y = y;
    bool headed =
        *block->table.columns[0].title || field_at(turn, block->records->owner)->parent != SMV_NONE;
    block->heading_lines =
        headed && (y || lines > block->table.title_lines) ? block->table.title_lines : 0;
    int room = lines - block->heading_lines;
    block->goes_on |= room < (int)block->count;
    block->count = room < 0 ? 0 : room < (int)block->count ? (unsigned)room : block->count;
    return block->count;
}

static uint32_t end_of(const record_block *block)
{
    return block->records[block->count - 1].end;
}

static bool next_block(const pane_turn *turn, record_block *block)
{
    return read_block(turn, end_of(block), block->y + block->heading_lines + (int)block->count,
                      block);
}

/* Whether the lines from `top` on show the cursor's record with as much of its table as can be. */
static bool shows_well(const pane_turn *turn, uint32_t top, const bit_record *cursor)
{
    record_block block;
    for (bool more = read_block(turn, top, 0, &block); more; more = next_block(turn, &block))
        if (cursor->bit < end_of(&block))
            return !block.goes_on ||
                   (block.y == 0 && (cursor->end < end_of(&block) || block.count < 3));
    return false;
}

static void scroll_to_cursor(const pane_turn *turn)
{
    int height = turn->area.height;
    bit_record top, cursor;
    if (!record_at(turn, turn->window->top, &top))
        record_at(turn, 0, &top);
    if (turn->view->at.field != SMV_NONE && record_at(turn, turn->view->at.bit, &cursor)) {
        if (cursor.bit <= top.bit)
            top = walk(turn, cursor, height > 4 ? -1 : 0);
        else if (cursor.bit > walk(turn, top, height).bit)
            top = walk(turn, cursor, (2 - height) / 2);
        while (top.bit < cursor.bit && !shows_well(turn, top.bit, &cursor))
            top = walk(turn, top, 1);
    }
    turn->window->top = top.bit;
}

/* Each field is turned round by itself. */
static uint32_t flip(const view_state *view, uint32_t bit)
{
    uint32_t leaf =
        view->options.most_significant_first ? smv_map_leaf_at(view->map, bit) : SMV_NONE;
    const smv_field *field = leaf == SMV_NONE ? NULL : smv_map_field(view->map, leaf);
    return field ? field->bit + (field->bit + field->width - 1 - bit) : bit;
}

/* Where a cell that is cut starts: at its low bits, or so that the cursor shows. */
static uint32_t first_shown(const pane_turn *turn, uint32_t member, int room)
{
    const view_state *view = turn->view;
    const smv_field *field = field_at(turn, member);
    uint32_t fitting = room > 3 ? (uint32_t)(room - 1) * 8 / 9 : 1;
    if (columns_bits_width(view->map, member) <= room || field->width <= fitting)
        return field->bit;
    uint32_t step = fitting > 2 ? fitting - 2 : 1, cursor = flip(view, view->at.bit) - field->bit;
    if ((turn->focused || view->at.has_location) && cursor < field->width)
        return field->bit + cursor - cursor % step;
    return field->bit + (view->options.most_significant_first ? field->width - fitting : 0);
}

/* Returns the bit that it puts at `x`, or SMV_NONE. */
static uint32_t put_cell(pen p, const pane_turn *turn, uint32_t member, int x)
{
    const view_state *view = turn->view;
    const smv_field *field = field_at(turn, member);
    uint32_t first = first_shown(turn, member, pen_room(&p)), end = field->bit + field->width;
    uint32_t found = SMV_NONE;
    pen_text(&p, INK_FAINT, first > field->bit ? "…" : "");
    for (uint32_t position = first; position < end && p.x <= p.right; position++) {
        uint32_t bit = flip(view, position);
        uint32_t within = bit - field_at(turn, smv_map_leaf_at(view->map, bit))->bit;
        bool new_leaf = smv_map_leaf_at(view->map, bit) != smv_map_leaf_at(view->map, position - 1);
        style look = bits_style(view, bit, false);
        if (position > first &&
            (new_leaf || within % 8 == (view->options.most_significant_first ? 7U : 0U)))
            pen_text(&p, new_leaf ? INK_PLAIN : look, " ");
        if (pen_room(&p) < 1 + (position + 1 < end)) {
            pen_text(&p, INK_FAINT, "…");
            break;
        }
        found = p.x == x ? bit : found;
        bits_put(&p, turn, bit, look);
    }
    return found;
}

static uint32_t put_record(pen p, const pane_turn *turn, const bit_columns *table,
                           const bit_record *record, int x)
{
    const view_state *view = turn->view;
    bool cursor = view->at.field != SMV_NONE && holds(record, view->at.bit);
    bool pointed = links_overlap(&view->pointed, record->bit, record->end - record->bit);
    uint32_t found = record->bit;
    smv_description words;
    smv_map_describe(view->map, record->owner, &words);
    paint_gutter(&p, cursor, pointed && !view->overlay->hides_answers);
    pen_text(&p, cursor ? STYLE_BOLD : INK_PLAIN, words.label);
    pen_skip_to(&p, GUTTER + table->label_width);
    pen_text(&p, INK_FAINT, table->first ? "… " : "");
    for (unsigned i = table->first; i < table->end; i++) {
        found = x >= p.x ? field_at(turn, record->cells[i])->bit : found;
        uint32_t under = put_cell(pen_take(&p, table->columns[i].width), turn, record->cells[i], x);
        found = under == SMV_NONE ? found : under;
        p.x += table->gap;
    }
    bool whole = record->end - record->bit == field_at(turn, record->owner)->width;
    if (table->end < record->count)
        pen_text(&p, INK_FAINT, "…");
    else if (pen_room(&p) > 8 && whole && !view->overlay->hides_answers)
        summary_paint(&p, INK_FAINT, view, record->owner, &words);
    return found;
}

static void draw_heading(const pane_turn *turn, canvas *sheet, const record_block *block)
{
    const bit_columns *table = &block->table;
    const bit_record *record = block->records;
    uint32_t parent = field_at(turn, record->owner)->parent;
    smv_description words = {.label = ""};
    if (parent != SMV_NONE)
        smv_map_describe(turn->view->map, parent, &words);
    for (int line = 0; line < block->heading_lines; line++) {
        pen p = pen_at(sheet, turn->area, block->y + line);
        bool last = line + 1 == block->heading_lines;
        pen_skip_to(&p, GUTTER);
        if (last && (!*table->columns[0].title || canvas_width(words.label) < table->label_width))
            pen_text(&p, INK_FAINT, words.label);
        pen_skip_to(&p, GUTTER + table->label_width + (table->first ? 2 : 0));
        for (unsigned i = table->first; i < table->end; i++) {
            const bit_column *column = &table->columns[i];
            pen title = pen_take(&p, column->width + table->gap);
            style look = paint_group(field_at(turn, record->cells[i])->group);
            if (last)
                pen_text(&title, look, column->title + (column->split ? column->split + 1 : 0));
            else
                pen_format(&title, look, "%.*s", column->split, column->title);
        }
    }
}

/* The entries that the selection points at, which stand below the tables. */
typedef struct {
    bit_record records[MAX_LINKED];
    int count;
    pane_turn rest; /* for the lines above them */
} linked_records;

static linked_records find_linked(const pane_turn *turn)
{
    const links *pointed = &turn->view->pointed;
    linked_records linked = {.rest = *turn};
    int most = turn->view->overlay->hides_answers ? 0 : turn->area.height - LINES_BEFORE_LINKED;
    for (unsigned i = 0; i < pointed->count && linked.count < most && linked.count < MAX_LINKED;
         i++) {
        bit_record *record = &linked.records[linked.count];
        bool is_new = record_at(turn, pointed->ranges[i].bit, record);
        for (int other = 0; other < linked.count; other++)
            is_new &= linked.records[other].bit != record->bit;
        linked.count += is_new;
    }
    linked.rest.area.height -= linked.count;
    return linked;
}

static void draw_linked(pen p, const pane_turn *turn, const bit_record *record)
{
    const smv_map *map = turn->view->map;
    uint32_t parent = field_at(turn, record->owner)->parent;
    smv_description table = {.label = ""}, words;
    if (parent != SMV_NONE)
        smv_map_describe(map, parent, &table);
    smv_map_describe(map, record->owner, &words);
    paint_gutter(&p, false, true);
    pen_format(&p, INK_FAINT, "%s%s%s  ", table.label, *table.label ? ", " : "", words.label);
    for (unsigned i = 0; i < record->count && pen_room(&p); i++) {
        int width = columns_bits_width(map, record->cells[i]), most = turn->area.width / 3;
        put_cell(pen_take(&p, width < most ? width : most), turn, record->cells[i], -1);
        p.x += 2;
    }
    if (pen_room(&p) > 8)
        summary_paint(&p, INK_FAINT, turn->view, record->owner, &words);
}

static void draw(const pane_turn *whole, canvas *sheet)
{
    record_block block;
    linked_records linked = find_linked(whole);
    const pane_turn *turn = &linked.rest;
    for (int i = 0; i < linked.count; i++)
        draw_linked(pen_at(sheet, whole->area, turn->area.height + i), whole, &linked.records[i]);
    scroll_to_cursor(turn);
    uint32_t end = turn->window->top;
    for (bool more = read_block(turn, end, 0, &block); more; more = next_block(turn, &block)) {
        draw_heading(turn, sheet, &block);
        for (unsigned i = 0; i < block.count; i++)
            put_record(pen_at(sheet, turn->area, block.y + block.heading_lines + (int)i), turn,
                       &block.table, &block.records[i], -1);
        end = end_of(&block);
    }
    turn->window->above = turn->window->top ? SOME_LINES : 0;
    turn->window->below = smv_map_leaf_at(turn->view->map, end) != SMV_NONE ? SOME_LINES : 0;
}

/* Keeps to the same column, and the same bit in it. */
static uint32_t move(const pane_turn *turn, int lines)
{
    uint32_t bit = turn->view->at.bit;
    bit_record from, to;
    if (!record_at(turn, bit, &from) || (to = walk(turn, from, lines)).bit == from.bit)
        return SMV_NONE;
    if (!records_alike(turn->view->map, &from, &to))
        return flip(turn->view, to.bit);
    unsigned index = cell_index(turn, &from, bit);
    const smv_field *field = field_at(turn, to.cells[index]);
    uint32_t within = bit - field_at(turn, from.cells[index])->bit;
    return field->bit + (within < field->width ? within : field->width - 1);
}

static uint32_t bit_under(const pane_turn *whole, int x, int y)
{
    linked_records linked = find_linked(whole);
    const pane_turn *turn = &linked.rest;
    if (y >= turn->area.height)
        return linked.records[y - turn->area.height].bit;
    record_block block;
    canvas scratch = {0};
    uint32_t found = SMV_NONE;
    for (bool more = canvas_reset(&scratch, turn->area.width, 1) &&
                     read_block(turn, turn->window->top, 0, &block);
         more; more = next_block(turn, &block)) {
        unsigned line = (unsigned)(y - block.y - block.heading_lines);
        if (line < block.count)
            found = put_record(pen_at(&scratch, (rect){0, 0, scratch.width, 1}, 0), turn,
                               &block.table, &block.records[line], x);
    }
    canvas_free(&scratch);
    return found;
}

const bits_view bits_as_tables = {draw, flip, move, bit_under, 1, NULL};
