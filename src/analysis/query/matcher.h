/*
 * Holding one function, or one of its rows, against a term. A matcher reads a function's map and
 * code when a term first needs them. Threads need one each. No answer takes negation into account.
 */
#ifndef SMVIEW_ANALYSIS_QUERY_MATCHER_H
#define SMVIEW_ANALYSIS_QUERY_MATCHER_H

#include "analysis/code/callee.h"
#include "analysis/query/names.h"
#include "base/arena.h"
#include "smview/map.h"

/* What a term needs read, cheapest first. */
typedef enum { NEEDS_NAMES, NEEDS_MAP, NEEDS_ROWS, NEEDS_CODE, NEEDS_COUNT } term_needs;

term_needs matcher_needs(const filter_term *term);

/* A callee that was met lately. Most calls are of a few. */
typedef struct {
    const format_unit *unit;
    code_callee callee;
    const char *label; /* NULL until asked for */
    uint32_t label_length;
    uint32_t matches; /* a bit for each term that its names match */
} known_callee;

typedef struct {
    smv_file *file;
    const filter_terms *terms;
    name_pattern *patterns[FILTER_MAX_TERMS];
    smv_map *map;
    smv_code *code;
    uint32_t map_of, code_of; /* the functions that those hold, or SMV_NONE */
    unsigned function_roles;  /* those of the map's uses that hold for the whole function */
    smv_error code_error;     /* SMV_OK if the code was read */
    smv_error name_error;     /* room for one that a search reports */
    known_callee *callees;
    arena labels;    /* of callees; they last as long as the matcher */
    uint64_t effort; /* as for smv_file_afford() */
    bool out_of_memory;
} term_matcher;

/* False when memory runs out. Call matcher_free() whatever the result. */
bool matcher_start(term_matcher *m, smv_file *file);
void matcher_free(term_matcher *m);
/* Keeps the pointer, so call it again when the terms there change. A failure changes nothing. */
smv_status matcher_set_terms(term_matcher *m, const filter_terms *terms, smv_error *error);
/* Whether an answer may have been wrong for want of memory. */
bool matcher_lacked_memory(const term_matcher *m);

const smv_meaning *matcher_read_map(term_matcher *m, uint32_t function);
/* False if it cannot be read: `code_error` says why. */
bool matcher_read_code(term_matcher *m, uint32_t function);

wanted_text matcher_wanted(term_matcher *m, unsigned term);
/* For a term about rows, whether some row holds. */
bool matcher_function_holds(term_matcher *m, uint32_t function, unsigned term);

/* These are about the function whose map was read last. */

/* For a term that needs the rows or the code. */
bool matcher_row_holds(term_matcher *m, uint32_t row, unsigned term);
/* With those that hold for the whole function. */
uint32_t matcher_count_uses(term_matcher *m, uint32_t row, smv_role role);
/* NULL for none. */
const char *matcher_row_callee(term_matcher *m, uint32_t row);

/* The readable name of a callee of the code that was read last. NULL when memory runs out. */
const char *matcher_callee_label(term_matcher *m, const code_callee *callee);

#endif
