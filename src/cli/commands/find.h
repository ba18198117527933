/* What the two forms of `find` print from. */
#ifndef SMVIEW_CLI_COMMANDS_FIND_H
#define SMVIEW_CLI_COMMANDS_FIND_H

#include "cli/cli.h"
#include "output/printer.h"
#include "smview/search.h"

/* The widths of the columns for people. */
typedef struct {
    long offset, line, roots;
    long callee; /* under one heading, as names differ so much in length */
} find_columns;

/* One hit, with its function's map. */
typedef struct {
    smv_file *file;
    const smv_hit *hit;
    const smv_meaning *meaning;
    uint32_t position;    /* how many are printed before it */
    bool starts_function; /* the one before it is of another function */
} printed_hit;

find_columns find_measure(const smv_search *search);
/* The width for the first of these hits and those of the same function that follow it. */
long find_measure_callees(const smv_hit *const *hits, uint32_t count);
void find_put_text(printer *out, const printed_hit *p, find_columns columns);
/* "12 safepoints in 3 functions" */
void find_end_text(printer *out, const smv_search *search);

void find_begin_json(printer *out);
void find_put_json(printer *out, const printed_hit *p);
/* `stop` is NULL unless the search or the listing ended early. */
void find_end_json(printer *out, const smv_file *file, const smv_search *search,
                   const smv_error *stop);

#endif
