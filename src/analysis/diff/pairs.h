/* Which function of the new file stands for each of the old one's. */
#ifndef SMVIEW_ANALYSIS_DIFF_PAIRS_H
#define SMVIEW_ANALYSIS_DIFF_PAIRS_H

#include "smview/diff.h"
#include "smview/find.h"

typedef struct {
    smv_file *files[SMV_SIDE_COUNT];
    smv_function_pair *pairs; /* in the order of smv_diff_pair(), once it is 100 percent done */
    uint32_t count;

    unsigned pass;
    uint32_t at;
    uint32_t *scopes[SMV_SIDE_COUNT]; /* by module: a number that its counterpart has too, or 0 */
    bool *taken;                      /* for each new function: it is paired */
    uint32_t *buckets, *links; /* a hash table of the others, as chains of their numbers plus 1 */
} diff_pairing;

/* False when memory runs out. Call pairing_free() whatever the result. */
bool pairing_begin(diff_pairing *p, smv_file *old_file, smv_file *new_file);
/* A step reads one name. */
void pairing_continue(diff_pairing *p, uint64_t steps);
unsigned pairing_percent(const diff_pairing *p);
/* Once it is done, drops the pairs that have none of these functions. */
void pairing_keep(diff_pairing *p, const smv_matches wanted[SMV_SIDE_COUNT]);
void pairing_free(diff_pairing *p);

#endif
