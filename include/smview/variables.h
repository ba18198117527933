/*
 * Which source variable a location holds, from DWARF. A name is given only where it is certain.
 * A handle is reused from function to function. Free it before closing its file.
 */
#ifndef SMVIEW_VARIABLES_H
#define SMVIEW_VARIABLES_H

#include "smview/file.h"

SMV_BEGIN_API

typedef struct smv_variables smv_variables;

/* Its strings come from the file, so escape them. They last until the handle's next read. */
typedef struct {
    const char *name; /* "source"; for a part of a variable, "items.array" */
    const char *type; /* as the source language writes it; "" if unknown */
} smv_variable;

/* NULL when memory runs out. */
smv_variables *smv_variables_new(smv_file *file);
void smv_variables_free(smv_variables *variables);

/*
 * Whether smv_variables_read() of this function is quick. The first read in a module finds, unpacks
 * and indexes its DWARF, so a caller that must not wait does that one on another thread.
 */
bool smv_variables_are_ready(const smv_variables *variables, uint32_t function);
/*
 * Replaces the contents, and keeps no pointer into `meaning`, which is the function's. Having no
 * DWARF is no failure. After a failure nothing has a name.
 */
smv_status smv_variables_read(smv_variables *variables, uint32_t function,
                              const smv_meaning *meaning, smv_error *error);

/* What `at`, as the map names it, holds at that row. False if that is not known. */
bool smv_variables_at_row(const smv_variables *variables, uint32_t row, smv_location at,
                          smv_variable *found);

SMV_END_API

#endif
