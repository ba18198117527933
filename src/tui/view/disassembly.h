/* The code of the selected function. A long one is read by a job, which nothing waits for. */
#ifndef SMVIEW_TUI_VIEW_DISASSEMBLY_H
#define SMVIEW_TUI_VIEW_DISASSEMBLY_H

#include "smview/code.h"
#include "tui/term/job.h"

typedef struct disassembly disassembly;

/* A jump inside a function, between two instructions by their indices. */
typedef struct {
    uint32_t from, to;
} code_jump;

/* NULL without memory. Close `jobs` before freeing it. */
disassembly *disassembly_new(job_list *jobs);
void disassembly_free(disassembly *own);

/* NULL, with the reason, if the file has no such code or it is not read yet. It outlives `own`. */
smv_code *disassembly_code(disassembly *own, smv_file *file, uint32_t function,
                           const char **reason);
/* Whether the last call gave NULL only because the job has yet to end. */
bool disassembly_is_pending(const disassembly *own);
/* All jumps of the function that was last asked for, in the order of the code; none until they are
 * known. */
const code_jump *disassembly_jumps(disassembly *own, uint32_t *count);

#endif
