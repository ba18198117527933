/* Edited maps that stand in for a file's own, for smview/verify.h. */
#ifndef SMVIEW_EDITS_H
#define SMVIEW_EDITS_H

#include "smview/verify.h"

SMV_BEGIN_API

typedef struct smv_edits smv_edits;

/*
 * Reads what `dump --json` prints of `file`, perhaps edited, as doc/guide/commands.md describes.
 * NULL on failure, with a message that begins with a JSON path or a line. `spec` is not kept.
 */
smv_edits *smv_edits_read(smv_file *file, const char *spec, size_t size, smv_error *error);
void smv_edits_free(smv_edits *edits);

/* Functions that the spec leaves out keep their maps. It is good until smv_edits_free(). */
const smv_map_source *smv_edits_source(const smv_edits *edits);

SMV_END_API

#endif
