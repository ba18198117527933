/* The one selection that every pane shows, and the one function that changes it. */
#ifndef SMVIEW_TUI_VIEW_SELECTION_H
#define SMVIEW_TUI_VIEW_SELECTION_H

#include "smview/map.h"

typedef struct {
    uint32_t function;
    uint32_t row;   /* or SMV_NONE */
    uint32_t field; /* or SMV_NONE */
    uint32_t bit;   /* inside the field */
    bool has_pc;    /* it may lie inside the row's range; with no row, it is not a safepoint */
    uint64_t pc;
    bool on_instruction; /* the one at `pc`, rather than a row that is there too */
    bool has_location;
    smv_location location;
} selection;

typedef enum {
    SELECT_NOTHING,
    SELECT_FUNCTION, /* and its first row, or its fault */
    SELECT_ROW,
    SELECT_PC,
    SELECT_INSTRUCTION, /* by its offset */
    SELECT_FIELD,
    SELECT_BIT,
    SELECT_LOCATION,
} choice_kind;

typedef struct {
    choice_kind kind;
    uint64_t value;
    smv_location location;
} choice;

/* `map` holds the fields of the function that is selected afterwards. Nothing else is touched. */
selection selection_apply(selection at, const smv_map *map, choice chosen);

/* The first row at or after `offset`, or the row count. */
uint32_t row_from(const smv_meaning *meaning, uint64_t offset);
/* A row that holds at `offset`, be it inside a range, or SMV_NONE. */
uint32_t row_holding(const smv_meaning *meaning, uint64_t offset);
/* The first use of `location` at a row, and its index for smv_row_use(). Both may be SMV_NONE. */
uint32_t row_use_of(const smv_meaning *meaning, uint32_t row, smv_location location, smv_use *use);
/* False if nothing holds at that row, which may be SMV_NONE. */
bool row_first_use(const smv_meaning *meaning, uint32_t row, smv_use *use);
/* The field that holds a row's own bits, or SMV_NONE. */
uint32_t row_field(const smv_map *map, uint32_t row);

#endif
