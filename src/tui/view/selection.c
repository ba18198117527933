#include "tui/view/selection.h"

#include "base/search.h"

uint32_t row_from(const smv_meaning *meaning, uint64_t offset)
{
    uint32_t at;
    SEARCH(at, 0, meaning->row_count, meaning->rows[at].offset < offset);
    return at;
}

uint32_t row_holding(const smv_meaning *meaning, uint64_t offset)
{
    uint32_t row = row_from(meaning, offset);
    if (row < meaning->row_count && smv_row_holds(&meaning->rows[row], offset))
        return row;
    /* A range starts earlier, and a damaged map's rows may be out of order. */
    for (row = 0; row < meaning->row_count; row++)
        if (smv_row_holds(&meaning->rows[row], offset))
            return row;
    return SMV_NONE;
}

uint32_t row_use_of(const smv_meaning *meaning, uint32_t row, smv_location location, smv_use *use)
{
    for (uint32_t i = 0; i < smv_row_use_count(meaning, row); i++)
        if (smv_row_use(meaning, row, i, use) && smv_location_compare(use->at, location) == 0)
            return i;
    return SMV_NONE;
}

bool row_first_use(const smv_meaning *meaning, uint32_t row, smv_use *use)
{
    for (uint32_t i = 0; i < smv_row_use_count(meaning, row); i++)
        if (smv_row_use(meaning, row, i, use))
            return true;
    return false;
}

uint32_t row_field(const smv_map *map, uint32_t row)
{
    const smv_row *safepoint = &smv_map_meaning(map)->rows[row];
    return smv_map_field_within(map, safepoint->bit, safepoint->width);
}

static selection at_row(selection at, const smv_map *map, uint32_t row)
{
    const smv_meaning *meaning = smv_map_meaning(map);
    at.on_instruction = false;
    at.has_pc = row < meaning->row_count;
    at.row = at.has_pc ? row : SMV_NONE;
    at.pc = at.has_pc ? meaning->rows[row].offset : 0;
    return at;
}

static selection select_row(selection at, const smv_map *map, uint32_t row)
{
    at = at_row(at, map, row);
    at.field = at.has_pc ? row_field(map, row) : SMV_NONE;
    at.bit = at.has_pc ? smv_map_meaning(map)->rows[row].bit : 0;
    return at;
}

static selection select_pc(selection at, const smv_map *map, uint64_t pc)
{
    at = select_row(at, map, row_holding(smv_map_meaning(map), pc));
    at.has_pc = true;
    at.pc = pc;
    return at;
}

static selection select_field(selection at, const smv_map *map, uint32_t field)
{
    at.has_location = false;
    at.field = field < smv_map_field_count(map) ? field : SMV_NONE;
    if (at.field == SMV_NONE)
        return at;
    const smv_field *chosen = smv_map_field(map, field);
    at.bit = chosen->bit;
    return chosen->row == SMV_NONE ? at : at_row(at, map, chosen->row);
}

/* A bit of a mask or bitmap also selects the register or slot that it names. */
static selection select_bit(selection at, const smv_map *map, uint32_t bit)
{
    const smv_meaning *meaning = smv_map_meaning(map);
    at = select_field(at, map, smv_map_leaf_at(map, bit));
    at.bit = bit;
    for (uint32_t i = 0; !at.has_location && i < meaning->use_count; i++) {
        at.has_location = meaning->uses[i].bit == bit;
        at.location = smv_location_usual(meaning->uses[i].at);
    }
    return at;
}

/* The bit that names a location: for this row if any does, else for the prologue or any row. */
static uint32_t naming_bit(const smv_meaning *meaning, uint32_t row, smv_location location)
{
    smv_use use;
    if (row_use_of(meaning, row, location, &use) != SMV_NONE)
        return use.bit;
    for (uint32_t i = 0; i < meaning->saved_count; i++)
        if (smv_location_compare(meaning->saved[i].slot, location) == 0)
            return meaning->saved[i].bit;
    for (uint32_t i = 0; i < meaning->use_count; i++)
        if (smv_location_compare(meaning->uses[i].at, location) == 0)
            return meaning->uses[i].bit;
    return SMV_NONE;
}

static selection select_location(selection at, const smv_map *map, smv_location location)
{
    uint32_t bit = naming_bit(smv_map_meaning(map), at.row, location);
    if (bit != SMV_NONE) {
        at.field = smv_map_leaf_at(map, bit);
        at.bit = bit;
    }
    at.has_location = true;
    at.location = smv_location_usual(location);
    return at;
}

static selection select_function(const smv_map *map, uint32_t function)
{
    selection at = select_row((selection){.function = function}, map, 0);
    const smv_error *error = smv_map_error(map);
    uint32_t count = smv_map_field_count(map);
    if (error && *error->path && count) {
        uint32_t faulty = smv_map_leaf_at(map, error->bit);
        return select_field(at, map, faulty == SMV_NONE ? count - 1 : faulty);
    }
    return at.row == SMV_NONE ? select_field(at, map, 0) : at;
}

selection selection_apply(selection at, const smv_map *map, choice chosen)
{
    uint32_t number = (uint32_t)chosen.value;
    switch (chosen.kind) {
    case SELECT_FUNCTION:
        return select_function(map, number);
    case SELECT_ROW:
        return select_row(at, map, number);
    case SELECT_PC:
    case SELECT_INSTRUCTION:
        at = select_pc(at, map, chosen.value);
        at.on_instruction = chosen.kind == SELECT_INSTRUCTION;
        return at;
    case SELECT_FIELD:
        return select_field(at, map, number);
    case SELECT_BIT:
        return select_bit(at, map, number);
    case SELECT_LOCATION:
        return select_location(at, map, chosen.location);
    default:
        return at;
    }
}
