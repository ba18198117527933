/*
 * What the list says of each function's map. Finding that out can take a pass over the function's
 * code, so a job does it for the large ones while the list is on the screen.
 */
#ifndef SMVIEW_TUI_VIEW_SUMMARIES_H
#define SMVIEW_TUI_VIEW_SUMMARIES_H

#include "smview/file.h"
#include "tui/term/job.h"

typedef struct summaries summaries;

typedef struct {
    bool known, damaged;
    uint32_t rows, bytes;
} function_summary;

/* NULL without memory. Close `jobs` before freeing it. */
summaries *summaries_new(smv_file *file, job_list *jobs);
void summaries_free(summaries *all);

/* If it is not known yet, ask again at the next paint. */
function_summary summaries_get(summaries *all, uint32_t function);

/* Whether it has at most that many rows, and no more code than is usual for so many. */
bool function_is_small(const smv_file *file, uint32_t function, uint32_t most_rows);

#endif
