/* Finding functions by what a person calls them. */
#ifndef SMVIEW_FIND_H
#define SMVIEW_FIND_H

#include "smview/file.h"

SMV_BEGIN_API

typedef struct {
    uint32_t *functions; /* free() it */
    uint32_t count;
} smv_matches;

/*
 * Takes the first of these readings of `text` that matches anything: "#N", the function of that
 * number; a raw name; a label; a label without its parameters; the end of one from a dot on
 * ("Cart.total"); those again, ignoring case and type arguments; a hex address inside a function.
 * "::" is ".", and spaces do not count. Matches are in the order of the file. If there is none, it
 * is SMV_NOT_FOUND, and the message offers any near names.
 */
smv_status smv_find_functions(smv_file *file, const char *text, smv_matches *matches,
                              smv_error *error);

/*
 * The functions whose label or raw name has `text` at its start or after a dot, ignoring case, type
 * arguments and the "(*…)" of a method. Dots in parameters do not count. The best come first: those
 * whose name ends with `text`, then those whose last word it reaches; then the same case, then the
 * shortest. If there are none, it gives those with a near name, and failing that SMV_NOT_FOUND.
 * At most 200. It reads every name, and may run while other threads use the file.
 */
smv_status smv_complete_name(smv_file *file, const char *text, smv_matches *matches,
                             smv_error *error);

SMV_END_API

#endif
