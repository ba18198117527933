/* A map's bits cut into records: a row, a table's entry, or a run of fields such as a header. */
#ifndef SMVIEW_TUI_VIEW_RECORDS_H
#define SMVIEW_TUI_VIEW_RECORDS_H

#include "smview/map.h"

/* A longer run is cut into several records. */
enum { RECORD_CELLS = 24 };

/* A cell is a leaf, or a number that is written in parts. */
typedef struct {
    uint32_t owner; /* the field that holds the cells; itself, for a cell that stands alone */
    uint32_t cells[RECORD_CELLS];
    unsigned count;
    uint32_t bit, end;
} bit_record;

/* SMV_NONE for a bit that no field has. */
uint32_t records_cell_at(const smv_map *map, uint32_t bit);
/* False for such a bit. */
bool records_at(const smv_map *map, uint32_t bit, bit_record *found);
/* Makes it the record of that one cell. */
void records_narrow(const smv_map *map, bit_record *record, uint32_t only);
/* Whether the two can stand in the same columns. */
bool records_alike(const smv_map *map, const bit_record *a, const bit_record *b);

#endif
