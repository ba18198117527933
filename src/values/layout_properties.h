/* What a data layout leaves unsaid, and where its two parsers part ways. */
#ifndef SMVIEW_VALUES_LAYOUT_PROPERTIES_H
#define SMVIEW_VALUES_LAYOUT_PROPERTIES_H

#include "values/layout_parse.h"
#include "values/value.h"

/* Adds each as a property and, for the browser, as a branch without bits after the last leaf. */
void layout_add_properties(packed_value *value, const data_layout *layout);

#endif
