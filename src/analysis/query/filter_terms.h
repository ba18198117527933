/* The text of a filter, read into terms. */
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

typedef enum { TERM_NAME, TERM_FILE, TERM_MEMBER, TERM_PACKAGE, TERM_TRAIT, TERM_USES } term_kind;

typedef struct {
    term_kind kind;
    bool negated;
    unsigned value; /* a trait, an index into `places`, or where its word starts in `words` */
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
    char words[SMV_MAX_FILTER + 1]; /* folded, each with its NUL */
    char hint[256];
} filter_terms;

/* Makes the same of what a filter does not tell apart: ASCII case, and the two path separators. */
static inline char filter_fold(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c == '\\' ? '/' : c);
}

smv_status filter_terms_read(filter_terms *terms, const smv_file *file, const char *text,
                             smv_error *error);

#endif
