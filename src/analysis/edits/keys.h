/* The keys that each object of a spec may have. Any other is refused: a slip would lose an edit. */
#ifndef SMVIEW_ANALYSIS_EDITS_KEYS_H
#define SMVIEW_ANALYSIS_EDITS_KEYS_H

#include "formats/common/spec_values.h"

typedef enum {
    KEYS_OF_SPEC,
    KEYS_OF_FUNCTION,
    KEYS_OF_SAVED,
    KEYS_OF_ROW,
    KEYS_OF_DERIVED,
    KEYS_OF_LOCATION,
} keys_owner;

/* Each is false once it has filled in `error`. The keys of the object `also` are allowed too. */
bool keys_allow(keys_owner owner, const char *key, json_t *also, smv_error *error);
bool keys_allow_all(keys_owner owner, json_t *object, json_t *also, smv_error *error);

#endif
