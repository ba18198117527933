/* Fitting the cells of records that are alike into columns under their whole names. */
#ifndef SMVIEW_TUI_PANES_BITS_COLUMNS_H
#define SMVIEW_TUI_PANES_BITS_COLUMNS_H

#include "tui/view/records.h"

typedef struct {
    char title[48];
    int split; /* the space at which a title of two lines breaks, or 0 */
    int width;
} bit_column;

typedef struct {
    int label_width; /* before the columns */
    int gap;         /* between the columns */
    int title_lines; /* 1 or 2 */
    bit_column columns[RECORD_CELLS];
    unsigned first, end; /* those that there is room for */
} bit_columns;

/*
 * Lays out `count` records in `room` cells. What does not fit first has its titles wrapped, then
 * its longest cells cut, and then columns left out, but never the `wanted` one.
 */
void columns_fit(bit_columns *table, const smv_map *map, const bit_record *records, unsigned count,
                 int room, unsigned wanted);
/* Whether a record fits with all of its bits. */
bool columns_hold(const smv_map *map, const bit_record *record, int room);
/* The cells that a field's bits take, with a space between its parts and after each eight. */
int columns_bits_width(const smv_map *map, uint32_t field);

#endif
