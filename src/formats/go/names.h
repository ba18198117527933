/* The names of Go functions and their files. */
#ifndef SMVIEW_FORMATS_GO_NAMES_H
#define SMVIEW_FORMATS_GO_NAMES_H

#include "formats/go/module.h"

smv_status go_read_string(const go_module *module, const format_function *function,
                          format_string which, char text[SMV_MAX_NAME], smv_error *error);
/* The name as a traceback prints it, with "[...]" for type arguments. */
void go_label(const char *name, char label[SMV_MAX_NAME], size_t *package_length);

#endif
