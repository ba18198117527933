#include "tui/view/records.h"

uint32_t records_cell_at(const smv_map *map, uint32_t bit)
{
    uint32_t leaf = smv_map_leaf_at(map, bit);
    uint32_t parent = leaf == SMV_NONE ? SMV_NONE : smv_map_field(map, leaf)->parent;
    return parent != SMV_NONE && smv_map_field(map, parent)->compound ? parent : leaf;
}

static uint32_t owner_of(const smv_map *map, uint32_t member)
{
    const smv_field *field = smv_map_field(map, member);
    return field->name && field->parent != SMV_NONE ? field->parent : member;
}

static bool share_record(const smv_map *map, uint32_t a, uint32_t b)
{
    uint32_t owner = owner_of(map, a);
    return b != SMV_NONE && owner_of(map, b) == owner &&
           (a - owner) / RECORD_CELLS == (b - owner) / RECORD_CELLS;
}

bool records_at(const smv_map *map, uint32_t bit, bit_record *found)
{
    uint32_t member = records_cell_at(map, bit);
    if (member == SMV_NONE)
        return false;
    uint32_t start = smv_map_field(map, member)->bit, other;
    while (start && share_record(map, member, other = records_cell_at(map, start - 1)))
        start = smv_map_field(map, other)->bit;
    *found = (bit_record){.owner = owner_of(map, member), .bit = start, .end = start};
    while (found->count < RECORD_CELLS &&
           share_record(map, member, other = records_cell_at(map, found->end))) {
        found->cells[found->count++] = other;
        found->end = smv_map_field(map, other)->bit + smv_map_field(map, other)->width;
    }
    return true;
}

void records_narrow(const smv_map *map, bit_record *record, uint32_t only)
{
    const smv_field *field = smv_map_field(map, only);
    *record = (bit_record){only, {only}, 1, field->bit, field->bit + field->width};
}

bool records_alike(const smv_map *map, const bit_record *a, const bit_record *b)
{
    const smv_field *first = smv_map_field(map, a->owner), *second = smv_map_field(map, b->owner);
    bool alone = a->cells[0] == a->owner;
    if (first->parent != second->parent || a->count != b->count ||
        alone != (b->cells[0] == b->owner))
        return false;
    if (alone || first->name || second->name)
        return alone && (first->parent != SMV_NONE || a->owner == b->owner);
    for (unsigned i = 0; i < a->count; i++)
        if (smv_map_field(map, a->cells[i])->kind != smv_map_field(map, b->cells[i])->kind)
            return false;
    return true;
}
