/* A meaning, checked and sorted into the rows and tables of its map. */
#ifndef SMVIEW_FORMATS_CANGJIE_ENCODE_TABLES_H
#define SMVIEW_FORMATS_CANGJIE_ENCODE_TABLES_H

#include "formats/common/pool.h"
#include "smview/error.h"
#include "smview/types.h"

/* A set of places, as an index into each of the two tables. */
typedef struct {
    uint32_t registers;
    uint32_t slots;
} cj_place_indexes;

typedef struct {
    uint32_t pc;
    uint32_t origin; /* its index in the meaning */
    cj_place_indexes roots;
    uint32_t line;
    uint32_t derived;
    cj_place_indexes stack_pointers;
} cj_table_row;

/* The pools hold little-endian 32-bit words. */
typedef struct {
    smv_target target;
    bool stack_pointer_columns;
    uint32_t frame_size;
    uint32_t saved_mask;
    uint32_t saved_distances[32]; /* by bit of the mask */
    ARRAY(cj_table_row) rows;
    byte_pool registers; /* a mask each */
    byte_pool slots;     /* signed offsets, highest first */
    byte_pool lines;     /* a number each */
    ARRAY(cj_place_indexes) derived;
} cj_tables;

/*
 * Fills `tables`, which is all zero but for its first two members. Refuses what no map can say, as
 * smv_encode_map() describes. Call cj_tables_free() whatever the result.
 */
smv_status cj_tables_fill(cj_tables *tables, const smv_meaning *meaning, smv_error *error);
void cj_tables_free(cj_tables *tables);

#endif
