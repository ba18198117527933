#include "formats/common/failure.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"

map_place map_place_at(place_wording wording, uint32_t bit, uint64_t file_offset,
                       const char *pattern, ...)
{
    map_place place = {.wording = wording, .bit = bit, .file_offset = file_offset};
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(place.path, sizeof place.path, pattern, arguments);
    va_end(arguments);
    return place;
}

smv_status map_vfail(smv_error *error, map_failure failure, map_place place, const char *pattern,
                     va_list arguments)
{
    static const struct {
        smv_status status;
        smv_fault fault;
    } meanings[] = {
        [MAP_DAMAGED] = {SMV_DAMAGED, SMV_FAULT_OTHER},
        [MAP_BAD_INDEX] = {SMV_DAMAGED, SMV_FAULT_INDEX},
        [MAP_BAD_REGISTER] = {SMV_DAMAGED, SMV_FAULT_REGISTER},
        [MAP_TOO_FEW_DERIVED] = {SMV_DAMAGED, SMV_FAULT_DERIVED},
        [MAP_TOO_LARGE] = {SMV_TOO_LARGE, SMV_FAULT_OTHER},
        [MAP_UNSUPPORTED] = {SMV_UNSUPPORTED, SMV_FAULT_OTHER},
    };
    smv_status status = meanings[failure].status;
    char cause[sizeof error->message], bit[32], offset[32];
    vsnprintf(cause, sizeof cause, pattern, arguments);
    snprintf(bit, sizeof bit, "bit %" PRIu32, place.bit);
    snprintf(offset, sizeof offset, "file offset 0x%" PRIx64, place.file_offset);
    if (place.wording == PLACE_BIT_AND_OFFSET)
        error_format(error, status, "%s at %s: %s: %s", place.path, bit, offset, cause);
    else if (place.wording == PLACE_OFFSET_LAST)
        error_format(error, status, "%s at %s: %s (%s)", place.path, bit, cause, offset);
    else
        error_format(error, status, "%s at %s: %s", place.path,
                     place.wording == PLACE_BIT ? bit : offset, cause);
    error->fault = meanings[failure].fault;
    memcpy(error->path, place.path, sizeof error->path);
    error->bit = place.bit;
    return status;
}

smv_status map_fail(smv_error *error, map_failure failure, map_place place, const char *pattern,
                    ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    smv_status status = map_vfail(error, failure, place, pattern, arguments);
    va_end(arguments);
    return status;
}
