#include "tui/view/links.h"

static void add_links_between(links *found, const smv_map *map, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end && found->count < LINKS_MAX; i++) {
        const smv_field *field = smv_map_field(map, i);
        if (field->link_width) {
            found->ranges[found->count].bit = field->link_bit;
            found->ranges[found->count++].width = field->link_width;
        }
    }
}

void links_from(links *found, const smv_map *map, uint32_t field)
{
    found->count = 0;
    if (field == SMV_NONE)
        return;
    const smv_field *from = smv_map_field(map, field);
    if (!from->leaf && from->parent == SMV_NONE)
        return;
    add_links_between(found, map, field, from->end);
    for (unsigned i = 0, direct = found->count; i < direct; i++) {
        uint32_t first = smv_map_leaf_at(map, found->ranges[i].bit);
        uint32_t last = smv_map_leaf_at(map, found->ranges[i].bit + found->ranges[i].width - 1);
        if (last != SMV_NONE)
            add_links_between(found, map, first, last + 1);
    }
}

bool links_overlap(const links *found, uint32_t bit, uint32_t width)
{
    for (unsigned i = 0; i < found->count; i++)
        if (bit < found->ranges[i].bit + found->ranges[i].width &&
            found->ranges[i].bit < bit + width)
            return true;
    return false;
}

uint32_t links_entry_of(const smv_map *map, uint32_t field)
{
    uint32_t entry = SMV_NONE;
    for (; field != SMV_NONE; field = smv_map_field(map, field)->parent)
        if (!smv_map_field(map, field)->name && smv_map_field(map, field)->row == SMV_NONE)
            entry = field;
    return entry;
}

bool links_mark_row(const smv_map *map, const selection *at, uint32_t row)
{
    if (at->has_location)
        return row_use_of(smv_map_meaning(map), row, at->location, &(smv_use){0}) != SMV_NONE;
    uint32_t entry = links_entry_of(map, at->field);
    if (entry == SMV_NONE)
        return false;
    links found;
    links_from(&found, map, row_field(map, row));
    return links_overlap(&found, smv_map_field(map, entry)->bit, smv_map_field(map, entry)->width);
}
