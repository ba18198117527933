/* The inside of an smv_diff. */
#ifndef SMVIEW_ANALYSIS_DIFF_DIFF_H
#define SMVIEW_ANALYSIS_DIFF_DIFF_H

#include "analysis/diff/pairs.h"
#include "analysis/diff/reader.h"

/* What is known of a pair beside its smv_function_pair. */
typedef struct {
    uint32_t sums[SMV_SIDE_COUNT][SMV_MEASURE_COUNT];
    bool only_renumbered; /* its locations differ, and in no other way than that */
} diff_facts;

enum { DIFF_BATCH = 32 };

/* Neighbouring pairs, judged on one thread and not yet counted. */
typedef struct {
    uint32_t count;
    uint64_t efforts[SMV_SIDE_COUNT];
    bool out_of_memory;
} diff_batch;

struct smv_diff {
    diff_pairing pairing;
    smv_matches wanted[SMV_SIDE_COUNT]; /* both empty for all functions */
    bool ignores_renumbering;
    diff_facts *facts; /* for each pair */
    uint32_t judged;
    uint64_t totals[SMV_SIDE_COUNT][SMV_MEASURE_COUNT];
    uint32_t state_counts[SMV_DIFF_STATE_COUNT];
    uint64_t efforts[SMV_SIDE_COUNT];
    smv_error error;

    unsigned threads;
    diff_reader *readers; /* one for each thread; the first also holds the selected pair */
    diff_batch *batches;  /* one for each of parallel_slots() */
    uint32_t first, end;  /* the pairs of the current step */
};

/* sums.c */
void diff_measure(const diff_side *side, uint32_t sums[SMV_MEASURE_COUNT]);

#endif
