/* Comparing one pair of functions. */
#ifndef SMVIEW_ANALYSIS_DIFF_READER_H
#define SMVIEW_ANALYSIS_DIFF_READER_H

#include "analysis/code/callee.h"
#include "analysis/diff/match.h"

typedef struct {
    const smv_use *use;
    smv_location at, base; /* as they are compared */
    uint32_t position;     /* among those of its role, if their order has a meaning; otherwise 0 */
} diff_use;

/* A slot that paired rows name. */
typedef struct {
    uint64_t place;
    uint64_t life;       /* the hash of its mentions */
    uint32_t first, end; /* those, among the side's `mentions` */
    uint32_t number;     /* the same on both sides for one slot */
} diff_slot;

typedef struct {
    uint64_t place;
    uint64_t how; /* the pair of rows, and the part that the slot has in it */
} diff_mention;

/* One file, and its function of the pair that was read last. */
typedef struct {
    smv_file *file;
    smv_map *map;
    uint32_t function;          /* SMV_NONE if this side lacks it */
    const smv_meaning *meaning; /* then empty */
    uint64_t effort;
    ARRAY(bool) only_here; /* for each use */
    ARRAY(diff_use) sorted;

    smv_code *code;
    bool code_tried, has_callees;
    ARRAY(uint64_t) callees;    /* for each row, as in its token */
    ARRAY(code_callee) targets; /* for each row whose callee has a name */

    ARRAY(diff_mention) mentions;
    ARRAY(diff_slot) slots; /* by place */
} diff_side;

/* One thread's state. */
typedef struct {
    diff_side sides[SMV_SIDE_COUNT];
    bool offsets;
    diff_row_pairs rows;
    bool matched; /* by `matcher`; otherwise the rows are paired in turn */
    diff_matcher matcher;
    bool function_uses_differ;
    ARRAY(bool) renumbered; /* for each pair of rows, after diff_reader_excuse() */
    bool excused;
} diff_reader;

/* All that return bool are false when memory runs out. */

/* rows.c */
/* Reads two functions, of which one may be SMV_NONE, and pairs and compares their rows. */
bool diff_reader_read(diff_reader *reader, const uint32_t functions[SMV_SIDE_COUNT]);
/* Then takes back the differences that are only renumbered slots. */
bool diff_reader_excuse(diff_reader *reader);
/* False if that would surely leave diff_reader_differences() as it is. */
bool diff_reader_may_be_excused(const diff_reader *reader);
/* What differs between the two functions. Both must be present. */
uint8_t diff_reader_differences(const diff_reader *reader);
bool diff_reader_saved_only_in(const diff_reader *reader, smv_side side, uint32_t saved);
void diff_reader_free(diff_reader *reader);

/* uses.c */
/* Fills the side's `sorted` with the uses of a row; with the function's own for SMV_NONE. */
bool diff_list_uses(diff_side *side, uint32_t row);
/* Compares the two lists, and sets `only_here` for their uses. */
bool diff_uses_differ(diff_side sides[SMV_SIDE_COUNT]);

/* callees.c */
/* Reads the code, once for each function. One that has none is left without `has_callees`. */
bool diff_read_callees(diff_side *side);
/* As smv_diff_callee(). */
smv_callee_kind diff_name_callee(const diff_side *side, uint32_t row, char name[SMV_MAX_NAME]);

/* renumber.c */
/* Finds out which slot of the new function each of the old one's has become. */
bool diff_number_slots(diff_reader *reader);
/* Puts those numbers for the slots in `sorted`. */
void diff_renumber_uses(diff_side *side);

#endif
