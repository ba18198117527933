/* The lists of locations in a spec's row or function. */
#ifndef SMVIEW_ANALYSIS_EDITS_USES_H
#define SMVIEW_ANALYSIS_EDITS_USES_H

#include "base/array.h"
#include "formats/common/spec_values.h"

typedef ARRAY(smv_use) use_array;

typedef struct {
    smv_target target;
    const smv_frame *frame;
    int32_t shift; /* of the row */
    /* The same row of the file. A use that is still there keeps what JSON leaves out of it. */
    const smv_use *own;
    uint32_t own_count;
    use_array *out;
} use_reading;

/* Adds to `out` the list that `object` has for `role`. False once `error` is filled in. */
bool uses_read(const use_reading *reading, json_t *object, smv_role role, smv_error *error);

#endif
