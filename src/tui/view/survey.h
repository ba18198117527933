/* The figures of `stats`, which a job gathers when they are first asked for. */
#ifndef SMVIEW_TUI_VIEW_SURVEY_H
#define SMVIEW_TUI_VIEW_SURVEY_H

#include "smview/stats.h"
#include "tui/term/job.h"

typedef struct {
    const smv_stats *stats; /* NULL until the job has ended, and if memory ran out */
    job surveying;
    /* The rest is the job's. */
    smv_file *file;
    smv_survey *under_way;
    smv_stats *result;
} file_survey;

/* Close `jobs` before calling survey_close(). */
void survey_open(file_survey *own, smv_file *file, job_list *jobs);
void survey_close(file_survey *own);
/* Starts the job, or goes on with it, unless the figures are there. */
void survey_start(file_survey *own);

#endif
