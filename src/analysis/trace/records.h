/* Structured logs: lines of JSON or logfmt, whose strings may hold a trace or a line of one. */
#ifndef SMVIEW_ANALYSIS_TRACE_RECORDS_H
#define SMVIEW_ANALYSIS_TRACE_RECORDS_H

#include "analysis/trace/scan.h"
#include "smview/error.h"

/* Whether the line is a record: it has a string that may hold frames, and no frame outside one. */
bool record_is_one(slice line);

typedef smv_status record_visitor(void *context, slice text);

/* Unescapes each such string in place and calls `visit` with it, until a call fails. */
smv_status record_visit(char *line, size_t length, record_visitor *visit, void *context);

#endif
