/* The formats that smv_explain() opens. Their open_raw() takes the input and keeps none of it. */
#ifndef SMVIEW_VALUES_KINDS_H
#define SMVIEW_VALUES_KINDS_H

#include "formats/common/format.h"
#include "smview/explain.h"

/* Fails for a name that no kind has, and for input past the limit. */
smv_status value_format_for(const char *kind, size_t size, const format **found, smv_error *error);
/* None if `unit` is of another format. */
const smv_property *value_properties(const format_unit *unit, uint32_t *count);

#endif
