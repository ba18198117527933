/* The wording of `stats`, line by line, for the command and for the browser's page. */
#ifndef SMVIEW_OUTPUT_STATS_LINES_H
#define SMVIEW_OUTPUT_STATS_LINES_H

#include "smview/stats.h"

/* Only a name from the file, or the file's own, makes a line wider. */
enum { STATS_LINE_CELLS = 78 };

typedef enum { STATS_PLAIN, STATS_HEADING } stats_line_kind;

typedef struct {
    stats_line_kind kind;
    const char *text;             /* lasts for the call; escape it. "" parts two sections */
    size_t bar_start, bar_length; /* in bytes of `text`; the length is 0 without a bar */
    uint32_t function;            /* that the line names, or SMV_NONE */
} stats_line;

typedef void stats_line_visitor(void *context, const stats_line *line);

/* `name` is what the first line calls the file. */
void stats_lines(const smv_stats *stats, smv_file *file, const char *name,
                 stats_line_visitor *visit, void *context);

enum { STATS_OTHER_SHARES = 3 };
/* The bytes that are not broken down into fields, as shares without columns. */
void stats_other_shares(const smv_stats *stats, smv_column_share others[STATS_OTHER_SHARES]);
/* Copies the package's name into `name`, with a NUL, and returns that. */
const char *stats_package_name(const smv_package_share *package, char name[SMV_MAX_NAME]);

#endif
