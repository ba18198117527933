/* What `explain` found of a whole value, on standard output. */
#ifndef SMVIEW_CLI_COMMANDS_PROPERTIES_H
#define SMVIEW_CLI_COMMANDS_PROPERTIES_H

#include "base/strbuf.h"
#include "output/json.h"
#include "smview/explain.h"

void properties_put_text(const smv_file *file);
/* As keys of the open object. */
void properties_put_json(json_writer *json, const smv_file *file);
/* Those before the first list, on one line. */
void properties_add_headline(strbuf *words, const smv_file *file);

#endif
