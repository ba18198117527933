/* The safepoints that a search of the whole file finds, as they come, and then in any order. */
#ifndef SMVIEW_TUI_VIEW_HITS_H
#define SMVIEW_TUI_VIEW_HITS_H

#include "base/array.h"
#include "smview/filter.h"
#include "smview/search.h"
#include "tui/term/job.h"

typedef enum {
    HITS_BY_PLACE,
    HITS_BY_ROOTS,
    HITS_BY_LINE,
    HITS_BY_CALLEE,
    HITS_KEY_COUNT
} hits_key;

/* Roots put the most first. */
typedef struct {
    hits_key key;
    bool reversed;
} hits_order;

typedef ARRAY(smv_hit) hit_array;

typedef struct {
    char title[SMV_MAX_FILTER + 32]; /* what was asked */
    bool of_callers;
    hit_array shown;
    hits_order order; /* that was asked for last */
    hits_order shown_by;
    bool complete;     /* the search has come to its end */
    uint32_t unread;   /* functions that could not be searched */
    smv_error failure; /* that ended it early, unless SMV_OK */
    unsigned sortings; /* counts the times that `shown` was put in another order */

    /* The rest is the job's. */
    job working;
    smv_search *search; /* NULL before the first */
    smv_error error;
    hits_order sorted_by;
    hit_array sorted;
} hit_results;

/* Close `jobs` before calling hits_close(). */
void hits_open(hit_results *list, job_list *jobs);
void hits_close(hit_results *list);

/* Takes over `search`, and replaces the list with what that finds. */
void hits_start(hit_results *list, smv_search *search, const char *title, bool of_callers);
/* Goes on after the job was stopped. */
void hits_resume(hit_results *list);
/* An unfinished search is finished first. */
void hits_sort(hit_results *list, hits_order order);

#endif
