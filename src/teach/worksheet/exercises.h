/* What the files that make a worksheet share. */
#ifndef SMVIEW_TEACH_WORKSHEET_EXERCISES_H
#define SMVIEW_TEACH_WORKSHEET_EXERCISES_H

#include "teach/worksheet/worksheet.h"

enum { ROWS_ASKED = 3, MOST_USES_ASKED = 5 };

typedef struct {
    dice luck;
    specimen_recipe recipe;
    const smv_map *real; /* the given function's, or NULL */
    const smv_part *real_part;
    /* Its rows that are small enough and differ, shuffled. Each exercise takes its own. */
    uint32_t rows[3 * ROWS_ASKED];
    unsigned row_count, rows_taken;
    smv_error *error;
    bool out_of_memory; /* in an attempt whose failure would otherwise only lead to the next */
} sheet_maker;

/* Whether such an attempt succeeded. */
static inline bool maker_tried(sheet_maker *maker, smv_status status)
{
    maker->out_of_memory |= status == SMV_NO_MEMORY;
    return status == SMV_OK;
}

/* Each fills in an exercise that is all zero. SMV_NOT_FOUND leaves it out. */
/* decoding.c */
smv_status exercise_header(sheet_maker *maker, exercise *made);
smv_status exercise_numbers(sheet_maker *maker, exercise *made);
smv_status exercise_entries(sheet_maker *maker, exercise *made);
smv_status exercise_rows(sheet_maker *maker, exercise *made);
/* encoding.c */
smv_status exercise_encode(sheet_maker *maker, exercise *made);
smv_status exercise_fault(sheet_maker *maker, exercise *made);

/* parts.c */
/* Gives it a made-up map, with those roles besides roots, in which every row names something. */
smv_status exercise_invent(sheet_maker *maker, exercise *made, unsigned roles);
/* Gives it the map in `own`. */
void exercise_use_own(exercise *made);
/* Up to `most` of the function's rows that no exercise has taken, in order. Returns how many. */
unsigned maker_take_rows(sheet_maker *maker, unsigned most, uint32_t *rows);
/* Starts a row of the table with the field's title. */
void table_add_row(sheet_table *table, const smv_map *map, uint32_t field);
/* A cell of the newest row. Its column is made if need be. */
strbuf table_cell(sheet_table *table, const char *title);
/* Solves `q`, and writes the answer with each slot under the one name that the bits give it. */
void put_solved(strbuf *words, question *q);

#endif
