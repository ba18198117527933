/* One function's map: the file's own, with what a spec says in place of what the file says. */
#ifndef SMVIEW_ANALYSIS_EDITS_REPLACEMENT_H
#define SMVIEW_ANALYSIS_EDITS_REPLACEMENT_H

#include "analysis/edits/uses.h"
#include "base/arena.h"
#include "smview/file.h"

/* All zero is empty. Its rows have no `source`. */
typedef struct {
    smv_meaning meaning; /* points into the rest */
    ARRAY(smv_saved) saved;
    ARRAY(smv_row) rows;
    use_array uses;
    ARRAY(smv_note) notes;
} replacement;

/*
 * Fills an empty `map` from `object` and from `own`, which is the function's. The notes' texts go
 * into `text`. False once `error` is filled in; free the map either way.
 */
bool replacement_read(replacement *map, json_t *object, const smv_file *file, uint32_t function,
                      const smv_meaning *own, arena *text, smv_error *error);
void replacement_free(replacement *map);

#endif
