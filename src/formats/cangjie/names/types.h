/*
 * Types of the 1.x scheme, written the way cjfilt writes them.
 *
 *   (C|R|N) N package name (E | I type+ E)    class or interface, struct, enum
 *   F (0|C) result (v | type*) E              function, C function
 *   T number type+ E                          Tuple
 *   A number type    V number type            RawArray, VArray
 *   P type           k                        CPointer, CString
 *   G number         Y number                 type parameter, back-reference
 *
 * With `instance_types` set, a named type is its whole declaration, numbered by itself and with
 * its type parameters, and as many arguments follow: "CNat5EqualIG_El" is std.core.Equal<Int64>.
 */
#ifndef SMVIEW_FORMATS_CANGJIE_NAMES_TYPES_H
#define SMVIEW_FORMATS_CANGJIE_NAMES_TYPES_H

#include "formats/cangjie/names/reader.h"

bool cj_read_type(struct cj_reader *reader);

/* The subject of an extension: no package, and arguments only if the type is a named one. */
bool cj_read_extended_type(struct cj_reader *reader);

/* Writes "<A,B>", stopping before an "E" or "H". */
bool cj_read_type_arguments(struct cj_reader *reader);

/* Writes "(A, B)", or "()" for "v", stopping before an "E" or a suffix. */
bool cj_read_parameters(struct cj_reader *reader);

#endif
