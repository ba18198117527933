/* The one way to fail at a field of a map. */
#ifndef SMVIEW_FORMATS_COMMON_FAILURE_H
#define SMVIEW_FORMATS_COMMON_FAILURE_H

#include <stdarg.h>

#include "smview/error.h"

/* Each stands for a status and an smv_fault. */
typedef enum {
    MAP_DAMAGED,
    MAP_BAD_INDEX,
    MAP_BAD_REGISTER,
    MAP_TOO_FEW_DERIVED,
    MAP_TOO_LARGE,
    MAP_UNSUPPORTED,
} map_failure;

/* How a message names the place. A map in one piece needs only the first. */
typedef enum {
    PLACE_BIT,            /* "rows/3 at bit 80: CAUSE" */
    PLACE_OFFSET,         /* "rows/3 at file offset 0x4a: CAUSE" */
    PLACE_BIT_AND_OFFSET, /* "rows/3 at bit 80: file offset 0x4a: CAUSE" */
    PLACE_OFFSET_LAST,    /* "rows/3 at bit 80: CAUSE (file offset 0x4a)" */
} place_wording;

/* The field that is to blame. */
typedef struct {
    place_wording wording;
    uint32_t bit;
    uint64_t file_offset;
    char path[SMV_PATH_TEXT];
} map_place;

/* The pattern gives the path. */
__attribute__((format(printf, 4, 5))) map_place
map_place_at(place_wording wording, uint32_t bit, uint64_t file_offset, const char *pattern, ...);

/* Fills in all of `error`, and returns its status. The pattern gives the cause. */
__attribute__((format(printf, 4, 5))) smv_status
map_fail(smv_error *error, map_failure failure, map_place place, const char *pattern, ...);
__attribute__((format(printf, 4, 0))) smv_status map_vfail(smv_error *error, map_failure failure,
                                                           map_place place, const char *pattern,
                                                           va_list arguments);

#endif
