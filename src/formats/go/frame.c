#include "formats/go/frame.h"

int64_t go_first_slot(const go_layout *layout, go_kind piece, int64_t delta)
{
    return piece == GO_ARGUMENTS
               ? go_arguments_start(delta)
               : go_locals_end(delta) - (int64_t)layout->pieces[piece].width * GO_WORD;
}

bool go_is_scanned(const go_layout *layout, go_kind piece, int64_t delta)
{
    if (piece == GO_ARGUMENTS)
        return (int32_t)go_record_field(&layout->record, GO_ARGUMENT_BYTES) >= GO_WORD;
    return go_locals_end(delta) > layout->record.module->abi->empty_frame;
}

uint32_t go_next_pointer(const go_layout *layout, go_kind piece, uint32_t bitmap, uint32_t bit)
{
    enum { STRIDE = 56 };
    uint32_t width = layout->pieces[piece].width;
    span bytes = span_from(layout->pieces[piece].place.bytes, go_entry_byte(layout, piece, bitmap));
    for (; bit < width; bit += STRIDE) {
        uint64_t bits = span_bits(bytes, bit, width - bit < STRIDE ? width - bit : STRIDE);
        if (bits)
            return bit + (uint32_t)__builtin_ctzll(bits);
    }
    return width;
}

go_object go_object_at(const go_layout *layout, uint32_t number)
{
    span bytes = span_from(layout->pieces[GO_OBJECTS].place.bytes,
                           go_entry_byte(layout, GO_OBJECTS, number));
    return (go_object){(int32_t)span_u32(bytes, 0), (int32_t)span_u32(bytes, 4),
                       (int32_t)span_u32(bytes, 8), span_u32(bytes, 12)};
}

int64_t go_object_slot(go_object object, int64_t delta)
{
    return object.offset + (object.offset < 0 ? go_locals_end(delta) : go_arguments_start(delta));
}

const char *go_unsafe_state(int32_t value)
{
    switch (value) {
    case -1:
        return "safe";
    case -2:
        return "unsafe";
    case -3:
    case -4:
        return "restart";
    case -5:
        return "restart-at-entry";
    default:
        return "unknown";
    }
}
