/* What pairing knows of a row. A collision of hashes can spoil a pairing, but hides no difference.
 */
#ifndef SMVIEW_ANALYSIS_DIFF_TOKENS_H
#define SMVIEW_ANALYSIS_DIFF_TOKENS_H

#include "smview/diff.h"

/* A callee is the hash of its name, or one of these. */
enum { CALLEE_UNKNOWN, CALLEE_NONE, CALLEE_INDIRECT, CALLEE_FIRST_NAMED };

typedef struct {
    uint64_t callee;
    uint64_t source;   /* the hash of its file's name; 0 for the function's own */
    uint64_t uses;     /* their hash, in any order */
    uint64_t shape;    /* the same without the places of slots */
    uint64_t sketch;   /* one bit for each use, to tell how alike two rows are */
    uint64_t landmark; /* what long lists are cut by; whoever aligns them sets it */
    uint32_t row;
    uint32_t twin; /* the row of the other side that it is paired with, or SMV_NONE */
    uint32_t line;
    uint32_t least_line, most_line; /* for an old row, where its line can be in the new file */
    uint32_t offset;
    uint32_t offset_step; /* from the row before, so the same after a move */
} diff_token;

/* Some rows of each side. */
typedef struct {
    diff_token *tokens[SMV_SIDE_COUNT];
    uint32_t count[SMV_SIDE_COUNT];
} diff_lists;

static inline uint64_t diff_mix(uint64_t hash, uint64_t value)
{
    hash = (hash + value + 1) * UINT64_C(0x9e3779b97f4a7c15);
    hash = (hash ^ hash >> 32) * UINT64_C(0xd6e8feb86659fd93);
    return hash ^ hash >> 32;
}

uint64_t diff_hash_text(const char *text, size_t length);

static inline bool diff_is_slot(smv_location at)
{
    return at.place == SMV_IN_SLOT || at.place == SMV_IS_ADDRESS;
}

/* The hash of all that a use says, but for which slots it names. */
uint64_t diff_use_shape(const smv_use *use);

/* Writes a token for each row. `callees` has one for each too, or is NULL. */
void diff_make_tokens(const smv_meaning *meaning, const uint64_t *callees, diff_token *tokens);

static inline bool diff_callees_fit(const diff_token *a, const diff_token *b)
{
    return a->callee == b->callee || a->callee == CALLEE_UNKNOWN || b->callee == CALLEE_UNKNOWN;
}

static inline bool diff_lines_fit(const diff_token *old_row, const diff_token *new_row)
{
    return !old_row->line || !new_row->line ||
           (old_row->source == new_row->source && new_row->line >= old_row->least_line &&
            new_row->line <= old_row->most_line);
}

/* Whether two rows between the same neighbours can be one. A line alone may have been edited. */
static inline bool diff_may_pair(const diff_token *old_row, const diff_token *new_row)
{
    return diff_callees_fit(old_row, new_row) &&
           (diff_lines_fit(old_row, new_row) || old_row->offset == new_row->offset ||
            (old_row->source == new_row->source && old_row->uses == new_row->uses));
}

static inline void diff_join(const diff_lists *all, uint32_t old_row, uint32_t new_row)
{
    all->tokens[SMV_OLD][old_row].twin = new_row;
    all->tokens[SMV_NEW][new_row].twin = old_row;
}

#endif
