/* The tree of fields of a Go map. */
#ifndef SMVIEW_FORMATS_GO_FIELDS_H
#define SMVIEW_FORMATS_GO_FIELDS_H

#include "formats/go/layout.h"

/* Reports what the layout has, even if it was read with a fault. */
smv_status go_report_fields(const go_layout *layout, const map_sink *sink);

#endif
