/* The steps of smv_stats_new(). Each is false when memory runs out. */
#ifndef SMVIEW_ANALYSIS_STATS_STATS_H
#define SMVIEW_ANALYSIS_STATS_STATS_H

#include "formats/common/pool.h"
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

/* A map to count. All but the first two are only for maps in one piece. */
typedef struct {
    uint32_t function;
    bool is_read;   /* false without a map, and for one that is known to overlap the next */
    uint32_t users; /* the functions that have this map */
    uint64_t address;
    uint64_t size; /* as its headers claim */
    uint64_t room; /* up to the next map or the end of its table */
} stats_job;

enum { STATS_BATCH = 8 };

/* The maps of neighbouring jobs, read ahead. */
typedef struct {
    smv_map *maps[STATS_BATCH];
    bool ready[STATS_BATCH]; /* the others are read when they are counted */
} stats_batch;

struct smv_survey {
    smv_stats *stats;
    smv_file *file;
    smv_function_share *functions;
    smv_map *map;
    uint64_t effort;       /* for smv_file_afford() */
    atomic_bool exhausted; /* it has refused, so there is no use in reading ahead */
    bool failed;

    uint32_t module, units_done;
    span bytes;              /* of that module, in which its file offsets count */
    byte_pool distinct;      /* its maps or their pieces, so far */
    const format_unit *unit; /* NULL between two */
    ARRAY(stats_job) jobs;   /* if each of its maps is one piece */
    stats_claims claims;     /* if not; its functions are then the jobs */
    uint32_t job_count;
    uint32_t first, end; /* the jobs of the current step */

    unsigned threads;
    stats_batch *batches; /* one for each of parallel_slots() */
};

/* In both ways of counting, `map` is NULL if it was not read, and `fault` NULL if there is none. */
/* whole.c: lists the unit's jobs, and counts what lies before the first map of each table. */
bool stats_plan_whole(smv_survey *survey);
bool stats_count_whole(smv_survey *survey, const stats_job *job, const smv_map *map,
                       const smv_error *fault);
/* pieces.c: for maps that come in several pieces, which they may share. */
bool stats_begin_pieces(smv_survey *survey);
bool stats_count_pieces(smv_survey *survey, uint32_t function, const smv_map *map,
                        const smv_error *fault);
void stats_end_pieces(smv_survey *survey);

/* Counts `count` functions as faulty, and keeps the first fault of the file. */
void stats_add_fault(smv_stats *stats, uint32_t function, uint32_t count, const smv_error *fault);

/* Adds the fields of a sound map to the shares; with `claims`, only their fresh bytes. */
bool stats_add_fields(smv_stats *stats, const smv_map *map, const stats_claims *claims);
/* Adds a sound map to the encodings. For one in pieces, `claims` must be up to date. */
bool stats_add_encodings(smv_survey *survey, uint32_t function, const smv_map *map);
/* Moves the padding behind the other shares, which stay in the order they were met. */
void stats_order_shares(smv_stats *stats);

/* Fills in code sizes, largest functions and packages. Reorders `functions`, one for each. */
bool stats_rank(smv_stats *stats, smv_file *file, smv_function_share *functions);

#endif
