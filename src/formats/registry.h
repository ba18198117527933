#ifndef SMVIEW_FORMATS_REGISTRY_H
#define SMVIEW_FORMATS_REGISTRY_H

#include "formats/common/format.h"

/* Every stack map format, in the order in which an image is asked. Ends with NULL. */
extern const format *const format_registry[];

#endif
