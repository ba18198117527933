/* Finding modules in what the user names: a binary, a package or a folder. */
#ifndef SMVIEW_MODEL_SOURCES_H
#define SMVIEW_MODEL_SOURCES_H

#include "model/file.h"

/* One search. A failure may leave modules and problems that it added; see sources_undo(). */
typedef struct {
    smv_file *file;
    smv_options options;
    bool found;      /* some input had maps, even if it was open already */
    bool other_arch; /* a binary was passed over for its architecture */
} search;

/* How many modules, problems of its own and other names a file had. */
typedef struct {
    uint32_t modules, problems, names;
} sources_mark;

sources_mark sources_mark_of(const smv_file *file);
void sources_undo(smv_file *file, sources_mark mark);

/* Maps the regular file at the source's path. */
smv_status sources_map(module_source *source, smv_error *error);

/* A binary or a package. It takes over the source's bytes, and sets `*foreign` as module_add(). */
smv_status sources_add_bytes(search *s, const module_source *source, bool *foreign,
                             smv_error *error);
/* The same for a source that has no bytes yet. */
smv_status sources_add_file(search *s, module_source *source, bool *foreign, smv_error *error);
smv_status sources_add_folder(search *s, const char *path, smv_error *error);

/* Records a failed member of a package or folder as a problem. Fails if the search must end. */
smv_status sources_step_over(search *s, const module_source *source, bool foreign,
                             smv_error *error);
/* Says that the "package" or "folder" has no maps. */
smv_status sources_none(const search *s, const char *what, smv_error *error);

#endif
