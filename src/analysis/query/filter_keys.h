/* The words that start a term. */
#ifndef SMVIEW_ANALYSIS_QUERY_FILTER_KEYS_H
#define SMVIEW_ANALYSIS_QUERY_FILTER_KEYS_H

#include "analysis/query/filter_terms.h"
#include "analysis/trace/scan.h"

/* A comparison's key comes before an operator, and any other before a colon. */
typedef struct {
    const char *name;
    term_kind kind;
    unsigned first, end; /* the traits that it takes; `first` is also a comparison's measure */
    bool negates;
} filter_key;

/* Both take a folded word, and give NULL for none. */
const filter_key *filter_key_named(slice word);
/* The key that may be meant by a word that is none. */
const filter_key *filter_key_near(slice word);

#endif
