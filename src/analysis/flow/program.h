/*
 * What is known of a file's functions as callees. Each is summarised after those that it calls.
 * Functions that call each other in a circle know only whether the others return, so a summary is
 * the same whichever function was asked for first. Threads may share a program, but not a worker.
 */
#ifndef SMVIEW_ANALYSIS_FLOW_PROGRAM_H
#define SMVIEW_ANALYSIS_FLOW_PROGRAM_H

#include "analysis/flow/flow.h"
#include "smview/map.h"
#include "smview/verify.h"

typedef struct flow_program flow_program;

/* All zero before its first use. */
typedef struct {
    dataflow f;
    smv_map *map;
    uint64_t reading; /* the steps that its map took */
} flow_worker;

/* `maps` may be NULL. NULL when memory runs out. */
flow_program *program_new(smv_file *file, const smv_map_source *maps);
void program_free(flow_program *program);
void worker_free(flow_worker *worker);

/*
 * Leaves the function's analysis in worker->f, whose `error` says why it failed. `edited`, unless
 * NULL, stands in for its map.
 */
smv_status program_analyse(flow_program *program, flow_worker *worker, uint32_t function,
                           const smv_meaning *edited);
/* Counts the last analysis, for a walk over many functions. Those of callees count by themselves.
 */
void program_charge(flow_program *program, const flow_worker *worker);
/* SMV_TOO_LARGE once all the analyses have cost more than the file can justify. */
smv_status program_afford(flow_program *program, smv_error *error);

#endif
