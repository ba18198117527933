/* Which functions a name or a source path means. Each call replaces `found` with the best. */
#ifndef SMVIEW_ANALYSIS_LOOKUP_NAMES_H
#define SMVIEW_ANALYSIS_LOOKUP_NAMES_H

#include "analysis/lookup/index.h"

typedef enum {
    NAME_UNKNOWN,
    NAME_LOOSE, /* but for case or type arguments */
    NAME_END,   /* the end of a label, from a dot on */
    NAME_WHOLE, /* a label, perhaps without its parameters */
    NAME_EXACT, /* a raw name, a label, or "#N" */
} name_match;

name_match names_find(function_index *index, const char *name, function_list *found);

typedef enum {
    PATH_UNKNOWN,
    PATH_ELSEWHERE, /* an absolute path with the same base name, as on another machine */
    PATH_LOOSE,     /* but for case */
    PATH_END,       /* one path is the end of the other */
} path_match;

path_match names_compare_paths(const char *recorded, const char *wanted);
path_match names_find_source(function_index *index, const char *path, function_list *found);

#endif
