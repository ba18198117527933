#include "formats/cangjie/map/places.h"

#include <inttypes.h>

enum { CHUNK = 56, RUN_HEAD = 2 };

static uint32_t smaller(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

cj_token cj_token_at(span bytes, uint32_t bit, uint32_t end)
{
    uint32_t left = end - bit;
    if (span_bits(bytes, bit, 1)) {
        uint32_t width = smaller(CJ_GROUP_SLOTS, left - 1);
        return (cj_token){CJ_LITERAL, 1 + width, (uint32_t)span_bits(bytes, bit + 1, width), 1};
    }
    if (left < RUN_HEAD + CJ_TAG_WIDTH)
        return (cj_token){.kind = CJ_END, .width = left};
    cj_varint count = cj_varint_at(bytes, bit + RUN_HEAD);
    if (RUN_HEAD + count.width > left)
        return (cj_token){.kind = CJ_CUT_SHORT, .width = left};
    if (count.value == 0)
        return (cj_token){.kind = CJ_END, .width = left};
    return (cj_token){CJ_RUN, RUN_HEAD + count.width, (uint32_t)span_bits(bytes, bit + 1, 1),
                      count.value};
}

int32_t cj_slot_base(const cj_layout *layout, uint32_t index)
{
    uint32_t bit = cj_entry_bit(&layout->tables[CJ_SLOTS], index);
    return (int32_t)sign_extend(span_bits(layout->source->bytes, bit, layout->base_width),
                                layout->base_width);
}

void cj_places_begin(cj_places *places, const cj_layout *layout, uint32_t register_index,
                     uint32_t slot_index, uint64_t *effort, smv_error *error)
{
    *places = (cj_places){.layout = layout, .error = error};
    places->effort = effort;
    if (register_index) {
        const cj_table *masks = &layout->tables[CJ_REGISTERS];
        places->register_index = register_index;
        places->mask =
            span_bits(layout->source->bytes, cj_entry_bit(masks, register_index), masks->width);
    }
    if (slot_index) {
        const cj_table *slots = &layout->tables[CJ_SLOTS];
        places->slot_index = slot_index;
        places->base = cj_slot_base(layout, slot_index);
        places->next_bit = cj_entry_bit(slots, slot_index) + layout->base_width;
        places->end_bit = cj_entry_bit(slots, slot_index) + slots->width;
    }
}

static bool stop(cj_places *places, map_failure failure, cj_column table, uint32_t bit,
                 const char *cause)
{
    map_place place =
        map_place_at(PLACE_BIT, bit, 0, "%s/%" PRIu32, cj_kinds[CJ_TABLE + table].name,
                     table == CJ_REGISTERS ? places->register_index : places->slot_index);
    places->status = map_fail(places->error, failure, place, "%s", cause);
    return false;
}

static bool next_register(cj_places *places)
{
    const cj_layout *layout = places->layout;
    unsigned position = (unsigned)__builtin_ctzll(places->mask);
    places->mask &= places->mask - 1;
    places->position = position;
    places->bit = cj_entry_bit(&layout->tables[CJ_REGISTERS], places->register_index) + position;
    if (position >= layout->abi->register_count)
        return stop(places, MAP_BAD_REGISTER, CJ_REGISTERS, places->bit,
                    "it names a register that this target lacks");
    places->at = (smv_location){.reg = layout->abi->registers[position]};
    return true;
}

/* Reads on until there are slots to give. */
static bool refill(cj_places *places)
{
    span bytes = places->layout->source->bytes;
    while (!places->pending && !places->ones) {
        uint32_t bit = places->next_bit;
        if (bit >= places->end_bit)
            return false;
        if (++*places->effort > CJ_MAX_EFFORT)
            return stop(places, MAP_TOO_LARGE, CJ_SLOTS, bit,
                        "the bitmaps of all rows add up to more than the limit");
        places->pending_position = places->next_position;
        if (!places->layout->run_length) {
            uint32_t width = smaller(CHUNK, places->end_bit - bit);
            places->pending = span_bits(bytes, bit, width);
            places->pending_bit = bit;
            places->next_bit += width;
            places->next_position += width;
            continue;
        }
        cj_token token = cj_token_at(bytes, bit, places->end_bit);
        if (token.kind == CJ_CUT_SHORT)
            return stop(places, MAP_DAMAGED, CJ_SLOTS, bit,
                        "the bitmap ends inside the count of a run");
        uint64_t covered = (uint64_t)token.groups * CJ_GROUP_SLOTS;
        places->pending = token.kind == CJ_LITERAL ? token.value : 0;
        places->ones = token.kind == CJ_RUN && token.value ? covered : 0;
        places->pending_bit = bit + 1;
        places->next_bit += token.width;
        places->next_position += covered;
    }
    return true;
}

bool cj_places_next(cj_places *places)
{
    if (places->mask)
        return next_register(places);
    if (!refill(places))
        return false;
    unsigned step = 0;
    if (places->ones) {
        places->ones--;
        places->position = places->pending_position++;
    } else {
        step = (unsigned)__builtin_ctzll(places->pending);
        places->pending &= places->pending - 1;
        places->position = places->pending_position + step;
    }
    places->bit = places->pending_bit + step;

    const cj_layout *layout = places->layout;
    uint64_t room = (uint64_t)((int64_t)places->base - INT32_MIN);
    if (places->position > room || places->position * layout->source->target.slot_size > room)
        return stop(places, MAP_DAMAGED, CJ_SLOTS, places->bit,
                    "a slot lies more than 2 GiB below the base");
    int64_t offset = places->base - (int64_t)places->position * layout->source->target.slot_size;
    places->at = (smv_location){(int32_t)offset, layout->abi->frame_base, SMV_IN_SLOT, 0};
    return true;
}

uint32_t cj_root_count(const cj_layout *layout, uint32_t row, uint64_t *effort)
{
    uint64_t registers = cj_row_index(layout, row, CJ_REGISTERS);
    uint64_t slots = cj_row_index(layout, row, CJ_SLOTS);
    smv_error ignored;
    cj_places roots;
    cj_places_begin(&roots, layout,
                    cj_has_entry(layout, CJ_REGISTERS, registers) ? (uint32_t)registers : 0,
                    cj_has_entry(layout, CJ_SLOTS, slots) ? (uint32_t)slots : 0, effort, &ignored);
    uint32_t count = 0;
    while (count < SMV_MAX_ROW_USES && ++*effort < CJ_MAX_EFFORT && cj_places_next(&roots))
        count++;
    return count;
}
