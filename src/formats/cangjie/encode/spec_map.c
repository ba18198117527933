#include "formats/cangjie/encode/spec_map.h"

#include <stdlib.h>

#include "formats/cangjie/encode/tables.h"
#include "formats/cangjie/map/abi.h"

static bool read_saved(void *context, json_t *object, smv_error *error)
{
    spec_map *map = context;
    smv_saved saved;
    return spec_saved(object, map->target.arch, cj_abi_of(map->target)->frame_base, &saved,
                      error) &&
           (ARRAY_PUSH(&map->saved, saved) || spec_no_memory(error));
}

static bool read_location(void *context, json_t *object, smv_error *error)
{
    spec_map *map = context;
    return spec_location(object, map->target.arch, &map->location, error);
}

static bool read_use(void *context, json_t *object, smv_error *error)
{
    spec_map *map = context;
    smv_use use = {.role = (uint8_t)map->role};
    if (map->role == SMV_DERIVED) {
        if (!spec_object(object, "base", read_location, map, error))
            return false;
        use.base = map->location;
        if (!spec_object(object, "location", read_location, map, error))
            return false;
    } else if (!read_location(map, object, error)) {
        return false;
    }
    use.at = map->location;
    return ARRAY_PUSH(&map->uses, use) || spec_no_memory(error);
}

static bool read_row(void *context, json_t *object, smv_error *error)
{
    spec_map *map = context;
    int64_t offset = 0, line = 0;
    if (!spec_integer(object, "offset", SPEC_REQUIRED, 0, UINT32_MAX, &offset, error) ||
        !spec_integer(object, "line", SPEC_OPTIONAL, 0, UINT32_MAX, &line, error))
        return false;
    smv_row row = {
        .offset = (uint64_t)offset, .line = (uint32_t)line, .first_use = map->uses.count};
    for (map->role = SMV_ROOT; map->role <= SMV_STACK_POINTER; map->role++)
        if (!spec_list(object, smv_role_about(map->role)->list_key, read_use, map, error))
            return false;
    row.use_count = map->uses.count - row.first_use;
    return ARRAY_PUSH(&map->rows, row) || spec_no_memory(error);
}

bool spec_map_read(spec_map *map, json_t *function, smv_error *error)
{
    int64_t frame_size = -1;
    map->saved.count = map->rows.count = map->uses.count = 0;
    if (!spec_integer(function, "frame_size", SPEC_OPTIONAL, 0, UINT32_MAX, &frame_size, error) ||
        !spec_list(function, "saved", read_saved, map, error) ||
        !spec_list(function, "safepoints", read_row, map, error))
        return false;
    if (frame_size < 0 && (map->saved.count || map->rows.count))
        return spec_refuse(error, "frame_size",
                           "without one there is no map, so no saved registers or safepoints");
    map->meaning = (smv_meaning){
        .has_frame = frame_size >= 0,
        .frame.size = frame_size < 0 ? 0 : (uint32_t)frame_size,
        .saved = map->saved.items,
        .saved_count = map->saved.count,
        .rows = map->rows.items,
        .row_count = map->rows.count,
        .uses = map->uses.items,
        .use_count = map->uses.count,
    };
    return true;
}

void spec_map_free(spec_map *map)
{
    free(map->saved.items);
    free(map->rows.items);
    free(map->uses.items);
}
