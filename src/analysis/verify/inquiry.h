/* The facts about one place at one safepoint, and the sentences that give them. */
#ifndef SMVIEW_ANALYSIS_VERIFY_INQUIRY_H
#define SMVIEW_ANALYSIS_VERIFY_INQUIRY_H

#include "analysis/verify/verifier.h"

typedef struct {
    smv_verifier *v;
    uint32_t safepoint;
    flow_place place;
    flow_value value;
    place_name name;
    const smv_use *use; /* that lists it, or NULL */
    strbuf words;
    evidence_list evidence;
} inquiry;

/* "[rbp-56] holds the result of the call at +0x1c, or 0." */
void inquiry_tell_value(inquiry *q, flow_value origin);
/* The event by which the safepoint's callee may write the place, or else the safepoint's own. */
uint32_t inquiry_last_write(const inquiry *q);
bool inquiry_is_only(const inquiry *q, origin_kind a, origin_kind b);
/* Whether no path leaves a reference to the heap in the place. */
bool inquiry_is_plain(const inquiry *q);
/* Makes the origin's proof one that does not rest on this very row. False if there is none. */
bool inquiry_find_other_proof(const inquiry *q, flow_value origin);
/* Why there may be a use that is not seen, or NULL. */
const char *inquiry_find_doubt(const inquiry *q);
/* Tells the nearest use after that event, the weightiest kind first. NULL if none is seen. */
const flow_event *inquiry_tell_use(inquiry *q, uint32_t event);
/* A place that is used later and points into the same object, or SMV_NONE. */
flow_place inquiry_find_derived(const inquiry *q);
/* Whether the code makes the value by adding to what `base` holds. */
bool inquiry_is_derived_from(const inquiry *q, flow_place base);

#endif
