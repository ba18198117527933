/* The functions of one DWARF unit and the calls that were inlined into them, by address. */
#ifndef SMVIEW_IMAGE_DWARF_SCOPES_H
#define SMVIEW_IMAGE_DWARF_SCOPES_H

#include <elfutils/libdw.h>

#include "image/image.h"

typedef struct scope {
    Dwarf_Die entry;
    uint32_t caller; /* 1 + the index of the scope that it is inlined into; 0 for a function */
} scope;

/* All zero is empty. */
typedef struct {
    ARRAY(scope) scopes; /* callers first */
    ARRAY(struct scope_start) starts;
} scope_index;

/* Each entry and range costs 1 of `effort`. If that or memory runs out, `index` is left empty. */
void scopes_read(scope_index *index, const image *binary, Dwarf_Die unit, size_t *effort);
void scopes_free(scope_index *index);

/* The innermost scope that holds `address`, or NULL. */
scope *scope_at(const scope_index *index, uint64_t address);
/* The one that `inner` is inlined into, or NULL. */
scope *scope_caller(const scope_index *index, const scope *inner);
/* The linkage name, or else the plain one, or NULL. */
const char *scope_name(scope *named);

#endif
