/* Bytes in hex as people paste them: bare, from source code, or from a dump or a debugger. */
#ifndef SMVIEW_VALUES_HEX_H
#define SMVIEW_VALUES_HEX_H

#include "values/typed.h"
#include "values/value.h"

/* Appends them to `value`. Fails if there are none. */
smv_status hex_read(span input, packed_value *value, smv_error *error);

#endif
