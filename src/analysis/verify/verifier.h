/* The inside of an smv_verifier, and what its rules share. Each rule is a file of its own. */
#ifndef SMVIEW_ANALYSIS_VERIFY_VERIFIER_H
#define SMVIEW_ANALYSIS_VERIFY_VERIFIER_H

#include "analysis/flow/paths.h"
#include "analysis/flow/program.h"

enum { VERIFY_MESSAGE = 256 };

/* The instructions that show something, as they are put together. */
typedef struct {
    smv_evidence steps[SMV_MAX_EVIDENCE];
    uint32_t count;
} evidence_list;

typedef struct {
    smv_verify_finding finding;
    char message[VERIFY_MESSAGE];
    evidence_list evidence;
} kept_finding;

/* A place that holds a reference over a safepoint, and is not listed there. */
typedef struct {
    uint32_t safepoint;
    flow_place place;
    flow_value origin;
    uint32_t fill;    /* the event by which the callee puts the reference there, or SMV_NONE */
    flow_path use;    /* how it comes to be used */
    bool only_listed; /* that use is a later row's, and there is no other */

} omission;

struct smv_verifier {
    smv_file *file;
    flow_program *program;
    bool owns_program;
    flow_worker worker;
    dataflow *f; /* the worker's */
    path_finder finder;

    uint32_t function;
    bool analysed;
    ARRAY(uint32_t) row_safepoints; /* by row; SMV_NONE for one that is not judged */
    ARRAY(uint64_t) named, typed;   /* sets of places */
    ARRAY(omission) omissions;
    kept_finding findings[SMV_MAX_FUNCTION_FINDINGS];
    uint32_t count;
    uint64_t errors, warnings; /* kept or not */
};

/* One that shares `program`, which outlives it. */
smv_verifier *verifier_new_in(smv_file *file, flow_program *program);

/*
 * Counts a finding at a safepoint, or for SMV_NONE of the frame. Returns it, for its message and
 * evidence to be written, or NULL if there is no room to keep it.
 */
kept_finding *verifier_report(smv_verifier *v, const char *kind, smv_severity severity,
                              uint32_t safepoint, const smv_location *location);
/* The same for a place, as the safepoint's row would name it. */
kept_finding *verifier_report_place(smv_verifier *v, const char *kind, smv_severity severity,
                                    uint32_t safepoint, flow_place place);
/* The places that the safepoint's row gives one of those roles, each as 1 << smv_role. */
const uint64_t *verifier_named(smv_verifier *v, const flow_safepoint *point, unsigned roles);

/* The rules. */
void verify_offsets(smv_verifier *v);
void verify_frame(smv_verifier *v);
void verify_bogus_roots(smv_verifier *v);
void verify_missing_roots(smv_verifier *v);
void verify_arguments(smv_verifier *v); /* after verify_missing_roots() */
void verify_stack_pointers(smv_verifier *v);
void verify_dead_roots(smv_verifier *v); /* last */

/* missing_root.c: an origin that makes the place's value a reference, or SMV_NONE. */
flow_value verify_reference_in(const smv_verifier *v, flow_place place, flow_value value);
/* Whether a root of the row holds the origin. Where objects stay, that keeps all copies good. */
bool verify_lists_copy(const smv_verifier *v, uint32_t safepoint, flow_value origin);

/* bogus_root.c: an origin that cannot be what the use says, or SMV_NONE. */
flow_value verify_impostor_in(const smv_verifier *v, const flow_value *state, flow_place place,
                              smv_role role);

/* evidence.c. Places are named as at the safepoint, whose row the user has before them. */
typedef struct {
    char text[SMV_LOCATION_TEXT];
} place_name;

/* As the code calls it, where the map has another name. */
place_name evidence_spell(const smv_verifier *v, smv_location location);
place_name evidence_name(const smv_verifier *v, uint32_t safepoint, flow_place place);
__attribute__((format(printf, 5, 6))) void evidence_add(const smv_verifier *v, evidence_list *list,
                                                        uint32_t site, const char *why,
                                                        const char *pattern, ...);
/* Adds the safepoint itself, as one that lists the place or does not. */
void evidence_add_row(const smv_verifier *v, evidence_list *list, uint32_t safepoint,
                      const char *name, bool listed);
void evidence_add_path(const smv_verifier *v, evidence_list *list, uint32_t safepoint,
                       const flow_path *path);
/* Adds how the origin came to be in the place at the safepoint. */
void evidence_add_source(smv_verifier *v, evidence_list *list, uint32_t safepoint, flow_place place,
                         flow_value origin);
/* The offset by which people know an event: its instruction's, or for a listing its row's. */
uint32_t evidence_offset(const smv_verifier *v, uint32_t event);

/* words.c */
/* "the result of the call at +0x1c" */
void words_put_origin(const smv_verifier *v, strbuf *words, flow_value origin);
/* "the row at +0x21 lists it" */
void words_put_proof(const smv_verifier *v, strbuf *words, flow_value origin);
/* "passed to the call" */
const char *words_of_use(const flow_event *use);

#endif
