/* The source variables of the selected function. If finding them is slow, a job does it. */
#ifndef SMVIEW_TUI_VIEW_NAMING_H
#define SMVIEW_TUI_VIEW_NAMING_H

#include "smview/map.h"
#include "smview/variables.h"
#include "tui/term/job.h"

typedef struct naming naming;

/* NULL without memory. Close `jobs` before freeing it. */
naming *naming_new(smv_file *file, job_list *jobs);
void naming_free(naming *own);

/* `meaning` is the function's. NULL if they are not known yet: ask again at the next paint. */
const smv_variables *naming_variables(naming *own, uint32_t function, const smv_meaning *meaning);
/* Why those that it gave last have no names, or NULL. */
const char *naming_trouble(const naming *own);

#endif
