/* POSIX extended regular expressions that ignore case, less those that could take for ever. */
#ifndef SMVIEW_ANALYSIS_QUERY_PATTERN_H
#define SMVIEW_ANALYSIS_QUERY_PATTERN_H

#include <stdbool.h>

#include "smview/error.h"

/* regexec() takes a lock on it, so threads need one each. */
typedef struct name_pattern name_pattern;

/* `source` has at most SMV_MAX_FILTER bytes. NULL on failure, with a message that omits it. */
name_pattern *pattern_new(const char *source, smv_error *error);
void pattern_free(name_pattern *pattern);

/* Adds to `effort`, as for smv_file_afford(), if the text is so long that it may be slow. */
bool pattern_matches(name_pattern *pattern, const char *text, uint64_t *effort);
/* Whether some text has been given as no match for want of memory. */
bool pattern_lacked_memory(const name_pattern *pattern);

#endif
