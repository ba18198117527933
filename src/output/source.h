/* Lines of the source files that a binary names. */
#ifndef SMVIEW_OUTPUT_SOURCE_H
#define SMVIEW_OUTPUT_SOURCE_H

#include "smview/file.h"

enum { SOURCE_MAX_FILE = 1 << 26, SOURCE_MAX_LINE = 1024 }; /* in bytes */

/* Remembers the last file asked for, found or not. */
typedef struct source_cache source_cache;

/* `root` is the DIR of --source, or NULL; it must outlive the cache. NULL when memory runs out. */
source_cache *source_new(const char *root);
/* For a root that the user did not name: it is searched, but only for source files. */
void source_distrust_root(source_cache *cache);
void source_free(source_cache *cache);

/*
 * Line `line`, from 1, of `file` in `directory`: at that path, or else under the root by ever
 * shorter ends of it. Tabs are expanded, and a long line is cut. NULL if there is no such file or
 * line. The text is good until the next call; escape it. The path comes from a binary, so with its
 * links resolved it must lie under the root or have a source file's extension.
 */
const char *source_line(source_cache *cache, const char *directory, const char *file,
                        uint32_t line);
/* The same for a row of a function. */
const char *source_of_row(source_cache *cache, smv_file *file, uint32_t function,
                          const smv_row *row);
/* Why the last call gave NULL: "not found", "has only 12 lines". */
const char *source_problem(const source_cache *cache);
/* Whether that was because the file is there, but is not one that a binary may have shown. */
bool source_is_withheld(const source_cache *cache);

#endif
