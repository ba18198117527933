/* A record's locations, sorted into roles. */
#ifndef SMVIEW_FORMATS_LLVM_USES_H
#define SMVIEW_FORMATS_LLVM_USES_H

#include "formats/llvm/map.h"

typedef struct {
    const llvm_map *map;
    llvm_record record;
    llvm_reading reading;
    uint32_t bit;     /* the record's first */
    int32_t shift;    /* of the slots that count from the stack pointer */
    uint64_t *effort; /* counts the roots that are read again, over all rows of the map */
} llvm_row;

/* For a record whose locations are sound. Sets `count`, whether or not the sink takes uses. */
smv_status llvm_report_uses(const llvm_row *row, const map_sink *sink, uint32_t *count);
/* The references in one location of a pair: more than one if it is a spilled vector. */
uint32_t llvm_lanes(llvm_location location);

#endif
