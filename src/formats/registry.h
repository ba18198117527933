#ifndef SMVIEW_FORMATS_REGISTRY_H
#define SMVIEW_FORMATS_REGISTRY_H

#include "formats/common/format.h"

/* Every stack map format, in the order in which an image is asked. Ends with NULL. */
extern const format *const format_registry[];

/* The format of that name, or for NULL the default. Fails unless it reads bare maps. */
smv_status format_for_bare_maps(const char *name, const format **found, smv_error *error);

#endif
