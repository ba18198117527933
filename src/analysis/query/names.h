/* Looking for a word or a pattern in a function's names. */
#ifndef SMVIEW_ANALYSIS_QUERY_NAMES_H
#define SMVIEW_ANALYSIS_QUERY_NAMES_H

#include "analysis/query/filter_terms.h"
#include "analysis/query/pattern.h"

/* Makes the same of what a filter does not tell apart: ASCII case, and the two path separators. */
static inline char filter_fold(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c == '\\' ? '/' : c);
}

/* A pattern, or else a folded word with perhaps a second spelling. */
typedef struct {
    name_pattern *pattern;
    const char *word, *other;
    uint64_t *effort; /* a pattern adds to it */
} wanted_text;

/* `text` may be NULL. */
bool names_text_has(const char *text, wanted_text wanted);
/* `kind` is one of those before TERM_CALLS. */
bool names_function_has(smv_file *file, uint32_t function, term_kind kind, wanted_text wanted);
bool names_any_has(smv_file *file, term_kind kind, const char *word);

#endif
