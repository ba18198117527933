#include "tui/panes/bits_columns.h"

#include <stdio.h>
#include <string.h>

#include "tui/term/canvas.h"

/* A cell that is cut still shows a byte and "…". None needs more than any screen has. */
enum { NARROWEST_CUT = 10, WIDEST = 1000 };

static int larger(int a, int b)
{
    return a > b ? a : b;
}

int columns_bits_width(const smv_map *map, uint32_t field)
{
    uint64_t width = 0;
    for (uint32_t i = field; i < smv_map_field(map, field)->end && width <= WIDEST; i++) {
        const smv_field *part = smv_map_field(map, i);
        width += part->leaf ? (uint64_t)part->width + (part->width + 7) / 8 : 0;
    }
    return width > WIDEST ? WIDEST : (int)width - 1;
}

/* The width of the title on two lines, which is no more than on one. */
static int split_title(bit_column *column)
{
    const char *title = column->title;
    int whole = canvas_width(title), best = whole;
    for (const char *space = title; (space = strchr(space, ' ')); space++) {
        int after = canvas_width(space + 1), width = larger(whole - after - 1, after);
        if (width < best) {
            best = width;
            column->split = (int)(space - title);
        }
    }
    return best;
}

typedef struct {
    int bits[RECORD_CELLS], titles[RECORD_CELLS];
    unsigned count;
} column_needs;

/* Returns the width of a whole line. */
static int set_widths(bit_columns *table, const column_needs *needs, int cut)
{
    int total = table->label_width - table->gap;
    for (unsigned i = 0; i < needs->count; i++) {
        table->columns[i].width =
            larger(needs->titles[i], needs->bits[i] < cut ? needs->bits[i] : cut);
        total += table->columns[i].width + table->gap;
    }
    return total;
}

static void measure(bit_columns *table, column_needs *needs, const smv_map *map,
                    const bit_record *records, unsigned count)
{
    smv_description words;
    *needs = (column_needs){.count = records->count};
    *table = (bit_columns){.gap = 2, .title_lines = 1, .end = records->count};
    for (const bit_record *record = records; record < records + count; record++) {
        for (unsigned i = 0; i < record->count; i++)
            needs->bits[i] = larger(needs->bits[i], columns_bits_width(map, record->cells[i]));
        /* Numbers only grow, so the last has the longest label. */
        if (record + 1 < records + count && !smv_map_field(map, record->owner)->name &&
            !smv_map_field(map, record[1].owner)->name)
            continue;
        smv_map_describe(map, record->owner, &words);
        table->label_width = larger(table->label_width, canvas_width(words.label) + table->gap);
    }
    /* A cell that stands alone has its name beside it. */
    for (unsigned i = 0; i < records->count && records->cells[0] != records->owner; i++) {
        smv_map_describe(map, records->cells[i], &words);
        snprintf(table->columns[i].title, sizeof table->columns[i].title, "%s", words.label);
        needs->titles[i] = canvas_width(words.label);
    }
}

static int wrap_titles(bit_columns *table, column_needs *needs)
{
    table->label_width -= table->gap - 1;
    table->gap = 1;
    for (unsigned i = 0; i < needs->count; i++) {
        /* Titles of several words must not run into each other. */
        if (needs->titles[i] + 1 > needs->bits[i])
            needs->titles[i] = split_title(&table->columns[i]);
        table->title_lines = table->columns[i].split ? 2 : table->title_lines;
    }
    return set_widths(table, needs, WIDEST);
}

/* Leaves room for a "…" on each side. */
static void leave_out(bit_columns *table, int room, unsigned wanted)
{
    unsigned count = table->end;
    table->first = wanted;
    table->end = wanted + 1;
    room -= table->columns[wanted].width + 2 * (wanted > 0) + 2 * (wanted + 1 < count);
    while (table->first > 0 && table->columns[table->first - 1].width < room)
        room -= table->columns[--table->first].width + 1;
    while (table->end < count && table->columns[table->end].width < room)
        room -= table->columns[table->end++].width + 1;
}

void columns_fit(bit_columns *table, const smv_map *map, const bit_record *records, unsigned count,
                 int room, unsigned wanted)
{
    column_needs needs;
    measure(table, &needs, map, records, count);
    if (set_widths(table, &needs, WIDEST) <= room || wrap_titles(table, &needs) <= room)
        return;
    for (int cut = room; cut >= NARROWEST_CUT; cut--)
        if (set_widths(table, &needs, cut) <= room)
            return;
    set_widths(table, &needs, NARROWEST_CUT);
    leave_out(table, room - table->label_width, wanted < needs.count ? wanted : 0);
}

bool columns_hold(const smv_map *map, const bit_record *record, int room)
{
    bit_columns table;
    column_needs needs;
    measure(&table, &needs, map, record, 1);
    return wrap_titles(&table, &needs) <= room;
}
