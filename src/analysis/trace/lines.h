/* From pasted bytes to clean lines. */
#ifndef SMVIEW_ANALYSIS_TRACE_LINES_H
#define SMVIEW_ANALYSIS_TRACE_LINES_H

#include "analysis/trace/scan.h"
#include "smview/error.h"

/* Never empty. It has no tabs, terminal sequences, or spaces or quotes around it. */
typedef struct {
    slice text;
    bool indented, tabbed;
    bool embedded; /* it was inside a string of a structured log */
} clean_line;

/* The line is valid only during the call. Anything but SMV_OK ends the walk. */
typedef smv_status line_visitor(void *context, const clean_line *line, smv_error *error);

/*
 * Calls `visit` for each line that is not blank. A record of a structured log is replaced by the
 * lines inside its strings.
 */
smv_status lines_visit(slice text, line_visitor *visit, void *context, smv_error *error);

/*
 * Copies `text` to `plain`, which is at least as long, with full-width characters and Chinese
 * punctuation turned into ASCII.
 */
slice lines_as_ascii(slice text, char *plain);

#endif
