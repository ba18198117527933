/* The inside of an smv_check. */
#ifndef SMVIEW_ANALYSIS_CHECK_CHECK_H
#define SMVIEW_ANALYSIS_CHECK_CHECK_H

#include "model/file.h"
#include "smview/check.h"
#include "smview/code.h"
#include "smview/map.h"

enum { CHECK_BATCH = 32 };

typedef struct {
    uint64_t address;
    uint32_t size;
    uint32_t function;
} map_range;

/* Where a function's map runs into another's. */
typedef struct {
    uint32_t function;
    uint32_t other;
    uint32_t byte; /* of the function's map, at which the other starts */
} map_overlap;

/* What checking one function came to. */
typedef struct {
    uint64_t errors, warnings; /* kept or not */
    uint64_t effort;           /* for smv_file_afford() */
    uint32_t rows;
    uint32_t findings;
    bool out_of_memory;
} check_result;

/* Neighbouring functions, checked on one thread and not yet added to the totals. */
typedef struct {
    check_result results[CHECK_BATCH];
    uint32_t count;
    ARRAY(smv_finding) findings;
    arena text;
} check_batch;

/* One thread's state for checking a function. */
typedef struct {
    const smv_check *whole;
    smv_file *file;
    smv_map *map;
    smv_map *fields; /* the same map with its fields, which most functions never need */
    smv_code *code;

    uint32_t function;
    bool fields_read;
    check_batch *batch;
    check_result *result;
} checker;

struct smv_check {
    smv_file *file;
    smv_check_progress progress;
    smv_error error;
    bool started;
    uint64_t effort;
    ARRAY(smv_finding) findings;
    arena text;
    uint32_t measured;           /* functions; `overlaps` is complete once all are */
    ARRAY(map_range) ranges;     /* of the maps so far in the unit being measured */
    ARRAY(map_overlap) overlaps; /* by function */

    unsigned threads;
    checker *checkers;    /* one for each thread */
    check_batch *batches; /* one for each of parallel_slots() */
    uint32_t first, end;  /* the functions of the current step */
};

typedef struct {
    uint32_t row;
    uint32_t bit;
    const char *path; /* NULL for that of the field at `bit` */
} finding_place;

#define NOWHERE ((finding_place){SMV_NONE, SMV_NONE, ""})

/* checker.c */
/* Replaces the contents of `batch`. It ends early at a failure, or once it has cost too much. */
void checker_run(checker *check, check_batch *batch, uint32_t first, uint32_t count);
void checker_free(checker *check);
/* Adds a finding about the current function. A row of SMV_NONE becomes that of the bit, if any. */
__attribute__((format(printf, 5, 6))) void check_report(checker *check, smv_severity severity,
                                                        const char *kind, finding_place place,
                                                        const char *pattern, ...);
/* Notes a lack of memory, which ends the check. Returns `status`. */
smv_status check_note(checker *check, smv_status status);
const smv_map *check_fields(checker *check);

/* rules.c: applies every rule to the current function. */
void check_function(checker *check);

/* overlaps.c: measures at least that many more functions. False when memory runs out. */
bool check_find_overlaps(smv_check *check, uint32_t functions);

#endif
