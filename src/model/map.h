/* What the library's own analyses can ask of an smv_map, beyond the public header. */
#ifndef SMVIEW_MODEL_MAP_H
#define SMVIEW_MODEL_MAP_H

#include "smview/map.h"

/* A handle whose memory stays small: it refuses a map with more locations, notes or fields. */
smv_map *map_new_small(uint32_t most_items);

#endif
