/* The source positions of a call, as the runtime's traceback finds them. */
#ifndef SMVIEW_FORMATS_GO_POSITIONS_H
#define SMVIEW_FORMATS_GO_POSITIONS_H

#include "formats/go/module.h"

/* Does not look for the call in the code. A damaged inline tree ends the visits early. */
void go_visit_positions(const go_module *module, const format_function *function, uint64_t offset,
                        smv_position_visitor visit, void *context);

#endif
