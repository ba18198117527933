/* Finding each function's code, which points at its descriptor and not the other way round. */
#ifndef SMVIEW_FORMATS_CANGJIE_LOCATE_CODE_H
#define SMVIEW_FORMATS_CANGJIE_LOCATE_CODE_H

#include "formats/common/format.h"

/* Sets address, located, size_known and thumb. There must be at least one function. */
smv_status cj_locate_code(format_unit *unit, smv_error *error);

#endif
