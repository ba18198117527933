/* Symbols: "caml", the module, a separator, the name with its odd characters in hex, a stamp. */
#ifndef SMVIEW_FORMATS_OCAML_NAMES_H
#define SMVIEW_FORMATS_OCAML_NAMES_H

#include "formats/ocaml/program.h"

/* `name` from its "caml" on, without the underscore of Mach-O; NULL if it does not start so. */
const char *ml_bare_symbol(const char *name);
/* The separator, if a bare symbol ends in one and `word`; else NULL. */
const char *ml_separator_before(const char *bare, const char *word);

/* Fills in the modules from the names of the tables. False when memory runs out. */
bool ml_index_modules(ml_program *program);
/* "camlStdlib__List__map_123" gives "Stdlib.List.map". False if it is in no known module. */
bool ml_demangle(const ml_program *program, const char *name, char label[SMV_MAX_NAME],
                 size_t *package_length);
/* The length of a label without the stamp that an anonymous function keeps. */
size_t ml_lasting_length(const char *label);

#endif
