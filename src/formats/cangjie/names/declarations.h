/*
 * Declarations of the 1.x scheme: a package and a path of components.
 *
 *   X type [file K number]                        extension
 *   name [I type+] H parameters E                 enclosing function
 *   name [I type+ E]                              type, variable or lambda
 *
 * A name is an identifier, an operator, "pg" or "ps" after a property, "L number" for a lambda or
 * "0 number" for a wildcard. A path ends with a function's parameters, or else with an "E".
 */
#ifndef SMVIEW_FORMATS_CANGJIE_NAMES_DECLARATIONS_H
#define SMVIEW_FORMATS_CANGJIE_NAMES_DECLARATIONS_H

#include "formats/cangjie/names/reader.h"

/* Which functions on the path have their parameters written. */
enum cj_shown_parameters { CJ_SHOW_NONE, CJ_SHOW_LAST, CJ_SHOW_ALL };

/* What ended the path. */
enum cj_path_end { CJ_PATH_UNREADABLE, CJ_PATH_FUNCTION, CJ_PATH_CLOSED };

/* Sets the label's package length if the declaration is the first thing in it. */
enum cj_path_end cj_read_declaration(struct cj_reader *reader, enum cj_shown_parameters shown);

#endif
