/* Which of the file's functions each function of a spec means. */
#ifndef SMVIEW_ANALYSIS_EDITS_MATCHING_H
#define SMVIEW_ANALYSIS_EDITS_MATCHING_H

#include "base/array.h"
#include "formats/common/spec_values.h"
#include "smview/file.h"

typedef struct {
    uint64_t address;
    const char *name; /* NULL in the index of addresses */
    uint32_t function;
} matching_entry;

typedef ARRAY(matching_entry) matching_index;

/* A function of the spec that fits several, of which `last` is the file's last. */
typedef struct {
    uint32_t position;
    uint32_t last;
} matching_tie;

/* All zero but for `file` is fresh. */
typedef struct {
    smv_file *file;
    matching_index by_address, by_name; /* each is made when it is first needed */
    bool *taken;                        /* for each function */
    ARRAY(matching_tie) ties;
    uint64_t effort;
} matching;

/*
 * Finds the function that `object`, number `position` of the spec, means. Of several that nothing
 * tells apart, it takes the next. These two are false once they have filled in `error`.
 */
bool matching_find(matching *match, json_t *object, uint32_t position, uint32_t *function,
                   smv_error *error);
/* Fails if the spec has only some of such several, as their order then says nothing. */
bool matching_finish(const matching *match, smv_error *error);
void matching_free(matching *match);

#endif
