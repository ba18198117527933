/* What an smv_part says of a Cangjie image. */
#ifndef SMVIEW_FORMATS_CANGJIE_LOCATE_OVERVIEW_H
#define SMVIEW_FORMATS_CANGJIE_LOCATE_OVERVIEW_H

#include "formats/cangjie/locate/sections.h"
#include "formats/common/format.h"

/* Sets the roles and registers, which is all that a bare map has. Needs part->target. */
void cj_describe_rows(smv_part *part, bool stack_pointer_columns);
/* The same from the image's GC flags, with its version, tables and facts. */
smv_status cj_describe_image(format_unit *unit, const cj_sections *layout, smv_error *error);

#endif
