/* Exercises on paper, with their key. Every answer comes from the decoder. */
#ifndef SMVIEW_TEACH_WORKSHEET_WORKSHEET_H
#define SMVIEW_TEACH_WORKSHEET_WORKSHEET_H

#include <stdio.h>

#include "teach/quiz/specimen.h"
#include "teach/quiz/working.h"

enum { MAX_EXERCISES = 5, TABLE_ROWS = 6, TABLE_COLUMNS = 6, MAX_RULES = 8 };

typedef enum {
    EXERCISE_HEADER,  /* decode the first bytes, uncut */
    EXERCISE_NUMBERS, /* in place of that, for a format without an encoder */
    EXERCISE_ENTRIES,
    EXERCISE_ROWS,
    EXERCISE_ENCODE,
    EXERCISE_FAULT,
} exercise_kind;

/* The first column names what a row is about. */
typedef struct {
    const char *titles[TABLE_COLUMNS];
    char cells[TABLE_ROWS][TABLE_COLUMNS][256];
    uint32_t fields[TABLE_ROWS]; /* that each row is about */
    unsigned column_count, row_count;
} sheet_table;

typedef struct {
    exercise_kind kind;
    char task[1024];
    const smv_map *map;
    const smv_part *part;
    bool is_real; /* the map or its rows are the given function's */
    specimen own;
    excerpt_choice bits;
    /* The answers or, to encode or to find a fault, what the student is told. */
    sheet_table table;
    uint32_t flipped; /* the faulty bit */
    working worked;
    char conclusion[1024];
} exercise;

typedef struct {
    uint64_t seed;
    char function[256]; /* its name, from the file; "" for none */
    char subtitle[128];
    char rules[MAX_RULES][512];
    unsigned rule_count;
    exercise exercises[MAX_EXERCISES];
    unsigned count;
    smv_map *map; /* of the given function */
    specimen model;
} worksheet;

/*
 * From a seed alone if `file` is NULL. For a `function` of SMV_NONE, the seed picks one. `file`
 * must outlive the sheet. NULL on failure; SMV_NOT_FOUND if there is nothing to ask.
 */
worksheet *worksheet_make(uint64_t seed, smv_file *file, uint32_t function, smv_error *error);
void worksheet_free(worksheet *sheet);

/* "encode" */
const char *exercise_name(exercise_kind kind);

/* It stands near the start of the HTML. */
#define WORKSHEET_MARK "<meta name=\"generator\" content=\"smview worksheet\""

/* These two are false when memory runs out. */
bool worksheet_put_text(FILE *out, const worksheet *sheet);
/* One file that needs no other, for A4. */
bool worksheet_put_html(FILE *out, const worksheet *sheet);
void worksheet_put_json(FILE *out, const worksheet *sheet);

#endif
