/*
 * Holding maps against the machine code that they describe. doc/guide/verify.md says what can be
 * decided. Offsets count from the function's first byte. `file` must outlive each handle.
 */
#ifndef SMVIEW_VERIFY_H
#define SMVIEW_VERIFY_H

#include "smview/check.h"

SMV_BEGIN_API

enum { SMV_MAX_EVIDENCE = 16 };

/* One instruction on the path that shows a finding. */
typedef struct {
    uint32_t offset; /* of the instruction; for a safepoint, the offset that its row has or lacks */
    uint32_t instruction; /* the offset of the instruction in either case */
    const char *why;      /* stable: "stored"; doc/guide/verify.md lists them */
    char text[80];        /* "stored in [rbp-56]" */
} smv_evidence;

typedef struct {
    smv_severity severity;
    /* Stable: "missing-root", "bogus-root", "frame-mismatch" or "missing-stack-pointer". */
    const char *kind;
    uint32_t function;
    uint32_t row;    /* SMV_NONE for the frame as a whole, and for a safepoint without a row */
    uint32_t offset; /* of the safepoint; SMV_NONE for the frame as a whole */
    bool has_location;
    smv_location location;        /* as a row at `offset` would name it */
    const char *message;          /* the cause, without the function or the offset */
    const smv_evidence *evidence; /* in the order of execution */
    uint32_t evidence_count;
} smv_verify_finding;

/* What the code says to what the map says. */
typedef enum { SMV_AGREES, SMV_DISAGREES, SMV_CANNOT_TELL } smv_agreement;

/* What the code shows of one location at one row. */
typedef struct {
    bool listed;
    smv_agreement verdict;
    char text[400]; /* whole sentences */
    smv_evidence evidence[SMV_MAX_EVIDENCE];
    uint32_t evidence_count;
} smv_root_reason;

/*
 * Maps that stand in for a file's own. `find` gives NULL for a function that keeps its map. It is
 * called from several threads, and what it gives must outlive the handle.
 */
typedef struct {
    const smv_meaning *(*find)(const void *context, uint32_t function);
    const void *context;
} smv_map_source;

/* Verifies one function at a time, and remembers what it learns of callees. For one thread. */
typedef struct smv_verifier smv_verifier;

/* `maps` may be NULL. NULL when memory runs out. */
smv_verifier *smv_verifier_new(smv_file *file, const smv_map_source *maps);
void smv_verifier_free(smv_verifier *verifier);

/*
 * Replaces the findings. `edited`, unless NULL, stands in for the function's map, and must last as
 * long as they are used. Any failure but SMV_NO_MEMORY means that the function is skipped, neither
 * passed nor blamed, and `error` says why. A first call may have to analyse all of the function's
 * callees, which takes up to as long as verifying the file.
 */
smv_status smv_verifier_run(smv_verifier *verifier, uint32_t function, const smv_meaning *edited,
                            smv_error *error);
/* By offset, those of the whole frame first. They are good until the next run. */
uint32_t smv_verifier_count(const smv_verifier *verifier);
const smv_verify_finding *smv_verifier_at(const smv_verifier *verifier, uint32_t finding);
/* After a successful run: why `location` is a root at that row, or why it is not. */
void smv_verifier_explain(smv_verifier *verifier, uint32_t row, smv_location location,
                          smv_root_reason *reason);
/* After a successful run: whether the row was held against the code. */
bool smv_verifier_covers(const smv_verifier *verifier, uint32_t row);

/* Verifies a whole file, or some of its functions, a few at a time and on the file's threads. */
typedef struct smv_verify smv_verify;

typedef struct {
    uint32_t functions_done;
    uint32_t function_count; /* of those asked for, the ones that have a map */
    uint32_t analysed;       /* the others that are done were skipped */
    uint64_t rows;           /* of the analysed functions */
    uint64_t rows_unreached; /* those of them that smv_verifier_covers() denies */
    uint64_t errors;         /* kept or not: the limits are those of check.h */
    uint64_t warnings;
} smv_verify_progress;

typedef struct {
    uint32_t function;
    const char *reason; /* it may quote the file, so escape it */
} smv_skipped;

/* `functions` is copied, and NULL stands for all. `maps` may be NULL. NULL when memory runs out. */
smv_verify *smv_verify_new(smv_file *file, const uint32_t *functions, uint32_t count,
                           const smv_map_source *maps);
void smv_verify_free(smv_verify *verify);

/* Verifies up to that many more functions. True while there is more to do. */
bool smv_verify_step(smv_verify *verify, uint32_t functions);
const smv_verify_progress *smv_verify_status(const smv_verify *verify);
/* Why it stopped early (no memory, or far more work than the file can justify); else NULL. */
const smv_error *smv_verify_error(const smv_verify *verify);

/* Both lists are in the order of the functions. An item is good until the next step. */
uint32_t smv_verify_count(const smv_verify *verify);
const smv_verify_finding *smv_verify_at(const smv_verify *verify, uint32_t finding);
uint32_t smv_verify_skipped_count(const smv_verify *verify);
const smv_skipped *smv_verify_skipped_at(const smv_verify *verify, uint32_t index);

SMV_END_API

#endif
