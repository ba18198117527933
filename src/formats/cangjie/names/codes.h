/* The fixed abbreviations. Each function consumes one and returns its meaning, or returns NULL. */
#ifndef SMVIEW_FORMATS_CANGJIE_NAMES_CODES_H
#define SMVIEW_FORMATS_CANGJIE_NAMES_CODES_H

#include "formats/cangjie/names/cursor.h"

/* "l" is "Int64". Both schemes use the same letters. */
const char *cj_take_primitive(struct cj_cursor *cursor);

/* "pl" is "+". */
const char *cj_take_operator(struct cj_cursor *cursor);

/* "at" is "std.core". */
const char *cj_take_standard_package(struct cj_cursor *cursor);

#endif
