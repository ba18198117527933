/* The inside of an smv_search. */
#ifndef SMVIEW_ANALYSIS_QUERY_SEARCH_H
#define SMVIEW_ANALYSIS_QUERY_SEARCH_H

#include "analysis/query/matcher.h"
#include "smview/search.h"

enum { SEARCH_BATCH = 16 };

/* What one thread found in neighbouring functions. */
typedef struct {
    ARRAY(smv_hit) hits;
    uint32_t done; /* how many functions it got through */
    uint64_t effort;
    uint32_t unread, first_unread;
    smv_error why_unread; /* of the first */
    bool out_of_memory;
} search_batch;

/* Adds a function's hits to the batch. Returns why some may be missing, or NULL. */
typedef const smv_error *search_visitor(const smv_search *search, term_matcher *m,
                                        uint32_t function, search_batch *batch);

struct smv_search {
    smv_file *file;
    search_visitor *visit;
    filter_terms terms;
    uint32_t target;             /* the function whose callers are wanted */
    const char *target_names[2]; /* as its map and as its symbol have it */

    unsigned threads;
    term_matcher *matchers; /* one for each thread, started by that thread */
    search_batch *batches;  /* one for each slot */
    uint32_t first, end;    /* the functions of the step that is running */

    uint32_t done;
    ARRAY(smv_hit) hits;
    uint64_t effort;
    uint32_t unread, first_unread;
    smv_error why_unread;
    smv_error failure; /* SMV_OK while it can go on */
};

/* Without terms. NULL on failure. */
smv_search *search_new(smv_file *file, search_visitor *visit, smv_error *error);
/* For that row of the map that was read last. */
smv_hit search_hit_at(term_matcher *m, uint32_t row, const char *callee);
/* Why the function's calls are not known; NULL if they are, or if it has no code to make any. */
const smv_error *search_code_fault(term_matcher *m, uint32_t function);

#endif
