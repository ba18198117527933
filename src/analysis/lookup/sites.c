/* From an address to places in functions. */
#include "analysis/lookup/state.h"

bool sites_thumb_bit(smv_arch arch, uint64_t pc)
{
    return arch_of(arch)->has_thumb && pc % 2;
}

uint64_t sites_plain_pc(smv_arch arch, uint64_t pc)
{
    return (pc - sites_thumb_bit(arch, pc)) & UINT64_MAX >> (64 - arch_of(arch)->most_address_bits);
}

uint64_t sites_address_bits(smv_arch arch)
{
    return UINT64_MAX >> (64 - arch_of(arch)->least_address_bits);
}

bool sites_have_row(smv_lookup *lookup)
{
    for (uint32_t i = 0; i < lookup->sites.count; i++)
        if (rows_include(lookup, lookup->sites.items[i]))
            return true;
    return false;
}

bool sites_past_end(smv_lookup *lookup, site at)
{
    uint64_t extent = index_extent(&lookup->index, at.function);
    return extent && at.offset > extent && !rows_include(lookup, at);
}

static bool holds(smv_lookup *lookup, site at)
{
    uint64_t extent = index_extent(&lookup->index, at.function);
    if (extent || at.offset == 0)
        return at.offset == 0 || at.offset < extent;
    /* The last function, of unknown size, reaches at least its last row. */
    const brief_map *map = rows_of(lookup, at.function);
    return rows_before(map, at.offset) < map->count || rows_include(lookup, at);
}

static void add_sites(smv_lookup *lookup, const open_module *module, uint64_t address,
                      uint64_t latest_start, bool rows_only)
{
    index_at_or_before(&lookup->index, (uint32_t)(module - lookup->modules), latest_start,
                       &lookup->nearby);
    for (uint32_t i = 0; i < lookup->nearby.count; i++) {
        uint64_t start;
        smv_function_address(lookup->file, lookup->nearby.items[i], &start);
        site at = {lookup->nearby.items[i], address - start};
        if (rows_only ? rows_include(lookup, at) : holds(lookup, at))
            LOOKUP_PUSH(lookup, &lookup->sites, at);
    }
}

static bool find_sites(smv_lookup *lookup, const open_module *module, uint64_t address)
{
    lookup->sites.count = 0;
    /* A function that ends in a call has a row at the first byte of the next. */
    if (address && lookup->asked->kind != PC_FAULT)
        add_sites(lookup, module, address, address - 1, true);
    if (lookup->sites.count == 0)
        add_sites(lookup, module, address, address, false);
    return lookup->sites.count != 0;
}

const char *sites_at(smv_lookup *lookup, const open_module *module, uint64_t address)
{
    bool found = find_sites(lookup, module, address);
    if (sites_thumb_bit(module->arch, address) && !sites_have_row(lookup)) {
        find_sites(lookup, module, address - 1);
        return ", without the Thumb bit";
    }
    uint64_t bare = address & sites_address_bits(module->arch);
    if (!found && bare != address && find_sites(lookup, module, bare))
        return ", without pointer-authentication bits";
    return "";
}

bool sites_inside(const open_module *module, uint64_t address)
{
    address &= sites_address_bits(module->arch);
    /* The last row of a section lies just past it. */
    return module->binary && (image_section_at(module->binary, address) ||
                              image_section_at(module->binary, address - 1));
}
