/*
 * A few fields of a map, laid out in lines and columns with a label over each: for the screen, for
 * plain text and for paper alike.
 */
#ifndef SMVIEW_TEACH_QUIZ_EXCERPT_H
#define SMVIEW_TEACH_QUIZ_EXCERPT_H

#include "base/array.h"
#include "smview/map.h"

enum { EXCERPT_MAX_FIELDS = 64, EXCERPT_MAX_BITS = 4096 };

/* All zero is nothing. */
typedef struct {
    uint32_t fields[EXCERPT_MAX_FIELDS]; /* in order; of a table, only its entries show */
    unsigned count;
    uint32_t first_byte, byte_count; /* shown before them, not cut into fields */
} excerpt_choice;

/* Adds a field, unless it shows already. False if there is no room. */
bool excerpt_pick(excerpt_choice *choice, const smv_map *map, uint32_t field);
/* Reads the value of @bits: paths, and bytes as "8" or "0-2". */
smv_status excerpt_parse(excerpt_choice *choice, const smv_map *map, const char *text,
                         smv_error *error);

typedef enum { MARK_TITLE, MARK_LABEL, MARK_DIGIT, MARK_RULER, MARK_MEANING } mark_kind;

typedef struct {
    mark_kind kind;
    int line, column;
    uint32_t field; /* SMV_NONE over a byte */
    uint32_t bit;   /* of a digit */
    char text[56];
} excerpt_mark;

typedef struct {
    int width;
    bool high_first; /* each field's most significant bit on the left */
    bool rulers;     /* under a few bits, what each is worth or its number */
    bool meanings;   /* of a table's entries */
    bool tight;      /* no empty line between tables */
    bool elides;     /* the last bytes of a wide field, if they are all 0 */
    int pitch;       /* columns for each bit; 0 is 1 */
} excerpt_style;

/* Digits come in the order in which they are read on the page. Free `marks.items`. */
typedef struct {
    ARRAY(excerpt_mark) marks;
    int lines;
    bool cut; /* it stops at EXCERPT_MAX_BITS, or for want of memory */
} excerpt;

excerpt excerpt_lay_out(const smv_map *map, const excerpt_choice *choice, excerpt_style style);

#endif
