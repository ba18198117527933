/* The inside of an smv_diff. */
#ifndef SMVIEW_ANALYSIS_DIFF_DIFF_H
#define SMVIEW_ANALYSIS_DIFF_DIFF_H

#include "analysis/diff/align.h"
#include "analysis/diff/pairs.h"

typedef struct {
    const smv_use *use;
    uint32_t position; /* among those of its role, if their order has a meaning; otherwise 0 */
} diff_use;

/* One file, and its function of the pair that was read last. */
typedef struct {
    smv_file *file;
    smv_map *map;
    bool present;
    const smv_meaning *meaning; /* empty unless `present` */
    ARRAY(bool) only_here;      /* for each use */
    ARRAY(diff_use) sorted;
} diff_side;

/* One thread's state for comparing a pair of functions. */
typedef struct {
    diff_side sides[SMV_SIDE_COUNT];
    bool offsets;
    diff_row_pairs rows;
    bool function_uses_differ;
} diff_reader;

enum { DIFF_BATCH = 32 };

/* Neighbouring pairs, judged on one thread and not yet counted. */
typedef struct {
    uint32_t count;
    uint64_t efforts[SMV_SIDE_COUNT];
    bool out_of_memory;
} diff_batch;

struct smv_diff {
    diff_pairing pairing;
    uint32_t judged;
    uint32_t state_counts[SMV_DIFF_STATE_COUNT];
    uint64_t efforts[SMV_SIDE_COUNT];
    smv_error error;

    unsigned threads;
    diff_reader *readers; /* one for each thread; the first also holds the selected pair */
    diff_batch *batches;  /* one for each of parallel_slots() */
    uint32_t first, end;  /* the pairs of the current step */
};

/* Reads and aligns two functions, of which one may be SMV_NONE. False when memory runs out. */
bool diff_reader_read(diff_reader *reader, const uint32_t functions[SMV_SIDE_COUNT]);
/* What differs between the two functions just read. Both must be present. */
uint8_t diff_reader_differences(const diff_reader *reader);
void diff_reader_free(diff_reader *reader);

#endif
