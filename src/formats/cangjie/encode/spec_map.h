/* The members of a function that say what its map means. */
#ifndef SMVIEW_FORMATS_CANGJIE_ENCODE_SPEC_MAP_H
#define SMVIEW_FORMATS_CANGJIE_ENCODE_SPEC_MAP_H

#include "base/array.h"
#include "formats/common/spec_values.h"
#include "smview/types.h"

/* All zero but for `target` is empty. It is reused from function to function. */
typedef struct {
    smv_target target;
    smv_meaning meaning; /* points into the arrays */
    ARRAY(smv_saved) saved;
    ARRAY(smv_row) rows;
    ARRAY(smv_use) uses;
    smv_role role; /* of the list being read */
    smv_location location;
} spec_map;

/* Reads frame_size, saved and safepoints into `map->meaning`. False once `error` is filled in. */
bool spec_map_read(spec_map *map, json_t *function, smv_error *error);
void spec_map_free(spec_map *map);

#endif
