/*
 * A spec's text, handed to Jansson a value at a time: the tree of a whole large spec would take
 * gigabytes. Only the punctuation of the top-level object and of its lists is read here.
 */
#ifndef SMVIEW_FORMATS_COMMON_SPEC_TEXT_H
#define SMVIEW_FORMATS_COMMON_SPEC_TEXT_H

#include <jansson.h>

#include "base/span.h"
#include "smview/error.h"

typedef struct {
    span bytes;
    size_t at;
    smv_error *error; /* messages begin with a line and column */
} spec_text;

/* Steps over a byte-order mark, and refuses what is too large or plainly no UTF-8 JSON object. */
smv_status spec_text_open(spec_text *text, span bytes, smv_error *error);
/* Fails unless only white space is left. */
smv_status spec_text_close(spec_text *text);

/* The caller releases `*value`, which is NULL after a failure. */
smv_status spec_text_value(spec_text *text, json_t **value);

/* Each calls `visit` with the text before every value, which `visit` must read. */
smv_status spec_text_members(spec_text *text, smv_status (*visit)(void *context, const char *key),
                             void *context);
smv_status spec_text_elements(spec_text *text, smv_status (*visit)(void *context), void *context);

#endif
