#include "formats/cangjie/encode/slots.h"

#include "formats/cangjie/encode/numbers.h"

enum {
    GROUP_SLOTS = 31,
    FULL_GROUP = INT32_MAX,
    LARGEST_PLAIN_FRAME = 1024, /* up to here the compiler does not try run-length */
};

/* One entry. Work follows its set bits, as a bitmap can be millions of bits wide. */
typedef struct {
    span offsets;
    uint32_t count;
    int64_t base;
    unsigned slot_size;
} slot_entry;

static int64_t offset_at(span offsets, uint32_t index)
{
    return sign_extend(span_u32(offsets, (uint64_t)index * 4), 32);
}

static slot_entry entry_of(const cj_tables *tables, uint32_t number)
{
    span offsets = byte_pool_value(&tables->slots, number);
    return (slot_entry){offsets, (uint32_t)(offsets.size / 4), offset_at(offsets, 0),
                        tables->target.slot_size};
}

static uint32_t set_bit(const slot_entry *entry, uint32_t index)
{
    return (uint32_t)((entry->base - offset_at(entry->offsets, index)) / entry->slot_size);
}

static void put_plain(bit_cursor *cursor, const slot_entry *entry)
{
    for (uint32_t i = 0, written = 0; i < entry->count; i++) {
        uint32_t bit = set_bit(entry, i);
        cursor_put_zeros(cursor, SMV_GROUP_SLOTS, bit - written);
        cursor_put(cursor, SMV_GROUP_SLOTS, 1, 1);
        written = bit + 1;
    }
}

static void put_fill(bit_cursor *cursor, bool ones, uint32_t groups)
{
    if (!groups)
        return;
    cursor_put(cursor, SMV_GROUP_SLOTS, 0, 1);
    cursor_put(cursor, SMV_GROUP_SLOTS, ones, 1);
    cj_put_varint(cursor, SMV_GROUP_SLOTS, groups);
}

static void put_run_length(bit_cursor *cursor, const slot_entry *entry)
{
    uint32_t next_group = 0;
    uint32_t full_groups = 0; /* just before next_group, and not yet written */
    for (uint32_t i = 0; i < entry->count;) {
        uint32_t group = set_bit(entry, i) / GROUP_SLOTS;
        uint32_t bits = 0;
        for (; i < entry->count && set_bit(entry, i) / GROUP_SLOTS == group; i++)
            bits |= UINT32_C(1) << set_bit(entry, i) % GROUP_SLOTS;
        if (group != next_group || bits != FULL_GROUP) {
            put_fill(cursor, true, full_groups);
            put_fill(cursor, false, group - next_group);
            full_groups = 0;
        }
        if (bits == FULL_GROUP) {
            full_groups++;
        } else {
            cursor_put(cursor, SMV_GROUP_SLOTS, 1, 1);
            cursor_put(cursor, SMV_GROUP_SLOTS, bits,
                       i == entry->count ? cj_width_of(bits) : GROUP_SLOTS);
        }
        next_group = group + 1;
    }
    put_fill(cursor, true, full_groups);
}

static uint32_t widest(const cj_tables *tables, void (*put)(bit_cursor *, const slot_entry *))
{
    uint64_t width = 1;
    for (uint32_t number = 1; number <= byte_pool_count(&tables->slots); number++) {
        slot_entry entry = entry_of(tables, number);
        bit_cursor counter = cursor_counting(NULL);
        put(&counter, &entry);
        if (counter.bit > width)
            width = counter.bit;
    }
    return (uint32_t)width;
}

cj_slot_shape cj_choose_slot_shape(const cj_tables *tables)
{
    cj_slot_shape shape = {.base_width = 8, .bitmap_width = widest(tables, put_plain)};
    for (uint32_t number = 1; number <= byte_pool_count(&tables->slots); number++) {
        int64_t base = entry_of(tables, number).base;
        while (sign_extend((uint64_t)base, shape.base_width) != base)
            shape.base_width *= 2;
    }
    if (tables->frame_size > LARGEST_PLAIN_FRAME) {
        uint32_t width = widest(tables, put_run_length);
        shape.run_length = width < shape.bitmap_width;
        if (shape.run_length)
            shape.bitmap_width = width;
    }
    return shape;
}

void cj_put_slot_table(bit_cursor *cursor, const cj_tables *tables, cj_slot_shape shape)
{
    cj_put_varint(cursor, SMV_GROUP_SLOTS, byte_pool_count(&tables->slots));
    cj_put_varint(cursor, SMV_GROUP_SLOTS, shape.base_width);
    cj_put_varint(cursor, SMV_GROUP_SLOTS, shape.bitmap_width);
    for (uint32_t number = 1; number <= byte_pool_count(&tables->slots); number++) {
        slot_entry entry = entry_of(tables, number);
        cursor_put(cursor, SMV_GROUP_SLOTS, (uint64_t)entry.base, shape.base_width);
        uint64_t end = cursor->bit + shape.bitmap_width;
        (shape.run_length ? put_run_length : put_plain)(cursor, &entry);
        cursor_put_zeros(cursor, SMV_GROUP_SLOTS, end - cursor->bit);
    }
}
