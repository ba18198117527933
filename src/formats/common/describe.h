/* How the description of a field starts, in every format. */
#ifndef SMVIEW_FORMATS_COMMON_DESCRIBE_H
#define SMVIEW_FORMATS_COMMON_DESCRIBE_H

#include "base/strbuf.h"
#include "smview/types.h"

/*
 * Writes the label, with the number of a numbered field, and starts the explanation:
 * "slot entry 2: bits 40–55". `qualifier` is that "slot", or NULL. Returns the explanation, for
 * the format to go on with. The format also writes the summary, for branches too.
 */
strbuf describe_start(smv_description *description, const smv_field *field, const char *qualifier,
                      const char *label);

#endif
