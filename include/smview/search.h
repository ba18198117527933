/* Finding safepoints across a file, by the filter's terms. doc/guide/find.md lists them. */
#ifndef SMVIEW_SEARCH_H
#define SMVIEW_SEARCH_H

#include "smview/code.h"

SMV_BEGIN_API

typedef struct smv_search smv_search;

typedef struct {
    uint32_t function;
    uint32_t row;    /* SMV_NONE for a caller's call that has no row */
    uint32_t offset; /* of the row, or else of the call instruction */
    uint32_t line;   /* 0 for none */
    uint32_t roots;  /* with those that hold for the whole function */
    /* As smv_code_callee() gives it. It lasts as long as the search. */
    const char *callee;
} smv_hit;

/*
 * Begin, then continue by about `functions` at a time until the percentage is 100. NULL on failure:
 * a term that is not understood, or only half typed, is SMV_INVALID. Free it before closing `file`.
 */
smv_search *smv_search_begin(smv_file *file, const char *terms, smv_error *error);
/* The same for every direct call of that function, and every jump to it from another. */
smv_search *smv_search_callers(smv_file *file, uint32_t function, smv_error *error);
/* A failure ends the search, and leaves the hits so far. It uses the file's threads. */
smv_status smv_search_continue(smv_search *search, uint32_t functions, smv_error *error);
unsigned smv_search_percent(const smv_search *search);
void smv_search_free(smv_search *search);

/* The hits so far, in the order of the file. */
uint32_t smv_search_count(const smv_search *search);
const smv_hit *smv_search_at(const smv_search *search, uint32_t hit);
/* How many functions may have hits that are missing, as a map, code or name could not be read. */
uint32_t smv_search_unread_count(const smv_search *search);
/* The first of those, and why. NULL if there is none. */
const smv_error *smv_search_first_unread(const smv_search *search, uint32_t *function);

/*
 * The readable name of what the call that returns to `offset` calls: "shop.main()", "fill+0x2a",
 * or the address of code without a name. It comes from the file, and may be written to `text`.
 * NULL for an indirect call or none. Unless NULL, `function` gets the callee's number or SMV_NONE.
 */
const char *smv_code_callee(smv_code *code, uint64_t offset, char text[SMV_MAX_NAME],
                            uint32_t *function);

SMV_END_API

#endif
