/* A module's other names: a trace may call a library by any link that leads to it. */
#ifndef SMVIEW_MODEL_LINKS_H
#define SMVIEW_MODEL_LINKS_H

#include "model/file.h"

/* A source's names are its own, and those that it leads to if it is a symbolic link on disk. */
bool links_share_name(const file_module *module, const module_source *source);
/* Gives them to `module` and to the slices that share its bytes. False without memory. */
bool links_name_after(smv_file *file, uint32_t module, const module_source *source);
/* Removes the modules' other names, except the first `count` that were added. */
void links_forget_after(smv_file *file, uint32_t count);

typedef struct {
    const char *path;
    const char *target; /* NULL for a binary */
    uint32_t module;    /* of a binary */
} package_entry;

/* The links and binaries of a package, which come in any order. It starts as all zero. */
typedef struct {
    ARRAY(package_entry) entries;
    arena text;
} package_links;

/* These two are false without memory. */
bool links_note(package_links *links, const char *path, const char *target, uint32_t module);
/* Names each module after the links that lead to it. */
bool links_follow(package_links *links, smv_file *file);
void links_free(package_links *links);

#endif
