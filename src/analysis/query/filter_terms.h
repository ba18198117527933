/* The text of a filter or a search, read into terms. doc/guide/find.md describes the language. */
#ifndef SMVIEW_ANALYSIS_QUERY_FILTER_TERMS_H
#define SMVIEW_ANALYSIS_QUERY_FILTER_TERMS_H

#include "smview/filter.h"

enum { FILTER_MAX_TERMS = 32, FILTER_MAX_USES = 8 };

/* The roles come first. */
typedef enum {
    TRAIT_ROWS = SMV_ROLE_COUNT,
    TRAIT_MAP,
    TRAIT_RUN_LENGTH,
    TRAIT_DAMAGED,
    TRAIT_COUNT,
} filter_trait;

/* What can be compared with a number. A row's count of each role comes first. */
typedef enum {
    MEASURE_LINE = SMV_ROLE_COUNT,
    MEASURE_OFFSET,
    MEASURE_ROWS, /* from here on, of the function */
    MEASURE_FRAME,
    MEASURE_MAP_BYTES,
    MEASURE_SIZE,
} filter_measure;

/* Those up to TERM_CALLS look for a text. */
typedef enum {
    TERM_NAME,
    TERM_FILE,
    TERM_MEMBER,
    TERM_PACKAGE,
    TERM_CALLS,
    TERM_TRAIT,
    TERM_USES,
    TERM_COMPARISON,
} term_kind;

typedef struct {
    term_kind kind;
    bool negated;
    /* A trait, a measure, an index into `places`, or where its text starts in `words`. */
    unsigned value;
    /* Where the text starts as it was typed, full-width characters and all. Either one may match.
     */
    unsigned typed;
    bool is_pattern;    /* the text is a regular expression, and is not folded */
    uint64_t low, high; /* a comparison holds from one to the other, both included, */
    bool outside;       /* or else everywhere but there */
} filter_term;

/* One spelling, as each architecture reads it. */
typedef struct {
    bool known[SMV_ARCH_COUNT];
    smv_location at[SMV_ARCH_COUNT];
} filter_place;

/* Half-typed terms are left out. */
typedef struct {
    filter_term terms[FILTER_MAX_TERMS];
    unsigned term_count;
    filter_place places[FILTER_MAX_USES];
    unsigned place_count;
    char words[2 * (SMV_MAX_FILTER + 1)]; /* folded, each with its NUL */
    char hint[256];
} filter_terms;

/* What the terms are read for. */
typedef struct {
    smv_file *file;
    bool finished; /* no more will be typed, so a half-typed term is an error */
    /* A word that no name contains, or "". It saves looking again while a longer one is typed. */
    char absent[SMV_MAX_FILTER + 1];
} filter_context;

smv_status filter_terms_read(filter_terms *terms, filter_context *context, const char *text,
                             smv_error *error);

#endif
