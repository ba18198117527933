/* Looking for what is wrong in a file's maps, a few functions at a time. */
#ifndef SMVIEW_CHECK_H
#define SMVIEW_CHECK_H

#include "smview/file.h"

SMV_BEGIN_API

/* Findings past these are counted, but not kept. Errors are kept before warnings. */
enum { SMV_MAX_FUNCTION_FINDINGS = 16, SMV_MAX_FINDINGS = 1 << 16 };

typedef enum { SMV_WARNING, SMV_ERROR } smv_severity;

typedef struct {
    smv_severity severity;
    const char *kind;  /* stable: "unsorted-pc"; doc/guide/check.md lists them */
    uint32_t function; /* SMV_NONE for the file as a whole */
    uint32_t row;      /* or SMV_NONE */
    uint32_t bit;      /* in the function's map, or SMV_NONE */
    const char *path;  /* the field, "rows/3/slots"; "" for none */
    /* The cause alone, without the place. It may quote the file, so escape it. */
    const char *message;
} smv_finding;

typedef struct {
    uint32_t functions_done;
    uint32_t function_count;
    uint64_t rows;
    uint64_t errors; /* kept or not */
    uint64_t warnings;
} smv_check_progress;

typedef struct smv_check smv_check;

/* NULL when memory runs out. `file` must outlive it. */
smv_check *smv_check_new(smv_file *file);
void smv_check_free(smv_check *check);

/* Checks up to that many more functions. True while there is more to do. */
bool smv_check_step(smv_check *check, uint32_t functions);
const smv_check_progress *smv_check_status(const smv_check *check);
/* Why it stopped early (no memory, or far more work than the file can justify); else NULL. */
const smv_error *smv_check_error(const smv_check *check);

/* The file's findings come first, then each function's. A step only adds to the end. */
uint32_t smv_check_count(const smv_check *check);
/* Good until the next step; its strings until smv_check_free(). */
const smv_finding *smv_check_at(const smv_check *check, uint32_t finding);

SMV_END_API

#endif
