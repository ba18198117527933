/* A load base that a person types: "base=0x555555554000", alone or beside a query. */
#ifndef SMVIEW_ANALYSIS_TRACE_TYPED_BASE_H
#define SMVIEW_ANALYSIS_TRACE_TYPED_BASE_H

#include "analysis/trace/scan.h"

typedef enum { TYPED_BASE_ABSENT, TYPED_BASE_READ, TYPED_BASE_MALFORMED } typed_base_result;

/* Takes one off the start or the end of `line`, which changes only with TYPED_BASE_READ. */
typed_base_result typed_base_scan(slice *line, uint64_t *base);

#endif
