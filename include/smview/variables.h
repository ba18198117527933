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
 * and indexes its DWARF, and the first in a large compilation unit indexes that. A function of more
 * than 8 KiB with DWARF is never ready. A caller that must not wait does those reads on another
 * thread. This never waits for one that another handle is making.
 */
bool smv_variables_are_ready(const smv_variables *variables, uint32_t function);
/*
 * Replaces the contents, and keeps no pointer into `meaning`, which is the function's. Having no
 * DWARF is no failure. After a failure nothing has a name.
 */
smv_status smv_variables_read(smv_variables *variables, uint32_t function,
                              const smv_meaning *meaning, smv_error *error);

/* Frees all that the names do not need, for a caller that keeps a handle for each function. */
void smv_variables_shrink(smv_variables *variables);
/* The work of the last read, for smv_file_afford(). */
uint64_t smv_variables_effort(const smv_variables *variables);
/* Why no function in the same image has names: "there is no DWARF". NULL if some may. */
const char *smv_variables_absence(const smv_variables *variables, uint32_t function);

/*
 * What `at`, as the map names it, holds at that row. False if that is not known, as for a location
 * that is neither in the row nor the start of a stack object.
 */
bool smv_variables_at_row(const smv_variables *variables, uint32_t row, smv_location at,
                          smv_variable *found);
/*
 * The same for a use, which tells a stack object from a root at its start. A stack object has one
 * name at every row, so its `row` may be SMV_NONE.
 */
bool smv_variables_of_use(const smv_variables *variables, uint32_t row, const smv_use *use,
                          smv_variable *found);

SMV_END_API

#endif
