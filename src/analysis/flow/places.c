/* From the registers and slots that maps name to the places of the analysis, and back. */
#include "analysis/flow/flow.h"

uint32_t flow_register_mask(const smv_register *list)
{
    uint32_t mask = 0;
    for (; *list != ARCH_NO_REGISTER; list++)
        mask |= UINT32_C(1) << *list;
    return mask;
}

flow_place flow_register_place(const dataflow *f, smv_register reg)
{
    if (reg < f->arch->general_count)
        return reg;
    unsigned vector = (unsigned)(reg - f->arch->first_vector);
    return vector < f->arch->vector_count ? PLACE_VECTORS + 2 * vector : SMV_NONE;
}

flow_place flow_slot_place(const dataflow *f, int64_t offset)
{
    if (offset < f->lowest || offset >= f->highest || offset % FLOW_WORD)
        return SMV_NONE;
    return PLACE_SLOTS + (flow_place)((offset - f->lowest) / FLOW_WORD);
}

static bool find_base(const dataflow *f, const flow_value *state, smv_register reg, int64_t *offset)
{
    *offset = -FLOW_WORD;
    return reg == SMV_FRAME_ADDRESS || (reg < f->arch->general_count &&
                                        values_is(&f->values, state[reg], ORIGIN_STACK, offset));
}

bool flow_locate(const dataflow *f, const flow_value *state, smv_location slot, int64_t *offset)
{
    bool known = find_base(f, state, slot.reg, offset);
    *offset += slot.offset;
    return known;
}

flow_place flow_place_of(const dataflow *f, const flow_value *state, smv_location location)
{
    int64_t offset;
    if (location.place == SMV_IN_REGISTER)
        return flow_register_place(f, location.reg);
    return location.place != SMV_IS_CONSTANT && flow_locate(f, state, location, &offset)
               ? flow_slot_place(f, offset)
               : SMV_NONE;
}

bool flow_location_of(const dataflow *f, const flow_value *state, uint32_t row, flow_place place,
                      smv_location *location)
{
    if (place < PLACE_SLOTS) {
        unsigned reg =
            place < PLACE_VECTORS ? place : f->arch->first_vector + (place - PLACE_VECTORS) / 2;
        *location = (smv_location){.reg = (smv_register)reg, .place = SMV_IN_REGISTER};
        return place != PLACE_SPARE;
    }
    smv_register reg = f->map->frame.base;
    int64_t base;
    if (!find_base(f, state, reg, &base))
        return false;
    bool shifts = row != SMV_NONE && reg == f->arch->stack_pointer;
    *location = (smv_location){(int32_t)(flow_slot_offset(f, place) - base), reg, SMV_IN_SLOT,
                               shifts ? f->map->rows[row].shift : 0};
    return true;
}
