/* From an address to places in functions. */
#include <inttypes.h>
#include <stdio.h>

#include "analysis/lookup/state.h"

/* The narrowest address space in use on AArch64; a signature may fill the bits above. */
static const uint64_t unsigned_bits = (UINT64_C(1) << 39) - 1;

void spots_add(smv_lookup *lookup, spot at)
{
    lookup->index.out_of_memory |= !ARRAY_PUSH(&lookup->spots, at);
}

bool spots_have_row(smv_lookup *lookup)
{
    for (uint32_t i = 0; i < lookup->spots.count; i++)
        if (rows_include(lookup, lookup->spots.items[i]))
            return true;
    return false;
}

static bool holds(smv_lookup *lookup, spot at)
{
    uint64_t extent = index_extent(&lookup->index, at.function);
    if (extent || at.offset == 0)
        return at.offset == 0 || at.offset < extent;
    /* The last function, of unknown size, reaches at least its last row. */
    const brief_map *map = rows_of(lookup, at.function);
    return rows_before(map, at.offset) < map->count;
}

static void add_spots(smv_lookup *lookup, uint64_t address, uint64_t latest_start, bool rows_only)
{
    index_at_or_before(&lookup->index, latest_start, &lookup->nearby);
    for (uint32_t i = 0; i < lookup->nearby.count; i++) {
        uint64_t start;
        smv_function_address(lookup->file, lookup->nearby.items[i], &start);
        spot at = {lookup->nearby.items[i], address - start};
        if (rows_only ? rows_include(lookup, at) : holds(lookup, at))
            spots_add(lookup, at);
    }
}

static bool find_spots(smv_lookup *lookup, uint64_t address)
{
    lookup->spots.count = 0;
    /* A function that ends in a call has a row at the first byte of the next. */
    if (address)
        add_spots(lookup, address, address - 1, true);
    if (lookup->spots.count == 0)
        add_spots(lookup, address, address, false);
    return lookup->spots.count != 0;
}

const char *spots_at(smv_lookup *lookup, uint64_t address)
{
    bool found = find_spots(lookup, address);
    if (lookup->arch == SMV_ARM && address % 2 && !spots_have_row(lookup)) {
        find_spots(lookup, address - 1);
        return ", without the Thumb bit";
    }
    if (lookup->arch == SMV_AARCH64 && !found && find_spots(lookup, address & unsigned_bits))
        return ", without pointer-authentication bits";
    return "";
}

static const char *origin_name(base_origin origin)
{
    static const char *const names[] = {[BASE_EARLIER] = "from an earlier trace",
                                        [BASE_INFERRED] = "inferred",
                                        [BASE_MAPPED] = "from the mappings",
                                        [BASE_GIVEN] = "given"};
    return names[origin];
}

void spots_at_pc(smv_lookup *lookup, uint64_t pc, char how[HOW_TEXT])
{
    load_base base = lookup->base;
    if (!base.origin)
        snprintf(how, HOW_TEXT, "hex address in the file%s", spots_at(lookup, pc));
    else
        snprintf(how, HOW_TEXT, "hex PC with load base 0x%" PRIx64 " (%s)%s", base.address,
                 origin_name(base.origin),
                 spots_at(lookup, pc - base.address + smv_lowest_address(lookup->file)));
}

void spots_in_module(smv_lookup *lookup, uint64_t address, char how[HOW_TEXT])
{
    uint64_t lowest = smv_lowest_address(lookup->file);
    snprintf(how, HOW_TEXT, "hex address in the file%s", spots_at(lookup, address));
    if (lookup->spots.count == 0 && lowest)
        snprintf(how, HOW_TEXT, "hex offset from the file's lowest address, 0x%" PRIx64 "%s",
                 lowest, spots_at(lookup, lowest + address));
}

void answer_no_address(smv_lookup *lookup, uint64_t address)
{
    if (!smv_part_at(lookup->file, 0)->linked)
        answer_outside(lookup, "this file is not linked, so it has no addresses; use NAME+OFFSET");
    else if (lookup->asked->pc_kind == PC_MODULE)
        answer_outside(lookup, "no function is at 0x%" PRIx64 " in the file", address);
    else if (lookup->base.origin)
        answer_outside(lookup, "no function is at 0x%" PRIx64 " with load base 0x%" PRIx64 " (%s)",
                       address, lookup->base.address, origin_name(lookup->base.origin));
    else
        answer_outside(lookup,
                       "no function is at 0x%" PRIx64 " in the file; for an address in a process, "
                       "give --base or paste the mappings",
                       address);
}
