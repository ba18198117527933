/* Zip and tar packages, unpacked in memory. The only user of libarchive. */
#ifndef SMVIEW_IMAGE_ARCHIVE_PACKAGE_H
#define SMVIEW_IMAGE_ARCHIVE_PACKAGE_H

#include "base/span.h"
#include "smview/error.h"

/* Any status but SMV_OK from one of these ends the walk, and is its result. */
typedef struct {
    void *context;
    /* For each member that looks like a binary or an archive. It must free `bytes.data`. */
    smv_status (*binary)(void *context, const char *member, span bytes, smv_error *error);
    /* For each symbolic or hard link. Both paths are relative to the outermost package. */
    smv_status (*link)(void *context, const char *member, const char *target, smv_error *error);
    /* `error` says why `member` cannot be unpacked. A NULL member is the package itself. */
    smv_status (*damage)(void *context, const char *member, smv_error *error);
} package_visitor;

/* True for any compressed file too: only unpacking tells whether that is a tar. */
bool package_recognise(span bytes);
/*
 * Walks a recognised package and those inside it, whose members are named "outer/inner".
 * SMV_UNSUPPORTED if it is no package after all; SMV_TOO_LARGE past the limits in smview/modules.h.
 */
smv_status package_walk(span bytes, const package_visitor *visitor, smv_error *error);

#endif
