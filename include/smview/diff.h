/*
 * What differs between the stack maps of two files; doc/guide/diff.md has the rules. Functions are
 * paired at once, and the rows of one pair are aligned when asked for.
 */
#ifndef SMVIEW_DIFF_H
#define SMVIEW_DIFF_H

#include "smview/map.h"

SMV_BEGIN_API

typedef struct smv_diff smv_diff;

typedef enum { SMV_OLD, SMV_NEW, SMV_SIDE_COUNT } smv_side;

typedef enum {
    SMV_DIFF_SAME,
    SMV_DIFF_CHANGED,
    SMV_DIFF_ADDED,
    SMV_DIFF_REMOVED,
    SMV_DIFF_DAMAGED, /* on one side or both, so the pair is not compared */
    SMV_DIFF_STATE_COUNT,
} smv_diff_state;

/* What differs, as bits. */
enum {
    SMV_DIFFERS_ROW = 1 << 0,  /* a row is on one side only */
    SMV_DIFFERS_USES = 1 << 1, /* paired rows, or the functions themselves, name other locations */
    SMV_DIFFERS_OFFSET = 1 << 2, /* this one and the next only if `offsets` was asked for */
    SMV_DIFFERS_LINE = 1 << 3,
    SMV_DIFFERS_FRAME = 1 << 4, /* its size or base; this one and the rest only for functions */
    SMV_DIFFERS_SAVED = 1 << 5,
    SMV_DIFFERS_MAP = 1 << 6,   /* only one side has a map */
    SMV_DIFFERS_NOTES = 1 << 7, /* for rows too; positional ones only if `offsets` was asked for */
};

typedef struct {
    uint32_t function[SMV_SIDE_COUNT]; /* SMV_NONE on the side that lacks it */
    uint8_t state;                     /* an smv_diff_state */
    uint8_t differs;                   /* 0 unless SMV_DIFF_CHANGED */
} smv_function_pair;

typedef struct {
    uint32_t row[SMV_SIDE_COUNT]; /* SMV_NONE on the side that lacks it */
    uint8_t differs;              /* 0 for the same */
} smv_row_pair;

/*
 * Compares all functions. `offsets` makes a row that moved, in the code or in the source, differ.
 * NULL on failure; files with no architecture in common are SMV_INVALID. Both files must stay open.
 * It uses the threads of `old_file`.
 */
smv_diff *smv_diff_new(smv_file *old_file, smv_file *new_file, bool offsets, smv_error *error);
void smv_diff_free(smv_diff *diff);

/*
 * The same in steps, for a caller that must not wait: begin, then continue by about `functions` at
 * a time until the percentage is 100. Ask for nothing else before that, or after a failure.
 */
smv_diff *smv_diff_begin(smv_file *old_file, smv_file *new_file, bool offsets, smv_error *error);
smv_status smv_diff_continue(smv_diff *diff, uint32_t functions, smv_error *error);
unsigned smv_diff_percent(const smv_diff *diff);

/*
 * Before the first step: compares only the functions that smv_find_functions() finds in either
 * file, each with its counterpart. SMV_NOT_FOUND if there is none.
 */
smv_status smv_diff_restrict(smv_diff *diff, const char *function, smv_error *error);
/*
 * At any time: whether locations count as the same if they differ only in that the function's slots
 * were renumbered, one for one. States and counts change at once; select a pair again for its rows.
 */
void smv_diff_ignore_renumbering(smv_diff *diff, bool ignore);
bool smv_diff_ignores_renumbering(const smv_diff *diff);

/* Every function that is compared is in one pair: in the old file's order, then those added. */
uint32_t smv_diff_pair_count(const smv_diff *diff);
const smv_function_pair *smv_diff_pair(const smv_diff *diff, uint32_t pair);
uint32_t smv_diff_state_count(const smv_diff *diff, smv_diff_state state);

/* Bytes that functions share count for each of them, and a root counts in each row that has it. */
typedef enum {
    SMV_MEASURE_BYTES,
    SMV_MEASURE_ROWS,
    SMV_MEASURE_ROOTS,
    SMV_MEASURE_COUNT
} smv_measure;

/* "bytes" */
const char *smv_measure_name(smv_measure measure);
/* Of one side of a pair, or of all pairs for SMV_NONE. A damaged pair has 0 on both sides. */
uint64_t smv_diff_sum(const smv_diff *diff, uint32_t pair, smv_side side, smv_measure measure);
/* The new sum less the old. */
int64_t smv_diff_change(const smv_diff *diff, uint32_t pair, smv_measure measure);
/*
 * Sorts numbers of pairs by the size of that change, up or down, the largest first. Ties go by the
 * other measures and then by number.
 */
void smv_diff_rank(const smv_diff *diff, smv_measure measure, uint32_t *pairs, uint32_t count);

/*
 * Reads the maps of one pair and aligns their rows, for the calls below. Fails only for lack of
 * memory, and then leaves no row pairs: damaged maps are aligned as far as they could be read.
 */
smv_status smv_diff_select(smv_diff *diff, uint32_t pair, smv_error *error);
/* Rows and error of one side; NULL on the side that lacks the function. */
const smv_map *smv_diff_map(const smv_diff *diff, smv_side side);
/* Every row of both maps is in one pair. Both sides keep their order, but for old rows that moved.
 */
uint32_t smv_diff_row_count(const smv_diff *diff);
const smv_row_pair *smv_diff_row(const smv_diff *diff, uint32_t row_pair);
/* Whether the two rows are one call that has changed places with others. */
bool smv_diff_row_moved(const smv_diff *diff, uint32_t row_pair);
/* Whether their locations count as the same only because renumbering is ignored. */
bool smv_diff_row_renumbered(const smv_diff *diff, uint32_t row_pair);
/* Whether the row or function paired with the one that has meaning.uses[use] lacks it, or is
 * missing. */
bool smv_diff_use_only_in(const smv_diff *diff, smv_side side, uint32_t use);
/* The same for meaning.saved[saved]. */
bool smv_diff_saved_only_in(const smv_diff *diff, smv_side side, uint32_t saved);

typedef enum {
    SMV_CALLEE_UNKNOWN, /* there is no code to tell, or no name for what it calls */
    SMV_CALLEE_NONE,    /* the row follows no call */
    SMV_CALLEE_INDIRECT,
    SMV_CALLEE_NAMED,
} smv_callee_kind;

/* Reads the code of the selected pair, for the call below. Fails only for lack of memory. */
smv_status smv_diff_read_callees(smv_diff *diff, smv_error *error);
/*
 * What a pair of rows calls; the new file is asked first. `name` is from the file, and "" unless
 * SMV_CALLEE_NAMED.
 */
smv_callee_kind smv_diff_callee(smv_diff *diff, uint32_t row_pair, char name[SMV_MAX_NAME]);

SMV_END_API

#endif
