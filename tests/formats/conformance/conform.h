/* The promises that every format makes to the rest of smview, held against one open file. */
#ifndef SMVIEW_TESTS_CONFORM_H
#define SMVIEW_TESTS_CONFORM_H

#include "model/file.h"
#include "smview/map.h"

/* How much of one format was looked at, so that a run over nothing cannot pass. */
typedef struct {
    uint64_t maps, fields, links, lookups;
    uint64_t damaged; /* maps that failed to read, as only those of a cut file may */
} tally;

typedef struct {
    const char *path;
    const char *planted; /* see plant_fault(); NULL for none */
    char cut[96];        /* how the file was cut short; "" while it is whole */
    smv_file *file;
    smv_file *fresh; /* the same bytes, only for lookups: no decode has filled its caches */
    smv_map *map;    /* that of `function`, with fields */
    uint32_t function;
    tally *seen;
    unsigned faults;
} trial;

/* Unless `holds`, counts a fault and says which promise is broken. Returns `holds`. */
__attribute__((format(printf, 3, 4))) bool expect(trial *t, bool holds, const char *pattern, ...);

/* Checks up to `most` functions, evenly spread. */
void check_functions(trial *t, uint32_t most);
void check_fields(trial *t);
void check_rows(trial *t);
/* `whole` is open on `bytes`. */
void check_cuts(trial *t, const smv_file *whole, span bytes);

/* Opens both files of the trial. */
bool trial_open(trial *t, span bytes, smv_error *error);
void trial_close(trial *t);

/* By the whole process, shared libraries included. Only a difference has a meaning. */
uint64_t allocation_count(void);

/* Makes the format of the file's first unit break one promise. False for an unknown name. */
bool plant_fault(smv_file *file, const char *name);

#endif
