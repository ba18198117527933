/* The table of kinds. A new one is a format and a row here. */
#include "values/kinds.h"

#include "base/error.h"
#include "values/value.h"

static const struct {
    smv_value_kind about;
    const format *format;
} kinds[] = {
    {{"varint", "N", "a number as a Cangjie map stores it", .unit = 1}, &varint_format},
    {{"map", "HEX", "one Cangjie stack map", .unit = 1, .takes_target = true}, &hex_map_format},
    {{"frame-word", "N", "a frame word of Datadog's Java profiler, or type=inlined,bci=42[,raw]",
      .unit = 1},
     &frame_word_format},
    {{"layout", "STRING", "an LLVM data layout", .unit = 8}, &layout_format},
    {{"spirv", "FILE", "a SPIR-V module", .unit = 32, .from_file = true}, &spirv_format},
};

const smv_value_kind *smv_value_kind_at(uint32_t index)
{
    return index < COUNT_OF(kinds) ? &kinds[index].about : NULL;
}

smv_status value_format_for(const char *kind, size_t size, const format **found, smv_error *error)
{
    if (size > SMV_MAX_VALUE)
        return error_set(error, SMV_TOO_LARGE, "larger than the limit of %d MiB",
                         SMV_MAX_VALUE >> 20);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        *found = kinds[i].format;
        if (strcmp(kind, kinds[i].about.name) == 0)
            return SMV_OK;
    }
    return error_set(error, SMV_INVALID, "'%.40s' is not a kind of value", kind);
}

const smv_property *value_properties(const format_unit *unit, uint32_t *count)
{
    *count = 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (unit->format == kinds[i].format) {
            const packed_value *value = unit->state;
            *count = value->properties.count;
            return value->properties.items;
        }
    }
    return NULL;
}
