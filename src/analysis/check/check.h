/* The inside of an smv_check. */
#ifndef SMVIEW_ANALYSIS_CHECK_CHECK_H
#define SMVIEW_ANALYSIS_CHECK_CHECK_H

#include "model/file.h"
#include "smview/check.h"
#include "smview/code.h"
#include "smview/map.h"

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

struct smv_check {
    smv_file *file;
    smv_check_progress progress;
    smv_error error;
    bool started;
    uint32_t problem_count; /* of the file, that are reported */
    uint64_t effort;        /* for smv_file_afford() */
    ARRAY(smv_finding) findings;
    arena text;
    uint32_t measured;           /* functions; `overlaps` is complete once all are */
    ARRAY(map_range) ranges;     /* of the maps so far in the unit being measured */
    ARRAY(map_overlap) overlaps; /* by function */
    uint32_t next_overlap;

    uint32_t function;      /* being checked; SMV_NONE at first, for the file */
    uint32_t first_finding; /* of that function */
    smv_map *map;
    smv_map *fields; /* the same map with its fields, which most functions never need */
    bool fields_read;
    smv_code *code;
};

typedef struct {
    uint32_t row;
    uint32_t bit;
    const char *path; /* NULL for that of the field at `bit` */
} finding_place;

#define NOWHERE ((finding_place){SMV_NONE, SMV_NONE, ""})

/* Adds a finding about the current function. A row of SMV_NONE becomes that of the bit, if any. */
__attribute__((format(printf, 5, 6))) void check_report(smv_check *check, smv_severity severity,
                                                        const char *kind, finding_place place,
                                                        const char *pattern, ...);
/* Notes a lack of memory, which ends the check. Returns `status`. */
smv_status check_note(smv_check *check, smv_status status);
const smv_map *check_fields(smv_check *check);

/* Applies every rule to the current function. */
void check_function(smv_check *check);
/* Measures at least that many more functions. False when memory runs out. */
bool check_find_overlaps(smv_check *check, uint32_t functions);

#endif
