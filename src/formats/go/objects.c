#include "formats/go/objects.h"

#include <inttypes.h>
#include <stdio.h>

#include "formats/go/frame.h"

bool go_is_reflect_stub(const go_record *record)
{
    /* A wrapper for the other calling convention can have the same name, but knows its size. */
    return (int32_t)go_record_field(record, GO_ARGUMENT_BYTES) == INT32_MIN &&
           (go_is_called(record, "reflect.makeFuncStub") ||
            go_is_called(record, "reflect.methodValueCall"));
}

/*
 * A stub's highest local is an abi.RegArgs: the integer and float argument registers, the integer
 * ones again as pointers, and a bitmap that pads to a word.
 */
static go_object saved_registers(const go_abi *abi)
{
    int32_t size = (2 * abi->integer_registers + abi->float_registers + 1) * GO_WORD;
    return (go_object){.offset = -size, .size = size};
}

uint32_t go_object_count(const go_layout *layout)
{
    return go_is_reflect_stub(&layout->record) ? 1 : layout->pieces[GO_OBJECTS].count;
}

smv_status go_object_use(const go_layout *layout, uint32_t number, smv_use *use, smv_error *error)
{
    bool stub = go_is_reflect_stub(&layout->record);
    go_object object =
        stub ? saved_registers(layout->record.module->abi) : go_object_at(layout, number);
    go_kind piece = stub ? GO_RECORD : GO_OBJECTS;
    uint64_t byte = stub ? go_record_offset(&layout->record, GO_ARGUMENT_BYTES)
                         : go_entry_byte(layout, GO_OBJECTS, number);
    int64_t slot = go_object_slot(object, layout->frame_size);
    if (slot < 0 || slot > INT32_MAX) {
        char step[32];
        snprintf(step, sizeof step, "%" PRIu32 "/%s", number, go_kinds[GO_OBJECT_OFFSET].name);
        return map_fail(
            error, MAP_DAMAGED,
            go_place(layout, piece, byte, stub ? go_kinds[GO_ARGUMENT_BYTES].name : step),
            "an object at %" PRId32 " lies outside the frame of %" PRIu32 " bytes", object.offset,
            layout->frame_size);
    }
    *use = (smv_use){.at = {(int32_t)slot, layout->sp, SMV_IN_SLOT, 0},
                     .size = (uint32_t)object.size,
                     .bit = layout->pieces[piece].bit + (uint32_t)byte * 8,
                     .role = SMV_STACK_OBJECT};
    return SMV_OK;
}
