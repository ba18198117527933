/* The names that a person may have meant by a wrong or an unfinished one. */
#ifndef SMVIEW_ANALYSIS_LOOKUP_NEAR_H
#define SMVIEW_ANALYSIS_LOOKUP_NEAR_H

#include "analysis/trace/scan.h"
#include "base/strbuf.h"
#include "smview/file.h"

enum { SHORTLIST_SIZE = 200 };

/* The cheapest functions so far; at one cost, the shortest labels first. All zero is empty. */
typedef struct {
    struct shortlisted {
        uint32_t function, cost, length;
    } items[SHORTLIST_SIZE];
    uint32_t count;
} shortlist;

void shortlist_add(shortlist *list, uint32_t function, uint32_t cost, const char *label);

/* Adds the functions with the names nearest to `text`, if any is near. It reads every label. */
void near_find(smv_file *file, const char *text, shortlist *found);
/* Adds "; did you mean a or b?", with as many whole names as fit. False if it adds nothing. */
bool near_suggest(smv_file *file, const char *text, strbuf *words);

/* Bytes to add, drop, change or swap with a neighbour; `most` + 1 if that is more than `most`. */
unsigned near_count_typos(slice a, slice b, unsigned most);

#endif
