/*
 * Choosing functions by words. All words must hold. A plain word is looked for in the label and
 * the raw name, ignoring ASCII case; the others are listed by smv_filter_term_at(). A term about
 * rows holds if some row of the function has it, and each term may find another row.
 */
#ifndef SMVIEW_FILTER_H
#define SMVIEW_FILTER_H

#include "smview/file.h"

SMV_BEGIN_API

typedef struct smv_filter smv_filter;

enum { SMV_MAX_FILTER = 1024 }; /* bytes of text */

/* Matches everything at first. NULL when memory runs out. Free it before closing `file`. */
smv_filter *smv_filter_new(smv_file *file);
void smv_filter_free(smv_filter *filter);

/*
 * A term that is only half typed ("has:de") is no error: it matches everything, and has a hint.
 * One that no more typing can mend ("has:xyz") is SMV_INVALID. So is a word that looks like a term
 * ("root>5") and is in no function's name; finding that out may read every name. After a failure
 * the filter, and what it matches, are unchanged.
 */
smv_status smv_filter_set(smv_filter *filter, const char *text, smv_error *error);
/* Whether the last smv_filter_set() left no function matching that did not match before it. */
bool smv_filter_narrows(const smv_filter *filter);
/* What could follow a half-typed term: "has:roots has:rows". "" if there is none. */
const char *smv_filter_hint(const smv_filter *filter);

/* A damaged map is judged by its rows before the fault. */
bool smv_filter_matches(smv_filter *filter, uint32_t function);

typedef struct {
    const char *syntax; /* "has:derived" */
    const char *help;   /* one short line */
} smv_filter_term;

uint32_t smv_filter_term_count(void);
smv_filter_term smv_filter_term_at(uint32_t term);

SMV_END_API

#endif
