/* Reading a function's map: as rows (decode.c), as fields (fields.c) and in words (describe.c). */
#ifndef SMVIEW_FORMATS_OCAML_MAP_H
#define SMVIEW_FORMATS_OCAML_MAP_H

#include "formats/ocaml/layout.h"

/* Those that take a layout need it gathered. */
smv_status ml_decode(const ml_layout *layout, const map_sink *sink, smv_error *error);
smv_status ml_find_row(const ml_program *program, const format_function *function, uint64_t offset,
                       const map_sink *sink, smv_error *error);
void ml_visit_positions(const ml_program *program, const format_function *function, uint64_t offset,
                        smv_position_visitor visit, void *context);
smv_status ml_report_fields(const ml_layout *layout, const map_sink *sink);
void ml_describe(const ml_layout *layout, const smv_field *field, smv_description *description);

#endif
