/* Finding functions by what a person calls them. */
#ifndef SMVIEW_FIND_H
#define SMVIEW_FIND_H

#include "smview/file.h"

SMV_BEGIN_API

typedef struct {
    uint32_t *functions; /* in the order of the file; free() it */
    uint32_t count;
} smv_matches;

/*
 * Takes the first of these readings of `text` that matches anything: "#N", the function of that
 * number; a raw name; a label; a label without its parameters; the end of one from a dot on
 * ("Cart.total"); those again, ignoring case and type arguments; a hex address inside a function.
 * "::" is ".", and spaces do not count. SMV_NOT_FOUND if nothing matches.
 */
smv_status smv_find_functions(smv_file *file, const char *text, smv_matches *matches,
                              smv_error *error);

SMV_END_API

#endif
