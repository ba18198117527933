/*
 * Verifies one function at a time, aside, as a first run may have to read all of its callees. It
 * has a list of jobs to itself, so that a run can outlast the browser that asked for it.
 */
#ifndef SMVIEW_TUI_VIEW_EXAMINER_H
#define SMVIEW_TUI_VIEW_EXAMINER_H

#include "smview/verify.h"
#include "teach/collector/machine.h"
#include "tui/term/screen.h"

typedef struct examiner examiner;

/* NULL when memory runs out. */
examiner *examiner_new(void);
void examiner_free(examiner *own);

/*
 * The verifier after its run on that function. Otherwise NULL, and `reason` says why the function
 * is skipped, or is NULL while the run is under way. The file is always the same, and outlives
 * `own`. `edited`, unless NULL, stands in for the function's map, and is copied.
 */
smv_verifier *examiner_ask(examiner *own, mapped_function original, const smv_map *edited,
                           const char **reason);
/* For a screen's work(). */
work_state examiner_work(examiner *own);

#endif
