/*
 * Back-references of the 1.x scheme.
 *
 * The compiler numbers the distinct fragments of a name (packages, identifiers, types that are
 * not primitive, whole path components) in the order in which they begin, so a whole comes before
 * its parts. It writes a repeat as "Y<number>" where that is shorter.
 */
#ifndef SMVIEW_FORMATS_CANGJIE_NAMES_FRAGMENTS_H
#define SMVIEW_FORMATS_CANGJIE_NAMES_FRAGMENTS_H

#include "formats/cangjie/names/reader.h"

/* Takes the next number for a fragment that begins at `start`; the result is for closing it. */
size_t cj_open_fragment(struct cj_reader *reader, const char *start);

/* Ends the fragment at the current position. A repeat gives its number back. */
void cj_close_fragment(struct cj_reader *reader, size_t number);

/* Numbers the text from `start` to the current position, unless it is a back-reference. */
void cj_add_fragment(struct cj_reader *reader, const char *start);

/* Applies `rule` to text that has been numbered already. */
bool cj_reread(struct cj_reader *reader, struct cj_cursor slice, cj_rule *rule);

/*
 * Reads "Y<number>" and applies `rule` to that fragment. While the label is muted it only checks
 * the number: expanding then costs time only in step with output, which is bounded.
 */
bool cj_read_reference(struct cj_reader *reader, cj_rule *rule);

#endif
