/* One module of an open file: the bytes of a binary or an archive, and the maps found in them. */
#ifndef SMVIEW_MODEL_MODULE_H
#define SMVIEW_MODEL_MODULE_H

#include <sys/types.h>

#include "formats/common/format.h"
#include "smview/modules.h"

/* Where a module's bytes come from. */
typedef struct {
    const char *path;
    const char *member;
    span bytes;
    enum { BYTES_BORROWED, BYTES_MAPPED, BYTES_ALLOCATED } owner;
    bool on_disk; /* the next two are those of `path` */
    dev_t device;
    ino_t inode;
    bool added;
    bool in_folder;
} module_source;

static inline smv_problem_place module_place(const module_source *source)
{
    if (!source->added)
        return SMV_IN_FILE;
    return source->in_folder || source->member ? SMV_IN_FOUND : SMV_IN_ADDED;
}

typedef struct {
    smv_module about;
    module_source source;
    image_set images;
    ARRAY(const char *) other_names;
} file_module;

/*
 * Appends a module with its units, and takes over the source's bytes whatever the result. `value`
 * is the one format that reads them, or NULL to let the options and the bytes say. A failure is
 * SMV_NOT_FOUND for a binary without maps, and sets `*foreign` for a file of a kind or for a
 * machine that is not read. Its message does not name the source.
 */
smv_status module_add(smv_file *file, const module_source *source, const format *value,
                      const smv_options *options, bool *foreign, smv_error *error);
/* Frees all but the first `count` modules, and their units. */
void module_drop_after(smv_file *file, uint32_t count);
void module_release_bytes(const module_source *source);

#endif
