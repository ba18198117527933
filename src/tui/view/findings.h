/* What verifying the whole file finds, as it comes, and the functions that it skips. */
#ifndef SMVIEW_TUI_VIEW_FINDINGS_H
#define SMVIEW_TUI_VIEW_FINDINGS_H

#include "base/array.h"
#include "smview/verify.h"
#include "tui/term/job.h"

typedef struct {
    /* Copies, with their text and evidence, as the job goes on while they are shown. */
    ARRAY(smv_verify_finding) found;
    ARRAY(smv_skipped) skipped;
    smv_verify_progress done;
    bool complete;     /* the work has come to its end */
    smv_error failure; /* that ended it early, unless SMV_OK */

    /* The rest is the job's. */
    job working;
    smv_verify *verify; /* NULL until it is first asked for */
    bool goes_on;
} file_findings;

/* Close `jobs` before calling findings_close(). */
void findings_open(file_findings *list, job_list *jobs);
void findings_close(file_findings *list);
/* Starts the job, or goes on with it, unless it is complete. False when memory runs out. */
bool findings_start(file_findings *list, smv_file *file);

#endif
