/* The steps of smv_stats_new(). Each is false when memory runs out. */
#ifndef SMVIEW_ANALYSIS_STATS_STATS_H
#define SMVIEW_ANALYSIS_STATS_STATS_H

#include "model/file.h"
#include "smview/map.h"
#include "smview/stats.h"

/* A byte of the file, for maps that share pieces. */
typedef struct {
    bool claimed : 1;
    bool referenced : 1; /* the entry that starts here */
    bool shared : 1;
} stats_byte;

typedef struct {
    stats_byte *bytes;
    size_t size;
    ARRAY(bool) fresh; /* for each byte of the current map: no earlier map has it */
} stats_claims;

typedef struct {
    uint64_t address;
    uint64_t size;
    uint32_t function;
    bool found;
    bool listed;
} stats_extent;

typedef struct {
    smv_stats *stats;
    smv_file *file;
    smv_map *map;
    smv_function_share *functions;
    span bytes; /* of the current module, in which its file offsets count */
    const format_unit *unit;
    ARRAY(stats_extent) extents; /* of that unit's maps, if each is one piece */
    stats_claims claims;         /* if not */
    uint64_t effort;             /* for smv_file_afford() */
} stats_survey;

/* Adds a part whose maps come in several pieces. */
bool stats_add_pieces(stats_survey *survey, const smv_part *part);
/* Counts `count` functions as faulty, and keeps the first fault of the file. */
void stats_add_fault(smv_stats *stats, uint32_t function, uint32_t count, const smv_error *fault);

/* Adds the fields of a sound map to the shares; with `claims`, only their fresh bytes. */
bool stats_add_fields(smv_stats *stats, const smv_map *map, const stats_claims *claims);
/* Moves the padding behind the other shares, which stay in the order they were met. */
void stats_order_shares(smv_stats *stats);

/* Fills in code sizes, largest functions and packages. Reorders `functions`, one for each. */
bool stats_rank(smv_stats *stats, smv_file *file, smv_function_share *functions);

#endif
