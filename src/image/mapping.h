/* A regular file as bytes that are never written. */
#ifndef SMVIEW_IMAGE_MAPPING_H
#define SMVIEW_IMAGE_MAPPING_H

#include <sys/stat.h>

#include "base/span.h"
#include "smview/error.h"

/* Leaves `bytes` as it was for an empty file, and after a failure. Messages do not repeat `path`.
 */
smv_status mapping_open(const char *path, span *bytes, struct stat *about, smv_error *error);
void mapping_close(span bytes);

#endif
