/* Zip and tar packages, unpacked in memory. The only user of libarchive. */
#ifndef SMVIEW_IMAGE_ARCHIVE_PACKAGE_H
#define SMVIEW_IMAGE_ARCHIVE_PACKAGE_H

#include "base/span.h"
#include "smview/error.h"

/* Any status but SMV_OK from one of these ends the walk, and is its result. */
typedef struct {
    void *context;
    /* Shown each member that starts as a binary or an archive does. It frees `bytes.data`. */
    smv_status (*binary)(void *context, const char *member, span bytes, smv_error *error);
    /* Shown each symbolic or hard link. `target` counts from the same place as `member`. */
    smv_status (*link)(void *context, const char *member, const char *target, smv_error *error);
    /* Shown, in `error`, why a member cannot be unpacked; or the package itself, for NULL. */
    smv_status (*damage)(void *context, const char *member, smv_error *error);
} package_visitor;

/* True for any compressed file too: only unpacking tells whether that is a tar. */
bool package_recognise(span bytes);
/*
 * Walks a recognised package and those inside it, whose members are named "outer/inner".
 * SMV_UNSUPPORTED if it proves to be none; SMV_TOO_LARGE past the limits in smview/modules.h.
 */
smv_status package_walk(span bytes, const package_visitor *visitor, smv_error *error);

#endif
